use tsify::Ts;
use wasm_bindgen::prelude::*;

use super::{call::Call, system::Host, value::from_js};
use crate::setup::{self, InitOptions};

/// Gives the report for the user.
#[wasm_bindgen(js_name = initHosts)]
pub fn init(host: Host, options: Ts<InitOptions>) -> Result<Call, JsError> {
    let options = from_js(options)?;
    Ok(Call::start(host, async move |world| setup::init(world, &options).await))
}

/// Gives the names of the hosts that the picker starts with.
#[wasm_bindgen(js_name = likelyHosts)]
pub fn likely_hosts(host: Host) -> Call {
    Call::start(host, setup::likely_hosts)
}

/// Gives the text of each generated file of the plugin, by name, as JSON.
#[wasm_bindgen(js_name = pluginFiles)]
pub fn plugin_files() -> String {
    serde_json::json!(setup::plugin_files()).to_string()
}
