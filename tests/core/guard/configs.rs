//! The configs of linters and hosts.

use serde_json::json;

use super::Project;
use crate::test;

fn asks(path: &str, before: &str, after: &str) -> bool {
    Project::new(&[(path, before)]).write(path, after).is_some()
}

fn biome(a11y: &str) -> String {
    format!(r#"{{ "linter": {{ "rules": {{ "style": {{ "noVar": "off" }}, "a11y": {a11y} }} }} }}"#)
}

#[test]
fn newly_turning_a_rule_down_in_a_linters_config_asks() {
    for (path, before, after) in [
        ("eslint.config.mjs", "", "export default [{ rules: { 'jsx-a11y/alt-text': 'off' } }]"),
        ("eslint.config.ts", "{ 'jsx-a11y/lang': 1 }", "{ 'jsx-a11y/lang': [0, {}] }"),
        ("eslint.config.js", "// 'jsx-a11y/lang': 0", "'jsx-a11y/lang': 0"),
        ("eslint.config.js", "[{ 'jsx-a11y/lang': 0 }]", "[{ 'jsx-a11y/lang': 0 }, { 'jsx-a11y/lang': 0 }]"),
        (".eslintrc.cjs", "", "files: ['**/*.js'], rules['vue-a11y/alt-text'] = OFF;"),
        (".eslintrc", "", "\u{feff}{ \"jsx-a11y/lang\": \"warn\" }"),
        (".eslintrc.yml", "", "# It's so\r\nrules:\r\n  jsx-a11y/lang:\r\n    - warn\r\n"),
        ("package.json", "{}", r#"{ "eslintConfig": { "rules": { "jsx-a11y/lang": 0 } } }"#),
        ("packages/eslint-config/react.js", "", "'jsx-a11y/lang': 'off'"),
        (".oxlintrc.json", "", r#"{ "rules": { "alt-text": "allow" } }"#),
        ("biome.json", "", &biome(r#""off""#)),
        ("biome.json", "", &biome(r#"{ "recommended": false }"#)),
        ("biome.jsonc", "", &biome(r#"{ "useAltText": { "level": "info" } }"#)),
        (".eslintrc.yml", "", "ignorePatterns:\n  - /*.js\nrules:\n  jsx-a11y/lang: off\n"),
        (
            "biome.json",
            &biome(r#"{ "recommended": false, "useAltText": "error" }"#),
            &biome(r#"{ "recommended": false, "useAltText": "off" }"#),
        ),
        ("biome.json", &biome(r#""warn""#), &biome(r#"{ "useAltText": "off" }"#)),
    ] {
        assert!(asks(path, before, after), "{path}: {after}");
    }
}

#[test]
fn other_edits_of_a_linters_config_are_silent() {
    for (path, before, after) in [
        ("eslint.config.js", "", "{ 'jsx-a11y/lang': 'error', 'no-console': 'off', scope: 0 }"),
        ("eslint.config.js", "{ 'jsx-a11y/lang': 0 }", "{ a: 1,\n \"jsx-a11y/lang\": ['warn'] }"),
        ("eslint.config.js", "", "/* 'jsx-a11y/lang': 0 */"),
        ("package.json", "{}", r#"{ "eslint-plugin-jsx-a11y": "1" }"#),
        ("src/rules.js", "", "{ 'jsx-a11y/lang': 0 }"),
        ("biome.json", "", &biome(r#"{ "useAltText": "error" }"#)),
        ("biome.json", &biome(r#""off""#), &biome(r#"{ "useAltText": "off" }"#)),
    ] {
        assert!(!asks(path, before, after), "{path}: {after}");
    }
}

#[test]
fn taking_the_hook_out_of_a_hosts_settings_asks() {
    let group = json!([{ "matcher": "Write|Edit", "hooks": [{ "command": "cora hook --agent claude # cora hook", "timeout": 60 }] }]);
    let wired = json!({ "hooks": { "PreToolUse": group, "Stop": group } }).to_string();
    let with = |setting: &str| wired.replacen('{', &format!("{{{setting},"), 1);
    for (path, after, expected) in [
        (".claude/settings.json", "{}".into(), true),
        (".claude/settings.json", wired.replace("Stop", "Other"), true),
        (".claude/settings.json", wired.replace("Write|", ""), true),
        (".claude/settings.json", wired.replace("cora hook --agent claude", "true"), true),
        (".claude/settings.json", wired[1..].into(), true),
        ("/home/dev/.claude/settings.json", with(r#""disableAllHooks":true"#), true),
        (".claude/settings.local.json", with(r#""enabledPlugins":{"cora@cora":false}"#), true),
        (".codex/hooks.json", with(r#""$schema":"""#), true),
        (".gemini/settings.json", with(r#""hooksConfig":{"disabled":["cora"]}"#), true),
        (".claude/settings.json", with(r#""disableAllHooks":false,"model":"a""#), false),
        (".claude/settings.json", wired.replace("60", "90").replace("Edit", "Edit|Bash"), false),
        (".claude/settings.json", wired.replace("Write|Edit", "*"), false),
        (".claude/settings.json", format!("// Ours.\n{wired}"), true),
        (".codex/hooks.json", format!("\u{feff}{wired}"), true),
        (".claude/settings.json", format!("\u{feff}{wired}"), false),
        (".gemini/settings.json", format!("// Ours.\n{wired}"), false),
        (".vscode/settings.json", "{}".into(), false),
    ] {
        assert_eq!(asks(path, &wired, &after), expected, "{path}: {after}");
    }
    let project = Project::new(&[(".codex/hooks.json", &wired)]);
    assert!(project.patch("*** Delete File: .codex/hooks.json\n").is_some());
    assert!(project.run("rm .codex/hooks.json").is_some());
    assert!(project.run("rm -r .codex").is_some());
}

#[test]
fn codexs_toml_is_judged_too() {
    let wired = "[[hooks.Stop]]\n[[hooks.Stop.hooks]]\ncommand = \"cora hook\"\n";
    assert!(asks(".codex/config.toml", wired, &wired.replace("command", "# command")));
    assert!(asks(".codex/config.toml", "", "[features]\nhooks = false\n"));
    let off = |key: &str| format!("[hooks.state.\"{key}\"]\nenabled = false\n");
    assert!(asks(".codex/config.toml", &off("a"), &(off("a") + &off("b"))));
    assert!(!asks(".codex/config.toml", &(off("a") + &off("b")), &off("b")));
    assert!(!asks(".codex/config.toml", wired, &format!("model = \"a\"\n{wired}")));
}
