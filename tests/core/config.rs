use cora_base::path::Path;
use cora_base::world::{Machine, Memory, Task, World};
use cora_model::config::{self, Address, Config, FixerMode};

use crate::test;

const USER: &str = "/home/.config/cora/config.json";
const PROJECT: &str = "/app/cora.config.json";

fn load_in(root: &str, files: &[(&str, &str)], env: &[(&str, &str)]) -> Result<Config, String> {
    let memory = Memory::default();
    files.iter().for_each(|(path, text)| memory.write(&Path::new(path), *text));
    let env = [("HOME", "/home")].iter().chain(env).map(|(name, value)| (name.to_string(), value.to_string()));
    let machine = Machine { now: 0, nonce: "n".into(), cwd: Path::new(root), env: env.collect() };
    let world = World::new(machine, Box::new(memory.clone()));
    let task = Task::new(world, async |world| config::load(world, &world.machine.cwd).await);
    task.finish(|request| memory.answer(request)).map(|loaded| loaded.config).map_err(|error| error.to_string())
}

fn load(files: &[(&str, &str)], env: &[(&str, &str)]) -> Result<Config, String> {
    load_in("/app", files, env)
}

#[test]
fn no_config_gives_the_defaults() {
    let config = load(&[], &[]).unwrap();
    assert_eq!((config.fixer.attempts, config.fixer.mode, config.ui.shell_edits), (3, FixerMode::Fix, true));
}

#[test]
fn the_environment_wins_over_the_project_and_the_project_over_the_user() {
    let user = r##"{ "baseUrl": "http://user", "fixer": { "attempts": 5, "mode": "report" }, "ignore": ["#a"] }"##;
    let project = r##"{ "baseUrl": "http://project", "fixer": { "attempts": 2 }, "ignore": ["#b"] }"##;
    let files = [(USER, user), (PROJECT, project)];
    let config = load(&files, &[("CORA_BASE_URL", "")]).unwrap();
    assert_eq!(config.base_url.unwrap().as_str(), "http://project");
    assert_eq!((config.fixer.attempts, config.fixer.mode), (2, FixerMode::Report));
    assert_eq!(config.ignore, ["#b"]);
    assert_eq!(load(&files, &[("CORA_BASE_URL", "http://env")]).unwrap().base_url.unwrap().as_str(), "http://env");
}

#[test]
fn the_user_config_follows_the_platform() {
    let text = r#"{ "fixer": { "attempts": 7 } }"#;
    let linux = load(&[("/xdg/cora/config.json", text)], &[("XDG_CONFIG_HOME", "/xdg")]);
    let windows = load_in(r"C:\app", &[(r"C:\Roaming\cora\config.json", text)], &[("APPDATA", r"C:\Roaming")]);
    assert_eq!([linux.unwrap().fixer.attempts, windows.unwrap().fixer.attempts], [7, 7]);
}

#[test]
fn a_file_as_editors_save_it_reads_like_a_clean_one() {
    let saved = "\u{feff}// Ours\r\n{\r\n\t\"targets\": [\"/a//b\", /* é */ \"/c\",],\r\n}\r\n";
    assert_eq!(config::parse(saved).unwrap(), config::parse(r#"{"targets":["/a//b","/c"]}"#).unwrap());
}

#[test]
fn a_target_with_steps_and_no_name_is_named_after_them() {
    let text =
        r##"{ "targets": ["/a", { "path": "/a", "steps": [{ "click": "#b" }, { "fill": "#c", "value": "x" }] }] }"##;
    let names = config::parse(text).unwrap().targets.unwrap().into_iter().map(|target| target.into_page().name);
    assert_eq!(names.collect::<Vec<_>>(), [None, Some("click #b, fill #c".into())]);
}

#[test]
fn a_glob_that_ends_in_a_slash_covers_the_folders_files() {
    let globs = config::parse(r#"{ "ui": { "exclude": ["gen/"] } }"#).unwrap().ui.exclude;
    assert_eq!(["gen/a/b.tsx", "general.tsx"].map(|path| globs[0].matches(path)), [true, false]);
}

#[test]
fn a_fault_is_named_with_its_source_and_place() {
    let cases = [
        (r#"{ "baseURL": "http://a" }"#, "`baseURL` is not a known key. Did you mean `baseUrl`?"),
        (r#"{ "fixer": { "atempts": 1 } }"#, "`fixer.atempts` is not a known key. Did you mean `attempts`?"),
        (
            r#"{ "targets": [{ "path": "/", "step": [] }] }"#,
            "`targets[0].step` is not a known key. Did you mean `steps`?",
        ),
        (r#"{ "targets": [{ "path": "/", "steps": [{ "fill": "a" }] }] }"#, "`fill` needs `value` or `env`"),
        (r#"{ "rules": { "axe/label": "on" } }"#, "Use one of: off, warn, error."),
        (r#"{ "baseUrl": "localhost:3000" }"#, "\"localhost:3000\" is not a web address"),
        (r#"{ "fixer": { "attempts": "3" } }"#, "expected a whole number"),
        (r#"{ "fixer": { "attempts": 0 } }"#, "`fixer.attempts` is 0"),
        (r#"{ "targets": [] }"#, "`targets` is empty"),
        (r#"{ "account": { "issuer": "http://id.example.com" } }"#, "Use an https or loopback address"),
        ("[]", "not an object"),
        ("// note\n{\n  \"ignore\" [] }", "line 3"),
    ];
    for (text, expected) in cases {
        let error = load(&[(PROJECT, text)], &[]).unwrap_err();
        assert!(error.starts_with("cora.config.json: ") && error.contains(expected), "{text} gave {error}");
    }
    assert!(load(&[(USER, "{ x"), (PROJECT, "{}")], &[]).unwrap_err().starts_with(USER));
    assert!(load(&[], &[("CORA_SERVER_URL", "5173")]).unwrap_err().starts_with("CORA_SERVER_URL: "));
    assert!(load(&[(PROJECT, "{}"), ("/app/cora.config.ts", "")], &[]).unwrap_err().contains("has one config"));
    assert!(load(&[(PROJECT, &" ".repeat(1 << 21))], &[]).unwrap_err().contains("limit of 1 MiB"));
}

#[test]
fn the_root_is_the_nearest_config_within_the_repository() {
    let memory = Memory::default();
    for file in ["/cora.config.json", "/repo/.git/HEAD", "/repo/web/cora.config.ts"] {
        memory.write(&Path::new(file), "");
    }
    let root = |start| config::find_root(&memory, &Path::new(start)).to_string();
    assert_eq!(root("/repo/web/src/deep"), "/repo/web");
    assert_eq!(root("/repo/api/src"), "/repo/api/src");

    memory.write(&Path::new("/repo/web/src/.git"), "");
    assert_eq!(root("/repo/web/src/deep"), "/repo/web");
}

#[test]
fn loopback_is_told_as_a_browser_would_tell_it() {
    let is_loopback = |text: &str| Address::try_from(text.to_string()).is_ok_and(|address| address.is_loopback());
    for address in ["http://localhost:1", "HTTP://LOCALHOST", "http://127.0.0.2/a", "http://[::1]:80"] {
        assert!(is_loopback(address), "{address}");
    }
    for address in ["http://localhost.example", "http://localhost@example.com", r"http://example.com\@localhost"] {
        assert!(!is_loopback(address), "{address}");
    }
}
