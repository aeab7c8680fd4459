use cora_hosts::HostName;
use cora_setup::wiring::InitOptions;

use super::{CONFIG, Computer};
use crate::test;

#[test]
fn gemini_wired_with_no_fixer_gets_one_without_force() {
    // The hooks may have been wired for a global CORA.
    for first_manifest in ["{}", super::workflow::MANIFEST] {
        let computer = Computer::with(&[CONFIG, ("package.json", first_manifest)]);
        let wire = || computer.run(InitOptions { hosts: vec![HostName::Gemini], ..Default::default() }).unwrap();
        wire();
        let settings = computer.read(".gemini/settings.json");
        assert_eq!(settings.matches("|mcp_cora_.+").count(), 2);
        computer.write(".gemini/settings.json", &settings.replace("|mcp_cora_.+", ""));
        computer.disk.remove(&computer.folder.join(".gemini/agents"));
        computer.write("package.json", super::workflow::MANIFEST);

        let report = wire();
        assert!(report.contains("created .gemini/agents/cora-a11y-fixer.md") && !report.contains("Kept"), "{report}");
        assert_eq!(computer.read(".gemini/settings.json"), settings);
    }
}

#[test]
fn claude_wired_for_the_start_of_every_subagent_is_wired_for_the_fixers_alone() {
    let computer = Computer::with(&[CONFIG, ("package.json", super::workflow::MANIFEST)]);
    let wire = || computer.run(InitOptions { hosts: vec![HostName::Claude], ..Default::default() }).unwrap();
    wire();
    let current = computer.json(".claude/settings.json");
    let mut earlier = current.clone();
    assert!(earlier["hooks"]["SubagentStart"][0].as_object_mut().unwrap().remove("matcher").is_some());
    computer.write(".claude/settings.json", &earlier.to_string());

    let report = wire();
    assert!(!report.contains("Kept"), "{report}");
    assert_eq!(computer.json(".claude/settings.json"), current);
}
