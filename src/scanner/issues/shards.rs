//! `cora merge`. A shard carries what it saw, not its verdicts: only the whole scan can tell a moved use from a new one.

use std::collections::HashSet;

use cora_base::{json, world::World};
use serde::{Deserialize, Serialize};
use serde_json::{Map, Value};
use tsify::Tsify;

use super::{ProjectScan, Scan, messages as text};
use crate::app::search::LeftRoute;

const VERSION: u64 = 1;

#[derive(Clone, Debug, Serialize, Deserialize, Tsify)]
pub struct Shard {
    #[tsify(type = "1")]
    pub version: u64,
    /// From 1.
    pub index: usize,
    pub count: usize,
    /// The same for shards that were asked for the same pages and rules.
    pub plan: String,
    /// The commit and the address that were scanned, for the merged report.
    #[serde(default, skip_serializing_if = "Option::is_none")]
    #[tsify(optional, type = "unknown")]
    pub about: Option<Value>,
    pub scan: Scan,
}

#[derive(Debug, Serialize, Tsify)]
pub struct MergedShards {
    pub scan: Scan,
    /// A merge may run on another commit than its shards did, so it says only what they agree on.
    #[tsify(type = "Record<string, unknown>")]
    pub about: Map<String, Value>,
}

pub fn merge(world: &World, files: &[String]) -> Result<MergedShards, String> {
    let read = |file: &'_ String| read(world, file).map_err(|cause| text::in_file(file, &cause));
    let mut shards = files.iter().map(|file| Ok((read(file)?, file))).collect::<Result<Vec<_>, String>>()?;
    shards.sort_by_key(|(shard, _)| shard.index);
    for ((one, one_file), (other, other_file)) in shards.iter().zip(shards.iter().skip(1)) {
        if (one.count, &one.plan, one.scan.projects.len()) != (other.count, &other.plan, other.scan.projects.len()) {
            return Err(text::different_scans(one_file, other_file));
        }
        if one.index == other.index {
            return Err(text::shard_twice(one.index, one_file, other_file));
        }
    }
    let count = shards.first().map_or(1, |(shard, _)| shard.count);
    let missing: Vec<_> =
        (1..=count).filter(|&index| shards.iter().all(|(it, _)| it.index != index)).take(20).collect();
    if !missing.is_empty() {
        return Err(text::missing_shards(&missing, count));
    }
    let (abouts, scans): (Vec<_>, Vec<_>) =
        shards.into_iter().map(|(shard, _)| (shard.about.unwrap_or_default(), shard.scan)).unzip();
    let mut about = abouts[0].as_object().cloned().unwrap_or_default();
    about.retain(|key, value| abouts.iter().all(|each| each[key] == *value));
    Ok(MergedShards { scan: join(scans), about })
}

fn read(world: &World, file: &str) -> Result<Shard, String> {
    let content = world.system.read_utf8(&world.machine.cwd.join(file))?.ok_or(text::NO_SUCH_RESULT)?;
    let not_a_shard = |error: serde_json::Error| text::not_a_shard(&error.to_string());
    let mut value: Value = serde_json::from_str(json::without_mark(&content)).map_err(not_a_shard)?;
    let shard = value.get_mut("shard").ok_or_else(|| text::not_a_shard(text::NO_SHARD_FIELD))?.take();
    if shard["version"].as_u64().is_some_and(|version| version > VERSION) {
        return Err(text::NEWER_SHARD.into());
    }
    let shard: Shard = serde_json::from_value(shard).map_err(not_a_shard)?;
    if !(1..=shard.count).contains(&shard.index) {
        return Err(text::not_a_shard(text::BAD_SHARD_INDEX));
    }
    Ok(shard)
}

/// Listed pages were dealt to the shards in turn, and are gathered the same way.
fn join(mut scans: Vec<Scan>) -> Scan {
    let count = scans[0].projects.len();
    let project = |index: usize| {
        let hands =
            scans.iter_mut().map(|scan| std::mem::take(&mut scan.projects[index].pages).into_iter().enumerate());
        let mut pages: Vec<_> = hands.flatten().collect();
        pages.sort_by_key(|(round, _)| *round);
        // Several shards may have come upon a page through their states.
        let mut seen = HashSet::new();
        pages.retain(|(_, page)| seen.insert(page.key()) || scans[0].projects[index].listed);
        // Another shard may have found a link that fits a route with a parameter.
        let all_left = || scans.iter().map(|scan| &scan.projects[index].left_routes);
        let mut named = HashSet::new();
        let is_left = |left: &&LeftRoute| !left.route.contains('[') || all_left().all(|routes| routes.contains(left));
        let left_routes = all_left().flatten().filter(is_left).filter(|it| named.insert(&it.route)).cloned().collect();
        let known_routes = scans.iter().map(|scan| scan.projects[index].known_routes).max().unwrap_or_default();
        ProjectScan {
            pages: pages.into_iter().map(|(_, page)| page).collect(),
            known_routes,
            left_routes,
            ..scans[0].projects[index].clone()
        }
    };
    let projects = (0..count).map(project).collect();
    let gather = |list: fn(&Scan) -> &Vec<String>| scans.iter().flat_map(list).cloned().collect();
    // A file is unrendered only where no shard's pages render it.
    let in_all = |list: fn(&Scan) -> Option<&Vec<String>>| {
        let lists = scans.iter().map(list).collect::<Option<Vec<_>>>()?;
        Some(lists[0].iter().filter(|file| lists.iter().all(|files| files.contains(file))).cloned().collect())
    };
    Scan {
        projects,
        unrendered: in_all(|scan| Some(&scan.unrendered)).unwrap_or_default(),
        unrendered_ui: in_all(|scan| scan.unrendered_ui.as_ref()),
        left_out: gather(|scan| &scan.left_out),
        need_example: in_all(|scan| Some(&scan.need_example)).unwrap_or_default(),
        notes: gather(|scan| &scan.notes),
        changed: scans[0].changed.clone(),
    }
}
