use cora_model::config::{self, Loaded, Page};
use cora_scanner::issues::{
    self, PageScan, Scan, attempt, attempt::FixAttempt, baseline, baseline::BaselineChange, baseline::Baselines, input,
    input::AgentInput, reply, run::FixerRun, shards,
};
use cora_scanner::page::Capture;
use cora_wasm_bridge::{call::Call, system::Host};
use tsify::Ts;
use wasm_bindgen::prelude::*;

use super::value::{from_js, to_js};

type Started = Result<Call, JsError>;

#[wasm_bindgen(js_name = observePage)]
pub fn observe_page(
    host: Host,
    project: Ts<Loaded>,
    page: Ts<Page>,
    capture: Ts<Capture>,
) -> Result<Ts<PageScan>, JsError> {
    to_js(&issues::observe(&host, &from_js(project)?, &from_js(page)?, &from_js(capture)?))
}

/// Takes the `Capture` as JSON, and gives its `Replay`.
#[wasm_bindgen(js_name = keepCapture, unchecked_return_type = "CallFor<Replay>")]
pub fn keep_capture(host: Host, run: Ts<FixerRun>, page: Ts<Page>, capture: String) -> Started {
    let (run, page) = (from_js(run)?, from_js(page)?);
    Ok(Call::start(host, async move |world| run.keep_capture(world, page, capture).await))
}

#[wasm_bindgen(js_name = plainText)]
pub fn plain_text(text: &str) -> String {
    cora_base::text::plain(text)
}

#[wasm_bindgen(js_name = reportScan, unchecked_return_type = "CallFor<ScanReport>")]
pub fn report_scan(host: Host, baselines: Ts<Baselines>, scan: Ts<Scan>) -> Started {
    let (baselines, scan) = (from_js(baselines)?, from_js(scan)?);
    Ok(Call::start(host, async move |world| issues::report(world, &baselines, &scan)))
}

/// Gives the lines to print.
#[wasm_bindgen(js_name = changeBaselines, unchecked_return_type = "CallFor<string[]>")]
pub fn change_baselines(host: Host, baselines: Ts<Baselines>, scan: Ts<Scan>, change: Ts<BaselineChange>) -> Started {
    let (baselines, scan, change) = (from_js(baselines)?, from_js(scan)?, from_js(change)?);
    Ok(Call::start(host, async move |world| baseline::change(world, &baselines, &scan, &change).await))
}

/// Gives each `AppRoute` that has entries and that the scan did not come to.
#[wasm_bindgen(js_name = unvisitedRoutes, unchecked_return_type = "CallFor<AppRoute[]>")]
pub fn unvisited_routes(host: Host, baselines: Ts<Baselines>, scan: Ts<Scan>) -> Started {
    let (baselines, scan) = (from_js(baselines)?, from_js(scan)?);
    Ok(Call::start(host, async move |world| baseline::unvisited_routes(world, &baselines, &scan)))
}

/// Gives each `AppRoute` that has entries and that the scan found missing.
#[wasm_bindgen(js_name = missingRoutes, unchecked_return_type = "CallFor<AppRoute[]>")]
pub fn missing_routes(host: Host, baselines: Ts<Baselines>, scan: Ts<Scan>) -> Started {
    let (baselines, scan) = (from_js(baselines)?, from_js(scan)?);
    Ok(Call::start(host, async move |world| baseline::missing_routes(world, &baselines, &scan)))
}

/// Gives the root of the project that holds the folder `start`, even where its config is at fault.
#[wasm_bindgen(js_name = projectRoot)]
pub fn project_root(host: Host, start: String) -> String {
    config::find_root(&host, &start.into()).to_string()
}

/// Gives the whole `Scan`.
#[wasm_bindgen(js_name = mergeShards, unchecked_return_type = "CallFor<Scan>")]
pub fn merge_shards(host: Host, files: Vec<String>) -> Call {
    Call::start(host, async move |world| shards::merge(world, &files))
}

#[wasm_bindgen(js_name = checkAgentInput, unchecked_return_type = "CallFor<null>")]
pub fn check_agent_input(host: Host, input: Ts<AgentInput>) -> Started {
    let input = from_js(input)?;
    Ok(Call::start(host, async move |_| input::check_agent_input(&input)))
}

/// Gives the route.
#[wasm_bindgen(js_name = routeInApp, unchecked_return_type = "CallFor<string>")]
pub fn route_in_app(host: Host, address: String, app: String) -> Call {
    Call::start(host, async move |_| input::route(&address, &app))
}

#[wasm_bindgen(js_name = answerScan, unchecked_return_type = "CallFor<ScanReply>")]
pub fn answer_scan(host: Host, run: Ts<FixerRun>, scan: Ts<Scan>, base_url: Option<String>) -> Started {
    let (run, scan) = (from_js(run)?, from_js(scan)?);
    Ok(Call::start(host, async move |world| reply::answer(world, &run, &scan, base_url.as_deref()).await))
}

#[wasm_bindgen(js_name = recallIssue, unchecked_return_type = "CallFor<Remembered>")]
pub fn recall_issue(host: Host, run: Ts<FixerRun>, id: String) -> Started {
    let run = from_js(run)?;
    Ok(Call::start(host, async move |world| run.recall(world, &id)))
}

#[wasm_bindgen(js_name = verifyFix, unchecked_return_type = "CallFor<FixVerdict>")]
pub fn verify_fix(host: Host, run: Ts<FixerRun>, attempt: Ts<FixAttempt>) -> Started {
    let (run, attempt) = (from_js(run)?, from_js(attempt)?);
    Ok(Call::start(host, async move |world| attempt::verify(world, &run, &attempt).await))
}

/// Gives the path of `.cora/`.
#[wasm_bindgen(js_name = prepareState, unchecked_return_type = "CallFor<string>")]
pub fn prepare_state(host: Host, root: String) -> Call {
    Call::start(host, async move |world| cora_base::state::prepare(world, &root.into()).await)
}
