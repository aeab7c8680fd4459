use std::rc::Rc;

use cora_base::{file_kinds::FileKind, json, path::Path};
use cora_model::config::{Address, ProjectConfig};
use cora_scanner::app::messages::{self as text, StartFailure};
use cora_scanner::app::projects::{FileFilter, projects_for};
use cora_scanner::app::search::{NextPage, PageVisit, Search, SearchRequest};
use cora_scanner::app::server::{self, ChosenServer, ServerPhase, ServerPlan, ServerStart, WatchedSources};
use cora_scanner::app::{actions, owner::Listener, scripts::Scripts, sitemap::HttpResponse};
use cora_scanner::page::address;
use cora_wasm_bridge::{call::Call, system::NodeSystem};
use serde::{Deserialize, Serialize};
use serde_json::Value;
use tsify::{Ts, Tsify};
use wasm_bindgen::prelude::*;

use super::value::{from_js, to_js};

#[wasm_bindgen(typescript_custom_section)]
const SCRIPT_READER: &str = r#"
/** What libraries tell of an app's scripts. No method throws. */
export interface ScriptReader {
  resolve(from: string, specifier: string): string | undefined;
  isBuiltIn(specifier: string): boolean;
  /** As JSON. */
  settings(file: string, call?: string): string;
}
"#;

#[wasm_bindgen]
extern "C" {
    #[wasm_bindgen(typescript_type = "ScriptReader")]
    pub type ScriptReader;

    #[wasm_bindgen(method, js_name = resolve)]
    fn resolve_import(this: &ScriptReader, from: &str, specifier: &str) -> Option<String>;

    #[wasm_bindgen(method, js_name = isBuiltIn)]
    fn is_node_module(this: &ScriptReader, specifier: &str) -> bool;

    #[wasm_bindgen(method, js_name = settings)]
    fn settings_json(this: &ScriptReader, file: &str, call: Option<&str>) -> String;
}

impl Scripts for ScriptReader {
    fn resolve(&self, from: &Path, specifier: &str) -> Option<Path> {
        self.resolve_import(from.as_str(), specifier).map(Path::from)
    }

    fn is_built_in(&self, specifier: &str) -> bool {
        self.is_node_module(specifier)
    }

    fn settings(&self, file: &Path, call: Option<&str>) -> Value {
        json::parse(&self.settings_json(file.as_str(), call)).unwrap_or_default()
    }
}

/// Absent where nothing answers.
#[derive(Serialize, Deserialize, Tsify)]
pub struct Listeners(Option<Vec<Listener>>);

#[wasm_bindgen(js_name = projectsFor, unchecked_return_type = "CallFor<AppScope[]>")]
pub fn projects(system: NodeSystem, top: Ts<ProjectConfig>, subject: Ts<FileFilter>) -> Result<Call, JsError> {
    let (top, subject) = (from_js(top)?, from_js(subject)?);
    Ok(Call::start(system, async move |world| projects_for(world, &top, subject).await))
}

#[wasm_bindgen(js_name = planServer, unchecked_return_type = "CallFor<ServerPlan>")]
pub fn plan_server(system: NodeSystem, project: Ts<ProjectConfig>, base_url: Option<String>) -> Result<Call, JsError> {
    let project = from_js(project)?;
    Ok(Call::start(system, async move |_| server::plan(&project, base_url)))
}

#[wasm_bindgen(js_name = firstMove, unchecked_return_type = "CallFor<FirstMove>")]
pub fn first_move(system: NodeSystem, plan: Ts<ServerPlan>, listeners: Ts<Listeners>) -> Result<Call, JsError> {
    let (plan, Listeners(listeners)) = (from_js(plan)?, from_js(listeners)?);
    Ok(Call::start(system, async move |world| server::first_move(&*world.system, &plan, listeners.as_deref())))
}

#[wasm_bindgen(js_name = printedAddresses)]
pub fn printed_addresses(output: &str) -> Vec<String> {
    server::printed(output).into_iter().map(|printed| printed.url.to_string()).collect()
}

#[wasm_bindgen(js_name = startedAt)]
pub fn started_at(system: &NodeSystem, starting: Ts<ServerStart>) -> Result<Option<Ts<ChosenServer>>, JsError> {
    server::started_at(system, &from_js(starting)?).as_ref().map(to_js).transpose()
}

#[wasm_bindgen(js_name = followsEdits)]
pub fn follows_edits(
    system: &NodeSystem,
    plan: Ts<ServerPlan>,
    listeners: Ts<Listeners>,
    output: &str,
) -> Result<bool, JsError> {
    let (plan, Listeners(listeners)) = (from_js(plan)?, from_js(listeners)?);
    Ok(server::follows_edits(system, &plan, &listeners.unwrap_or_default(), output))
}

#[wasm_bindgen(js_name = lagsBehindEdits)]
pub fn lags_behind_edits(listeners: Ts<Listeners>) -> Result<bool, JsError> {
    let Listeners(listeners) = from_js(listeners)?;
    Ok(server::lags_behind_edits(&listeners.unwrap_or_default()))
}

#[wasm_bindgen(js_name = stillRebuilding)]
pub fn still_rebuilding(seconds: u32) -> String {
    text::still_rebuilding(seconds)
}

/// Gives the `WatchedSources` as they now are.
#[wasm_bindgen(js_name = lookAtSources, unchecked_return_type = "CallFor<WatchedSources>")]
pub fn look_at_sources(
    system: NodeSystem,
    root: String,
    known: Ts<WatchedSources>,
    period: Ts<ServerPhase>,
) -> Result<Call, JsError> {
    let (known, period) = (from_js(known)?, from_js(period)?);
    Ok(Call::start(system, async move |world| Ok(known.look(world, &Path::from(root), period).await)))
}

#[wasm_bindgen(js_name = startingMessage)]
pub fn starting_message(command: &str) -> String {
    text::starting(command)
}

#[wasm_bindgen(js_name = didNotStart)]
pub fn did_not_start(starting: Ts<ServerStart>, ending: Ts<StartFailure>) -> Result<String, JsError> {
    let ServerStart { plan, taken, output, .. } = from_js(starting)?;
    let command = plan.command.unwrap_or_default();
    Ok(text::did_not_start(&command, plan.ready.as_ref(), taken.as_ref(), &from_js(ending)?, &output))
}

/// A path or an address, fit to be shown.
#[wasm_bindgen(js_name = shownAddress)]
pub fn shown_address(address: &str) -> String {
    address::shown(address)
}

/// The extensions to try, in turn, for an import that names none.
#[wasm_bindgen(js_name = impliedExtensions)]
pub fn implied_extensions() -> Vec<String> {
    FileKind::Implied.extensions().map(String::from).collect()
}

#[wasm_bindgen(js_name = isLoopback)]
pub fn is_loopback(url: String) -> bool {
    Address::try_from(url).is_ok_and(|address| address.is_loopback())
}

#[wasm_bindgen(js_name = isActionAt)]
pub fn is_action_at(url: &str) -> bool {
    actions::is_action_at(url)
}

#[wasm_bindgen]
pub struct PageSearch {
    system: NodeSystem,
    search: Search,
}

#[wasm_bindgen]
impl PageSearch {
    #[wasm_bindgen(constructor)]
    pub fn new(system: NodeSystem, scripts: ScriptReader, request: Ts<SearchRequest>) -> Result<Self, JsError> {
        Ok(Self { search: Search::new(&system, Rc::new(scripts), from_js(request)?), system })
    }

    #[wasm_bindgen(js_name = nextRequest)]
    pub fn next_request(&mut self) -> Option<String> {
        self.search.next_request()
    }

    #[wasm_bindgen(js_name = readResponse)]
    pub fn read_response(&mut self, answer: Ts<HttpResponse>) -> Result<(), JsError> {
        self.search.read_response(&from_js(answer)?);
        Ok(())
    }

    #[wasm_bindgen(js_name = nextPage)]
    pub fn next_page(&mut self) -> Result<Option<Ts<NextPage>>, JsError> {
        self.search.next_page(&self.system).as_ref().map(to_js).transpose()
    }

    #[wasm_bindgen(js_name = pagesLeft)]
    pub fn pages_left(&mut self) -> usize {
        self.search.pages_left(&self.system)
    }

    pub fn saw(&mut self, visit: Ts<PageVisit>) -> Result<bool, JsError> {
        Ok(self.search.saw(&self.system, &from_js(visit)?))
    }

    #[wasm_bindgen(js_name = sawFile)]
    pub fn saw_file(&mut self) {
        self.search.saw_file();
    }

    /// Gives what was `SearchResult`, and keeps what the pages rendered for the next search.
    #[wasm_bindgen(unchecked_return_type = "CallFor<SearchResult>")]
    pub fn finish(self) -> Call {
        let Self { system, search } = self;
        Call::start(system, async move |world| Ok(search.finish(world).await))
    }
}
