use std::rc::Rc;

use serde::Deserialize;
use tsify::{Ts, Tsify};
use wasm_bindgen::prelude::*;

use super::value::{from_js, to_js};
use super::{app::ScriptReader, call::Call, system::Host};
use crate::app::scripts::Scripts;
use crate::config::Loaded;
use crate::issues::Scan;
use crate::scan::{self, AppResult, Plan, ScanScope};

#[derive(Deserialize, Tsify)]
pub struct AppResults(Vec<AppResult>);

/// Gives the `Plan`.
#[wasm_bindgen(js_name = planScan)]
pub fn plan_scan(host: Host, scripts: ScriptReader, top: Ts<Loaded>, scope: Ts<ScanScope>) -> Result<Call, JsError> {
    let (top, scope) = (from_js(top)?, from_js(scope)?);
    Ok(Call::start(host, async move |world| scan::plan(world, &scripts, top, scope).await))
}

#[wasm_bindgen(js_name = gatherScan)]
pub fn gather_scan(
    host: &Host,
    scripts: ScriptReader,
    plan: Ts<Plan>,
    results: Ts<AppResults>,
) -> Result<Ts<Scan>, JsError> {
    let scripts: Rc<dyn Scripts> = Rc::new(scripts);
    to_js(&scan::gather(host, &scripts, &from_js(plan)?, from_js(results)?.0))
}
