//! One thing that CORA puts in a file: how it is recognised, added and taken out.

use cora_hosts::settings::parse_toml;
use cora_hosts::wiring::{Content, ManagedEntry, agents, command::SERVER_MARK, hooks::Group, stamp};
use serde_json::json;

use super::json_file::{JsonFile, JsonPath, below};
use super::{
    draft::Originals,
    messages as text, text_file,
    wired_hook::{way_to, wired_hooks},
};

#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum State {
    Missing,
    Current,
    /// Just as CORA wrote it, in another release or for another config.
    Outdated,
    /// CORA's entry in a host's settings, with other values.
    Adjusted,
    /// Something that the user wrote or rewrote under CORA's name.
    UsersOwn,
}

/// A missing file is an empty text. An error is the cause for which the file cannot be edited.
pub trait InFile {
    fn state(&self, source: &str) -> Result<State, String>;

    /// Adds the entry, or puts it in the place of the one that is there.
    fn put(&self, source: &str, originals: &mut Originals) -> Result<String, String>;

    /// Gives an empty text where nothing of the user's is left.
    fn take_out(&self, source: &str, originals: &mut Originals) -> Result<String, String>;
}

impl InFile for ManagedEntry {
    fn state(&self, source: &str) -> Result<State, String> {
        let entry = |is_current, found: &str| match (is_current, found.contains(SERVER_MARK)) {
            (true, _) => State::Current,
            (false, true) => State::Adjusted,
            (false, false) => State::UsersOwn,
        };
        Ok(match &self.content {
            Content::Hook { event, group } => match wired_hooks(&JsonFile::parse(source)?, event).as_slice() {
                [] => State::Missing,
                [one] if one.handler == json!(group.hooks[0]) => match one.matcher.as_deref() {
                    matcher if matcher == group.matcher => State::Current,
                    matcher if Some(matcher.unwrap_or_default()) == group.earlier_matcher => State::Outdated,
                    _ => State::Adjusted,
                },
                _ => State::Adjusted,
            },
            Content::Server { way, server } => JsonFile::parse(source)?
                .get(&below(way, "cora"))
                .map_or(State::Missing, |found| entry(found == json!(server), &found.to_string())),
            Content::Listed { way, item } => {
                position(&JsonFile::parse(source)?, way, item).map_or(State::Missing, |_| State::Current)
            }
            Content::Table(table) => match server_table(source)? {
                None => State::Missing,
                Some((found, _)) if passes_fewer_variables(&found, table) => State::Outdated,
                Some((found, _)) => entry(stamp::same(&found, table), &found),
            },
            Content::Section(section) => {
                marked_section(source)?.map_or(State::Missing, |range| text_state(&source[range], section))
            }
            Content::File(_) if source.trim().is_empty() => State::Missing,
            Content::File(whole) => text_state(source, whole),
        })
    }

    fn put(&self, source: &str, originals: &mut Originals) -> Result<String, String> {
        match &self.content {
            Content::Hook { event, group } => edit_json(source, |file| put_hook(file, event, group, originals)),
            Content::Server { way, server } => edit_json(source, |file| {
                if file.get(&below(way, "cora")).is_none() {
                    originals.note_hollow(file, way);
                    return file.add(way, Some("cora"), server);
                }
                file.replace(&below(way, "cora"), server);
                Ok(())
            }),
            Content::Listed { way, item } => edit_json(source, |file| {
                originals.note_hollow(file, way);
                file.add(way, None, item)
            }),
            Content::Table(table) => {
                let edited = match server_table(source)?.unwrap_or_default().1.split_last() {
                    Some((first, later)) => text_file::replace(&cut_all(source, later), first.clone(), table),
                    None => text_file::append(source, table),
                };
                parse_toml(&edited).map_err(|_| text::INLINE_SERVERS)?;
                Ok(edited)
            }
            Content::Section(section) => Ok(match marked_section(source)? {
                Some(range) => text_file::replace(source, range, section),
                None => text_file::append(source, section),
            }),
            Content::File(whole) => Ok(whole.replace('\n', text_file::line_end(source))),
        }
    }

    fn take_out(&self, source: &str, originals: &mut Originals) -> Result<String, String> {
        let ways = match &self.content {
            Content::Hook { event, .. } => {
                let hooks = wired_hooks(&JsonFile::parse(source)?, event);
                hooks.iter().rev().map(|hook| way_to(hook, event)).collect()
            }
            Content::Server { way, .. } => vec![below(way, "cora")],
            Content::Listed { way, item } if originals.forget(&below(way, item)).is_some() => Vec::new(),
            Content::Listed { way, item } => {
                position(&JsonFile::parse(source)?, way, item).map(|index| below(way, index)).into_iter().collect()
            }
            Content::Table(_) => return Ok(cut_all(source, &server_table(source)?.unwrap_or_default().1)),
            Content::Section(_) => return Ok(cut_all(source, marked_section(source)?.as_slice())),
            Content::File(_) => return Ok(String::new()),
        };
        let mut file = JsonFile::parse(source)?;
        let mut is_emptied = false;
        for way in ways {
            is_emptied = remove_and_prune(&mut file, &way, originals);
        }
        Ok(if is_emptied { String::new() } else { file.into_text() })
    }
}

/// A reset keeps the group's position, since Codex's trust in the user's hooks goes by theirs.
fn put_hook(file: &mut JsonFile, event: &str, group: &Group, originals: &mut Originals) -> Result<(), String> {
    let way = ["hooks".into(), event.into()];
    let mut wired = wired_hooks(file, event);
    let kept = wired.iter().position(|hook| hook.is_alone).map(|index| wired.remove(index));
    kept.iter().for_each(|hook| file.replace(&way_to(hook, event), group));
    wired.iter().rev().for_each(|hook| file.remove(&way_to(hook, event)));
    if kept.is_some() {
        return Ok(());
    }
    originals.note_hollow(file, &way);
    file.add(&way, None, group)
}

/// Removes an entry, then each object or list that only CORA needed. Says whether that was the whole file.
fn remove_and_prune(file: &mut JsonFile, way: &JsonPath, originals: &mut Originals) -> bool {
    file.remove(way);
    for depth in (0..way.len()).rev() {
        let container = &way[..depth];
        if file.hollow(container).is_none() {
            break;
        }
        match originals.forget(container) {
            Some(source) => {
                file.replace_source(container, &source);
                break;
            }
            None if depth == 0 => return file.is_bare(),
            None => file.remove(container),
        }
    }
    false
}

fn edit_json(source: &str, edit: impl FnOnce(&mut JsonFile) -> Result<(), String>) -> Result<String, String> {
    let mut file = JsonFile::parse(source)?;
    edit(&mut file)?;
    Ok(file.into_text())
}

fn position(file: &JsonFile, way: &JsonPath, item: &str) -> Option<usize> {
    file.get(way)?.as_array()?.iter().rposition(|found| found == item)
}

type Blocks = Vec<std::ops::Range<usize>>;

/// The text of `mcp_servers.cora`, and its blocks, last first.
fn server_table(source: &str) -> Result<Option<(String, Blocks)>, String> {
    let document = parse_toml(source)?;
    Ok(document.get("mcp_servers").and_then(|servers| servers.get("cora")).map(|server| {
        let blocks = text_file::table_blocks(source, server);
        (blocks.iter().map(|block| &source[block.clone()]).collect(), blocks)
    }))
}

/// The table that CORA wrote before the config's steps read more variables.
fn passes_fewer_variables(found: &str, wanted: &str) -> bool {
    let is_shorter_list = |(found, wanted): (&str, &str)| {
        found.starts_with("env_vars")
            && wanted.starts_with("env_vars")
            && found.split('"').skip(1).step_by(2).all(|name| wanted.split('"').any(|wanted| wanted == name))
    };
    let mut differing = found.lines().zip(wanted.lines()).filter(|(found, wanted)| found != wanted);
    found.lines().count() == wanted.lines().count()
        && differing.next().is_some_and(is_shorter_list)
        && differing.next().is_none()
}

fn marked_section(source: &str) -> Result<Option<std::ops::Range<usize>>, String> {
    text_file::section(source, agents::SECTION_START, agents::SECTION_END)
}

fn cut_all(source: &str, blocks: &[std::ops::Range<usize>]) -> String {
    blocks.iter().fold(source.into(), |text, block| text_file::cut(&text, block.clone()))
}

fn text_state(found: &str, wanted: &str) -> State {
    if stamp::same(found, wanted) {
        State::Current
    } else if stamp::is_untouched(found) {
        State::Outdated
    } else {
        State::UsersOwn
    }
}
