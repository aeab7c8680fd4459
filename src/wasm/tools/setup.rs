use cora_base::world::Ran;
use cora_setup::doctor::{self, Finding, HookProbe, Served, ServerProbe, TrustProbe};
use cora_setup::listed::{self, ListedHost};
use cora_setup::wiring::{self, InitOptions};
use cora_wasm_bridge::{call::Call, system::NodeSystem};
use tsify::Ts;
use wasm_bindgen::prelude::*;

use super::value::{from_js, to_js};

/// Gives the report for the user.
#[wasm_bindgen(js_name = initHosts, unchecked_return_type = "CallFor<string>")]
pub fn init(system: NodeSystem, options: Ts<InitOptions>) -> Result<Call, JsError> {
    let options = from_js(options)?;
    Ok(Call::start(system, async move |world| wiring::init(world, &options).await))
}

/// Gives the names of the hosts that the picker starts with.
#[wasm_bindgen(js_name = likelyHosts, unchecked_return_type = "CallFor<HostName[]>")]
pub fn likely_hosts(system: NodeSystem) -> Call {
    Call::start(system, wiring::likely_hosts)
}

#[wasm_bindgen(js_name = offersWorkflow, unchecked_return_type = "CallFor<boolean>")]
pub fn offers_workflow(system: NodeSystem) -> Call {
    Call::start(system, async |world| Ok::<_, String>(wiring::offers_workflow(world)))
}

#[wasm_bindgen(js_name = listedHosts)]
pub fn listed_hosts() -> Result<Vec<Ts<ListedHost>>, JsError> {
    listed::listed_hosts().iter().map(to_js).collect()
}

/// Gives the text of each generated file of the plugin, by name, as JSON.
#[wasm_bindgen(js_name = pluginFiles)]
pub fn plugin_files() -> String {
    serde_json::json!(wiring::plugin_files()).to_string()
}

#[wasm_bindgen(unchecked_return_type = "CallFor<DoctorSection[]>")]
pub fn examine(system: NodeSystem) -> Call {
    Call::start(system, doctor::examine)
}

/// `failure` is why the probe's shell did not start.
#[wasm_bindgen(js_name = judgeHook)]
pub fn judge_hook(probe: Ts<HookProbe>, ran: Ts<Ran>, failure: Option<String>) -> Result<Ts<Finding>, JsError> {
    let ran = from_js(ran)?;
    to_js(&doctor::judge_hook(&from_js(probe)?, &failure.map_or(Ok(ran), Err)))
}

/// `failure` is why the host gave no answer.
#[wasm_bindgen(js_name = judgeTrust)]
pub fn judge_trust(
    probe: Ts<TrustProbe>,
    answer: String,
    failure: Option<String>,
) -> Result<Vec<Ts<Finding>>, JsError> {
    doctor::judge_trust(&from_js(probe)?, &failure.map_or(Ok(answer), Err)).iter().map(to_js).collect()
}

#[wasm_bindgen(js_name = judgeServer)]
pub fn judge_server(probe: Ts<ServerProbe>, served: Ts<Served>) -> Result<Ts<Finding>, JsError> {
    to_js(&doctor::judge_server(&from_js(probe)?, &from_js(served)?))
}

#[wasm_bindgen(js_name = doctorVerdict)]
pub fn doctor_verdict(failures: usize) -> String {
    cora_setup::doctor::messages::verdict(failures)
}
