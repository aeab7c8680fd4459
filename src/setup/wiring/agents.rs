//! The fixer and the skill, for each host. The plugin's own files are their only source.

use super::stamp::{self, stamped};

const FIXER: &str = include_str!("../../../plugin/agents/a11y-fixer.md");
const SKILL: &str = include_str!("../../../plugin/skills/a11y-check-ui-edits/SKILL.md");

pub const SECTION_START: &str = "<!-- cora:begin";
pub const SECTION_END: &str = "<!-- cora:end -->";

pub fn claude_fixer() -> String {
    with_origin(&FIXER.replacen("name: a11y-fixer", "name: cora-a11y-fixer", 1))
}

pub fn codex_fixer() -> String {
    let (head, prompt) = split(FIXER);
    let description = head.lines().find_map(|line| line.strip_prefix("description: ")).unwrap_or_default();
    stamped(&format!(
        "{}\nname = \"a11y_fixer\"\ndescription = {}\ndeveloper_instructions = '''\n{}'''\n",
        origin(),
        toml_edit::value(description),
        prompt.trim_start(),
    ))
}

pub fn skill() -> String {
    with_origin(SKILL)
}

/// Codex's model spawns an agent only where `AGENTS.md`, a skill or the user says that it may.
pub fn codex_instructions() -> String {
    stamped(&format!(
        "{SECTION_START} {} -->\n\n\
         ## Accessibility checks (CORA)\n\n\
         In Codex, in a project that uses CORA, you may spawn the agent type `a11y_fixer`. Do so when a CORA hook asks, \
         when the user asks for an accessibility check or fix, and after you edit UI files (see the \
         `a11y-check-ui-edits` skill). Set `fork_turns` to `\"none\"`, give it a brief that stands alone, and wait for \
         its result before you finish. Only the fixer calls CORA's `scan` and `verify_fix`. If you are the fixer, \
         spawn no one.\n\n\
         {SECTION_END}\n",
        stamp::MARK,
    ))
}

/// The note goes in the front matter, where the model does not read it.
fn with_origin(markdown: &str) -> String {
    let (head, body) = split(markdown);
    stamped(&format!("{head}\n{}\n---\n{body}", origin()))
}

fn origin() -> String {
    format!("# Written by cora init, which leaves this file alone once you change it. {}", stamp::MARK)
}

fn split(markdown: &str) -> (String, String) {
    let markdown = markdown.replace("\r\n", "\n");
    let (head, body) = markdown.split_once("\n---\n").expect("the plugin's files have front matter");
    (head.into(), body.into())
}
