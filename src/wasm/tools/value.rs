//! Typed values to and from JavaScript.

use serde::{Serialize, de::DeserializeOwned};
use tsify::{Ts, Tsify};
use wasm_bindgen::prelude::*;

/// Unlike serde_json, this takes the lone surrogate in a page's text that was cut inside an emoji.
pub fn from_js<T: Tsify + DeserializeOwned>(value: Ts<T>) -> Result<T, JsError> {
    Ok(serde_wasm_bindgen::from_value(value.js_value())?)
}

/// Maps become plain objects, and `None` becomes `undefined`, as the generated types say.
pub fn to_js<T: Tsify + Serialize>(value: &T) -> Result<Ts<T>, JsError> {
    let serializer = serde_wasm_bindgen::Serializer::new().serialize_maps_as_objects(true);
    Ok(Ts::new_unchecked(value.serialize(&serializer)?))
}
