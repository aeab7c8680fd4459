//! What the hook says when it cannot do its job.

use super::plain;

pub const NOT_AN_OBJECT: &str = "it is not an object";

pub const UNKNOWN_EVENT: &str = "This event or tool is none of CORA's business.";

pub fn bad_event(cause: &str) -> String {
    format!(
        "CORA's hook checked nothing, because its input is not a valid JSON event: {}. \
         `cora hook` reads one event from a coding agent on stdin. Run `cora doctor` to test the wiring.",
        plain(cause)
    )
}

pub fn bad_config(error: &str) -> String {
    format!("CORA's config cannot be loaded, so only the guard runs until it can. {error}")
}
