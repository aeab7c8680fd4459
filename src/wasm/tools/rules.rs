use cora_model::config::Config;
use cora_scanner::facts::{Facts, tab_walk::FocusMark};
use cora_scanner::rules::{self, Judged, OwnFindings, PlacedElement};
use cora_wasm_bridge::{call::Call, system::NodeSystem};
use serde::Deserialize;
use tsify::{Ts, Tsify};
use wasm_bindgen::prelude::*;

use super::value::{from_js, to_js};

#[derive(Deserialize, Tsify)]
pub struct PlacedElements {
    elements: Vec<PlacedElement>,
}

#[wasm_bindgen(js_name = planGathering, unchecked_return_type = "CallFor<GatherPlan>")]
pub fn plan_gathering(system: NodeSystem, config: Ts<Config>, is_local_guest: bool) -> Result<Call, JsError> {
    let config = from_js(config)?;
    Ok(Call::start(system, async move |_| rules::plan(&config, is_local_guest)))
}

#[wasm_bindgen(js_name = narrowPlan)]
pub fn narrow_plan(
    plan: Ts<rules::GatherPlan>,
    subset: Ts<rules::RuleSubset>,
) -> Result<Ts<rules::GatherPlan>, JsError> {
    to_js(&from_js(plan)?.only(from_js(subset)?))
}

#[wasm_bindgen(js_name = rulesOfPlan)]
pub fn rules_of_plan(plan: Ts<rules::GatherPlan>) -> Result<Vec<String>, JsError> {
    Ok(from_js(plan)?.rules())
}

#[wasm_bindgen(js_name = judgeFacts)]
pub fn judge_facts(plan: Ts<rules::GatherPlan>, facts: Ts<Facts>) -> Result<Ts<Judged>, JsError> {
    to_js(&rules::judge(&from_js(plan)?, &from_js(facts)?))
}

#[wasm_bindgen(js_name = ownFindings)]
pub fn own_findings(judged: Ts<Judged>, placed: Ts<PlacedElements>) -> Result<Ts<OwnFindings>, JsError> {
    to_js(&rules::findings(from_js(judged)?, &from_js(placed)?.elements))
}

#[wasm_bindgen(js_name = isKeyboardRule)]
pub fn is_keyboard_rule(id: &str) -> bool {
    rules::find(id).is_some_and(rules::Rule::is_of_keyboard)
}

#[wasm_bindgen(js_name = isClearFocusMark)]
pub fn is_clear_focus_mark(mark: Ts<FocusMark>) -> Result<bool, JsError> {
    Ok(from_js(mark)?.is_clear())
}
