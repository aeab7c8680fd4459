//! Typed values to and from JavaScript.

use std::any::type_name;

use serde::{Serialize, de::DeserializeOwned};
use tsify::{Ts, Tsify};
use wasm_bindgen::prelude::*;

/// Unlike serde_json, this takes the lone surrogate in a page's text that was cut inside an emoji.
pub fn from_js<T: Tsify + DeserializeOwned>(value: Ts<T>) -> Result<T, JsError> {
    serde_wasm_bindgen::from_value(value.js_value()).map_err(|error| mismatch(type_name::<T>(), error))
}

/// Maps become plain objects, and `None` becomes `undefined`, as the generated types say.
pub fn to_js<T: Tsify + Serialize>(value: &T) -> Result<Ts<T>, JsError> {
    let serializer = serde_wasm_bindgen::Serializer::new().serialize_maps_as_objects(true);
    Ok(Ts::new_unchecked(value.serialize(&serializer)?))
}

/// serde says what is wrong with a value, but not which of a call's values it is.
fn mismatch(path: &str, error: serde_wasm_bindgen::Error) -> JsError {
    let cause: js_sys::Error = JsValue::from(error).unchecked_into();
    let name = path.rsplit("::").next().unwrap_or(path);
    JsError::new(&format!("{}, in a value of the type {name}", String::from(cause.message())))
}
