//! The fixer and the skill, from which each host makes its files. The plugin's own files are their only source.

use cora_base::json::without_mark;

use super::stamp::{self, stamped};

const FIXER: &str = include_str!("../../../plugin/agents/a11y-fixer.md");
const SKILL: &str = include_str!("../../../plugin/skills/a11y-check-ui-edits/SKILL.md");

pub const SECTION_START: &str = "<!-- cora:begin";
pub const SECTION_END: &str = "<!-- cora:end -->";

/// The fixer as Markdown with front matter, under this name.
pub fn fixer(name: &str) -> String {
    with_origin(&FIXER.replacen("name: a11y-fixer", &format!("name: {name}"), 1))
}

/// The fixer's description and its prompt.
pub fn fixer_parts() -> (String, String) {
    let (head, prompt) = split(FIXER);
    let description = head.lines().find_map(|line| line.strip_prefix("description: ")).unwrap_or_default();
    (description.into(), prompt.trim_start().into())
}

/// Of an agent's file as the user has it. Empty where it has none.
pub fn front_matter(source: &str) -> &str {
    without_mark(source).strip_prefix("---").and_then(|rest| rest.split_once("\n---")).unwrap_or_default().0
}

/// `key` ends in its colon.
pub fn field<'a>(front_matter: &'a str, key: &str) -> Option<&'a str> {
    front_matter.lines().find_map(|line| Some(line.strip_prefix(key)?.trim().trim_matches(['"', '\''])))
}

/// Whether it has the least that makes an agent of this name.
pub fn defines(front_matter: &str, name: &str) -> bool {
    field(front_matter, "name:") == Some(name) && field(front_matter, "description:").is_some()
}

pub fn skill() -> String {
    with_origin(SKILL)
}

/// The note goes in the front matter, where the model does not read it.
fn with_origin(markdown: &str) -> String {
    let (head, body) = split(markdown);
    stamped(&format!("{head}\n{}\n---\n{body}", origin()))
}

/// A comment for the top of a file that is then stamped.
pub fn origin() -> String {
    format!("# Written by cora init, which leaves this file alone once you change it. {}", stamp::MARK)
}

fn split(markdown: &str) -> (String, String) {
    let markdown = markdown.replace("\r\n", "\n");
    let (head, body) = markdown.split_once("\n---\n").expect("the plugin's files have front matter");
    (head.into(), body.into())
}
