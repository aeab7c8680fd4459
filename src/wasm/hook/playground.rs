//! What the playground asks. It is part of the hook's module, so that the page runs the very same file.

use cora_base::{json, path::Path};
use cora_hook::guard::comments;
use cora_hook::scenario::{self, Scenario};
use cora_hosts::HostName;
use cora_model::config::{self, CheckKind};
use serde_json::{Value, json};
use wasm_bindgen::prelude::*;

/// Takes a question's input as JSON. Gives its `value`, or an `error` that says what is wrong with the input.
#[wasm_bindgen]
pub fn playground(question: &str, input: &str) -> String {
    let input = json::parse_relaxed(input).map_err(|error| error.to_string());
    let answer = input.and_then(|input| match question {
        "play" => play(&input),
        "replay" => Ok(scenario::of_recording(items(&input))),
        "suppressions" => Ok(suppressions(&input)),
        "checks" => checks(text(&input)),
        _ => unreachable!("the page has no other question"),
    });
    answer.map_or_else(|error| json!({ "error": error }), |value| json!({ "value": value })).to_string()
}

fn play(input: &Value) -> Result<Value, String> {
    let scenario: Scenario = serde_path_to_error::deserialize(&input["scenario"])
        .map_err(|error| config::messages::bad_value(&error.path().to_string(), &error.inner().to_string()))?;
    let host = HostName::named(text(&input["host"])).unwrap_or_default();
    Ok(json!(scenario::play(&scenario, host)))
}

fn suppressions(input: &Value) -> Value {
    let path = Path::new(text(&input["path"]));
    items(&input["texts"]).iter().map(|file| json!(comments::suppressions(&path, text(file)))).collect()
}

fn checks(source: &str) -> Result<Value, String> {
    let checks = config::active(&config::parse(source)?).into_iter();
    Ok(checks.map(|check| json!({ "name": check.name, "needsProcess": check.kind == CheckKind::Command })).collect())
}

fn text(value: &Value) -> &str {
    value.as_str().unwrap_or_default()
}

fn items(value: &Value) -> &[Value] {
    value.as_array().map_or(&[], Vec::as_slice)
}
