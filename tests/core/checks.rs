use cora_base::world::{Machine, Memory, Task, World};
use cora_base::{path::Path, system::System};
use cora_model::config::{self, CheckAction, Preset};
use cora_model::{log, secrets};

use crate::test;

fn fault(check: &str) -> String {
    config::parse(&format!(r#"{{ "checks": {{ {check} }} }}"#)).unwrap_err()
}

fn logged(memory: &Memory, now: u64, env: &[(&str, &str)], message: String) {
    let env = env.iter().map(|(name, value)| (name.to_string(), value.to_string())).collect();
    let world = World::new(Machine { now, nonce: "n".into(), cwd: Path::new("/app"), env }, Box::new(memory.clone()));
    let task = Task::new(world, async move |world| log::write(world, &world.machine.cwd, "own", &message).await);
    task.finish(|request| memory.answer(request));
}

fn read(memory: &Memory, path: &str) -> String {
    memory.read_text(&Path::new(path)).unwrap().unwrap()
}

#[test]
fn a_preset_is_a_valid_config() {
    for (preset, count) in [(Preset::Calor, 4), (Preset::Cortex, 7)] {
        let config = config::parse(&serde_json::json!({ "checks": preset.checks() }).to_string()).unwrap();
        assert_eq!(config::active(&config).len(), count);
    }
}

#[test]
fn an_entry_overrides_or_removes_a_check_of_a_preset() {
    let source = r#"{ "presets": ["calor"], "checks": { "calor/lint": false, "calor/csharp": { "action": "ask" } } }"#;
    let active = config::active(&config::parse(source).unwrap());
    let names: Vec<_> = active.iter().map(|check| check.name.as_str()).collect();
    assert_eq!(names, ["calor/csharp", "calor/ids", "calor/semantics"]);
    assert_eq!(active[0].action(), CheckAction::Ask);
    assert!(active[0].covers("a/B.cs") && !active[0].covers("a/B.g.cs"));
}

#[test]
fn a_fault_names_the_check_and_the_cause() {
    for (fields, cause) in [
        (r#"{ "kind": "write", "require": "(a" }"#, "`require` is not a valid pattern"),
        (r#"{ "kind": "write", "require": "(?=a)" }"#, "look-around"),
        (r#"{ "kind": "write", "require": "(a{1000}){1000}" }"#, "size limit"),
        (r#"{ "kind": "write", "files": ["a/{b"] }"#, "not a valid glob"),
        (r#"{ "kind": "write", "files": ["/lib/**"] }"#, "leave out the first slash"),
        (r#"{ "kind": "write", "files": [] }"#, "`files` is empty"),
        (r#"{ "kind": "write", "run": ["a"] }"#, "`run` does nothing in a `write` check"),
        (r#"{ "kind": "write", "mesage": "a" }"#, "Did you mean `message`?"),
        (r#"{ "kind": "ids" }"#, "no `pattern`"),
        (r#"{ "kind": "ids", "pattern": "(a)" }"#, "no group named `id`"),
        (r#"{ "kind": "secret" }"#, "Use one of: write, ids, secrets"),
        (r#"{ "kind": "secrets", "allow": ["github"] }"#, "github-token"),
        (r#"{ "kind": "size", "warnAt": 9, "denyAt": 8 }"#, "above `denyAt`"),
        (r#"{ "kind": "size", "warnAt": "1 MiB" }"#, "a number of bytes"),
        (r#"{ "kind": "command", "run": "tsc --noEmit" }"#, "expected a list"),
        (r#"{ "kind": "command", "run": [] }"#, "names no program"),
        (r#"{ "kind": "command", "run": ["a"], "timeout": 30000 }"#, "in seconds"),
        (r#"{ "kind": "paths", "missingRatio": 50 }"#, "is a share"),
        (r#"{ "kind": "prompt" }"#, "no rules"),
        (r#"{ "files": ["a"] }"#, "no `kind`"),
        ("true", "or false"),
    ] {
        let fault = fault(&format!(r#""mine": {fields}"#));
        assert!(fault.starts_with("`checks.mine") && fault.contains(cause), "{fault}");
    }
    let glob = "{*,*,*,*,*}".repeat(10);
    assert!(fault(&format!(r#""mine": {{ "kind": "write", "files": ["{glob}"] }}"#)).contains("too many combinations"));
    assert!(fault(r#""calor/semantic": false"#).contains("Did you mean `calor/semantics`?"));
}

#[test]
fn a_log_entry_is_one_line_with_the_time_and_no_secret() {
    let memory = Memory::default();
    logged(&memory, 1_709_251_199_000, &[], format!("a\nb ghp_{}.", "aB3".repeat(12)));
    assert_eq!(read(&memory, "/app/.cora/hooks.log"), "2024-02-29 23:59:59 [own] a\\nb [secret].\n");
}

#[test]
fn the_log_can_be_moved_and_keeps_its_newer_half() {
    let memory = Memory::default();
    memory.write(&Path::new("/logs/a.log"), "an old line\n".repeat(50_000));
    logged(&memory, 0, &[("CORA_LOG", "/logs/a.log")], "new".into());
    let text = read(&memory, "/logs/a.log");
    assert!(text.starts_with("an old line\n") && text.ends_with("line\n1970-01-01 00:00:00 [own] new\n"));
    assert!((text.len() as u64) < log::MAX_BYTES * 2 / 3);
    assert_eq!(memory.paths(), [Path::new("/logs/a.log")]);
}

#[test]
fn redacting_any_text_leaves_no_secret() {
    let parts = [
        "ghp_",
        "AKIA",
        "sk-",
        "-----",
        "BEGIN ",
        "PRIVATE KEY",
        "A1B2C3D4",
        "aB3aB3aB3aB3",
        "\\n",
        "\n",
        "é",
        " ",
        "/",
    ];
    let mut random = fastrand::Rng::with_seed(7);
    let mut with_secrets = 0;
    for _ in 0..5_000 {
        let text: String = (0..40).map(|_| parts[random.usize(..parts.len())]).collect();
        with_secrets += usize::from(!secrets::find(&text).is_empty());
        assert_eq!(secrets::find(&secrets::redact(&text)), [], "{text}");
    }
    assert!(with_secrets > 10);
}
