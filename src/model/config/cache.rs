//! The hook's part of a `cora.config.ts`. Running one costs several hooks' time, so it is kept until an input changes.

use std::collections::{BTreeMap, HashSet};

use cora_base::world::{Request, World};
use cora_base::{digest::digest, path::Path, state};
use serde::{Deserialize, Serialize};
use serde_json::Value;

use super::Evaluated;

/// In `.cora/`.
pub const CACHE_FILE: &str = "config.json";
const HOOK_KEYS: [&str; 7] = ["account", "baseline", "checks", "fixer", "presets", "projects", "ui"];
/// Stands on both sides of a variable's name. JSON text never holds it.
const MARK: char = '\0';
/// A shorter value turns up by chance, and its place would then give it away.
const SHORTEST_MARKED: usize = 4;

type Variables = BTreeMap<String, String>;

#[derive(Serialize, Deserialize)]
struct Cache {
    files: Vec<Path>,
    reads: Vec<Path>,
    variables: Vec<String>,
    salt: String,
    inputs: String,
    /// JSON, with each variable's name in place of its value.
    template: String,
}

pub(super) async fn read(world: &World, root: &Path) -> Option<Value> {
    let cache: Cache = serde_json::from_slice(&world.system.read(&file(root)).ok()??).ok()?;
    let values = values(world, &cache.variables).await?;
    (cache.inputs == cache.digest_inputs(world, &values))
        .then(|| serde_json::from_slice(fill(&cache.template, &values).as_bytes()).ok())?
}

/// A cache that cannot be made costs only time, and the one before it is not left behind.
pub(super) async fn replace(world: &World, root: &Path, evaluated: Option<Evaluated>) {
    let is_written = match evaluated.filter(|_| !world.is_dry_run()) {
        Some(evaluated) => write(world, root, evaluated).await.is_some(),
        None => false,
    };
    if !is_written && world.system.exists(&file(root)) {
        let _ = world.remove(&file(root)).await;
    }
}

fn hook_part(mut value: Value) -> Value {
    if let Value::Object(keys) = &mut value {
        keys.retain(|key, _| HOOK_KEYS.contains(&key.as_str()));
    }
    value
}

async fn write(world: &World, root: &Path, evaluated: Evaluated) -> Option<()> {
    let Evaluated { value, files, reads, variables, uses_environment } = evaluated;
    let values = values(world, &variables).await?;
    let json = hook_part(value).to_string();
    let template = if uses_environment { template(world, &files, &json, &values)? } else { json };
    let salt = digest(format!("{} {}", world.machine.nonce, world.machine.now));
    let mut cache = Cache { files, reads, variables, salt, inputs: String::new(), template };
    cache.inputs = cache.digest_inputs(world, &values);
    state::prepare(world, root).await.ok()?;
    world.ask(Request::Write { path: file(root), text: serde_json::to_string(&cache).ok()?, private: true }).await.ok()
}

/// Nothing where a word is left that the modules do not spell out, since it may be a value in another form.
fn template(world: &World, modules: &[Path], json: &str, values: &Variables) -> Option<String> {
    let mut template = json.to_owned();
    for (name, value) in values.iter().filter(|(_, value)| value.len() >= SHORTEST_MARKED) {
        let (value, mark) = (escaped(value), format!("{MARK}{name}{MARK}"));
        template = by_pieces(&template, |text| text.replace(&value, &mark), |name| format!("{MARK}{name}{MARK}"));
    }
    let sources: Vec<String> = modules.iter().filter_map(|path| world.system.read_text(path).ok()?).collect();
    let written: HashSet<&str> = sources.iter().flat_map(|source| words(source)).collect();
    // A size is often a product, as in `5 * 1024`, and a flag a comparison.
    let is_computed = |word: &str| {
        let is_plain = word.bytes().all(|it| it.is_ascii_digit()) || matches!(word, "true" | "false" | "null");
        is_plain && !values.values().any(|value| words(value).any(|it| it == word))
    };
    let is_known = |word| written.contains(word) || is_computed(word);
    template.split(MARK).step_by(2).flat_map(words).all(is_known).then(|| template.clone())
}

fn fill(template: &str, values: &Variables) -> String {
    by_pieces(template, str::to_owned, |name| values.get(name).map(|value| escaped(value)).unwrap_or_default())
}

fn by_pieces(template: &str, text: impl Fn(&str) -> String, name: impl Fn(&str) -> String) -> String {
    template.split(MARK).enumerate().map(|(at, piece)| if at % 2 == 0 { text(piece) } else { name(piece) }).collect()
}

fn escaped(value: &str) -> String {
    let quoted = Value::from(value).to_string();
    quoted[1..quoted.len() - 1].into()
}

fn words(text: &str) -> impl Iterator<Item = &str> {
    text.split(|it: char| !it.is_alphanumeric()).filter(|word| !word.is_empty())
}

async fn values(world: &World, names: &[String]) -> Option<Variables> {
    if names.is_empty() {
        Some(Variables::new())
    } else {
        world.ask(Request::Variables { names: names.into() }).await.ok()
    }
}

fn file(root: &Path) -> Path {
    root.join(state::FOLDER).join(CACHE_FILE)
}

impl Cache {
    /// What a script reads may be large or a folder, so its size and time stand for it.
    fn digest_inputs(&self, world: &World, values: &Variables) -> String {
        let mut bytes = self.salt.clone().into_bytes();
        for path in &self.files {
            bytes.extend(path.as_str().bytes().chain([0]));
            bytes.extend(world.system.read(path).ok().flatten().unwrap_or_default());
        }
        for path in &self.reads {
            let stamp = world.system.metadata(path).map(|it| format!("{} {}", it.size, it.modified));
            bytes.extend(stamp.unwrap_or_default().bytes().chain([0]));
        }
        bytes.extend(values.iter().flat_map(|(name, value)| format!("\0{name}={value}").into_bytes()));
        digest(bytes)
    }
}
