//! What Node's libraries can tell of an app's scripts without running them.

use cora_base::path::Path;
use serde_json::Value;

pub trait Scripts {
    /// The real path of what an import in `from` names, by `tsconfig.json` and `package.json`.
    fn resolve(&self, from: &Path, specifier: &str) -> Option<Path>;

    fn is_built_in(&self, specifier: &str) -> bool;

    /// What a file exports by default, or passes to the function `call`. A computed value is `null`.
    fn settings(&self, file: &Path, call: Option<&str>) -> Value;
}
