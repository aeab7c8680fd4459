//! What Node's libraries can tell of an app's scripts without running them.

use serde_json::Value;

use crate::path::Path;

pub trait Scripts {
    /// The real path of what an import in `from` names, by `tsconfig.json` and `package.json`.
    fn resolve(&self, from: &Path, specifier: &str) -> Option<Path>;

    fn is_built_in(&self, specifier: &str) -> bool;

    /// What a file exports by default, or passes to the function `call`. A computed value is `null`.
    fn settings(&self, file: &Path, call: Option<&str>) -> Value;
}
