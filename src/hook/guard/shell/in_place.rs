//! `sed -i` and `perl -pi`, which rewrite files by a script on their command line.

use super::sed::Script;
use super::{Command, program_name};

const EDITORS: [&str; 3] = ["sed", "gsed", "perl"];

pub struct InPlace<'a> {
    /// Empty where `find` or `xargs` supplies them.
    pub files: Vec<&'a str>,
    pub source: String,
    is_extended: bool,
}

impl<'a> InPlace<'a> {
    pub fn of(command: &'a Command) -> Option<Self> {
        let is_supplied = ["find", "xargs"].contains(&command.program().as_str());
        let mut candidates = command.words.iter().take(if is_supplied { usize::MAX } else { 1 });
        let start = candidates.position(|word| EDITORS.contains(&program_name(word).as_str()))?;
        let is_perl = program_name(&command.words[start]) == "perl";
        let mut edit = Self { files: Vec::new(), source: String::new(), is_extended: is_perl };
        let (mut is_in_place, mut has_script) = (false, false);
        let mut arguments = command.words[start + 1..].iter().map(String::as_str);
        while let Some(argument) = arguments.next() {
            let Some(flags) = argument.strip_prefix('-') else {
                edit.files.extend(Some(argument).filter(|file| !file.is_empty()));
                continue;
            };
            // What follows one of these letters in a cluster is that option's value.
            let (plain, option) = flags.split_at(flags.find(['i', 'e', 'f', 'M', '-']).unwrap_or(flags.len()));
            edit.is_extended |= plain.contains(['E', 'r']) || option == "-regexp-extended";
            is_in_place |= option.starts_with('i') || option.starts_with("-in-place");
            if let Some(rest) = ["e", "f", "-expression", "-file"].iter().find_map(|name| option.strip_prefix(name)) {
                has_script = true;
                let value = if rest.is_empty() { arguments.next() } else { Some(rest.trim_start_matches('=')) };
                // A script in a file is not read. No command is spelled so, which leaves the result unknown.
                let is_file = option.starts_with('f') || option.starts_with("-file");
                edit.source.extend([if is_file { "?" } else { value.unwrap_or_default() }, "\n"]);
            }
        }
        if !has_script && !edit.files.is_empty() {
            edit.source = edit.files.remove(0).into();
        }
        edit.files.retain(|_| !is_supplied);
        is_in_place.then_some(edit)
    }

    /// Perl's plain substitutions read like sed's.
    pub fn script(&self) -> Option<Script> {
        Script::parse(&self.source, self.is_extended)
    }
}
