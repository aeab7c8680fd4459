//! The `command` kind: a program that runs after an edit, and whose complaints go to the agent.

use cora_base::world::{Program, Ran};
use cora_base::{checkout, path::Path, system::System, text::plain};
use cora_model::{config::Active, secrets};

use super::place::{Place, fill};
use super::report::{Failure, Finding, Report};
use super::{messages as text, tsconfig};
use crate::context::Hook;

const TIMEOUT_SECONDS: f64 = 60.0;
/// All the commands of one event share this. It is below the time after which a host gives up on the hook.
const EVENT_MILLISECONDS: u64 = 540_000;
const MAX_OUTPUT_BYTES: u32 = 2 << 20;
const MAX_LINES: u32 = 20;
const MAX_LINE_CHARACTERS: usize = 400;

pub async fn judge(hook: &Hook<'_>, checks: &[&Active], edited: &[Place]) -> Report {
    let system = &*hook.world.system;
    let deadline = system.clock() + EVENT_MILLISECONDS;
    let mut report = Report::default();
    let mut done = Vec::new();
    for check in checks {
        let places = edited.iter().filter(|place| place.is_covered_by(check));
        let calls = places.flat_map(|place| {
            calls(system, hook.root, check, place).into_iter().flatten().map(move |call| (place, call))
        });
        for (place, (shown, program)) in calls {
            // A command that does not name the file runs once for all the files of a patch, and for an app and its root.
            let call = (&check.name, program.clone());
            if done.contains(&call) {
                continue;
            }
            done.push(call);
            let left = deadline.saturating_sub(system.clock()) as u32;
            match run(hook, check, place, shown, program, left).await {
                Ok(finding) => report.findings.extend(finding),
                Err(cause) => {
                    report.failures.push(Failure::new(check, cause));
                    break;
                }
            }
        }
    }
    report
}

async fn run(
    hook: &Hook<'_>,
    check: &Active,
    place: &Place,
    shown: String,
    program: Program,
    left: u32,
) -> Result<Option<Finding>, String> {
    let limit = program.timeout_ms;
    // One that hung would stall every later edit too. A change of the command or its limit gives it another try.
    let hung = format!("check hung {limit} {shown}");
    if hook.has_claimed(&hung) {
        return Ok(None);
    }
    let ran = hook.world.run(Program { timeout_ms: limit.min(left), ..program }).await;
    match ran.map_err(|cause| text::cannot_start(&shown, &cause))? {
        Ran { timed_out: true, .. } if left < limit => Err(text::out_of_time(&shown)),
        Ran { timed_out: true, .. } => {
            hook.once(&hung).await;
            Err(text::timed_out(&shown, limit))
        }
        Ran { flooded: true, .. } => Err(text::flooded(&shown, MAX_OUTPUT_BYTES.into())),
        Ran { code: None, .. } => Err(text::was_ended(&shown)),
        Ran { code: Some(0), .. } => Ok(None),
        Ran { code: Some(code), stdout, stderr, .. } => {
            let found = text::command_failed(&fill(&shown, &place.way), code, &place.way);
            let mut finding = Finding::new(check, &place.way, found, text::CORRECT_ERRORS);
            finding.advice += &excerpt(&format!("{stdout}\n{stderr}"), check.fields.max_lines.unwrap_or(MAX_LINES));
            Ok(Some(finding))
        }
    }
}

/// Each run for a file, with its command as it is shown. Nothing where the check wants a `root` and the file has none.
fn calls(system: &dyn System, root: &Path, check: &Active, place: &Place) -> Option<Vec<(String, Program)>> {
    let path = root.join(&place.way);
    let cwd = match &check.fields.root {
        Some(name) => checkout::up_to_top(system, &path.parent()?).find(|folder| system.exists(&folder.join(name)))?,
        None => place.project(root).join(&check.app),
    };
    let run = check.fields.run.as_ref()?;
    let (name, args) = run.split_first()?;
    let call = |more: Vec<String>| {
        let shown = [run.as_slice(), &more].concat().join(" ");
        let program = Program {
            program: locate(system, &cwd, &root.join(&check.app), name),
            // The path is absolute, so no file's name can make it an option.
            args: args.iter().map(|arg| fill(arg, path.as_str())).chain(more).collect(),
            timeout_ms: (check.fields.timeout.unwrap_or(TIMEOUT_SECONDS) * 1000.0) as u32,
            max_bytes: MAX_OUTPUT_BYTES,
            cwd: cwd.clone(),
        };
        (shown, program)
    };
    Some(tsconfig::runs(system, run, &cwd, &path).into_iter().map(call).collect())
}

/// A hook's PATH lacks the project's own programs, which `npm run` would find.
fn locate(system: &dyn System, cwd: &Path, root: &Path, name: &str) -> String {
    let candidates: Vec<Path> = if name.contains('/') {
        vec![cwd.join(name), root.join(name)]
    } else {
        let file = if cwd.is_windows() { format!("{name}.cmd") } else { name.into() };
        cwd.ancestors().map(|folder| folder.join("node_modules/.bin").join(&file)).collect()
    };
    candidates.iter().find(|path| system.exists(path)).map_or(name.into(), Path::to_string)
}

/// The first lines that are not blank, each on a line of its own.
fn excerpt(output: &str, max_lines: u32) -> String {
    let output = secrets::redact(&without_colors(output));
    let mut lines = output.lines().filter(|line| !line.trim().is_empty());
    let shown = lines.by_ref().take(max_lines as usize);
    let cut = |line: &str| plain(&line.replace('\t', "    ")).chars().take(MAX_LINE_CHARACTERS).collect::<String>();
    let excerpt: String = shown.map(|line| format!("\n{}", cut(line))).collect();
    excerpt + &text::more_lines(lines.count())
}

fn without_colors(output: &str) -> String {
    let mut parts = output.split("\x1b[");
    let first = parts.next();
    let after_code = |part| str::split_once(part, |end: char| end.is_ascii_alphabetic()).map_or(part, |(_, rest)| rest);
    first.into_iter().chain(parts.map(after_code)).collect()
}
