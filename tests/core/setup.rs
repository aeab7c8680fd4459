mod killed;
mod repository;
mod starter;
mod ui;
mod upgrade;
mod workflow;

use std::collections::BTreeMap;

use cora_base::world::{Machine, Memory, Request, Task, World};
use cora_base::{path::Path, system::System};
use cora_hosts::HostName;
use cora_setup::wiring::{InitOptions, Scope, init};

use crate::test;
use serde_json::{Value, json};

struct Computer {
    disk: Memory,
    folder: Path,
    env: BTreeMap<String, String>,
}

impl Computer {
    fn with(files: &[(&str, &str)]) -> Self {
        let env = [("HOME".into(), "/home/dev".into())].into();
        let computer = Self { disk: Memory::default(), folder: Path::new("/app"), env };
        files.iter().for_each(|(file, text)| computer.write(file, text));
        computer
    }

    fn write(&self, file: &str, text: &str) {
        self.disk.write(&self.folder.join(file), text);
    }

    fn read(&self, file: &str) -> String {
        self.disk.read_text(&self.folder.join(file)).unwrap().unwrap_or_else(|| panic!("{file} is missing"))
    }

    fn json(&self, file: &str) -> Value {
        cora_base::json::parse_relaxed(&self.read(file)).unwrap_or_else(|error| panic!("{error}: {}", self.read(file)))
    }

    fn files(&self) -> BTreeMap<Path, String> {
        self.disk.paths().into_iter().map(|path| (path.clone(), self.read(path.as_str()))).collect()
    }

    fn run(&self, options: InitOptions) -> Result<String, String> {
        let machine = Machine { now: 0, nonce: "n".into(), cwd: self.folder.clone(), env: self.env.clone() };
        let world = World::new(machine, Box::new(self.disk.clone()));
        Task::new(world, async move |world| init(world, &options).await).finish(|request| match request {
            Request::Variables { .. } => Ok(json!({})),
            request => self.disk.answer(request),
        })
    }

    fn wire(&self) -> String {
        self.run(InitOptions::default()).unwrap()
    }

    fn unwire(&self) -> String {
        self.run(InitOptions { remove: true, ..InitOptions::default() }).unwrap()
    }

    fn assert_round_trip(&self) {
        let before = self.files();
        self.wire();
        let wired = self.files();
        assert!(self.wire().contains("No file was changed"), "{before:#?}");
        assert_eq!(self.files(), wired);
        self.unwire();
        assert_eq!(self.files(), before);
    }
}

const CONFIG: (&str, &str) = ("cora.config.json", "{}");

/// Writes a value as JSON with comments, spaces and trailing commas in random places.
fn untidy(value: &Value, random: &mut fastrand::Rng) -> String {
    let gaps = ["", "", " ", "\n", "\n\t", "\n    ", "\n\n  ", " /* a, } */ ", " // b ] \n"];
    let entries: Vec<_> = match value {
        Value::Object(object) => object.iter().map(|(name, value)| (format!("{}:", json!(name)), value)).collect(),
        Value::Array(list) => list.iter().map(|value| (String::new(), value)).collect(),
        _ => return value.to_string(),
    };
    let mut text = String::new();
    for (index, (name, value)) in entries.iter().enumerate() {
        let comma = if index + 1 < entries.len() || random.u8(..4) == 0 { "," } else { "" };
        let [before, after] = [(); 2].map(|()| gaps[random.usize(..gaps.len())]);
        text += &format!("{before}{name}{}{after}{comma}", untidy(value, random));
    }
    text += gaps[random.usize(..gaps.len())];
    if value.is_object() { format!("{{{text}}}") } else { format!("[{text}]") }
}

#[test]
fn removing_gives_back_any_settings_byte_for_byte() {
    let other = json!({ "matcher": "Bash", "hooks": [{ "type": "command", "command": "decora hook --é" }] });
    let shapes = [
        json!({}),
        json!({ "model": "x" }),
        json!({ "hooks": {}, "permissions": { "allow": [] } }),
        json!({ "hooks": { "Stop": [], "PreToolUse": [other] }, "permissions": {}, "z": null }),
        json!({ "permissions": { "allow": ["mcp__cora", "Read"] }, "enabledMcpjsonServers": ["other"] }),
    ];
    let mut random = fastrand::Rng::with_seed(7);
    for shape in shapes.iter().cycle().take(25) {
        let mark = if random.bool() { "\u{feff}" } else { "" };
        let end = ["", "\n", "\n// end\n"][random.usize(..3)];
        let text = format!("{mark}{}{end}", untidy(shape, &mut random));
        let text = if random.bool() { text.replace('\n', "\r\n") } else { text };
        let computer = Computer::with(&[CONFIG, (".claude/settings.json", &text)]);
        let options = |remove| InitOptions { hosts: vec![HostName::Claude], remove, ..InitOptions::default() };
        let before = computer.files();

        computer.run(options(false)).unwrap();
        let wired = computer.json(".claude/settings.json");
        assert!(wired["hooks"]["Stop"][0]["hooks"][0]["command"].as_str().unwrap().ends_with("# cora hook"), "{text}");
        computer.run(options(true)).unwrap();
        assert_eq!(computer.files(), before);
    }
}

#[test]
fn removing_gives_back_toml_and_markdown_byte_for_byte() {
    for (toml, markdown) in [
        ("", ""),
        ("\n", "\n\n"),
        ("\u{feff}", "\u{feff}"),
        ("model = 'x'", "# Rules"),
        ("model = 'x'\r\n\n", "# Rules\r\rBe kind.\r"),
        (
            "\u{feff}# note\r\n[mcp_servers.other]\r\n\tcommand = 'x' # why\r\n\r\n",
            "\u{feff}# Rules\r\n\r\nBe kind.\r\n",
        ),
        ("mcp_servers.other.command = 'x'\n# last", "One\r\nTwo\n\n\n"),
        ("[mcp_servers]\nother = { command = 'x' }\n[tui]\n", "Text\n"),
    ] {
        Computer::with(&[CONFIG, (".codex/config.toml", toml), ("AGENTS.md", markdown), (".mcp.json", " \n")])
            .assert_round_trip();
    }
}

#[test]
fn new_entries_follow_the_files_indentation_and_line_ends() {
    let computer =
        Computer::with(&[(".mcp.json", "{\r\n\t\"mcpServers\": {\r\n\t\t\"a\": {} // first\r\n\t}\r\n}\r\n")]);
    computer.wire();
    let start =
        "{\r\n\t\"mcpServers\": {\r\n\t\t\"a\": {}, // first\r\n\t\t\"cora\": {\r\n\t\t\t\"command\": \"node\",\r\n";
    assert!(computer.read(".mcp.json").starts_with(start), "{}", computer.read(".mcp.json"));
    assert!(computer.read(".mcp.json").ends_with("\"mcp\"\r\n\t\t\t]\r\n\t\t}\r\n\t}\r\n}\r\n"));
}

#[test]
fn removing_keeps_what_the_user_added_since() {
    let computer = Computer::with(&[CONFIG]);
    computer.wire();
    let mut settings = computer.json(".claude/settings.json");
    let own = json!({ "type": "command", "command": "notify" });
    settings["hooks"]["Stop"][0]["hooks"].as_array_mut().unwrap().push(own.clone());
    settings["hooks"]["PreToolUse"][0]["hooks"][0]["timeout"] = json!(5);
    settings["permissions"]["allow"].as_array_mut().unwrap().push(json!("Read"));
    computer.write(".claude/settings.json", &format!("{settings:#}"));
    let append = |file, text| computer.write(file, &(computer.read(file) + text));
    append(".codex/config.toml", "\n# Mine\n[tui]\nx = 1\n\n[mcp_servers.cora.env]\nA = 'b'\n");
    append("AGENTS.md", "\n## Mine\n");
    append(".claude/agents/cora-a11y-fixer.md", "Use our tokens.\n");

    assert!(computer.unwire().contains("Kept your version of the fixer in .claude/agents/cora-a11y-fixer.md"));
    let left = json!({ "hooks": { "Stop": [{ "hooks": [own] }] }, "permissions": { "allow": ["Read"] } });
    assert_eq!(computer.json(".claude/settings.json"), left);
    assert!(computer.read(".codex/config.toml").ends_with("[tui]\nx = 1\n\n[mcp_servers.cora.env]\nA = 'b'\n"));
    assert_eq!(computer.read("AGENTS.md").trim(), "## Mine");
    assert!(computer.read(".claude/agents/cora-a11y-fixer.md").ends_with("Use our tokens.\n"));

    computer.run(InitOptions { remove: true, force: true, ..InitOptions::default() }).unwrap();
    assert_eq!(computer.read(".codex/config.toml").trim(), "# Mine\n[tui]\nx = 1");
}

#[test]
fn a_second_run_restores_what_is_missing_and_force_resets_the_rest() {
    let computer = Computer::with(&[("cora.config.json", "{ /* mine */ }"), ("cora.baseline.json", "mine")]);
    computer.wire();
    let wired = computer.files();
    for (file, from, to) in [
        (".claude/settings.json", "\"timeout\": 60\n", "\"timeout\": 7\n"),
        (".mcp.json", "\"node\"", "\"bun\""),
        (".codex/config.toml", "900", "901"),
        (".codex/agents/a11y_fixer.toml", "Be brief", "Be long"),
        ("AGENTS.md", "you may", "you must"),
    ] {
        assert!(computer.read(file).contains(from));
        computer.write(file, &computer.read(file).replace(from, to));
    }
    let changed = computer.files();
    computer.disk.remove(&Path::new("/app/.gemini"));

    assert_eq!(computer.wire().matches("Kept your version").count(), 5);
    assert_eq!(computer.files(), changed);
    computer.run(InitOptions { force: true, ..InitOptions::default() }).unwrap();
    assert_eq!(computer.files(), wired);
}

#[test]
fn line_ends_that_git_converted_are_no_change() {
    let computer = Computer::with(&[CONFIG]);
    computer.wire();
    computer.files().iter().for_each(|(path, text)| computer.write(path.as_str(), &text.replace('\n', "\r\n")));
    let report = computer.wire();
    assert!(report.contains("No file was changed") && !report.contains("Kept"), "{report}");
    computer.unwire();
    assert_eq!(computer.disk.paths(), [Path::new("/app/cora.config.json")]);
}

#[test]
fn a_file_of_another_release_is_updated_or_removed() {
    let (file, body) = (".claude/agents/cora-a11y-fixer.md", "# cora-stamp:\nAn older prompt.");
    let older = body.replace(":\n", &format!(":{}\n", &cora_base::digest::digest(body)[..8]));
    let computer = Computer::with(&[(file, &older)]);
    computer.wire();
    assert!(computer.read(file).contains("name: cora-a11y-fixer"));
    computer.write(file, &older);
    computer.unwire();
    assert!(!computer.disk.exists(&computer.folder.join(file)));
}

#[test]
fn a_file_that_cannot_be_edited_stops_the_run_with_its_line() {
    for (file, text, cause) in [
        (".claude/settings.json", "{\n\"a\": 1\n\"b\": 2}", "not valid JSON: expected `,` or `}` at line 3"),
        (".gemini/settings.json", "{\n\"hooks\": []}", "`hooks` at line 2 is not an object"),
        (".codex/hooks.json", "{\"hooks\": {\n\n\"Stop\": {}}}", "`hooks.Stop` at line 3 is not a list"),
        (".mcp.json", "[]", "the value at line 1 is not an object"),
        (".mcp.json", &"[".repeat(100_000), "recursion limit"),
        (".mcp.json", "{\0}\0", "not UTF-8"),
        (".codex/config.toml", "a = 1\nb =\n", "not valid TOML at line 2"),
        (".codex/config.toml", "mcp_servers = { a = { command = 'x' } }", "inline table"),
        ("AGENTS.md", "Mine\n<!-- cora:begin -->\nMine too", "mark at line 2"),
    ] {
        let computer = Computer::with(&[(file, text)]);
        let error = computer.run(InitOptions { force: true, ..InitOptions::default() }).unwrap_err();
        assert!(error.starts_with(file) && error.contains(cause), "{error}");
        assert_eq!(computer.files().into_values().collect::<Vec<_>>(), [text]);
    }
}

#[test]
fn a_timeout_that_makes_codex_drop_every_hook_is_warned_of() {
    for (timeout, is_dropped) in [(json!(5), false), (json!(5.0), true), (json!("5"), true)] {
        let own = json!({ "hooks": [{ "type": "command", "command": "notify", "timeout": timeout }] });
        let computer = Computer::with(&[(".codex/hooks.json", &json!({ "hooks": { "Stop": [own] } }).to_string())]);
        assert_eq!(computer.wire().contains("so Codex does not load the file"), is_dropped, "{timeout}");
    }
}

#[test]
fn a_broken_file_without_cora_does_not_stop_removal() {
    let computer = Computer::with(&[CONFIG]);
    computer.wire();
    computer.write(".gemini/settings.json", "{");
    computer.unwire();
    assert_eq!(computer.files().into_values().collect::<Vec<_>>(), ["{", "{}"]);
}

#[test]
fn a_second_run_passes_on_the_variables_that_steps_now_read() {
    let computer = Computer::with(&[CONFIG]);
    computer.wire();
    let login = json!({ "path": "/", "steps": [{ "fill": "input", "env": "APP_PASSWORD" }] });
    computer.write(CONFIG.0, &json!({ "browser": { "login": login } }).to_string());
    computer.wire();
    assert!(computer.read(".codex/config.toml").contains(r#""NO_PROXY", "APP_PASSWORD"]"#));
}

#[test]
fn a_global_cora_widens_the_command_and_a_projects_own_leaves_it() {
    let manifest = ("package.json", r#"{ "devDependencies": { "@vispero/cora": "*" } }"#);
    let computer = Computer::with(&[manifest]);
    let looks_on_path = || computer.read(".codex/hooks.json").contains("command -v cora");
    computer.wire();
    assert!(!looks_on_path());
    computer.write(manifest.0, "{}");
    computer.wire();
    assert!(looks_on_path());
    computer.write(manifest.0, manifest.1);
    assert!(!computer.wire().contains("Kept") && looks_on_path());
}

#[test]
fn a_server_that_the_user_named_cora_stays() {
    let computer = Computer::with(&[
        CONFIG,
        (".mcp.json", r#"{ "mcpServers": { "cora": { "command": "mine" } } }"#),
        (".codex/config.toml", "[mcp_servers]\ncora = { command = 'mine' }\n"),
    ]);
    computer.assert_round_trip();
}

#[test]
fn the_record_of_the_first_format_is_read_and_a_newer_one_refused() {
    let computer = Computer::with(&[CONFIG]);
    computer.wire();
    computer.write(".cora/init.json", include_str!("../formats/init-1.json"));
    computer.unwire();
    assert_eq!(
        computer.json(".claude/settings.json"),
        json!({ "hooks": {}, "permissions": { "allow": ["mcp__cora"] } })
    );
    assert_eq!(computer.read("AGENTS.md"), "\n");

    computer.write(".cora/init.json", r#"{ "version": 2 }"#);
    assert!(computer.run(InitOptions::default()).unwrap_err().contains("newer CORA"));
}

#[test]
fn on_windows_the_user_scope_is_under_the_profile_and_shared_files_name_no_folder() {
    let env = [("USERPROFILE", r"c:\Users\Zoë"), ("APPDATA", r"C:\Users\Zoë\AppData\Roaming")];
    let env = env.map(|(name, value)| (name.into(), value.into())).into();
    let computer = Computer { disk: Memory::default(), folder: Path::new(r"d:\My Work\app"), env };
    computer.write("C:/Users/Zoë/.claude.json", "{}");
    computer.run(InitOptions { scope: Scope::User, ..InitOptions::default() }).unwrap();
    computer.wire();
    for file in
        [".claude/settings.json", ".codex/hooks.json", ".gemini/settings.json", "AppData/Roaming/cora/init.json"]
    {
        assert!(computer.json(&format!("C:/Users/Zoë/{file}")).is_object());
    }
    assert!(computer.files().values().all(|text| !text.contains("My Work") && !text.contains("Zoë")));
}
