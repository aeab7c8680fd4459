use std::rc::Rc;

use cora_base::path::Path;
use cora_model::stop_scan::{StopOutcome, StopScan};
use cora_scanner::app::scripts::Scripts;
use cora_scanner::issues::Scan;
use cora_scanner::issues::stop::{self, EditsScan, SeenServer, messages as text};
use cora_scanner::page::Capture;
use cora_wasm_bridge::{call::Call, system::NodeSystem};
use tsify::Ts;
use wasm_bindgen::prelude::*;

use super::app::ScriptReader;
use super::value::{from_js, to_js};

type Refusal = Result<Option<Ts<StopScan>>, JsError>;

#[wasm_bindgen(js_name = refuseFiles)]
pub fn refuse_files(system: &NodeSystem, root: String, files: Vec<String>) -> Refusal {
    stop::refuse_files(system, &root.into(), &paths(files)).as_ref().map(to_js).transpose()
}

#[wasm_bindgen(js_name = refuseServer)]
pub fn refuse_server(system: &NodeSystem, server: Ts<SeenServer>, files: Vec<String>) -> Refusal {
    stop::refuse_server(system, &from_js(server)?, &paths(files)).as_ref().map(to_js).transpose()
}

#[wasm_bindgen(js_name = refuseSlowPage)]
pub fn refuse_slow_page(page: &str) -> Result<Ts<StopScan>, JsError> {
    to_js(&StopScan::new(StopOutcome::NotClean, text::slow(page)))
}

#[wasm_bindgen(js_name = stopScanFailed)]
pub fn stop_scan_failed(cause: &str, is_lasting: bool) -> Result<Ts<StopScan>, JsError> {
    to_js(&StopScan::new(if is_lasting { StopOutcome::Failed } else { StopOutcome::NotClean }, text::failed(cause)))
}

#[wasm_bindgen(js_name = stopScanTimedOut)]
pub fn stop_scan_timed_out(slow: Vec<String>, has_begun: bool) -> Result<Ts<StopScan>, JsError> {
    to_js(&stop::timed_out(slow, has_begun))
}

#[wasm_bindgen(js_name = skippedCapture)]
pub fn skipped_capture() -> Result<Ts<Capture>, JsError> {
    to_js(&Capture { not_scanned: Some(text::CUT.into()), ..Capture::default() })
}

#[wasm_bindgen(js_name = areComponents)]
pub fn are_components(system: &NodeSystem, root: String, files: Vec<String>) -> bool {
    stop::are_components(system, &root.into(), &paths(files))
}

#[wasm_bindgen(js_name = hasWork, unchecked_return_type = "CallFor<boolean>")]
pub fn has_work(system: NodeSystem, root: String, files: Vec<String>, part: Ts<Scan>) -> Result<Call, JsError> {
    let part = from_js(part)?;
    Ok(Call::start(system, async move |world| stop::has_work(world, &root.into(), &paths(files), &part)))
}

#[wasm_bindgen(js_name = judgeEdits, unchecked_return_type = "CallFor<StopScan>")]
pub fn judge_edits(system: NodeSystem, scripts: ScriptReader, edits: Ts<EditsScan>) -> Result<Call, JsError> {
    let (scripts, edits): (Rc<dyn Scripts>, _) = (Rc::new(scripts), from_js(edits)?);
    Ok(Call::start(system, async move |world| stop::judge(world, &scripts, &edits).await))
}

fn paths(files: Vec<String>) -> Vec<Path> {
    files.into_iter().map(Path::from).collect()
}
