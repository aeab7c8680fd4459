use cora_scanner::templates::{self, Placement, ServedElement, Templates};
use cora_wasm_bridge::{call::Call, system::NodeSystem};
use serde::{Deserialize, Serialize};
use tsify::{Ts, Tsify};
use wasm_bindgen::prelude::*;

use super::value::{from_js, to_js};

#[derive(Deserialize, Tsify)]
pub struct ServedElements(Vec<ServedElement>);

/// One for each element.
#[derive(Serialize, Tsify)]
pub struct Placements(#[tsify(type = "(Placement | undefined)[]")] Vec<Option<Placement>>);

#[wasm_bindgen(js_name = templateFiles, unchecked_return_type = "CallFor<string[]>")]
pub fn template_files(system: NodeSystem, root: String) -> Call {
    Call::start(system, async move |world| Ok(templates::template_files(world, &root.into()).await))
}

#[wasm_bindgen(js_name = locateInComponent)]
pub fn locate_in_component(
    file: &str,
    template: &str,
    elements: Ts<ServedElements>,
) -> Result<Ts<Placements>, JsError> {
    to_js(&Placements(templates::locate_in_component(file, template, from_js(elements)?.0)))
}

#[wasm_bindgen]
pub struct TemplateLibrary {
    system: NodeSystem,
    templates: Templates,
}

#[wasm_bindgen]
impl TemplateLibrary {
    #[wasm_bindgen(constructor)]
    pub fn new(system: NodeSystem, root: String, files: Vec<String>) -> Self {
        Self { templates: Templates::read(&system, &root.into(), files), system }
    }

    pub fn locate(&self, path: &str, elements: Ts<ServedElements>) -> Result<Ts<Placements>, JsError> {
        to_js(&Placements(self.templates.locate(&self.system, path, from_js(elements)?.0)))
    }
}
