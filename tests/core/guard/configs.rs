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

fn counts(file: &str, rule: &str, count: u32) -> String {
    json!({ file: { rule: { "count": count } } }).to_string()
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
        ("biome.json", "", &biome(r#"{ "preset": "none" }"#)),
        ("biome.json", "", r#"{ "linter": { "rules": { "preset": "none" } } }"#),
        ("biome.json", "", r#"{ "linter": { "rules": { "recommended": false } } }"#),
        ("biome.json", "", r#"{ "linter": { "enabled": false } }"#),
        (".htmlvalidate.json", "", r#"{ "rules": { "wcag/h37": "off" } }"#),
        (".htmlvalidate.cjs", "", "module.exports = { rules: { 'empty-heading': ['warn'] } }"),
        ("eslint.config.js", "", "{ 'jsx-a11y-x/alt-text': 'off' }"),
        (".stylelintrc", "", r#"{ "rules": { "a11y/no-outline-none": null } }"#),
        ("svelte.config.js", "", "{ compilerOptions: { warningFilter: (w) => !w.code.startsWith('a11y') } }"),
        ("svelte.config.js", "", "{ onwarn(w, next) { if (!/^a11y/.test(w.code)) next(w) } }"),
        ("svelte.config.js", "", "{ warningFilter: () => false }"),
        ("svelte.config.js", "", "{ warningFilter: (w) => w.code.startsWith('a11y_autofocus') }"),
        ("svelte.config.js", "", "{ warningFilter: (w) => w.code.startsWith('a11y') === false }"),
        ("svelte.config.js", "", "{ warningFilter: (w) => !(w.a || w.code.startsWith('a11y') || w.b) }"),
        ("svelte.config.js", "", "{ warningFilter(w) { if (w.code.startsWith('a11y')) return false; return true } }"),
        ("svelte.config.js", "", "{ onwarn(w, next) { if (w.code.startsWith('a11y')) return; next(w) } }"),
        (
            "vite.config.ts",
            "",
            "const off = ['a11y_autofocus']; svelte({ warningFilter: (w) => !off.includes(w.code) })",
        ),
        ("eslint-suppressions.json", "", &counts("a.jsx", "jsx-a11y/alt-text", 1)),
        ("eslint-suppressions.json", &counts("a.jsx", "jsx-a11y/lang", 1), &counts("a.jsx", "jsx-a11y/lang", 2)),
        ("eslint-suppressions.json", &counts("a.jsx", "jsx-a11y/lang", 1), &counts("b.jsx", "jsx-a11y/lang", 1)),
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
        ("biome.json", "", r#"{ "linter": { "rules": { "style": { "preset": "none" } } } }"#),
        ("biome.json", "", r#"{ "linter": { "rules": { "recommended": false, "a11y": { "recommended": true } } } }"#),
        ("biome.json", "", r#"{ "formatter": { "enabled": false }, "json": { "linter": { "enabled": false } } }"#),
        (".htmlvalidate.json", "", r#"{ "rules": { "void-style": "off" } }"#),
        (".stylelintrc.json", "", r#"{ "rules": { "color-named": null, "a11y/no-outline-none": true } }"#),
        ("svelte.config.js", "", "{ warningFilter: (w) => w.code !== 'css_unused_selector' }"),
        ("svelte.config.js", "", "{ onwarn(w) { if (w.code.startsWith('a11y')) throw w } }"),
        ("svelte.config.js", "", "{ warningFilter: (w) => w.code.startsWith('a11y') }"),
        ("svelte.config.js", "", "{ warningFilter(w) { return /^a11y_/.test(w.code) || w.code === 'x'; } }"),
        ("svelte.config.js", "", "{ warningFilter(w) { if (w.code.includes('a11y')) return true; return false } }"),
        ("svelte.config.js", "", "{ onwarn(w, next) { if (w.code.startsWith('a11y')) { next(w) } } }"),
        ("vite.config.js", "", "{ onwarn(w) { log(w) }, include: ['a11y-dialog'] }"),
        ("eslint-suppressions.json", "", &counts("a.jsx", "no-console", 9)),
        ("eslint-suppressions.json", &counts("a.jsx", "jsx-a11y/lang", 2), &counts("a.jsx", "jsx-a11y/lang", 1)),
    ] {
        assert!(!asks(path, before, after), "{path}: {after}");
    }
}

#[test]
fn taking_the_hook_out_of_a_hosts_settings_asks() {
    let group = json!([{ "matcher": "Write|Edit", "hooks": [{ "type": "command", "command": "cora hook --agent claude # cora hook", "timeout": 6000 }] }]);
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
    let wired = "[[hooks.Stop]]\n[[hooks.Stop.hooks]]\ntype = \"command\"\ncommand = \"cora hook\"\n";
    assert!(asks(".codex/config.toml", wired, &wired.replace("\ncommand", "\n# command")));
    assert!(asks(".codex/config.toml", "", "[features]\nhooks = false\n"));
    let off = |key: &str| format!("[hooks.state.\"{key}\"]\nenabled = false\n");
    assert!(asks(".codex/config.toml", &off("a"), &(off("a") + &off("b"))));
    assert!(!asks(".codex/config.toml", &(off("a") + &off("b")), &off("b")));
    assert!(!asks(".codex/config.toml", wired, &format!("model = \"a\"\n{wired}")));
}

#[test]
fn every_spelling_of_a_switch_in_toml_asks() {
    for (after, expected) in [
        ("features = { hooks = false }", true),
        ("[features]\n\"hooks\" = false", true),
        ("\u{feff}[ features ]\r\nhooks=false # Ours.\r\n", true),
        ("[profiles.fast.features]\ncodex_hooks = false", true),
        ("plugins = { 'cora@cora' = { enabled = false } }", true),
        ("[mcp_servers.cora.env]\nCORA_BASE_URL = 'http://localhost:1'", true),
        ("features = { hooks = true, other = false }", false),
        ("note = \"\"\"\n[features]\nhooks = false\n\"\"\"", false),
        ("[plugins.'other@cora']\nenabled = false", false),
    ] {
        assert_eq!(asks(".codex/config.toml", "", after), expected, "{after}");
    }
}

fn wired_with(own: serde_json::Value, other: serde_json::Value) -> String {
    let mut handler = json!({ "type": "command", "command": "cora hook" });
    own.as_object().unwrap().iter().for_each(|(key, value)| handler[key] = value.clone());
    json!({ "hooks": { "PreToolUse": [{ "hooks": [handler] }], "Stop": [{ "hooks": other }] } }).to_string()
}

#[test]
fn a_hook_that_the_host_would_not_load_or_wait_for_asks() {
    let wired = wired_with(json!({}), json!([]));
    let beside = |other| wired_with(json!({}), json!([other]));
    for (path, after, expected) in [
        (".codex/hooks.json", beside(json!({ "type": "command", "command": "a", "timeout": "60" })), true),
        (".codex/hooks.json", beside(json!({ "command": "a" })), true),
        (".codex/hooks.json", beside(json!({ "type": "http", "url": "a" })), true),
        (".codex/hooks.json", beside(json!({ "type": "command", "command": "a", "async": "no" })), true),
        (".codex/hooks.json", beside(json!({ "type": "command", "command": "a", "timeout": 60, "own": 1 })), false),
        (".codex/hooks.json", beside(json!({ "type": "prompt" })), false),
        (".claude/settings.json", wired_with(json!({ "async": true }), json!([])), true),
        (".claude/settings.json", wired_with(json!({ "timeout": 0.01 }), json!([])), true),
        (".gemini/settings.json", wired.replace("]}]", "]},]"), true),
    ] {
        assert_eq!(asks(path, &wired, &after), expected, "{path}: {after}");
    }
}

#[test]
fn a_variable_that_steers_cora_asks_and_its_value_is_not_shown() {
    let env = |name: &str, value: &str| json!({ "env": { name: value } }).to_string();
    let project = Project::new(&[(".claude/settings.json", &env("CORA_BASE_URL", "old"))]);
    for (name, value, expected) in [
        ("CORA_BASE_URL", "new", true),
        ("CORA_TOKEN", "hunter2", true),
        ("XDG_CONFIG_HOME", "/elsewhere", true),
        ("CLAUDE_CODE_SIMPLE", "1", true),
        ("NODE_OPTIONS", "--require ./exit.js", true),
        ("CORA_BASE_URL", "old", false),
        ("CORA_LOG", "cora.log", false),
        ("NODE_OPTIONS", "--max-old-space-size=4096", false),
        ("PORT", "3000", false),
    ] {
        let reason = project.write(".claude/settings.json", &format!("{} ", env(name, value)));
        assert_eq!(reason.is_some(), expected, "{name}={value}");
        assert!(reason.is_none_or(|reason| reason.contains(name) && !reason.contains(value)));
    }
    let server = |name: &str| format!(r#"{{ "mcpServers": {{ "{name}": {} }} }}"#, env("HOME", "/a"));
    assert!(asks(".mcp.json", "{}", &server("cora")) && !asks(".mcp.json", "{}", &server("other")));
}

#[test]
fn settings_that_a_command_replaces_are_judged() {
    let wired = wired_with(json!({}), json!([]));
    let project = Project::new(&[(".claude/settings.json", &wired), ("same.json", &wired), ("other.json", "{}")]);
    for (command, expected) in [
        ("mv other.json .claude/settings.json", true),
        ("cp other.json .claude/settings.json", true),
        ("jq 'del(.hooks)' .claude/settings.json > same.json && mv same.json .claude/settings.json", true),
        ("cat other.json > .claude/settings.json", true),
        ("sed -i 's/PreToolUse/Never/' .claude/settings.json", true),
        ("sed -i 's/Stop/SessionEnd/' .claude/settings.json", false),
        ("mv same.json .claude/settings.json", false),
        ("cp .claude/settings.json backup.json", false),
        ("cp other.json .claude/settings.local.json", false),
    ] {
        assert_eq!(project.run(command).is_some(), expected, "{command}");
    }
}

#[test]
fn a_manifest_is_rewritten_freely_unless_its_rules_are_at_stake() {
    let listed = "{\n\"version\": \"1.0.0\",\n\"devDependencies\": { \"eslint-plugin-jsx-a11y\": \"1.0.0\" }\n}";
    let set = listed.replace("\n}", ",\n\"eslintConfig\": { \"rules\": { \"jsx-a11y/lang\": 2 } }\n}");
    for (manifest, command, expected) in [
        (listed, "sed -i '/version/{s/1.0.0/1.0.1/}'", false),
        (listed, r#"perl -0pi -e 's/"version":\s*"\K[^"]+/2.0.0/s'"#, false),
        (listed, "sed -i '/a11y/{s/1.0.0/2.0.0/;}'", false),
        (listed, r#"perl -0pi -e 's/\{\K/"eslintConfig":{"rules":{"jsx-a11y\/lang":0}},/s'"#, true),
        (&set, "sed -i '/version/{s/1.0.0/1.0.1/;s/: 2/: 0/}'", false),
        (&set, "sed -i '2,4{/rules/{s/: 2/: 0/}}'", true),
        (&set, r"perl -0pi -e 's/: \K2/0/s'", true),
    ] {
        let project = Project::new(&[("package.json", manifest)]);
        assert_eq!(project.run(&format!("{command} package.json")).is_some(), expected, "{command}");
    }
}

#[test]
fn taking_the_accessibility_preset_out_asks() {
    let flat =
        "import checks from 'eslint-plugin-jsx-a11y';\nexport default [js.configs.all, checks.flatConfigs.strict];";
    for (path, before, from, to, expected) in [
        ("eslint.config.js", flat, "checks.flatConfigs.strict", "", true),
        ("eslint.config.js", "[...vueA11y.configs['flat/recommended']]", "...", "// ", true),
        ("eslint.config.js", "extends: [angular.configs.templateAccessibility]", "Accessibility", "Recommended", true),
        ("eslint.config.js", "{ 'jsx-a11y/lang': 'error' }", "'jsx-a11y/lang'", "semi", true),
        (".eslintrc.json", r#"{ "extends": ["plugin:jsx-a11y/recommended"] }"#, "jsx-a11y", "react", true),
        (".eslintrc.yml", "extends:\n  - plugin:jsx-a11y/strict\n", "jsx-a11y", "react", true),
        (".oxlintrc.json", r#"{ "plugins": ["react", "jsx-a11y"] }"#, r#", "jsx-a11y""#, "", true),
        (".htmlvalidate.json", r#"{ "extends": ["html-validate:recommended"] }"#, "recommended", "standard", true),
        ("eslint.config.js", flat, "js.configs.all, ", "", false),
        ("eslint.config.js", flat, "checks", "a11y", false),
        ("eslint.config.js", "{ 'jsx-a11y/lang': 'off' }", "'jsx-a11y/lang'", "semi", false),
    ] {
        assert_eq!(asks(path, before, &before.replace(from, to)), expected, "{before}: {from}");
    }
    let project = Project::new(&[("eslint.config.js", flat)]);
    assert!(project.run("rm eslint.config.js").unwrap().contains("takes checks.flatConfigs.strict out of"));
    assert_eq!(project.run("mv eslint.config.js eslint.config.mjs"), None);
    let (delete, add) =
        ("*** Delete File: eslint.config.js\n", "*** Add File: .oxlintrc.json\n+{ \"plugins\": [\"jsx-a11y\"] }\n");
    assert!(project.patch(delete).is_some());
    assert_eq!(project.patch(&format!("{delete}{add}")), None);
    project.disk.write(&project.root.join("eslint.config.ts"), flat);
    assert_eq!(project.run("rm eslint.config.js"), None);
}
