//! Finding the config's sources, checking each, and laying one over the other.

use std::fmt;

use cora_base::world::{Memory, World};
use cora_base::{checkout, json, path::Path, system::System, text::plain};
use serde::Serialize;
use serde_json::{Value, json};

use super::{Config, Target, cache, checks, messages as text, script};

pub const JSON_FILE: &str = "cora.config.json";
pub const SCRIPT_FILE: &str = "cora.config.ts";
const MAX_BYTES: u64 = 1 << 20;

const VARIABLES: [(&str, &[&str]); 5] = [
    ("CORA_BASE_URL", &["baseUrl"]),
    ("CORA_SERVER_COMMAND", &["server", "command"]),
    ("CORA_SERVER_URL", &["server", "url"]),
    ("CORA_BROWSER", &["browser", "executablePath"]),
    ("CORA_ISSUER", &["account", "issuer"]),
];

/// A project with the config that applies to it.
#[derive(Clone, Debug, Serialize, serde::Deserialize, tsify::Tsify)]
pub struct ProjectConfig {
    pub root: Path,
    /// The project's own config file, where it has one.
    pub file: Option<Path>,
    pub config: Config,
}

#[derive(Clone, Debug, PartialEq)]
pub struct ConfigError {
    /// The file or the variable at fault.
    pub source: String,
    pub cause: String,
}

/// The nearest folder with a config at or above `start`, within the repository; else `start`.
pub fn find_root(system: &dyn System, start: &Path) -> Path {
    let has_config = |folder: &Path| [JSON_FILE, SCRIPT_FILE].iter().any(|file| system.exists(&folder.join(file)));
    checkout::up_to_top(system, start).find(has_config).unwrap_or_else(|| start.clone())
}

/// Holds the user config and the credentials.
pub fn user_folder(world: &World) -> Option<Path> {
    let base = world.path_variable(if world.machine.cwd.is_windows() { "APPDATA" } else { "XDG_CONFIG_HOME" });
    Some(base.or_else(|| Some(world.home()?.join(".config")))?.join("cora"))
}

pub fn user_config(world: &World) -> Option<Path> {
    Some(user_folder(world)?.join("config.json"))
}

/// The environment wins over the project, and the project over the user.
pub async fn load(world: &World, root: &Path) -> Result<ProjectConfig, ConfigError> {
    load_with(world, root, false).await
}

/// As `load`, but of a `cora.config.ts` only the keys that `cache.rs` keeps can be relied on.
pub async fn load_for_hook(world: &World, root: &Path) -> Result<ProjectConfig, ConfigError> {
    load_with(world, root, true).await
}

async fn load_with(world: &World, root: &Path, is_for_hook: bool) -> Result<ProjectConfig, ConfigError> {
    let (mut layers, mut evaluated, mut is_cached) = (Vec::new(), None, false);
    if let Some(path) = user_config(world).filter(|path| world.system.exists(path)) {
        layers.push((path.to_string(), read_json(world, &path)));
    }
    let (json_file, script_file) = (root.join(JSON_FILE), root.join(SCRIPT_FILE));
    let (file, value) = match (world.system.exists(&json_file), world.system.exists(&script_file)) {
        (true, true) => (Some(json_file), Err(text::both_forms())),
        (true, false) => (Some(json_file.clone()), read_json(world, &json_file)),
        (false, true) => {
            let cached = if is_for_hook { cache::read(world, root).await } else { None };
            is_cached = cached.is_some();
            let value = match cached {
                Some(value) => Ok(value),
                None => script::run(world, root).await.map(|it| evaluated.insert(it).value.clone()),
            };
            (Some(script_file), value)
        }
        (false, false) => (None, Ok(Value::Null)),
    };
    layers.extend(file.as_ref().map(|file| (file.shown_from(&world.machine.cwd).into(), value)));
    for (name, keys) in VARIABLES {
        let nested = |value| keys.iter().rev().fold(json!(value), |inner, key| json!({ *key: inner }));
        layers.extend(world.variable(name).map(|value| (name.into(), Ok(nested(value)))));
    }

    let config = overlay(&*world.system, layers);
    if !is_cached {
        // The hook's part of a config that is at fault elsewhere would load.
        cache::replace(world, root, evaluated.filter(|_| config.is_ok())).await;
    }
    Ok(ProjectConfig { root: root.clone(), file, config: config? })
}

fn overlay(system: &dyn System, layers: Vec<(String, Result<Value, String>)>) -> Result<Config, ConfigError> {
    let (mut merged, mut config) = (json!({}), Config::default());
    for (source, value) in layers {
        // Checking after each layer puts the blame on the source that brought the fault.
        let checked = value.and_then(|value| {
            merge(&mut merged, value);
            check(system, &merged)
        });
        config = checked.map_err(|cause| ConfigError { source, cause })?;
    }
    Ok(config)
}

/// The user's config and the project's, each by itself. One that is missing or at fault is empty.
pub async fn layers(world: &World, root: &Path) -> (Config, Config) {
    let user = user_config(world).and_then(|path| read_json(world, &path).ok());
    let is_script = world.system.exists(&root.join(SCRIPT_FILE));
    let project = if is_script {
        script::run(world, root).await.map(|it| it.value)
    } else {
        read_json(world, &root.join(JSON_FILE))
    };
    [user, project.ok()].map(|value| value.and_then(|value| shape(&value).ok()).unwrap_or_default()).into()
}

/// One JSON config by itself.
pub fn parse(text: &str) -> Result<Config, String> {
    check(&Memory::default(), &json_value(text)?)
}

fn read_json(world: &World, path: &Path) -> Result<Value, String> {
    if world.system.metadata(path).is_some_and(|metadata| metadata.size > MAX_BYTES) {
        return Err(text::TOO_LARGE.into());
    }
    json_value(&world.system.read_utf8(path)?.unwrap_or_default())
}

fn json_value(source: &str) -> Result<Value, String> {
    json::parse_relaxed(source).map_err(|error| text::bad_json(&error))
}

fn merge(under: &mut Value, over: Value) {
    match (under, over) {
        (Value::Object(under), Value::Object(over)) => {
            over.into_iter().for_each(|(key, value)| merge(under.entry(key).or_insert(Value::Null), value));
        }
        (under, over) => *under = over,
    }
}

fn check(system: &dyn System, value: &Value) -> Result<Config, String> {
    if !value.is_object() {
        return Err(text::NOT_AN_OBJECT.into());
    }
    let mut config = shape(value)?;
    config.targets.iter_mut().flatten().for_each(Target::name_after_steps);
    if let Some(fault) = checks::first_fault(system, &config) {
        return Err(fault);
    }
    let viewports = config.targets.iter().flatten().filter_map(|target| target.clone().into_page().viewport);
    let faults = [
        (config.targets.as_ref().is_some_and(Vec::is_empty), text::NO_TARGETS),
        (viewports.into_iter().any(|size| size.width == 0 || size.height == 0), text::EMPTY_VIEWPORT),
        (config.fixer.attempts == 0, text::NO_ATTEMPTS),
        (config.account.issuer.as_ref().is_some_and(|at| !at.is_https() && !at.is_loopback()), text::UNSAFE_ISSUER),
    ];
    faults.into_iter().find(|(holds, _)| *holds).map_or(Ok(config), |(_, fault)| Err(fault.into()))
}

pub(super) fn shape(value: &Value) -> Result<Config, String> {
    serde_path_to_error::deserialize(value)
        .map_err(|error| text::bad_value(&error.path().to_string(), &error.inner().to_string()))
}

impl fmt::Display for ConfigError {
    fn fmt(&self, formatter: &mut fmt::Formatter) -> fmt::Result {
        write!(formatter, "{}: {}", plain(&self.source), plain(&self.cause))
    }
}
