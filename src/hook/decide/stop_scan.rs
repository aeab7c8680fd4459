//! Under `fixer.when: "issues"`, the hook's own scan between a Stop and its ask.
//!
//! The Stop is in the journal before the scan begins. So a second delivery of it finds nothing to do, and a hook that is
//! killed leaves the edits recorded.

use cora_base::world::{EditsToScan, Request};
use cora_model::config::FixerTrigger;
use cora_model::decision::{Action, Decision};
use cora_model::log;
use cora_model::stop_scan::{StopOutcome, StopScan};

use super::{say, ui};
use crate::context::{Hook, LOG_SOURCE};
use crate::session::{Effect, Fact, messages as text};

const SECONDS: u64 = 25;
/// The hosts end a Stop's hook after 60 seconds, and ending the server and the browser may take 5.
const MOST_SECONDS: u64 = 50;

pub fn is_due(hook: &Hook, files: &[String]) -> bool {
    hook.config.is_some_and(|config| config.fixer.when == FixerTrigger::Issues)
        && !hook.world.is_dry_run()
        && hook.journal.read(|state| state.scans.is_worth_trying(files)) == Some(true)
}

pub async fn ask_unless_clean(hook: &Hook<'_>, files: Vec<String>) -> Decision {
    let before = ui::contents(hook, files.clone());
    let mut scan = scan(hook, &files).await;
    if scan.outcome == StopOutcome::Clean && ui::contents(hook, files.clone()) != before {
        scan = StopScan::new(StopOutcome::NotClean, text::EDITED_DURING_SCAN);
    }
    if matches!(scan.outcome, StopOutcome::Failed | StopOutcome::TimedOut) {
        log::write(hook.world, hook.root, LOG_SOURCE, &scan.summary).await;
    }
    let (issues, summary) = (std::mem::take(&mut scan.issues), scan.summary.clone());
    let effects = hook.journal.record(Fact::Scanned { files: before, scan }, None).await;
    if let Some(clean) = effects.and_then(|mut effects| effects.pop()) {
        return say::effect(hook, clean);
    }
    let mut ask = say::effect(hook, Effect::AskForFixer(files));
    if let (Action::KeepGoing(reason), false) = (&mut ask.action, issues.is_empty()) {
        *reason += &text::found_at_stop(&issues);
    }
    ask.because(summary)
}

async fn scan(hook: &Hook<'_>, files: &[String]) -> StopScan {
    let seconds = hook.world.variable("CORA_STOP_SECONDS").and_then(|it| it.parse().ok()).unwrap_or(SECONDS);
    let request = Request::ScanEdits(EditsToScan {
        root: hook.root.clone(),
        files: files.into(),
        slow: hook.journal.read(|state| state.scans.slow_pages.clone()).unwrap_or_default(),
        deadline: hook.world.machine.now + seconds.min(MOST_SECONDS) * 1000,
    });
    // As text, it is read by the code that reads the journal.
    let answer = hook.world.ask::<String>(request).await;
    let scan = answer.and_then(|json| serde_json::from_slice(json.as_bytes()).map_err(|error| error.to_string()));
    scan.unwrap_or_else(|cause| StopScan::new(StopOutcome::Failed, super::messages::scan_failed(&cause)))
}
