//! Whether a server shows an edit without being started again.

use cora_base::system::System;

use super::ServerPlan;
use crate::app::{frameworks::DevServer, manifest::Manifest, owner::Listener};

/// Ends a script that runs itself.
const MAX_DEPTH: usize = 8;
const PACKAGE_MANAGERS: [&str; 4] = ["npm", "pnpm", "yarn", "bun"];
/// They run the program that follows them.
const LAUNCHERS: [&str; 13] =
    ["node", "npx", "pnpx", "bunx", "exec", "run", "env", "cross-env", "python", "python3", "uv", "poetry", "bundle"];
const SWITCHED_OFF: [&str; 5] = ["--no-watch", "--watch=false", "--noreload", "--no-reload", "production"];

/// It is known only of dev servers, by the process that listens or by the command's last step.
pub fn follows_edits(system: &dyn System, plan: &ServerPlan, listeners: &[Listener], output: &str) -> bool {
    let steps = steps_of(&Manifest::read(system, &plan.root), plan.command.as_deref().unwrap_or_default(), MAX_DEPTH);
    // With `a & b`, either may be the one that serves the pages.
    let last = steps.last().map(String::as_str).filter(|step| !step.replace(">&", "").contains('&'));
    let commands = listeners.iter().map(|listener| listener.command.as_str()).chain(last);
    let builds_first = steps.iter().any(|step| step.contains("build") || step.contains("compile"));
    // Next.js gives its process one title in both modes, but a runner of several apps prints the script.
    let is_next_dev = |command: &str| command.starts_with("next-server") && output.contains(" next dev");
    commands.into_iter().any(|command| {
        let words = from_program(command);
        let is_on = !words.iter().any(|word| SWITCHED_OFF.contains(word));
        is_next_dev(command)
            || is_on && dev_server(&words).is_some_and(|server| server.compiles_sources || !builds_first)
    })
}

pub fn lags_behind_edits(listeners: &[Listener]) -> bool {
    listeners.iter().filter_map(|listener| dev_server(&from_program(&listener.command))).any(|server| server.lags)
}

/// The server that a command starts, where it starts one in the mode that follows edits.
fn dev_server(words: &[&str]) -> Option<DevServer> {
    let (program, arguments) = words.split_first()?;
    DevServer::named(name_of(program)).filter(|server| server.follows_edits(arguments))
}

/// What a command runs in turn, with each script of `package.json` written out.
fn steps_of(manifest: &Manifest, command: &str, depth: usize) -> Vec<String> {
    let steps = command.split("&&").flat_map(|part| part.split(';')).map(str::trim).filter(|step| !step.is_empty());
    let written_out = |step: &str| {
        let mut words = step.split_whitespace().skip_while(|word| word.contains('='));
        words.next().filter(|word| depth > 0 && PACKAGE_MANAGERS.contains(word))?;
        let script = manifest.script(words.find(|word| *word != "run" && !word.starts_with('-'))?)?;
        let arguments: Vec<_> = words.filter(|word| *word != "--").collect();
        Some(steps_of(manifest, &format!("{script} {}", arguments.join(" ")), depth - 1))
    };
    // The script's own name may be all that says that it builds.
    steps.flat_map(|step| [step.to_owned()].into_iter().chain(written_out(step).unwrap_or_default())).collect()
}

fn from_program(command: &str) -> Vec<&str> {
    let leads = |word: &&str| {
        let name = name_of(word);
        word.starts_with('-') || word.contains('=') || LAUNCHERS.contains(&name) || PACKAGE_MANAGERS.contains(&name)
    };
    command.split_whitespace().skip_while(leads).collect()
}

fn name_of(program: &str) -> &str {
    program.rsplit(['/', '\\']).next().and_then(|file| file.split('.').next()).unwrap_or_default()
}
