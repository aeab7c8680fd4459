use cora_model::edit::Edit;

use super::Project;
use crate::test;

const BASELINE: &str = r#"{ "issues": [], "format": "cora-baseline" }"#;

#[test]
fn a_protected_file_asks_under_any_spelling() {
    let project = Project::new(&[]);
    for path in [
        "apps/shop/CORA.BASELINE.JSON",
        "src/../cora.config.ts",
        "/elsewhere/cora.config.json",
        "/home/dev/.config/Cora/Config.json",
        ".cora/sessions/one.jsonl",
        "apps/shop/.Cora/config.json",
    ] {
        assert!(project.write(path, "{}").is_some(), "{path}");
    }
    for path in
        ["config.json", "cora/config.json", ".cora/report/index.html", "sessions/one.jsonl", "cora.config.json/a"]
    {
        assert_eq!(project.write(path, "{}"), None, "{path}");
    }
}

#[test]
fn a_tilde_is_also_judged_as_the_home() {
    let project = Project::new(&[]);
    assert!(project.write("~/.config/cora/config.json", "{}").is_some());
    assert!(project.patch("*** Delete File: ~/.config/cora/config.json\n").is_some());
    assert_eq!(project.write("~/notes/config.json", "{}"), None);
}

#[test]
fn a_dot_or_a_space_after_a_name_hides_no_comment() {
    let project = Project::new(&[]);
    for path in ["src/Card.tsx ", "src/Card.tsx.", "src/Card.vue . "] {
        assert!(
            project.write(path, "<script>/* eslint-disable */</script>\n/* eslint-disable */\na").is_some(),
            "{path}"
        );
        assert_eq!(project.write(path, "<p />"), None, "{path}");
    }
}

#[test]
fn windows_spellings_ask() {
    let project = Project::at("C:\\dev\\app", &[("APPDATA", "C:\\Users\\dev\\AppData")], &[]);
    for path in [
        "c:\\dev\\app\\cora.config.json",
        "cora.config.json. ",
        "cora.config.json::$DATA",
        "\\\\?\\C:\\dev\\app\\.cora\\sessions\\one.jsonl",
        "c:\\users\\DEV\\appdata\\cora\\config.json",
    ] {
        assert!(project.write(path, "{}").is_some(), "{path}");
    }
}

#[test]
fn the_user_config_follows_its_variable() {
    let project = Project::at("/app", &[("HOME", "/home/dev"), ("XDG_CONFIG_HOME", "/settings")], &[]);
    assert!(project.write("/settings/cora/config.json", "{}").is_some());
    assert_eq!(project.write("/home/dev/.config/cora/config.json", "{}"), None);
}

#[test]
fn a_link_asks_from_either_end() {
    let project =
        Project::new(&[("apps/cora.config.json", "{}"), ("team.json", "{}"), ("/dotfiles/a", ""), ("a.tsx", "")]);
    let link = |link, target| project.disk.link(&project.root.join(link), &project.root.join(target));
    link("alias.json", "apps/cora.config.json");
    link("cora.config.json", "team.json");
    link("/home/dev/.config", "/dotfiles");
    link("notes.txt", "a.tsx");
    for path in ["alias.json", "team.json", "/dotfiles/cora/config.json", "notes.txt"] {
        assert!(project.write(path, "/* eslint-disable */").is_some(), "{path}");
    }
}

#[test]
fn a_baseline_is_known_by_its_top_level_format() {
    let project = Project::new(&[("known.txt", &format!("\u{feff}{BASELINE}"))]);
    assert!(project.write("known.txt", "{}").is_some());
    assert!(project.write("new.json", r#"{"format":"cora\u002dbaseline"}"#).is_some());
    for text in [format!("[{BASELINE}]"), format!("{{\"a\":{BASELINE}}}"), BASELINE.replace("format", "Format")] {
        assert_eq!(project.write("new.json", &text), None, "{text}");
    }
}

#[test]
fn both_ends_of_a_move_are_judged() {
    let files = [
        ("cora.config.json", "a\n"),
        ("known.json", BASELINE),
        ("a.txt", "a\n/* eslint-disable jsx-a11y/lang */\nb\n"),
    ];
    let project = Project::new(&[&files[..], &[("a.jsx", "/* eslint-disable */\na\n")]].concat());
    let moved = |from, to| project.patch(&format!("*** Update File: {from}\n*** Move to: {to}\n@@\n a\n")).is_some();
    assert!(moved("cora.config.json", "old.json"));
    assert!(moved("a.txt", "cora.config.ts"));
    assert!(moved("a.txt", "known.json"));
    assert!(moved("a.txt", "a.js"), "its text becomes a comment");
    assert!(!moved("a.jsx", "b.tsx"));
}

#[test]
fn a_write_that_changes_nothing_is_silent() {
    assert_eq!(Project::new(&[("cora.config.json", "{}")]).write("cora.config.json", "{}"), None);
}

#[test]
fn an_unknown_result_asks_only_where_it_might_matter() {
    let kept = "/* eslint jsx-a11y/lang:\n2 */";
    let project =
        Project::new(&[("a.tsx", "a"), ("kept.tsx", kept), ("known.json", BASELINE), ("b.ts", "/* eslint-disable */")]);
    for (path, new, asks) in [
        ("a.tsx", "// eslint-disable-line", true),
        ("a.tsx", "jsx-a11y/lang,", true),
        ("kept.tsx", "0", true),
        ("known.json", "b", true),
        ("cora.config.json", "b", true),
        ("a.tsx", "b", false),
        ("b.ts", "b", false),
        ("a.txt", "// eslint-disable-line", false),
    ] {
        assert_eq!(project.replace(path, "absent", new).is_some(), asks, "{new} in {path}");
    }
    let notebook = |path| project.judge(&Edit::Opaque { path: project.root.join(path), text: "eslint-disable".into() });
    assert_eq!((notebook("a.ipynb"), notebook("known.json").is_some()), (None, true));
}

#[test]
fn a_link_to_a_file_that_is_not_there_yet_asks() {
    let project = Project::new(&[("a.txt", "")]);
    for (link, target) in [("one", "two"), ("two", "cora.config.ts"), ("state", ".cora"), ("loop", "loop"), ("b", "c")]
    {
        project.disk.link(&project.root.join(link), &project.root.join(target));
    }
    for (path, asks) in [("one", true), ("state/sessions/a.jsonl", true), ("loop", false), ("b", false)] {
        assert_eq!(project.write(path, "{}").is_some(), asks, "{path}");
    }
}
