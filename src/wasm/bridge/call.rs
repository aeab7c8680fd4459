//! A `Task` as JavaScript drives it. Only text crosses, which keeps the hook's module quick to load.

use cora_base::json;
use cora_base::world::{Request, Step, Task, World};
use serde::Serialize;
use wasm_bindgen::prelude::*;

use super::system::NodeSystem;

#[wasm_bindgen(typescript_custom_section)]
const CALL_FOR: &str = r#"
/** A call that ends with a `T`. The property is only there for the compiler. */
export type CallFor<T> = Call & { readonly result: T };
"#;

#[wasm_bindgen]
pub struct Call(Task<String>);

#[derive(Serialize)]
#[serde(rename_all = "lowercase")]
enum Outcome<T> {
    Value(T),
    Error(String),
}

impl Call {
    /// An error is a message for the user.
    pub fn start<T: Serialize>(
        system: NodeSystem,
        work: impl AsyncFnOnce(&World) -> Result<T, String> + 'static,
    ) -> Self {
        Self(Task::new(World::new(system.machine(), Box::new(system)), async |world| {
            to_json(&work(world).await.map_or_else(Outcome::Error, Outcome::Value))
        }))
    }
}

#[wasm_bindgen]
impl Call {
    /// Takes the last request's answer as JSON, or the cause of its failure. Gives a request, a value or an error.
    pub fn step(&mut self, answer: Option<String>, failure: Option<String>) -> String {
        let answer = answer.map(|answer| json::parse(&answer).map_err(|error| error.to_string()));
        match self.0.step(failure.map(Err).or(answer)) {
            Step::Request(request) => to_json::<Request>(&request),
            Step::Done(outcome) => outcome,
        }
    }
}

fn to_json<T: Serialize>(value: &T) -> String {
    serde_json::to_string(value).expect("no value at the boundary has a map with keys that are not text")
}
