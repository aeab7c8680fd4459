use serde::{Deserialize, Serialize};
use tsify::{Ts, Tsify};
use wasm_bindgen::prelude::*;

use super::value::{from_js, to_js};
use super::{call::Call, system::Host};
use crate::app::owner::Listener;
use crate::app::projects::{Subject, projects_for};
use crate::app::search::{NextPage, Search, SearchRequest, Visit};
use crate::app::server::{self, ChosenServer, ServerPlan, Starting};
use crate::config::Loaded;
use crate::messages::app::{self as text, Ending};

/// Absent where nothing answers.
#[derive(Serialize, Deserialize, Tsify)]
pub struct Listeners(Option<Vec<Listener>>);

/// Gives a list of `Project`.
#[wasm_bindgen(js_name = projectsFor)]
pub fn projects(host: Host, top: Ts<Loaded>, subject: Ts<Subject>) -> Result<Call, JsError> {
    let (top, subject) = (from_js(top)?, from_js(subject)?);
    Ok(Call::start(host, async move |world| projects_for(world, &top, subject).await))
}

/// Gives a `ServerPlan`.
#[wasm_bindgen(js_name = planServer)]
pub fn plan_server(host: Host, project: Ts<Loaded>, base_url: Option<String>) -> Result<Call, JsError> {
    let project = from_js(project)?;
    Ok(Call::start(host, async move |_| server::plan(&project, base_url)))
}

/// Gives a `FirstMove`.
#[wasm_bindgen(js_name = firstMove)]
pub fn first_move(host: Host, plan: Ts<ServerPlan>, listeners: Ts<Listeners>) -> Result<Call, JsError> {
    let (plan, Listeners(listeners)) = (from_js(plan)?, from_js(listeners)?);
    Ok(Call::start(host, async move |world| server::first_move(&*world.system, &plan, listeners.as_deref())))
}

#[wasm_bindgen(js_name = printedAddresses)]
pub fn printed_addresses(output: &str) -> Vec<String> {
    server::printed(output).into_iter().map(|printed| printed.url.to_string()).collect()
}

#[wasm_bindgen(js_name = startedAt)]
pub fn started_at(host: &Host, starting: Ts<Starting>) -> Result<Option<Ts<ChosenServer>>, JsError> {
    server::started_at(host, &from_js(starting)?).as_ref().map(to_js).transpose()
}

#[wasm_bindgen(js_name = startingMessage)]
pub fn starting_message(command: &str) -> String {
    text::starting(command)
}

#[wasm_bindgen(js_name = didNotStart)]
pub fn did_not_start(starting: Ts<Starting>, ending: Ts<Ending>) -> Result<String, JsError> {
    let Starting { plan, taken, output, .. } = from_js(starting)?;
    let command = plan.command.unwrap_or_default();
    Ok(text::did_not_start(&command, plan.ready.as_ref(), taken.as_ref(), &from_js(ending)?, &output))
}

#[wasm_bindgen]
pub struct PageSearch {
    host: Host,
    search: Search,
}

#[wasm_bindgen]
impl PageSearch {
    #[wasm_bindgen(constructor)]
    pub fn new(host: Host, request: Ts<SearchRequest>) -> Result<Self, JsError> {
        Ok(Self { search: Search::new(&host, from_js(request)?), host })
    }

    #[wasm_bindgen(js_name = nextSitemap)]
    pub fn next_sitemap(&mut self) -> Option<String> {
        self.search.next_sitemap()
    }

    #[wasm_bindgen(js_name = readSitemap)]
    pub fn read_sitemap(&mut self, xml: &str) {
        self.search.read_sitemap(xml);
    }

    #[wasm_bindgen(js_name = nextPage)]
    pub fn next_page(&mut self) -> Result<Option<Ts<NextPage>>, JsError> {
        self.search.next_page(&self.host).as_ref().map(to_js).transpose()
    }

    pub fn saw(&mut self, visit: Ts<Visit>) -> Result<bool, JsError> {
        Ok(self.search.saw(&self.host, &from_js(visit)?))
    }

    /// Gives the `Coverage`, and keeps what the pages rendered for the next search.
    pub fn finish(self) -> Call {
        let Self { host, search } = self;
        Call::start(host, async move |world| Ok(search.finish(world).await))
    }
}
