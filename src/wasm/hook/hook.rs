use cora_base::world::World;
use cora_hook::decide::{self, Options};
use cora_wasm_bridge::{call::Call, system::NodeSystem};
use wasm_bindgen::prelude::*;

/// Gives the reply to one event, or null. With `crash`, the cause of a failed first try, it only says so.
#[wasm_bindgen(unchecked_return_type = "CallFor<Record<string, unknown> | null>")]
pub fn hook(
    system: NodeSystem,
    input: Vec<u8>,
    agent: Option<String>,
    start: Option<String>,
    started: f64,
    crash: Option<String>,
) -> Call {
    Call::start(system, async move |world: &World| {
        let options = Options {
            agent,
            start: start.map(|start| world.machine.cwd.join(&start)),
            started: started as u64,
            crash,
            explains: false,
        };
        Ok(decide::answer(world, &input, &options).await.reply)
    })
}
