use std::rc::Rc;

use cora_hook::session;
use cora_model::config::{self, Address, ProjectConfig};
use cora_model::tool_reply::AssignmentReport;
use cora_scanner::app::{rendering::AppSources, scripts::Scripts, search::PageVisit};
use cora_scanner::issues::{ProjectScan, Scan};
use cora_scanner::scan::{self, AppResult, Assignment, Plan, ScanScope, ScannedApp};
use cora_wasm_bridge::{call::Call, system::NodeSystem};
use serde::Deserialize;
use tsify::{Ts, Tsify};
use wasm_bindgen::prelude::*;

use super::app::ScriptReader;
use super::value::{from_js, to_js};

#[derive(Deserialize, Tsify)]
pub struct AppResults(Vec<AppResult>);

#[wasm_bindgen(js_name = planScan, unchecked_return_type = "CallFor<Plan>")]
pub fn plan_scan(
    system: NodeSystem,
    scripts: ScriptReader,
    top: Ts<ProjectConfig>,
    scope: Ts<ScanScope>,
) -> Result<Call, JsError> {
    let (top, scope) = (from_js(top)?, from_js(scope)?);
    let scripts: Rc<dyn Scripts> = Rc::new(scripts);
    Ok(Call::start(system, async move |world| scan::plan(world, &scripts, top, scope).await))
}

#[wasm_bindgen(js_name = appOfPage, unchecked_return_type = "CallFor<PlannedApp>")]
pub fn app_of_page(system: NodeSystem, plan: Ts<Plan>, url: String) -> Result<Call, JsError> {
    let plan = from_js(plan)?;
    Ok(Call::start(system, async move |_| plan.app_of(&url)))
}

#[wasm_bindgen(js_name = gatherScan)]
pub fn gather_scan(
    system: &NodeSystem,
    scripts: ScriptReader,
    plan: Ts<Plan>,
    results: Ts<AppResults>,
) -> Result<Ts<Scan>, JsError> {
    let scripts: Rc<dyn Scripts> = Rc::new(scripts);
    to_js(&scan::gather(system, &scripts, &from_js(plan)?, from_js(results)?.0))
}

#[wasm_bindgen(js_name = emptyAppResult)]
pub fn empty_app_result(blank: Ts<ProjectScan>) -> Result<Ts<AppResult>, JsError> {
    to_js(&AppResult { scanned: from_js(blank)?, ..AppResult::default() })
}

#[derive(Deserialize, Tsify)]
pub struct ScannedApps(Vec<ScannedApp>);

#[derive(Deserialize, Tsify)]
pub struct Visits(Vec<PageVisit>);

#[wasm_bindgen(js_name = assignCall, unchecked_return_type = "CallFor<Assignment>")]
pub fn assign_call(system: NodeSystem, run: String, files: Vec<String>) -> Call {
    Call::start(system, async move |world| {
        let root = config::find_root(&*world.system, &world.machine.cwd);
        scan::assign(world, session::holding(&*world.system, &root, &run), &files)
    })
}

#[wasm_bindgen(js_name = reportAssignment)]
pub fn report_assignment(
    system: &NodeSystem,
    scripts: ScriptReader,
    assignment: Ts<Assignment>,
    top: Ts<ProjectConfig>,
    apps: Ts<ScannedApps>,
) -> Result<Ts<AssignmentReport>, JsError> {
    let scripts: Rc<dyn Scripts> = Rc::new(scripts);
    to_js(&from_js(assignment)?.report(system, &scripts, &from_js(top)?, &from_js(apps)?.0))
}

#[wasm_bindgen(js_name = sourcesOfVisits)]
pub fn sources_of_visits(app: Ts<Address>, visits: Ts<Visits>) -> Result<Ts<AppSources>, JsError> {
    to_js(&AppSources::of_visits(&from_js(app)?, &from_js(visits)?.0))
}
