use cora_model::config::{self, Page, ProjectConfig};
use cora_scanner::issues::attempt::{self, FixAttempt};
use cora_scanner::issues::baseline::{self, BaselineChange, Baselines, ListedBy};
use cora_scanner::issues::input::{self, AgentInput};
use cora_scanner::issues::reply::{self, ScanCall};
use cora_scanner::issues::{self, PageScan, Scan, run::FixerRun, shards, test_results};
use cora_scanner::page::state::ReachedState;
use cora_scanner::scan::Plan;
use cora_wasm_bridge::{call::Call, system::NodeSystem};
use tsify::Ts;
use wasm_bindgen::prelude::*;

use super::value::{from_js, to_js};

type Started = Result<Call, JsError>;

#[wasm_bindgen(js_name = observeState)]
pub fn observe_state(
    system: NodeSystem,
    project: Ts<ProjectConfig>,
    page: Ts<Page>,
    state: Ts<ReachedState>,
) -> Result<Ts<PageScan>, JsError> {
    let ReachedState { moves, capture } = from_js(state)?;
    to_js(&issues::observe_after(&system, &from_js(project)?, &from_js(page)?, &moves, &capture))
}

#[wasm_bindgen(js_name = withoutRepeats)]
pub fn without_repeats(page: Ts<PageScan>) -> Result<Ts<PageScan>, JsError> {
    to_js(&issues::without_repeats(from_js(page)?))
}

/// Takes the `Capture` as JSON, and gives its `Replay`.
#[wasm_bindgen(js_name = keepCapture, unchecked_return_type = "CallFor<Replay>")]
pub fn keep_capture(system: NodeSystem, run: Ts<FixerRun>, page: Ts<Page>, capture: String) -> Started {
    let (run, page) = (from_js(run)?, from_js(page)?);
    Ok(Call::start(system, async move |world| run.keep_capture(world, page, capture).await))
}

#[wasm_bindgen(js_name = plainText)]
pub fn plain_text(text: &str) -> String {
    cora_base::text::plain(text)
}

#[wasm_bindgen(js_name = reportScan, unchecked_return_type = "CallFor<ScanReport>")]
pub fn report_scan(system: NodeSystem, baselines: Ts<Baselines>, scan: Ts<Scan>) -> Started {
    let (baselines, scan) = (from_js(baselines)?, from_js(scan)?);
    Ok(Call::start(system, async move |world| issues::report(world, &baselines, &scan)))
}

/// Gives the lines to print.
#[wasm_bindgen(js_name = changeBaselines, unchecked_return_type = "CallFor<string[]>")]
pub fn change_baselines(
    system: NodeSystem,
    baselines: Ts<Baselines>,
    scan: Ts<Scan>,
    change: Ts<BaselineChange>,
) -> Started {
    let (baselines, scan, change) = (from_js(baselines)?, from_js(scan)?, from_js(change)?);
    Ok(Call::start(system, async move |world| baseline::change(world, &baselines, &scan, &change).await))
}

#[wasm_bindgen(js_name = listBaselines, unchecked_return_type = "CallFor<BaselineList>")]
pub fn list_baselines(system: NodeSystem, plan: Ts<Plan>, by: Ts<ListedBy>) -> Started {
    let (Plan { baselines, apps, .. }, by) = (from_js(plan)?, from_js(by)?);
    let apps: Vec<_> = apps.into_iter().map(|app| app.blank).collect();
    Ok(Call::start(system, async move |world| baseline::list(world, &baselines, &apps, by)))
}

#[wasm_bindgen(js_name = comingDay, unchecked_return_type = "CallFor<Day>")]
pub fn coming_day(system: NodeSystem, day: String) -> Call {
    Call::start(system, async move |world| baseline::coming_day(world, day))
}

#[wasm_bindgen(js_name = judgeTest, unchecked_return_type = "CallFor<ScanResult>")]
pub fn judge_test(system: NodeSystem, baselines: Ts<Baselines>, scan: Ts<Scan>) -> Started {
    let (baselines, scan) = (from_js(baselines)?, from_js(scan)?);
    Ok(Call::start(system, async move |world| test_results::judge_test(world, &baselines, scan).await))
}

/// Gives the lines to print.
#[wasm_bindgen(js_name = acceptFromTests, unchecked_return_type = "CallFor<string[]>")]
pub fn accept_from_tests(system: NodeSystem, baselines: Ts<Baselines>, change: Ts<BaselineChange>) -> Started {
    let (baselines, change) = (from_js(baselines)?, from_js(change)?);
    Ok(Call::start(system, async move |world| test_results::accept_from_tests(world, &baselines, &change).await))
}

/// Gives each `AppRoute` that has entries and that the scan did not come to.
#[wasm_bindgen(js_name = unvisitedRoutes, unchecked_return_type = "CallFor<AppRoute[]>")]
pub fn unvisited_routes(system: NodeSystem, baselines: Ts<Baselines>, scan: Ts<Scan>) -> Started {
    let (baselines, scan) = (from_js(baselines)?, from_js(scan)?);
    Ok(Call::start(system, async move |world| baseline::unvisited_routes(world, &baselines, &scan)))
}

/// Gives each `AppRoute` that has entries and that the scan found missing.
#[wasm_bindgen(js_name = missingRoutes, unchecked_return_type = "CallFor<AppRoute[]>")]
pub fn missing_routes(system: NodeSystem, baselines: Ts<Baselines>, scan: Ts<Scan>) -> Started {
    let (baselines, scan) = (from_js(baselines)?, from_js(scan)?);
    Ok(Call::start(system, async move |world| baseline::missing_routes(world, &baselines, &scan)))
}

/// Gives the root of the project that holds the folder `start`, even where its config is at fault.
#[wasm_bindgen(js_name = projectRoot)]
pub fn project_root(system: NodeSystem, start: String) -> String {
    config::find_root(&system, &start.into()).to_string()
}

#[wasm_bindgen(js_name = mergeShards, unchecked_return_type = "CallFor<MergedShards>")]
pub fn merge_shards(system: NodeSystem, files: Vec<String>) -> Call {
    Call::start(system, async move |world| shards::merge(world, &files))
}

#[wasm_bindgen(js_name = checkAgentInput, unchecked_return_type = "CallFor<null>")]
pub fn check_agent_input(system: NodeSystem, input: Ts<AgentInput>) -> Started {
    let input = from_js(input)?;
    Ok(Call::start(system, async move |_| input::check_agent_input(&input)))
}

/// Gives the route.
#[wasm_bindgen(js_name = routeInApp, unchecked_return_type = "CallFor<string>")]
pub fn route_in_app(system: NodeSystem, address: String, app: String) -> Call {
    Call::start(system, async move |_| input::route(&address, &app))
}

#[wasm_bindgen(js_name = answerScan, unchecked_return_type = "CallFor<ScanReply>")]
pub fn answer_scan(system: NodeSystem, run: Ts<FixerRun>, scan: Ts<Scan>, call: Ts<ScanCall>) -> Started {
    let (run, scan, call) = (from_js(run)?, from_js(scan)?, from_js(call)?);
    Ok(Call::start(system, async move |world| reply::answer(world, &run, &scan, &call).await))
}

#[wasm_bindgen(js_name = recallIssue, unchecked_return_type = "CallFor<TrackedIssue>")]
pub fn recall_issue(system: NodeSystem, run: Ts<FixerRun>, id: String) -> Started {
    let run = from_js(run)?;
    Ok(Call::start(system, async move |world| run.recall(world, &id)))
}

#[wasm_bindgen(js_name = verifyFix, unchecked_return_type = "CallFor<VerifiedIssue>")]
pub fn verify_fix(system: NodeSystem, run: Ts<FixerRun>, attempt: Ts<FixAttempt>) -> Started {
    let (run, attempt) = (from_js(run)?, from_js(attempt)?);
    Ok(Call::start(system, async move |world| attempt::verify(world, &run, &attempt).await))
}

/// Gives the path of `.cora/`.
#[wasm_bindgen(js_name = prepareState, unchecked_return_type = "CallFor<string>")]
pub fn prepare_state(system: NodeSystem, root: String) -> Call {
    Call::start(system, async move |world| cora_base::state::prepare(world, &root.into()).await)
}
