use cora_scanner::page::{self, Arrival, BrowserProblem, Capture, Judgement};
use tsify::Ts;
use wasm_bindgen::prelude::*;

use super::value::{from_js, to_js};

#[wasm_bindgen(js_name = judgeArrival)]
pub fn judge_arrival(arrival: Ts<Arrival>) -> Result<Ts<Judgement>, JsError> {
    to_js(&page::judge(&from_js(arrival)?))
}

#[wasm_bindgen(js_name = judgeSignIn)]
pub fn judge_sign_in(arrival: Ts<Arrival>) -> Result<Option<String>, JsError> {
    Ok(page::judge_sign_in(&from_js(arrival)?))
}

/// Takes each page's address and the key of its form. Gives why each is not scanned, or an empty text.
#[wasm_bindgen(js_name = judgeSharedForms)]
pub fn judge_shared_forms(addresses: Vec<String>, keys: Vec<String>) -> Vec<String> {
    let pages: Vec<_> = addresses.into_iter().zip(keys).collect();
    page::judge_shared_forms(&pages).into_iter().map(Option::unwrap_or_default).collect()
}

/// Each as `name=value`.
#[wasm_bindgen(js_name = secretParameters)]
pub fn secret_parameters(address: &str) -> Vec<String> {
    page::secret_parameters(address).into_iter().map(String::from).collect()
}

#[wasm_bindgen(js_name = isSecretName)]
pub fn is_secret_name(name: &str) -> bool {
    page::is_secret_name(name)
}

/// The capture of a page that has nothing on it, for Node to fill.
#[wasm_bindgen(js_name = emptyCapture)]
pub fn empty_capture() -> Result<Ts<Capture>, JsError> {
    to_js(&Capture::default())
}

#[wasm_bindgen(js_name = nearestPassingColour)]
pub fn nearest_passing_colour(foreground: &str, background: &str, required: f64) -> Option<String> {
    page::nearest_passing(foreground, background, required)
}

#[wasm_bindgen(js_name = describeBrowserProblem)]
pub fn describe_browser_problem(problem: Ts<BrowserProblem>) -> Result<String, JsError> {
    Ok(page::messages::problem(&from_js(problem)?))
}

#[wasm_bindgen(js_name = judgeReachedByTest)]
pub fn judge_reached_by_test(arrival: Ts<Arrival>) -> Result<Ts<Judgement>, JsError> {
    to_js(&page::judge_reached_by_test(&from_js(arrival)?))
}
