use cora_scanner::explore::{self, ClickEffect, ClickResult, OutgoingRequest, RevealedText, TriggerList};
use cora_scanner::issues::coverage;
use cora_scanner::page::state::{Obstacle, Opener};
use cora_wasm_bridge::system::NodeSystem;
use serde::{Deserialize, Serialize};
use tsify::{Ts, Tsify};
use wasm_bindgen::prelude::*;

use super::value::{from_js, to_js};

#[derive(Serialize, Tsify)]
pub struct Openers(Vec<Opener>);

#[derive(Deserialize, Tsify)]
pub struct RevealedTexts(Vec<RevealedText>);

#[wasm_bindgen(js_name = listOpeners)]
pub fn list_openers(system: &NodeSystem, list: Ts<TriggerList>) -> Result<Ts<Openers>, JsError> {
    to_js(&Openers(explore::openers(system, &from_js(list)?)))
}

#[wasm_bindgen(js_name = findOpener)]
pub fn find_opener(system: &NodeSystem, list: Ts<TriggerList>, old: Ts<Opener>) -> Result<Option<Ts<Opener>>, JsError> {
    explore::find_opener(system, &from_js(list)?, &from_js(old)?).as_ref().map(to_js).transpose()
}

#[wasm_bindgen(js_name = judgeClick)]
pub fn judge_click(effect: Ts<ClickEffect>) -> Result<Ts<ClickResult>, JsError> {
    to_js(&explore::judge_click(&from_js(effect)?))
}

#[wasm_bindgen(js_name = maySend)]
pub fn may_send(request: Ts<OutgoingRequest>) -> Result<bool, JsError> {
    Ok(explore::may_send(&from_js(request)?))
}

#[wasm_bindgen(js_name = revealedSecrets)]
pub fn revealed_secrets(texts: Ts<RevealedTexts>) -> Result<Vec<String>, JsError> {
    Ok(explore::revealed_secrets(&from_js(texts)?.0))
}

#[wasm_bindgen(js_name = describeObstacle)]
pub fn describe_obstacle(obstacle: Ts<Obstacle>) -> Result<String, JsError> {
    Ok(coverage::obstacle(&from_js(obstacle)?))
}
