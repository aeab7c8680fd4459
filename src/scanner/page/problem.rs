use serde::Deserialize;
use tsify::Tsify;

/// What keeps every page from being scanned, until the user puts it right.
#[derive(Clone, Debug, Deserialize, Tsify)]
#[serde(tag = "kind", rename_all = "camelCase")]
pub enum BrowserProblem {
    NoBrowser,
    NoSuchProgram { path: String },
    NotLaunched { path: String, cause: String },
    NotConnected { endpoint: String, cause: String },
    BadStorageState { path: String, cause: String },
    BadIgnore { selector: String },
    UnsetVariable { name: String },
}
