use cora_model::config::{self, Config};
use cora_wasm_bridge::{call::Call, system::NodeSystem};
use wasm_bindgen::prelude::*;

/// Gives the `ProjectConfig` config of the project that holds the folder `start`.
#[wasm_bindgen(js_name = loadConfig, unchecked_return_type = "CallFor<ProjectConfig>")]
pub fn load_config(system: NodeSystem, start: String) -> Call {
    Call::start(system, async move |world| {
        let root = config::find_root(&*world.system, &world.machine.cwd.join(&start));
        config::load(world, &root).await.map_err(|error| error.to_string())
    })
}

#[wasm_bindgen(js_name = configSchema)]
pub fn config_schema() -> String {
    // Editors know draft 7 best.
    let generator = schemars::generate::SchemaSettings::draft07().into_generator();
    format!("{:#}\n", generator.into_root_schema_for::<Config>().as_value())
}

#[wasm_bindgen(js_name = checkoutTop)]
pub fn checkout_top(system: &NodeSystem, folder: String) -> Option<String> {
    cora_base::checkout::top(system, &folder.into()).map(|top| top.to_string())
}
