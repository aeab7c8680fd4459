//! Running a `cora.config.ts`.

use cora_base::file_kinds::FileKind;
use cora_base::path::Path;
use cora_base::world::{Request, World};
use serde::Deserialize;
use serde_json::Value;

use super::messages;

/// What running a `cora.config.ts` gave.
#[derive(Clone, Debug, Default, Deserialize, tsify::Tsify)]
#[serde(rename_all = "camelCase", default)]
pub struct Evaluated {
    #[tsify(type = "unknown")]
    pub value: Value,
    /// The project's files that it imported.
    pub files: Vec<Path>,
    /// The files and folders that it looked at with `fs`.
    pub reads: Vec<Path>,
    /// The environment variables that it read.
    pub variables: Vec<String>,
    /// One of them had a value, which the script may have loaded itself.
    pub uses_environment: bool,
}

pub(super) async fn run(world: &World, root: &Path) -> Result<Evaluated, String> {
    let file = root.join(super::SCRIPT_FILE);
    world.system.read_utf8(&file)?;
    let request = Request::EvaluateConfig { path: file.clone() };
    let mut evaluated: Evaluated = world.ask(request).await.map_err(|cause| messages::not_run(&cause))?;
    let is_module = |path: &&Path| FileKind::Script.includes(path) || path.extension() == "json";
    for module in evaluated.files.iter().filter(is_module) {
        world.system.read_utf8(module).map_err(|cause| format!("{}: {cause}", module.shown_from(root)))?;
    }
    if !evaluated.files.contains(&file) {
        evaluated.files.push(file);
    }
    Ok(evaluated)
}
