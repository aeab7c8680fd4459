use std::rc::Rc;

use cora_base::path::Path;
use cora_model::config::ProjectConfig;
use cora_scanner::app::{projects::AppScope, rendering::AppSources, sitemap::HttpResponse, stories};
use cora_scanner::scan::AppResult;
use cora_wasm_bridge::{call::Call, system::NodeSystem};
use tsify::Ts;
use wasm_bindgen::prelude::*;

use super::app::ScriptReader;
use super::value::{from_js, to_js};

#[wasm_bindgen(js_name = storyAddress)]
pub fn story_address(path: &str) -> Option<String> {
    stories::story_address(path)
}

#[wasm_bindgen(js_name = asStorybook, unchecked_return_type = "CallFor<ProjectConfig>")]
pub fn as_storybook(system: NodeSystem, project: Ts<ProjectConfig>) -> Result<Call, JsError> {
    let project = from_js(project)?;
    Ok(Call::start(system, async move |_| stories::as_storybook(&project).ok_or(stories::NOT_CONFIGURED.into())))
}

#[wasm_bindgen(js_name = ofStorybook)]
pub fn of_storybook(message: &str) -> String {
    stories::of_storybook(message)
}

#[wasm_bindgen(js_name = partsOfScan, unchecked_return_type = "CallFor<Parts>")]
pub fn parts_of_scan(system: NodeSystem, scope: Ts<AppScope>, has_address: bool) -> Result<Call, JsError> {
    let scope = from_js(scope)?;
    Ok(Call::start(system, async move |_| stories::parts(&scope, has_address)))
}

#[wasm_bindgen(js_name = filesForStories)]
pub fn files_for_stories(
    system: &NodeSystem,
    scripts: ScriptReader,
    scope: Ts<AppScope>,
    app: Ts<AppSources>,
) -> Result<Vec<String>, JsError> {
    let files = stories::files_for_stories(system, Rc::new(scripts), &from_js(scope)?, &from_js(app)?);
    Ok(files.iter().map(Path::to_string).collect())
}

#[wasm_bindgen(js_name = chooseStories, unchecked_return_type = "CallFor<ChosenStories>")]
pub fn choose_stories(
    system: NodeSystem,
    scripts: ScriptReader,
    scope: Ts<AppScope>,
    index: Ts<HttpResponse>,
) -> Result<Call, JsError> {
    let (scope, index) = (from_js(scope)?, from_js(index)?);
    Ok(Call::start(system, async move |world| stories::choose(&*world.system, Rc::new(scripts), &scope, &index)))
}

#[wasm_bindgen(js_name = withStories)]
pub fn with_stories(app: Ts<AppResult>, stories: Ts<AppResult>) -> Result<Ts<AppResult>, JsError> {
    to_js(&from_js(app)?.with(from_js(stories)?))
}
