//! What the hook takes from a result of `scan` or `verify_fix`.

use serde_json::Value;

use super::ui;
use crate::context::Hook;
use crate::session::{Attempt, FixOutcome, Found, NewIssue, Scan};

pub fn scan(hook: &Hook, input: &Value, result: &Value) -> Scan {
    // A scan of another checkout names its files from there.
    let root = hook.root.join(result["checkout"].as_str().unwrap_or_default());
    let files = |list: &Value| -> Vec<String> {
        items(list).filter_map(|file| ui::in_project(hook, &root.join(file.as_str()?))).collect()
    };
    let scanned = || items(&result["pages"]).filter(|page| page["status"] == "scanned");
    let pages: Vec<String> = scanned().map(page_name).collect();
    let (mut rendered, unrendered) = (files(&input["files"]), files(&result["unrendered"]));
    rendered.retain(|file| !pages.is_empty() && !unrendered.contains(file));
    let elsewhere = result.get("notOnThesePages").map(files);
    let found = result.get("issues").map(|issues| {
        let is_new = |issue: &&Value| issue["baseline"] != true && issue["level"].is_null();
        // New issues come first, so a list that was cut has lost some only if it ends in one.
        let has_more = result["omittedIssues"] == true && items(issues).all(|issue| is_new(&issue));
        let new = items(issues).filter(is_new).filter_map(|issue| new_issue(issue, scanned()));
        let incomplete = scanned().filter(|page| page["incomplete"] == true).map(page_name).collect();
        Found { issues: new.collect(), incomplete, has_more }
    });
    Scan { pages, rendered, unrendered, elsewhere, found, attempt: attempt(result) }
}

fn items(list: &Value) -> impl Iterator<Item = &Value> {
    list.as_array().into_iter().flatten()
}

fn new_issue<'a>(issue: &Value, pages: impl Iterator<Item = &'a Value>) -> Option<NewIssue> {
    let shows =
        |page: &&Value| page["project"] == issue["project"] && items(&issue["routes"]).any(|it| *it == page["route"]);
    let mut pages: Vec<String> = pages.filter(shows).map(page_name).collect();
    if pages.is_empty() {
        // A long reply does not list every page.
        pages.extend(items(&issue["routes"]).filter_map(Value::as_str).map(String::from));
    }
    let text = |key: &str| issue[key].as_str().map(String::from);
    Some(NewIssue { id: text("id")?, rule: text("rule")?, source: text("source"), pages })
}

/// A route is a page of its own in each app, state and viewport.
fn page_name(page: &Value) -> String {
    let size = &page["viewport"];
    let size = size["width"].as_u64().zip(size["height"].as_u64()).map(|(width, height)| format!("{width}x{height}"));
    let details: Vec<&str> =
        [page["project"].as_str(), page["name"].as_str(), size.as_deref()].into_iter().flatten().collect();
    let route = page["route"].as_str().unwrap_or_default();
    if details.is_empty() { route.into() } else { format!("{route} ({})", details.join(", ")) }
}

fn attempt(result: &Value) -> Option<Attempt> {
    let verdict = match result["outcome"].as_str()? {
        "fixed" => FixOutcome::Fixed,
        "not-fixed" => FixOutcome::NotFixed,
        "handed-over" => FixOutcome::HandedOver,
        _ => return None,
    };
    let left = result["attemptsLeft"].as_u64().map_or(0, |left| left.try_into().unwrap_or(u32::MAX));
    Some(Attempt { issue: result["issue"].as_str()?.into(), verdict, left })
}
