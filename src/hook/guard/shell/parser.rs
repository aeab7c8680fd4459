//! Splits a script into simple commands. It reads POSIX shell, and the part of PowerShell that looks like it.

use std::collections::HashMap;

use cora_base::{path::Path, world::World};

use super::{Command, Output, program_name, words};

/// Substitutions and subshells past this depth are read as if their brackets were not there.
const DEEPEST: usize = 24;
/// No system takes a longer path, and a variable that doubles itself must stop somewhere.
const LONGEST_VALUE: usize = 4096;
/// Each costs the listing of a folder.
const MOST_GLOBS: usize = 64;

pub fn parse(world: &World, cwd: &Path, script: &str) -> Vec<Command> {
    let mut parser = Parser {
        world,
        rest: script,
        cwd: cwd.clone(),
        previous_cwd: cwd.clone(),
        variables: HashMap::new(),
        commands: Vec::new(),
        documents: Vec::new(),
        depth: 0,
        globs: 0,
    };
    parser.list(None);
    parser.commands
}

struct Parser<'a> {
    world: &'a World,
    rest: &'a str,
    cwd: Path,
    previous_cwd: Path,
    variables: HashMap<String, String>,
    commands: Vec<Command>,
    /// Here-documents whose bodies start on the next line, each with its command's place.
    documents: Vec<(Document, usize)>,
    depth: usize,
    globs: usize,
}

struct Document {
    delimiter: String,
    strips_tabs: bool,
}

/// A command as far as it has been read.
#[derive(Default)]
struct Draft {
    words: Vec<String>,
    outputs: Vec<Output>,
    documents: Vec<Document>,
    input: Option<String>,
    reads_file: bool,
    is_piped: bool,
}

#[derive(Default)]
struct Word {
    text: String,
    /// It holds a `*`, `?` or `{` outside quotes.
    is_pattern: bool,
}

impl Parser<'_> {
    /// Reads commands up to `closer`, or to the end.
    fn list(&mut self, closer: Option<char>) {
        let mut draft = Draft::default();
        while let Some(next) = self.peek() {
            if Some(next) == closer {
                self.take();
                break;
            }
            match next {
                ' ' | '\t' | '\r' => drop(self.take()),
                '\\' if self.eat("\\\n") || self.eat("\\\r\n") => {}
                '#' => self.rest = &self.rest[self.rest.find('\n').unwrap_or(self.rest.len())..],
                _ if self.redirect(&mut draft, closer) => {}
                '\n' | ';' | '&' | '|' | '(' | ')' => {
                    self.finish(std::mem::take(&mut draft));
                    draft.is_piped = !self.eat("||") && self.separator();
                }
                _ => {
                    let word = self.word(closer);
                    draft.words.extend(self.expand(word));
                }
            }
        }
        self.finish(draft);
    }

    /// Says whether it was a pipe.
    fn separator(&mut self) -> bool {
        let separator = self.take();
        match separator {
            Some('\n') => self.read_documents(),
            Some('(') => self.subshell(')'),
            _ => {}
        }
        separator == Some('|')
    }

    fn subshell(&mut self, closer: char) {
        if self.depth < DEEPEST {
            let cwd = self.cwd.clone();
            self.depth += 1;
            self.list(Some(closer));
            self.depth -= 1;
            self.cwd = cwd;
        }
    }

    fn redirect(&mut self, draft: &mut Draft, closer: Option<char>) -> bool {
        let bare = self.rest.strip_prefix(|first: char| first.is_ascii_digit() || first == '&').unwrap_or(self.rest);
        let operators = ["<<<", "<<-", "<<", "<>", "<&", "<(", "<", ">>", ">|", ">&", ">(", ">"];
        let Some(operator) = operators.into_iter().find(|operator| bare.starts_with(operator)) else { return false };
        self.rest = &bare[operator.len()..];
        if operator.ends_with('(') {
            self.subshell(')');
            draft.words.push("/dev/fd/63".into());
            return true;
        }
        self.rest = self.rest.trim_start_matches([' ', '\t']);
        let target = self.word(closer).text;
        match operator {
            "<<" | "<<-" => draft.documents.push(Document { delimiter: target, strips_tabs: operator == "<<-" }),
            "<<<" => draft.input = Some(target + "\n"),
            "<" => draft.reads_file = true,
            "<&" => {}
            ">&" if target == "-" || target.parse::<u8>().is_ok() => {}
            _ => draft.outputs.push(Output { file: target, appends: operator == ">>" }),
        }
        true
    }

    fn read_documents(&mut self) {
        for (document, command) in std::mem::take(&mut self.documents) {
            let mut body = String::new();
            while let Some(line) = self.rest.split_inclusive('\n').next() {
                self.rest = &self.rest[line.len()..];
                let line = if document.strips_tabs { line.trim_start_matches('\t') } else { line };
                if line.trim_end_matches(['\n', '\r']) == document.delimiter {
                    break;
                }
                body += line;
            }
            self.commands[command].input = Some(body);
        }
    }

    fn word(&mut self, closer: Option<char>) -> Word {
        let mut word = Word::default();
        if (self.rest.starts_with("~/") || self.rest.starts_with("~\\"))
            && let Some(home) = self.world.home()
        {
            self.take();
            word.text = home.to_string();
        }
        while let Some(next) = self.peek().filter(|next| !" \t\r\n;&|()<>".contains(*next) && Some(*next) != closer) {
            self.take();
            match next {
                '\'' => word.text += self.take_until('\''),
                '"' => self.double_quoted(&mut word.text),
                // On Windows a backslash mostly separates the names of a path.
                '\\' if self.cwd.is_windows() && !self.rest.starts_with([' ', '\n', '\'', '"']) => word.text.push(next),
                '\\' => word.text.extend(self.take().filter(|escaped| *escaped != '\n')),
                '$' if self.rest.starts_with(['\'', '"']) => {}
                '$' | '`' => self.substitute(next, &mut word.text),
                _ => {
                    word.is_pattern |= "*?{".contains(next);
                    word.text.push(next);
                }
            }
        }
        word
    }

    fn double_quoted(&mut self, text: &mut String) {
        while let Some(next) = self.take().filter(|next| *next != '"') {
            match next {
                '\\' if self.eat("\n") => {}
                '\\' if self.rest.starts_with(['"', '$', '`']) => text.extend(self.take()),
                '\\' if !self.cwd.is_windows() && self.eat("\\") => text.push(next),
                '$' | '`' => self.substitute(next, text),
                _ => text.push(next),
            }
        }
    }

    /// What is not known stays as a name that no file has.
    fn substitute(&mut self, opener: char, text: &mut String) {
        if opener == '$' && self.eat("((") {
            self.take_until(')');
            self.eat(")");
            return text.push('$');
        }
        if opener == '`' || self.eat("(") {
            self.subshell(if opener == '`' { '`' } else { ')' });
            return text.push('$');
        }
        let name = if self.eat("{") {
            self.take_until('}').to_owned()
        } else {
            self.eat("env:");
            let length = self.rest.find(|next: char| !next.is_ascii_alphanumeric() && next != '_');
            let (name, rest) = self.rest.split_at(length.unwrap_or(self.rest.len()));
            self.rest = rest;
            name.to_owned()
        };
        match self.value(&name).filter(|_| text.len() < LONGEST_VALUE) {
            Some(value) => *text += &value,
            None => text.extend(["$", &name]),
        }
    }

    fn value(&self, name: &str) -> Option<String> {
        let (name, default) = name.split_once(":-").map_or((name, None), |(name, default)| (name, Some(default)));
        let known = self.variables.get(name).map(String::as_str).or(self.world.variable(name));
        let home = || self.world.home().map(|home| home.to_string()).unwrap_or_default();
        match known.or((name == "PWD").then_some(self.cwd.as_str())) {
            Some(value) => Some(value.into()),
            None => default.map(|default| default.replacen("$HOME", &home(), 1)),
        }
    }

    fn expand(&mut self, word: Word) -> Vec<String> {
        self.globs += usize::from(word.is_pattern);
        if !word.is_pattern || self.globs > MOST_GLOBS {
            return vec![word.text];
        }
        words::expand(&*self.world.system, &self.cwd, &word.text)
    }

    fn finish(&mut self, draft: Draft) {
        let Draft { mut words, outputs, documents, input, reads_file, is_piped } = draft;
        let wrappers: Vec<_> = words.drain(..words::program_start(&words)).collect();
        if words.is_empty() {
            let assignments = wrappers.iter().filter_map(|word| words::assignment(word));
            let short = assignments.filter(|(_, value)| value.len() < LONGEST_VALUE);
            self.variables.extend(short.map(|(name, value)| (name.into(), value.into())));
            if outputs.is_empty() && documents.is_empty() {
                return;
            }
        }
        let cwd = self.cwd.clone();
        self.change_folder(&words);
        self.documents.extend(documents.into_iter().map(|document| (document, self.commands.len())));
        self.commands.push(Command { cwd, words, outputs, input, reads_file, is_piped });
    }

    fn change_folder(&mut self, words: &[String]) {
        let Some((program, arguments)) = words.split_first() else { return };
        let folder = match (program_name(program).as_str(), words::operands(arguments, &[]).first()) {
            ("cd", Some(&"-")) | ("popd", _) => Some(self.previous_cwd.clone()),
            ("cd", None | Some(&"~")) => self.world.home(),
            ("cd" | "pushd" | "set-location", Some(folder)) => Some(self.cwd.join(folder)),
            _ => None,
        };
        if let Some(folder) = folder.filter(|folder| folder.as_str().len() < LONGEST_VALUE) {
            self.previous_cwd = std::mem::replace(&mut self.cwd, folder);
        }
    }

    fn peek(&self) -> Option<char> {
        self.rest.chars().next()
    }

    fn take(&mut self) -> Option<char> {
        self.peek().inspect(|next| self.rest = &self.rest[next.len_utf8()..])
    }

    fn eat(&mut self, wanted: &str) -> bool {
        self.rest.strip_prefix(wanted).inspect(|rest| self.rest = rest).is_some()
    }

    /// Takes `closer` too, but leaves it out of what it gives.
    fn take_until(&mut self, closer: char) -> &str {
        let (taken, rest) = self.rest.split_once(closer).unwrap_or((self.rest, ""));
        self.rest = rest;
        taken
    }
}
