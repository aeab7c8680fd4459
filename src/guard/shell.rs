//! The simple commands of a shell script, as far as its text alone tells them.

mod effects;
mod parser;
mod words;

pub use self::effects::{Effect, edits, effects};
use crate::{path::Path, world::World};

/// A script in `bash -c` is read this many levels deep.
const DEEPEST_SCRIPT: usize = 3;

#[derive(Clone, Debug, PartialEq)]
pub struct Command {
    /// Follows each earlier `cd`.
    pub cwd: Path,
    /// The program and its arguments, without assignments and wrappers such as `sudo` and `npx`.
    pub words: Vec<String>,
    pub outputs: Vec<Output>,
    /// The body of its here-document.
    pub input: Option<String>,
    /// It reads what the command before it prints.
    pub is_piped: bool,
}

/// A file that a redirect writes.
#[derive(Clone, Debug, PartialEq)]
pub struct Output {
    pub file: String,
    pub appends: bool,
}

/// Those in substitutions and in scripts handed to another shell are among them.
pub fn commands(world: &World, cwd: &Path, script: &str) -> Vec<Command> {
    nested(world, cwd, script, 0)
}

fn nested(world: &World, cwd: &Path, script: &str, depth: usize) -> Vec<Command> {
    let mut all = Vec::new();
    for command in parser::parse(world, cwd, script) {
        let inner = command.script().filter(|_| depth < DEEPEST_SCRIPT);
        let inner = inner.map(|script| nested(world, &command.cwd, &script, depth + 1));
        all.push(command);
        all.extend(inner.unwrap_or_default());
    }
    all
}

impl Command {
    /// The program's name in lower case, without its folder, version or Windows extension.
    pub fn program(&self) -> String {
        self.words.first().map(|word| program_name(word)).unwrap_or_default()
    }

    pub fn arguments(&self) -> &[String] {
        self.words.get(1..).unwrap_or_default()
    }

    /// The script that it hands to another shell.
    fn script(&self) -> Option<String> {
        let arguments = self.arguments();
        let after =
            |is_flag: fn(&str) -> bool| Some(&arguments[arguments.iter().position(|word| is_flag(word))? + 1..]);
        match self.program().as_str() {
            "eval" => Some(arguments.join(" ")),
            "sh" | "bash" | "zsh" | "dash" => match after(|word| words::has_flag(word, 'c')) {
                Some(rest) => rest.first().cloned(),
                None => self.input.clone().filter(|_| arguments.iter().all(|word| word.starts_with('-'))),
            },
            "powershell" | "pwsh" | "cmd" => Some(
                after(|word| ["-command", "-c", "/c"].iter().any(|flag| word.eq_ignore_ascii_case(flag)))?.join(" "),
            ),
            _ => None,
        }
    }
}

fn program_name(word: &str) -> String {
    let name = word.rsplit(['/', '\\']).next().unwrap_or(word).to_ascii_lowercase();
    if name == "bin.cjs" && word.contains("cora") {
        return "cora".into();
    }
    let name = name.split('@').next().unwrap_or(&name);
    name.strip_suffix(".exe").or(name.strip_suffix(".cmd")).unwrap_or(name).into()
}
