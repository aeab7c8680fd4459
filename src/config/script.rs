//! The value of a `cora.config.ts`. Running one costs several hooks' time, so it is kept until an input changes.

use std::collections::BTreeMap;

use serde::{Deserialize, Serialize};
use serde_json::Value;

use super::SCRIPT_FILE;
use crate::world::{Request, World};
use crate::{digest::digest, messages, path::Path, state};

/// In `.cora/`.
pub const CACHE_FILE: &str = "config.json";

/// What running a `cora.config.ts` gave.
#[derive(Clone, Debug, Default, Serialize, Deserialize, tsify::Tsify)]
#[serde(default)]
pub struct Evaluated {
    #[tsify(type = "unknown")]
    pub value: Value,
    /// The project's files that it loaded.
    pub files: Vec<Path>,
    /// The environment variables that it read.
    pub variables: Vec<String>,
}

#[derive(Serialize, Deserialize)]
struct Cache {
    inputs: String,
    evaluated: Evaluated,
}

pub(super) async fn value(world: &World, root: &Path) -> Result<Value, String> {
    let file = root.join(SCRIPT_FILE);
    let cache_file = root.join(state::FOLDER).join(CACHE_FILE);
    let cache = world.system.read(&cache_file).ok().flatten().and_then(|bytes| serde_json::from_slice(&bytes).ok());
    if let Some(Cache { inputs: then, evaluated }) = cache
        && then == inputs(world, &file, &evaluated).await?
    {
        return Ok(evaluated.value);
    }

    world.system.read_utf8(&file)?;
    let evaluated: Evaluated = world
        .ask(Request::EvaluateConfig { path: file.clone() })
        .await
        .map_err(|cause| messages::config::not_run(&cause))?;
    let is_module =
        |path: &&Path| [".ts", ".mts", ".js", ".mjs", ".cjs", ".json"].iter().any(|it| path.name().ends_with(it));
    for module in evaluated.files.iter().filter(is_module) {
        world.system.read_utf8(module).map_err(|cause| format!("{}: {cause}", module.shown_from(root)))?;
    }
    let cache = Cache { inputs: inputs(world, &file, &evaluated).await?, evaluated };
    // A cache that cannot be written costs only time.
    if let (Ok(_), Ok(text)) = (state::prepare(world, root).await, serde_json::to_string(&cache)) {
        let _ = world.write(&cache_file, text).await;
    }
    Ok(cache.evaluated.value)
}

async fn inputs(world: &World, file: &Path, evaluated: &Evaluated) -> Result<String, String> {
    let mut bytes = Vec::new();
    for path in std::iter::once(file).chain(evaluated.files.iter().filter(|path| *path != file)) {
        bytes.extend(path.as_str().bytes().chain([0]));
        bytes.extend(world.system.read(path).ok().flatten().unwrap_or_default());
    }
    if !evaluated.variables.is_empty() {
        let values: BTreeMap<String, String> =
            world.ask(Request::Variables { names: evaluated.variables.clone() }).await?;
        bytes.extend(values.into_iter().flat_map(|(name, value)| format!("\0{name}={value}").into_bytes()));
    }
    Ok(digest(bytes))
}
