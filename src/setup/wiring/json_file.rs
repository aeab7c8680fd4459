//! Edits of a user's JSON. Each is a splice of the text, and removing an entry exactly undoes adding it.

use std::ops::Range;

use cora_base::json;
use cora_base::text::line_at;
use jsonc_parser::common::Ranged;
use jsonc_parser::tokens::{Token, TokenAndRange};
use jsonc_parser::{CollectOptions, CommentCollectionStrategy, ParseOptions, ast, parse_to_ast};
use serde::Serialize;
use serde_json::Value;

use super::messages as text;
use super::text_file::line_end;

/// The way to a value: a name in each object, an index in each list.
pub type JsonPath = [String];

pub struct JsonFile {
    /// The byte order mark, if there is one.
    mark: String,
    text: String,
}

impl JsonFile {
    /// A blank file counts as an empty object.
    pub fn parse(source: &str) -> Result<Self, String> {
        let body = json::without_mark(source);
        let mark = source[..source.len() - body.len()].to_owned();
        let text = if body.trim().is_empty() { format!("{{}}{}", line_end(body)) } else { body.into() };
        // The strict parser goes first, since it limits the depth and explains a fault better.
        json::parse_relaxed(&text).map_err(|error| text::bad_json(&error))?;
        parse_tree(&text).map_err(|error| text::bad_json(&error))?;
        let file = Self { mark, text };
        file.expect(&[], false)?;
        Ok(file)
    }

    pub fn into_text(self) -> String {
        self.mark + &self.text
    }

    pub fn get(&self, way: &JsonPath) -> Option<Value> {
        json::parse_relaxed(self.source(way)?).ok()
    }

    /// The text of an object or a list that holds nothing, not even a comment.
    pub fn hollow(&self, way: &JsonPath) -> Option<&str> {
        self.source(way).filter(|source| is_hollow(source))
    }

    /// Whether the whole file is an empty object, with no comment around it.
    pub fn is_bare(&self) -> bool {
        self.hollow(&[]) == Some(self.text.trim())
    }

    /// Adds a value to the end of an object (with a name) or a list, making those that are missing on the way.
    pub fn add(&mut self, way: &JsonPath, name: Option<&str>, value: &impl Serialize) -> Result<(), String> {
        for depth in 1..=way.len() {
            let is_list = depth == way.len() && name.is_none();
            if self.source(&way[..depth]).is_none() {
                self.append(&way[..depth - 1], Some(&way[depth - 1]), if is_list { "[]" } else { "{}" });
            }
            self.expect(&way[..depth], is_list)?;
        }
        self.append(way, name, &self.pretty(value));
        Ok(())
    }

    pub fn replace(&mut self, way: &JsonPath, value: &impl Serialize) {
        let Some(range) = self.range(way) else { return };
        let new_line = format!("{}{}", line_end(&self.text), self.indent_at(range.start));
        self.text.replace_range(range, &self.pretty(value).replace('\n', &new_line));
    }

    pub fn replace_source(&mut self, way: &JsonPath, source: &str) {
        if let Some(range) = self.range(way) {
            self.text.replace_range(range, source);
        }
    }

    /// Takes out an entry, the space before it and one comma. Comments around it stay.
    pub fn remove(&mut self, way: &JsonPath) {
        let Some((last, above)) = way.split_last() else { return };
        let (root, tokens) = self.tree();
        let Some((entry, _)) = find(&root, above).and_then(|parent| child(parent, last)) else { return };
        let first = tokens.partition_point(|token| token.range.start < entry.start);
        let (before, after) =
            (&tokens[..first], &tokens[tokens.partition_point(|token| token.range.start < entry.end)..]);
        let comma = next_comma(after.iter()).or_else(|| next_comma(before.iter().rev()));
        let previous = &before[first - 1];
        let start = if matches!(previous.token, Token::CommentLine(_)) && !self.ends_line(entry.end) {
            entry.start
        } else {
            previous.range.end
        };
        let mut cuts: Vec<_> =
            comma.map(|at| at..at + 1).into_iter().chain(std::iter::once(start..entry.end)).collect();
        cuts.sort_by_key(|cut| std::cmp::Reverse(cut.start));
        cuts.into_iter().for_each(|cut| self.text.replace_range(cut, ""));
    }

    fn append(&mut self, way: &JsonPath, name: Option<&str>, value: &str) {
        let (root, tokens) = self.tree();
        let container = find(&root, way).expect("the caller has made it");
        let (open, close) = (container.start(), container.end() - 1);
        let end_of_content = tokens[tokens.partition_point(|token| token.range.start < close) - 1].range.end;
        let last = children(container).pop().map(|(_, range, _)| range);
        let has_trailing_comma =
            next_comma(tokens.iter().rev().skip_while(|token| token.range.start >= close)).is_some();

        let (line_end, outer) = (line_end(&self.text), self.indent_at(open).to_owned());
        let indent = match &last {
            Some(last) if self.text[open..last.start].contains('\n') => self.indent_at(last.start).to_owned(),
            _ => format!("{outer}{}", self.indent_unit()),
        };
        let name = name.map(|name| format!("{}: ", Value::from(name))).unwrap_or_default();
        let entry = format!("\n{name}{value}").replace('\n', &format!("{line_end}{indent}"));

        if is_hollow(&self.text[open..=close]) {
            self.text.replace_range(open + 1..close, &format!("{entry}{line_end}{outer}"));
        } else if has_trailing_comma {
            self.text.insert_str(end_of_content, &format!("{entry},"));
        } else {
            self.text.insert_str(end_of_content, &entry);
            last.into_iter().for_each(|last| self.text.insert(last.end, ','));
        }
    }

    fn expect(&self, way: &JsonPath, is_list: bool) -> Result<(), String> {
        let wrong = self.range(way).filter(|at| !self.text[at.start..].starts_with(if is_list { '[' } else { '{' }));
        wrong.map_or(Ok(()), |at| Err(text::wrong_kind(&way.join("."), is_list, line_at(&self.text, at.start))))
    }

    fn pretty(&self, value: &impl Serialize) -> String {
        let mut bytes = Vec::new();
        let formatter = serde_json::ser::PrettyFormatter::with_indent(self.indent_unit().as_bytes());
        value
            .serialize(&mut serde_json::Serializer::with_formatter(&mut bytes, formatter))
            .expect("entries are plain data");
        String::from_utf8(bytes).expect("JSON is UTF-8")
    }

    fn indent_unit(&self) -> &str {
        let indents = self.text.lines().filter(|line| line.trim_start().starts_with('"')).map(indent_of);
        indents.into_iter().find(|indent| !indent.is_empty()).unwrap_or("  ")
    }

    fn indent_at(&self, offset: usize) -> &str {
        indent_of(&self.text[self.text[..offset].rfind('\n').map_or(0, |at| at + 1)..])
    }

    fn ends_line(&self, offset: usize) -> bool {
        self.text[offset..].trim_start_matches([',', ' ', '\t']).starts_with(['\r', '\n'])
    }

    fn source(&self, way: &JsonPath) -> Option<&str> {
        Some(&self.text[self.range(way)?])
    }

    fn range(&self, way: &JsonPath) -> Option<Range<usize>> {
        find(&self.tree().0, way).map(|value| value.start()..value.end())
    }

    fn tree(&self) -> (ast::Value<'_>, Vec<TokenAndRange<'_>>) {
        let parsed = parse_tree(&self.text).ok().and_then(|parsed| parsed.value.zip(parsed.tokens));
        parsed.expect("the text was a value when it was read, and each edit keeps it so")
    }
}

pub fn below(way: &JsonPath, key: impl ToString) -> Vec<String> {
    [way, &[key.to_string()]].concat()
}

fn parse_tree(text: &str) -> Result<jsonc_parser::ParseResult<'_>, jsonc_parser::errors::ParseError> {
    let collect = CollectOptions { comments: CommentCollectionStrategy::AsTokens, tokens: true };
    parse_to_ast(text, &collect, &ParseOptions::default())
}

fn find<'a, 'b>(root: &'a ast::Value<'b>, way: &JsonPath) -> Option<&'a ast::Value<'b>> {
    way.iter().try_fold(root, |parent, key| Some(child(parent, key)?.1))
}

/// Of two entries with one name, hosts take the last.
fn child<'a, 'b>(parent: &'a ast::Value<'b>, key: &str) -> Option<(Range<usize>, &'a ast::Value<'b>)> {
    children(parent).into_iter().rfind(|(name, ..)| name == key).map(|(_, range, value)| (range, value))
}

/// Each entry's name or index, the range of the whole entry, and its value.
fn children<'a, 'b>(parent: &'a ast::Value<'b>) -> Vec<(String, Range<usize>, &'a ast::Value<'b>)> {
    match parent {
        ast::Value::Object(object) => {
            let entries = object.properties.iter();
            entries.map(|entry| (entry.name.as_str().into(), entry.start()..entry.end(), &entry.value)).collect()
        }
        ast::Value::Array(list) => {
            let items = list.elements.iter().enumerate();
            items.map(|(index, item)| (index.to_string(), item.start()..item.end(), item)).collect()
        }
        _ => Vec::new(),
    }
}

/// Where the first token that is no comment starts, if it is a comma.
fn next_comma<'a, 'b: 'a>(mut tokens: impl Iterator<Item = &'a TokenAndRange<'b>>) -> Option<usize> {
    let next = tokens.find(|token| !matches!(token.token, Token::CommentLine(_) | Token::CommentBlock(_)))?;
    (next.token == Token::Comma).then_some(next.range.start)
}

fn is_hollow(source: &str) -> bool {
    source.starts_with(['{', '[']) && source[1..source.len() - 1].trim().is_empty()
}

fn indent_of(line: &str) -> &str {
    &line[..line.len() - line.trim_start_matches([' ', '\t']).len()]
}
