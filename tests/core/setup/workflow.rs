use cora_hosts::HostName;
use cora_setup::wiring::InitOptions;

use super::{CONFIG, Computer};
use crate::test;

pub const MANIFEST: &str = r#"{ "devDependencies": { "@vispero/cora": "*" } }"#;
const FILE: &str = "/app/.github/workflows/cora.yml";

fn repository(files: &[(&str, &str)]) -> Computer {
    Computer::with(&[&[(".git/HEAD", ""), ("package.json", MANIFEST), CONFIG], files].concat())
}

fn workflow() -> InitOptions {
    InitOptions { workflow: true, force: true, ..Default::default() }
}

#[test]
fn the_workflow_fits_the_package_manager() {
    for (files, install, cora) in [
        (&[][..], "npm install\n", "npx --no cora"),
        (&["package-lock.json"], "npm ci\n", "npx --no cora"),
        (&["pnpm-lock.yaml"], "pnpm install --frozen-lockfile", "pnpm exec cora"),
        (&["yarn.lock"], "yarn install --frozen-lockfile", "yarn cora"),
        (&["yarn.lock", ".yarnrc.yml"], "yarn install --immutable", "yarn cora"),
        (&["bun.lock"], "bun install --frozen-lockfile", "bun run cora"),
    ] {
        let computer = repository(&files.iter().map(|file| (*file, "")).collect::<Vec<_>>());
        let before = computer.files();
        computer.run(workflow()).unwrap();
        let text = computer.read(FILE);
        let scan = format!("run: {cora} scan --changed \"origin/$GITHUB_BASE_REF\" --format github\n");
        for piece in [install, &scan, "permissions:\n  contents: read\njobs:", "fetch-depth: 0", "\".cora/report\""] {
            assert!(text.contains(piece), "{piece} in {text}");
        }
        assert_eq!(computer.files().len(), before.len() + 1, "no host is wired");
        assert_eq!(computer.run(workflow()).unwrap(), "No file was changed.");
        computer.unwire();
        assert_eq!(computer.files(), before);
    }
}

#[test]
fn a_workflow_at_the_top_belongs_to_the_folder_that_it_scans() {
    let mut computer = repository(&[("pnpm-lock.yaml", ""), ("web: #1/cora.config.json", "{}")]);
    let top = computer.folder.clone();
    computer.folder = top.join("web: #1");
    computer.run(InitOptions { hosts: vec![HostName::Claude], ..workflow() }).unwrap();
    let text = computer.read(FILE);
    for piece in ["Install\n        run:", "working-directory: \"web: #1\"\n", "path: \"web: #1/.cora/report\""] {
        assert!(text.contains(piece), "{piece} in {text}");
    }
    computer.run(InitOptions { hosts: vec![HostName::Claude], remove: true, ..Default::default() }).unwrap();

    computer.folder = top;
    assert!(computer.run(workflow()).unwrap().contains("Kept .github/workflows/cora.yml"));
    computer.unwire();
    assert_eq!(computer.read(FILE), text);
}

#[test]
fn a_workflow_that_the_user_wrote_or_changed_stays() {
    let computer = repository(&[]);
    computer.run(workflow()).unwrap();
    for text in [computer.read(FILE).replace("node-version: 22", "node-version: 24"), "name: Mine\n".into()] {
        computer.write(FILE, &text);
        assert!(computer.run(workflow()).unwrap().contains("Kept"));
        computer.run(InitOptions { remove: true, force: true, ..Default::default() }).unwrap();
        assert_eq!(computer.read(FILE), text);
    }
}

#[test]
fn a_workflow_needs_a_repository_and_the_package() {
    for (file, remedy) in [(("package.json", MANIFEST), "git init"), ((".git/HEAD", ""), "dev dependency")] {
        let computer = Computer::with(&[file]);
        let error = computer.run(InitOptions { hosts: vec![HostName::Claude], ..workflow() }).unwrap_err();
        assert!(error.contains(remedy), "{error}");
        assert_eq!(computer.files().len(), 1);
    }
}
