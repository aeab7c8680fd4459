//! CORA's own tools in a scenario: the call that a step makes, and the result that it describes.

use cora_hosts::{HostName, samples::ToolCall};
use serde_json::{Value, json};

use super::Step;

pub fn call(host: HostName, step: &Step) -> ToolCall {
    let scanned = step.scan.clone().unwrap_or_else(|| vec!["/".into()]);
    let pages =
        scanned.iter().map(|route| (route, "scanned")).chain(step.not_scanned.iter().map(|it| (it, "not-scanned")));
    let pages: Vec<Value> = pages.map(|(route, status)| json!({ "route": route, "status": status })).collect();
    let issue = |id| json!({ "id": id, "rule": "example-rule", "routes": scanned, "baseline": false });
    let issues: Vec<Value> = step.finds.iter().map(issue).collect();
    let (name, input, mut result) = match &step.verify {
        Some(issue) if !step.also_verify.is_empty() => {
            let issues: Vec<_> = [issue].into_iter().chain(&step.also_verify).collect();
            let verdict =
                |issue| json!({ "issue": issue, "outcome": step.outcome, "attemptsLeft": step.attempts_left });
            let verdicts: Vec<Value> = issues.iter().map(verdict).collect();
            ("mcp__cora__verify_fix", json!({ "issues": issues }), json!({ "verdicts": verdicts, "pages": pages }))
        }
        Some(issue) => (
            "mcp__cora__verify_fix",
            json!({ "issue": issue }),
            json!({ "issue": issue, "outcome": step.outcome, "attemptsLeft": step.attempts_left, "pages": pages }),
        ),
        None => (
            "mcp__cora__scan",
            json!({ "files": step.files }),
            json!({ "pages": pages, "issues": issues, "unrendered": step.unrendered }),
        ),
    };
    if let Some(files) = &step.not_on_these_pages {
        result["notOnThesePages"] = json!(files);
    }
    ToolCall::new(name, input, host.tool_response(result))
}
