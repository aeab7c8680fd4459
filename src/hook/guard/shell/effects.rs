//! What commands plainly do to files. A program that is not listed here is taken to write nothing.

use std::collections::HashSet;

use cora_base::{path::Path, system::System};
use cora_model::edit::Edit;

use super::words::{has_flag, operands, value_of};
use super::{Command, InPlace};
use crate::guard::rules::Rule;

#[derive(Clone, Debug, PartialEq, Eq, Hash)]
pub enum FileEffect {
    Writes(Path),
    /// Deletes it or moves it away. It may be a folder.
    Removes(Path),
    /// Comes with the write of `to`, for a move too.
    Copies {
        from: Path,
        to: Path,
    },
    AcceptsIssues,
    SuppressesFindings,
    RemovesHook,
    RemovesCheck,
}

pub fn effects(system: &dyn System, commands: &[Command]) -> Vec<FileEffect> {
    let mut effects = Vec::new();
    let mut made_folders = HashSet::new();
    for command in commands {
        let (cwd, arguments) = (&command.cwd, command.arguments());
        let is_folder =
            |path: &Path| made_folders.contains(path) || system.metadata(path).is_some_and(|it| it.is_folder);
        effects.extend(command.outputs.iter().map(|output| FileEffect::Writes(cwd.join(&output.file))));
        match command.program().as_str() {
            "rm" | "unlink" | "shred" | "rimraf" | "trash" | "del" | "erase" | "remove-item" | "ri" => {
                effects.extend(paths(cwd, operands(arguments, &[])).map(FileEffect::Removes));
            }
            "mv" | "move" | "move-item" | "ren" | "rename-item" => {
                effects.extend(transfer(cwd, arguments, true, &is_folder))
            }
            "cp" | "copy" | "copy-item" | "install" | "ln" | "rsync" => {
                effects.extend(transfer(cwd, arguments, false, &is_folder));
            }
            "git" => effects.extend(git(cwd, arguments, &is_folder)),
            "cora" => effects.extend(cora(arguments)),
            "sed" | "gsed" | "perl" => {
                effects.extend(
                    InPlace::of(command).into_iter().flat_map(|it| paths(cwd, it.files)).map(FileEffect::Writes),
                );
            }
            program if suppresses_findings(program, arguments) => effects.push(FileEffect::SuppressesFindings),
            "mkdir" => made_folders.extend(paths(cwd, operands(arguments, &["-m"]))),
            "touch" => {
                let created = paths(cwd, operands(arguments, &["-r"])).filter(|path| !system.exists(path));
                effects.extend(created.map(FileEffect::Writes));
            }
            program => effects.extend(paths(cwd, written(program, arguments)).map(FileEffect::Writes)),
        }
    }
    effects
}

/// The edits whose whole text stands in the script: a patch, and text that is printed into a file.
pub fn edits(system: &dyn System, commands: &[Command]) -> impl Iterator<Item = Edit> {
    commands.iter().enumerate().filter_map(|(at, command)| edit(system, command, commands[..at].last()))
}

fn edit(system: &dyn System, command: &Command, previous: Option<&Command>) -> Option<Edit> {
    let arguments = command.arguments();
    let input = || command.input.clone().or_else(|| printed(previous.filter(|_| command.is_piped)?));
    let (file, appends, text) = match command.program().as_str() {
        "apply_patch" | "applypatch" => {
            return Some(Edit::Patch { cwd: command.cwd.clone(), text: arguments.first().cloned().or_else(input)? });
        }
        "tee" => {
            let appends = arguments.iter().any(|word| has_flag(word, 'a') || word == "--append");
            (*operands(arguments, &[]).first()?, appends, input()?)
        }
        _ => {
            let output = command.outputs.iter().find(|output| output.file != "/dev/null")?;
            (output.file.as_str(), output.appends, printed(command)?)
        }
    };
    let path = command.cwd.join(file);
    let start = appends.then(|| system.read_text(&path).ok().flatten()).flatten().unwrap_or_default();
    Some(Edit::Write { path, content: start + &text })
}

pub fn printed(command: &Command) -> Option<String> {
    let text = || operands(command.arguments(), &[]).join(" ").replace("\\n", "\n");
    match command.program().as_str() {
        "cat" => command.input.clone(),
        "echo" => Some(text() + "\n"),
        "printf" => Some(text()),
        _ => None,
    }
}

fn paths<'a>(cwd: &'a Path, words: Vec<&'a str>) -> impl Iterator<Item = Path> {
    words.into_iter().map(|word| cwd.join(word))
}

/// The files that a program writes in place or is told to write.
fn written<'a>(program: &str, arguments: &'a [String]) -> Vec<&'a str> {
    match program {
        "tee" | "sponge" => operands(arguments, &[]),
        "truncate" => operands(arguments, &["-s", "-r"]),
        "dd" => arguments.iter().filter_map(|word| word.strip_prefix("of=")).collect(),
        "curl" | "sort" => Vec::from_iter(value_of(arguments, &["-o", "--output"])),
        "wget" => Vec::from_iter(value_of(arguments, &["-O", "--output-document"])),
        "set-content" | "add-content" | "clear-content" | "out-file" | "new-item" | "tee-object" => {
            operands(arguments, &["-Value", "-Encoding", "-ItemType", "-InputObject"]).into_iter().take(1).collect()
        }
        _ => Vec::new(),
    }
}

/// ESLint's bulk suppressions and Biome's `--suppress`, also through a package's script.
fn suppresses_findings(program: &str, arguments: &[String]) -> bool {
    if !program.contains("lint") && !["biome", "npm", "pnpm", "yarn", "bun", "node", "turbo"].contains(&program) {
        return false;
    }
    let has = |flag: &str| arguments.iter().any(|word| word == flag);
    let values = |option: &'static str| {
        let at = (0..arguments.len()).filter(move |at| arguments[*at].split('=').next() == Some(option));
        at.filter_map(move |at| value_of(&arguments[at..], &[option])).flat_map(|list| list.split(','))
    };
    let takes_in_a11y = || {
        (values("--only").next().is_none() || values("--only").any(|name| name.contains("a11y")))
            && !values("--skip").any(|name| name.ends_with("a11y"))
    };
    has("--suppress-all")
        || values("--suppress-rule").any(|name| Rule::eslint(name).is_some())
        || (has("--suppress") && takes_in_a11y())
}

/// A move or a copy.
fn transfer(cwd: &Path, arguments: &[String], moves: bool, is_folder: &dyn Fn(&Path) -> bool) -> Vec<FileEffect> {
    let mut sources = operands(arguments, &["-t", "--target-directory", "-Destination", "-NewName", "-m", "--exclude"]);
    let folder = value_of(arguments, &["-t", "--target-directory"]);
    let Some(target) = folder.or(value_of(arguments, &["-Destination", "-NewName"])).or_else(|| sources.pop()) else {
        return Vec::new();
    };
    let path = cwd.join(target);
    let is_into = folder.is_some() || sources.len() > 1 || target.ends_with(['/', '\\']) || is_folder(&path);
    let mut effects = Vec::new();
    for source in paths(cwd, sources) {
        let to = if is_into { path.join(source.name()) } else { path.clone() };
        effects.extend([FileEffect::Writes(to.clone()), FileEffect::Copies { from: source.clone(), to }]);
        effects.extend(moves.then_some(FileEffect::Removes(source)));
    }
    effects
}

fn git(cwd: &Path, mut arguments: &[String], is_folder: &dyn Fn(&Path) -> bool) -> Vec<FileEffect> {
    let mut folder = None;
    while let [option, rest @ ..] = arguments
        && option.starts_with('-')
    {
        folder = rest.first().filter(|_| option == "-C").or(folder);
        let takes_value = ["-C", "-c", "--git-dir", "--work-tree"].contains(&option.as_str());
        arguments = rest.get(usize::from(takes_value)..).unwrap_or_default();
    }
    let cwd = &cwd.join(folder.map_or(".", String::as_str));
    let Some((subcommand, arguments)) = arguments.split_first() else { return Vec::new() };
    let has = |flag: char, long: &str| arguments.iter().any(|word| word == long || has_flag(word, flag));
    let files = paths(cwd, operands(arguments, &["-s", "--source", "-b", "-B"]));
    match subcommand.as_str() {
        "rm" | "mv" if has('n', "--dry-run") || arguments.iter().any(|word| word == "--cached") => Vec::new(),
        "restore" if has('S', "--staged") && !has('W', "--worktree") => Vec::new(),
        "rm" => files.map(FileEffect::Removes).collect(),
        "mv" => transfer(cwd, arguments, true, is_folder),
        "checkout" | "restore" => files.map(FileEffect::Writes).collect(),
        _ => Vec::new(),
    }
}

fn cora(arguments: &[String]) -> Option<FileEffect> {
    let has = |flag: &str| arguments.iter().any(|word| word == flag);
    match operands(arguments, &[]).as_slice() {
        _ if has("--help") || has("-h") => None,
        ["baseline", "accept", ..] => Some(FileEffect::AcceptsIssues),
        ["checks", "remove", ..] => Some(FileEffect::RemovesCheck),
        ["init", ..] if has("--remove") => Some(FileEffect::RemovesHook),
        _ => None,
    }
}
