use cora_hook::session::status::{self, messages as text};
use cora_wasm_bridge::{call::Call, system::NodeSystem};
use wasm_bindgen::prelude::*;

/// Gives the text of `cora status`.
#[wasm_bindgen(js_name = sessionStatus, unchecked_return_type = "CallFor<string>")]
pub fn session_status(system: NodeSystem) -> Call {
    Call::start(system, async |world| {
        let status = status::newest(&*world.system, &status::root(&*world.system, &world.machine.cwd))?;
        Ok(status.map_or(text::NO_SESSION.into(), |status| text::report(&status, world.machine.now)))
    })
}
