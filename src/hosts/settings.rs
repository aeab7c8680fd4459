//! What a host makes of its settings. The guard, `init` and `doctor` all go by this.

use cora_base::json::{self, without_mark};
use cora_base::{checkout, order, path::Path, text::line_at, world::World};
use jsonc_parser::errors::ParseErrorKind;
use jsonc_parser::{CollectOptions, ParseOptions, parse_to_ast};
use serde_json::Value;
use toml_edit::{Document, Item};

/// A hook that is ended sooner lets edits through on a busy machine.
const LEAST_SECONDS: f64 = 3.0;

/// Where a host's settings are, and how they may be written.
pub struct Layout {
    /// In a project, and in the user's home.
    pub folder: &'static str,
    /// Names another folder for the user's settings.
    pub home_variable: Option<&'static str>,
    /// Those in the folder that can hold hooks.
    pub files: &'static [&'static str],
    /// A file beside the folder that lists a project's servers.
    pub servers_file: Option<&'static str>,
    /// The key of the MCP servers.
    pub servers_key: &'static str,
    pub reads_byte_order_mark: bool,
    pub reads_comments: bool,
    /// A hook's `timeout` for one second.
    pub second: u32,
    /// The keys of a hook's handler that let it run only in some cases.
    pub conditions: &'static [&'static str],
    /// The variables that move the project or the settings, or turn hooks off.
    pub steering_variables: &'static [&'static str],
    /// An edit that sets one of the `switches` has one of these in it.
    pub switch_words: &'static [&'static str],
}

pub struct Plugin<'a> {
    pub id: &'a str,
    /// Null where the settings leave it open.
    pub enabled: &'a Value,
    /// What the user is told has turned it off.
    pub setting: &'static str,
}

/// A setting that keeps hooks from running, and the entry that holds it, where there can be several.
pub type Switch<'a> = (&'static str, &'a str);

pub trait Settings {
    fn layout(&self) -> &'static Layout;

    /// The switches that are set.
    fn switches<'a>(&self, settings: &'a Value) -> Vec<Switch<'a>>;

    fn plugins<'a>(&self, _settings: &'a Value) -> Vec<Plugin<'a>> {
        Vec::new()
    }

    /// Why the host would drop all the hooks of these settings.
    fn hooks_fault(&self, _settings: &Value) -> Option<Fault> {
        None
    }

    /// Why the host would refuse a JSON file whose syntax it reads.
    fn json_fault(&self, _settings: &Value) -> Option<Fault> {
        None
    }

    /// A file as the host loads it. CORA reads comments, trailing commas and a byte order mark, but a host only some.
    fn load(&self, path: &Path, source: &str) -> Result<Value, Fault> {
        if path.extension() == "toml" {
            return Ok(load_toml(source));
        }
        let settings = load_json(self.layout(), source)?;
        self.json_fault(&settings).map_or(Ok(settings), Err)
    }
}

impl Layout {
    /// The keys of a hook's handler whose values keep it from stopping anything.
    pub fn disarming_keys(&self, handler: &Value) -> Vec<&'static str> {
        let (least, timeout) = (LEAST_SECONDS * f64::from(self.second), &handler["timeout"]);
        let keys = [
            ("type", handler["type"] != "command"),
            ("timeout", !timeout.is_null() && timeout.as_f64().is_none_or(|time| time < least)),
            ("async", handler["async"] == true),
        ];
        let conditions = self.conditions.iter().map(|key| (*key, !handler[key].is_null()));
        keys.into_iter().chain(conditions).filter(|(_, disarms)| *disarms).map(|(key, _)| key).collect()
    }

    /// The settings folders from `start` up to the top of its checkout, or of `start` alone, and then the user's.
    pub(crate) fn folders(&self, world: &World, start: &Path) -> Vec<Path> {
        let moved = self.home_variable.and_then(|name| world.path_variable(name));
        let home = moved.or_else(|| Some(world.home()?.join(self.folder)));
        let depth = start.ancestors().position(|folder| checkout::is_top(&*world.system, &folder)).unwrap_or(0);
        start.ancestors().take(depth + 1).map(|folder| folder.join(self.folder)).chain(home).collect()
    }
}

/// Why a host loads none of a JSON file.
pub enum Fault {
    NotJson,
    ByteOrderMark,
    Comment { line: usize },
    TrailingComma { line: usize },
    StrayKey(String),
    MalformedHook { event: String },
}

/// A TOML file as the JSON that it stands for. Null where it is broken.
pub fn load_toml(source: &str) -> Value {
    Document::parse(source).map(|document| to_json(document.as_item())).unwrap_or_default()
}

/// An error gives the place and what to do.
pub fn parse_toml(source: &str) -> Result<Document<&str>, String> {
    Document::parse(source).map_err(|error| {
        let line = line_at(source, error.span().map_or(0, |span| span.start));
        format!(
            "it is not valid TOML at line {line}: {}. Correct that place.",
            error.message().trim().replace('\n', ", ")
        )
    })
}

pub fn items(list: &Value) -> impl Iterator<Item = &Value> {
    list.as_array().into_iter().flatten()
}

pub fn strings(list: &Value) -> Vec<&str> {
    items(list).filter_map(Value::as_str).collect()
}

pub fn entries(object: &Value) -> impl Iterator<Item = (&String, &Value)> {
    object.as_object().into_iter().flatten()
}

fn load_json(layout: &Layout, source: &str) -> Result<Value, Fault> {
    if !layout.reads_byte_order_mark && without_mark(source) != source {
        return Err(Fault::ByteOrderMark);
    }
    let settings = json::parse_relaxed(source).map_err(|_| Fault::NotJson)?;
    let options =
        ParseOptions { allow_comments: layout.reads_comments, allow_trailing_commas: false, ..Default::default() };
    if let Err(error) = parse_to_ast(without_mark(source), &CollectOptions::default(), &options) {
        let line = error.line_display();
        let is_comment = matches!(error.kind(), ParseErrorKind::CommentsNotAllowed);
        return Err(if is_comment { Fault::Comment { line } } else { Fault::TrailingComma { line } });
    }
    Ok(settings)
}

fn to_json(item: &Item) -> Value {
    match item {
        Item::None => Value::Null,
        Item::Value(value) => value_to_json(value),
        Item::Table(table) => table_to_json(table),
        Item::ArrayOfTables(tables) => tables.iter().map(table_to_json).collect(),
    }
}

fn table_to_json(table: &toml_edit::Table) -> Value {
    Value::Object(order::insert_all(table.iter().map(|(key, item)| (key.into(), to_json(item)))))
}

fn value_to_json(value: &toml_edit::Value) -> Value {
    match value {
        toml_edit::Value::String(text) => text.value().as_str().into(),
        toml_edit::Value::Integer(number) => (*number.value()).into(),
        toml_edit::Value::Float(number) => (*number.value()).into(),
        toml_edit::Value::Boolean(is_set) => (*is_set.value()).into(),
        toml_edit::Value::Datetime(_) => Value::Null,
        toml_edit::Value::Array(list) => list.iter().map(value_to_json).collect(),
        toml_edit::Value::InlineTable(table) => {
            Value::Object(order::insert_all(table.iter().map(|(key, value)| (key.into(), value_to_json(value)))))
        }
    }
}
