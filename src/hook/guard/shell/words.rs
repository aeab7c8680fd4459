//! What the words of one command mean: wrappers, options, operands and patterns.

use cora_base::{path::Path, system::System};

use super::program_name;

const KEYWORDS: [&str; 10] = ["!", "{", "}", "if", "then", "elif", "else", "while", "until", "do"];

/// Programs that run the rest of their words, each with its options that take a value.
const WRAPPERS: [(&str, &[&str]); 17] = [
    ("sudo", &["-u", "-g"]),
    ("env", &["-u"]),
    ("export", &[]),
    ("command", &[]),
    ("builtin", &[]),
    ("exec", &[]),
    ("time", &[]),
    ("nohup", &[]),
    ("nice", &["-n"]),
    ("timeout", &["-s", "-k"]),
    ("node", &[]),
    ("npx", &["-p", "--package"]),
    ("bunx", &[]),
    ("npm", &["-w", "--workspace", "--prefix"]),
    ("pnpm", &["-C", "--dir", "-F", "--filter"]),
    ("yarn", &["--cwd"]),
    ("bun", &[]),
];

/// How many words come before the program.
pub fn program_start(words: &[String]) -> usize {
    let mut at = 0;
    while let Some(word) = words.get(at) {
        let name = program_name(word);
        let Some((_, valued)) = WRAPPERS.iter().find(|(wrapper, _)| *wrapper == name) else {
            if assignment(word).is_none() && !KEYWORDS.contains(&word.as_str()) {
                break;
            }
            at += 1;
            continue;
        };
        let mut next = at + 1;
        while let Some(option) = words.get(next).filter(|word| word.starts_with('-')) {
            next += 1 + usize::from(valued.contains(&option.as_str()));
        }
        if name == "yarn" && words.get(next).is_some_and(|word| word == "workspace") {
            next += 2;
        }
        let operand = words.get(next).map(|word| program_name(word)).unwrap_or_default();
        at = match (name.as_str(), operand.as_str()) {
            ("timeout", _) | ("npm" | "pnpm" | "yarn" | "bun", "exec" | "dlx" | "x" | "run") => {
                next + 1 + words.iter().skip(next + 1).take_while(|word| word.starts_with('-')).count()
            }
            // `command -v bash` only looks the program up.
            ("command", _)
                if words[at + 1..].first().is_some_and(|option| has_flag(option, 'v') || has_flag(option, 'V')) =>
            {
                break;
            }
            // `pnpm rm` and `yarn install` are not `rm` and `install`.
            ("npm" | "pnpm" | "yarn" | "bun" | "node", program) if program != "cora" => break,
            _ => next,
        };
    }
    at.min(words.len())
}

pub fn assignment(word: &str) -> Option<(&str, &str)> {
    let is_name =
        |name: &str| !name.is_empty() && name.bytes().all(|byte| byte.is_ascii_alphanumeric() || byte == b'_');
    word.split_once('=').filter(|(name, _)| is_name(name))
}

/// The arguments that are neither options nor the values of the `valued` options.
pub fn operands<'a>(arguments: &'a [String], valued: &[&str]) -> Vec<&'a str> {
    let mut operands = Vec::new();
    let mut arguments = arguments.iter().map(String::as_str);
    while let Some(argument) = arguments.next() {
        match argument {
            "--" => operands.extend(arguments.by_ref()),
            _ if valued.iter().any(|option| is_option(argument, option)) => drop(arguments.next()),
            _ if argument.is_empty() || (argument.starts_with('-') && argument != "-") => {}
            _ => operands.push(argument),
        }
    }
    operands
}

/// The value of the first of these options, given as `-t value` or `--to=value`.
pub fn value_of<'a>(arguments: &'a [String], options: &[&str]) -> Option<&'a str> {
    arguments.iter().enumerate().find_map(|(at, argument)| {
        let (name, value) = argument.split_once('=').map_or((argument.as_str(), None), |(name, it)| (name, Some(it)));
        let is_wanted = options.iter().any(|option| is_option(name, option));
        value.or(arguments.get(at + 1).map(String::as_str)).filter(|_| is_wanted)
    })
}

/// PowerShell's long options ignore letter case, but `-t` is not `-T`.
fn is_option(argument: &str, option: &str) -> bool {
    argument == option || (option.len() > 2 && argument.eq_ignore_ascii_case(option))
}

/// Whether a cluster of one-letter options, such as `-rf`, holds this one.
pub fn has_flag(word: &str, flag: char) -> bool {
    word.strip_prefix('-')
        .is_some_and(|flags| flags.chars().take_while(char::is_ascii_alphanumeric).any(|it| it == flag))
}

/// Expands a word's first `{a,b}`, or else a glob in its last name. A glob that matches nothing stays.
pub fn expand(system: &dyn System, cwd: &Path, word: &str) -> Vec<String> {
    if word.len() > 255 {
        return vec![word.into()];
    }
    if let Some((start, rest)) = word.split_once('{') {
        return match rest.split_once('}').filter(|(choices, _)| choices.contains(',')) {
            Some((choices, end)) => choices.split(',').map(|choice| [start, choice, end].concat()).collect(),
            None => vec![word.into()],
        };
    }
    let (folder, pattern) = word.split_at(word.rfind('/').map_or(0, |slash| slash + 1));
    let fits =
        |name: &String| name.starts_with('.') == pattern.starts_with('.') && fast_glob::glob_match(pattern, name);
    let names = system.list(&cwd.join(folder)).into_iter().filter(fits);
    let found: Vec<_> = names.map(|name| [folder, &name].concat()).collect();
    if found.is_empty() { vec![word.into()] } else { found }
}
