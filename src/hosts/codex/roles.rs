//! Whether Codex would accept an agent. To send an agent to one that Codex rejects would trap it.

use cora_base::{json, path::Path, system::System};
use toml_edit::{Document, Item, TableLike};

/// What an agent's file may hold beside its name: the top-level keys of Codex's config. Any other makes Codex reject it.
const KEYS: &str = include_str!("config-keys.txt");
/// Ends the search in a folder that links to itself.
const MAX_DEPTH: u32 = 6;

/// An agent as one source gives it.
struct Role {
    name: String,
    described: bool,
}

/// `folders` are Codex home and the project's `.codex` folders. One may describe an agent that another defines.
pub fn accepts(system: &dyn System, folders: &[Path], name: &str) -> bool {
    folders.iter().flat_map(|folder| roles(system, folder)).any(|role| role.name == name && role.described)
}

fn roles(system: &dyn System, folder: &Path) -> Vec<Role> {
    let (mut roles, mut files) = (Vec::new(), toml_files(system, &folder.join("agents"), 0));
    let config = read(system, &folder.join("config.toml"));
    let agents = config.as_ref().and_then(|config| config.get("agents")?.as_table_like());
    for (name, declaration) in agents.into_iter().flat_map(TableLike::iter) {
        let Some(declaration) = declaration.as_table_like() else { continue };
        let file = text(declaration, "config_file").map(|file| folder.join(file));
        files.retain(|found| Some(found) != file.as_ref());
        roles.extend(declared(system, name, declaration, file));
    }
    roles.extend(files.iter().filter_map(|file| standing_alone(system, file)));
    roles
}

/// `[agents.NAME]`. A name in its file replaces NAME.
fn declared(system: &dyn System, name: &str, declaration: &dyn TableLike, file: Option<Path>) -> Option<Role> {
    let described = text(declaration, "description").is_some();
    let Some(file) = file else {
        return Some(Role { name: name.into(), described });
    };
    let file = agent_file(system, &file)?;
    Some(Role {
        name: text(file.as_table(), "name").unwrap_or(name).into(),
        described: described || text(file.as_table(), "description").is_some(),
    })
}

fn standing_alone(system: &dyn System, file: &Path) -> Option<Role> {
    let file = agent_file(system, file)?;
    let field = |key| text(file.as_table(), key);
    field("developer_instructions")?;
    Some(Role { name: field("name")?.into(), described: field("description").is_some() })
}

fn agent_file(system: &dyn System, file: &Path) -> Option<Document<String>> {
    let is_known = |key: &str| KEYS.split_ascii_whitespace().any(|known| known == key);
    let is_blank = |item: &Item| item.as_str().is_none_or(|text| text.trim().is_empty());
    let is_sound = |(key, item): (&str, &Item)| match key {
        "description" | "developer_instructions" => !is_blank(item),
        _ => key == "name" || is_known(key),
    };
    read(system, file).filter(|file| file.iter().all(is_sound))
}

fn toml_files(system: &dyn System, folder: &Path, depth: u32) -> Vec<Path> {
    let below = |path: Path| match system.metadata(&path) {
        Some(entry) if entry.is_folder && depth < MAX_DEPTH => toml_files(system, &path, depth + 1),
        _ if path.name().ends_with(".toml") => vec![path],
        _ => Vec::new(),
    };
    system.list(folder).iter().flat_map(|name| below(folder.join(name))).collect()
}

fn read(system: &dyn System, file: &Path) -> Option<Document<String>> {
    Document::parse(json::without_mark(&system.read_text(file).ok()??).to_owned()).ok()
}

fn text<'a>(table: &'a dyn TableLike, key: &str) -> Option<&'a str> {
    table.get(key)?.as_str().map(str::trim).filter(|text| !text.is_empty())
}
