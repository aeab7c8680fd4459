//! Two branches' baselines, merged by the real git.

use std::process::Command;
use std::{env, fs};

use cora_scanner::issues::baseline::{Baseline, FILE};

use super::{App, Failing};

const FILES: [&str; 4] = ["A.jsx", "B.jsx", "C.jsx", "D.jsx"];

fn app() -> App {
    App::with(&FILES.map(|file| (file, "<button />")))
}

/// Runs `work` on a page that shows the button of each of these files.
fn on_page<T>(files: &[&str], work: impl FnOnce(&[(&str, &[Failing])]) -> T) -> T {
    let chains: Vec<_> = files.iter().map(|&file| [(file, "<button")]).collect();
    work(&[("/", &chains.iter().map(|chain| ("button", &chain[..])).collect::<Vec<_>>())])
}

/// The file that git leaves where each branch has accepted one more button than `base`.
fn merged(base: &[&str], ours: &str, theirs: &str) -> String {
    let folder = env::temp_dir().join(format!("cora-branches-{}-{ours}-{theirs}", std::process::id()));
    fs::create_dir_all(&folder).unwrap();
    let git = |line: &str| {
        let mut git = Command::new("git");
        git.env_clear().env("PATH", env::var("PATH").unwrap()).current_dir(&folder);
        git.args("-c user.name=dev -c user.email=dev@example.com".split(' ').chain(line.split(' '))).output().unwrap()
    };
    let commit = |step: &str, more: &[&str]| {
        let app = app();
        on_page(base, |pages| app.accept(pages));
        on_page(&[base, more].concat(), |pages| app.accept(pages));
        assert!(git(step).status.success());
        fs::write(folder.join(FILE), app.read(FILE)).unwrap();
        assert!(git("add .").status.success() && git("commit -m Accept").status.success());
    };
    commit("init -b main", &[]);
    commit("checkout -b topic", &[theirs]);
    commit("checkout main", &[ours]);
    git("merge topic");
    let text = fs::read_to_string(folder.join(FILE)).unwrap();
    fs::remove_dir_all(folder).unwrap();
    text
}

fn new_issues(baseline: &str, files: &[&str]) -> Vec<String> {
    let app = app();
    app.write(FILE, baseline);
    let issues = on_page(files, |pages| app.issues(pages));
    issues.into_iter().filter(|issue| !issue.baseline).filter_map(|issue| issue.summary.source).collect()
}

#[test]
fn entries_that_are_added_in_different_places_merge_cleanly() {
    assert_eq!(new_issues(&merged(&["B.jsx"], "A.jsx", "C.jsx"), &FILES), ["D.jsx:1"]);
}

#[test]
fn a_conflict_is_resolved_by_keeping_one_side_and_keeping_both_is_refused() {
    let conflicted = merged(&["D.jsx"], "A.jsx", "B.jsx");
    assert!(Baseline::parse(&conflicted).unwrap_err().contains("Keep the same side of each conflict"));
    let resolved = |keeps_theirs: bool| {
        let mut is_theirs = false;
        let is_kept = |line: &&str| {
            is_theirs = *line == "=======" || (is_theirs && !line.starts_with('>'));
            !line.starts_with(['<', '=', '>']) && (keeps_theirs || !is_theirs)
        };
        conflicted.lines().filter(is_kept).collect::<Vec<_>>().join("\n")
    };
    assert_eq!(new_issues(&resolved(false), &["A.jsx", "B.jsx", "D.jsx"]), ["B.jsx:1"]);
    assert!(Baseline::parse(&resolved(true)).unwrap_err().contains("After a merge, keep one side"));
}

#[test]
fn a_field_that_a_merge_left_twice_is_refused() {
    let sample = include_str!("../../formats/baseline-1.json");
    let doubled = sample.replacen("\"file\":", "\"file\": \"Other.jsx\",\n\"file\":", 1);
    assert!(Baseline::parse(&doubled).unwrap_err().contains("duplicate field `file` at line"));
}
