use cora_base::world::World;
use cora_hook::checks::{catalog, diff};
use cora_model::config::{self, ProjectConfig};
use cora_wasm_bridge::{call::Call, system::NodeSystem};
use wasm_bindgen::prelude::*;

/// Gives the `DiffVerdict` of the project that holds the working folder.
#[wasm_bindgen(js_name = checkDiff, unchecked_return_type = "CallFor<DiffVerdict>")]
pub fn check_diff(system: NodeSystem, base: Option<String>) -> Call {
    Call::start(system, async move |world| diff::check(world, &load(world).await?, base.as_deref()).await)
}

/// Gives each check as a `Listed`.
#[wasm_bindgen(js_name = listChecks, unchecked_return_type = "CallFor<Listed[]>")]
pub fn list_checks(system: NodeSystem) -> Call {
    Call::start(system, async |world| Ok(catalog::list(&load(world).await?.config)))
}

/// Gives each `ConfigStep` that turning a check or a preset on or off takes.
#[wasm_bindgen(js_name = checkSteps, unchecked_return_type = "CallFor<ConfigStep[]>")]
pub fn check_steps(system: NodeSystem, name: String, on: bool) -> Call {
    Call::start(system, async move |world| {
        let ProjectConfig { root, config: merged, .. } = load(world).await?;
        let (user, project) = config::layers(world, &root).await;
        catalog::steps(&catalog::Layers { merged, user, project }, &name, on)
    })
}

/// Answers the `search` question of a `NodeSystem`.
#[wasm_bindgen(js_name = searchPattern)]
pub fn search_pattern(system: &NodeSystem, question: &str) -> String {
    cora_base::pattern::unicode::search(system, question)
}

async fn load(world: &World) -> Result<ProjectConfig, String> {
    let root = config::find_root(&*world.system, &world.machine.cwd);
    config::load(world, &root).await.map_err(|error| error.to_string())
}
