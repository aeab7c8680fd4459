//! The simple commands of a shell script, as far as its text alone tells them.

mod effects;
mod in_place;
mod parser;
mod sed;
mod words;

pub use self::effects::{FileEffect, edits, effects};
pub use self::in_place::InPlace;
use cora_base::{path::Path, world::World};

/// A script in `bash -c` is read this many levels deep.
const DEEPEST_SCRIPT: usize = 3;

const POSIX_SHELLS: [&str; 7] = ["sh", "bash", "zsh", "dash", "ksh", "fish", "$shell"];

#[derive(Clone, Debug, PartialEq)]
pub struct Command {
    /// Follows each earlier `cd`.
    pub cwd: Path,
    /// The program and its arguments, without assignments and wrappers such as `sudo` and `npx`.
    pub words: Vec<String>,
    pub outputs: Vec<Output>,
    /// The body of its here-document or here-string.
    pub input: Option<String>,
    /// A redirect gives it a file to read.
    pub reads_file: bool,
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

/// Whether a command can change files that its words do not name as such.
pub fn may_edit(command: &Command) -> bool {
    ["apply_patch", "applypatch", "find", "xargs"].contains(&command.program().as_str())
}

/// The shell that is left waiting for a script on the input of the whole command.
pub fn waiting_shell(commands: &[Command]) -> Option<String> {
    let mut is_open = false;
    // The patterns of a `case` read as commands.
    commands.iter().take_while(|command| command.program() != "case").find_map(|command| {
        let has_input = command.input.is_none() && !command.reads_file && (is_open || !command.is_piped);
        is_open = has_input
            && command.program() == "cat"
            && words::operands(command.arguments(), &[]).iter().all(|file| *file == "-");
        (has_input && command.reads_script()).then(|| command.words[0].chars().take(100).collect())
    })
}

fn nested(world: &World, cwd: &Path, script: &str, depth: usize) -> Vec<Command> {
    let mut all = Vec::new();
    for command in parser::parse(world, cwd, script) {
        let piped = || all.last().filter(|_| command.is_piped && command.reads_script()).and_then(effects::printed);
        let inner = command.script().or_else(piped).filter(|_| depth < DEEPEST_SCRIPT);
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

    /// Whether it is a shell that takes its script from its input.
    fn reads_script(&self) -> bool {
        let arguments = self.arguments();
        let has_flag = |flag| arguments.iter().any(|word| words::has_flag(word, flag));
        let has =
            |options: &[&str]| arguments.iter().any(|word| options.iter().any(|it| word.eq_ignore_ascii_case(it)));
        let has_no_file = |valued| words::operands(arguments, valued).iter().all(|operand| *operand == "-");
        match self.program().as_str() {
            _ if has(&["--version", "-version", "--help", "-help", "-?", "/?"]) => false,
            shell if POSIX_SHELLS.contains(&shell) => {
                let valued = ["-o", "-O", "-eo", "-euo", "--rcfile", "--init-file"];
                !has_flag('c') && !has_flag('n') && (has_flag('s') || has_no_file(&valued))
            }
            "powershell" | "pwsh" => {
                has(&["-noexit"]) || (!has(&["-v"]) && has_no_file(&["-ExecutionPolicy", "-WorkingDirectory"]))
            }
            "cmd" => !has(&["/c", "//c"]),
            _ => false,
        }
    }

    /// The script that it hands to another shell.
    fn script(&self) -> Option<String> {
        let arguments = self.arguments();
        let after =
            |is_flag: fn(&str) -> bool| Some(&arguments[arguments.iter().position(|word| is_flag(word))? + 1..]);
        match self.program().as_str() {
            "eval" => Some(arguments.join(" ")),
            shell if POSIX_SHELLS.contains(&shell) => match after(|word| words::has_flag(word, 'c')) {
                Some(rest) => rest.first().cloned(),
                None => self.input.clone().filter(|_| self.reads_script()),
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
