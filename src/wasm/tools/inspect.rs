use cora_scanner::inspect::{self, Inspection};
use cora_wasm_bridge::{call::Call, system::NodeSystem};
use tsify::Ts;
use wasm_bindgen::prelude::*;

use super::value::from_js;

#[wasm_bindgen(js_name = describeInspection, unchecked_return_type = "CallFor<string>")]
pub fn describe_inspection(system: NodeSystem, inspection: Ts<Inspection>) -> Result<Call, JsError> {
    let inspection = from_js(inspection)?;
    Ok(Call::start(system, async move |_| inspect::describe(&inspection)))
}
