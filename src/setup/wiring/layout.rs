//! Where a folder's repository, packages and programs are.

use cora_base::{checkout, json, path::Path, system::System, world::World};
use cora_hosts::HostName;
use cora_hosts::wiring::{Environment, Reach, command::BIN};
use serde_json::Value;

use super::messages as text;

pub const PACKAGE: &str = "@vispero/cora";
const LOCKS: [(&str, &str); 5] = [
    ("pnpm", "pnpm-lock.yaml"),
    ("yarn", "yarn.lock"),
    ("bun", "bun.lock"),
    ("bun", "bun.lockb"),
    ("npm", "package-lock.json"),
];

/// The main checkout and its linked worktrees.
pub fn checkouts(system: &dyn System, main: &Path) -> Vec<Path> {
    let records = main.join(".git/worktrees");
    let linked = system.list(&records).into_iter().filter_map(|name| {
        let record = records.join(&name);
        Some(record.join(system.read_text(&record.join("gitdir")).ok()??.trim()).join(".."))
    });
    std::iter::once(main.clone()).chain(linked).collect()
}

/// The files in a folder and in the subfolders whose names `enters` takes. Links to folders are not followed.
pub fn files_below(system: &dyn System, top: &Path, enters: &dyn Fn(&str) -> bool) -> Vec<Path> {
    let (mut files, mut folders) = (Vec::new(), vec![top.clone()]);
    while let Some(folder) = folders.pop() {
        for path in system.list(&folder).iter().map(|name| folder.join(name)) {
            if !system.is_folder(&path) {
                files.push(path);
            } else if enters(path.name()) && system.link_target(&path).is_none() {
                folders.push(path);
            }
        }
    }
    files.sort();
    files
}

/// The nearest `name` at or above a folder, within its repository.
pub fn find_up(system: &dyn System, folder: &Path, name: &str) -> Option<Path> {
    checkout::up_to_top(system, folder).map(|folder| folder.join(name)).find(|path| system.exists(path))
}

fn has_dependency(manifest: &Value, name: &str) -> bool {
    ["dependencies", "devDependencies", "optionalDependencies"].iter().any(|list| !manifest[list][name].is_null())
}

pub fn installed_bin(system: &dyn System, folder: &Path) -> Option<Path> {
    // The hook's command serves a worktree that a host made from the main checkout.
    let is_hosts = |worktree: &Path| {
        let mut folders = HostName::all().filter_map(|host| host.profile().worktrees);
        folders.any(|folder| worktree.join("..").as_str().ends_with(&format!("/{folder}")))
    };
    let outside = || find_up(system, &checkout::top(system, folder).filter(is_hosts)?.join(".."), BIN);
    find_up(system, folder, BIN).or_else(outside)
}

pub fn depends_on_cora(system: &dyn System, folder: &Path) -> bool {
    checkout::up_to_top(system, folder)
        .any(|folder| has_dependency(&json::read(system, &folder.join("package.json")), PACKAGE))
}

fn uses_plug_and_play(system: &dyn System, folder: &Path) -> bool {
    [".pnp.cjs", ".pnp.js"].iter().any(|name| find_up(system, folder, name).is_some())
}

pub fn reach(system: &dyn System, folder: &Path) -> Reach {
    if installed_bin(system, folder).is_some() || depends_on_cora(system, folder) {
        Reach::Project
    } else {
        Reach::Path
    }
}

/// `npm`, `pnpm`, `yarn` or `bun`: the one that the nearest `package.json` names or whose lock file is nearest.
pub fn package_manager(system: &dyn System, folder: &Path) -> &'static str {
    let found = checkout::up_to_top(system, folder).find_map(|folder| {
        let manifest = json::read(system, &folder.join("package.json"));
        let named = manifest["packageManager"].as_str().and_then(|named| named.split('@').next());
        let by_name = LOCKS.into_iter().find(|(name, _)| named == Some(name));
        by_name.or_else(|| LOCKS.into_iter().find(|(_, lock)| system.exists(&folder.join(lock))))
    });
    found.map_or("npm", |(name, _)| name)
}

/// The nearest folder with a lock file of this package manager.
pub fn locked_folder(system: &dyn System, folder: &Path, manager: &str) -> Option<Path> {
    let is_locked =
        |folder: &Path| LOCKS.iter().any(|(name, lock)| *name == manager && system.exists(&folder.join(lock)));
    checkout::up_to_top(system, folder).find(is_locked)
}

/// What the user types to run CORA in this folder.
pub fn cora_command(system: &dyn System, folder: &Path) -> &'static str {
    match (reach(system, folder), package_manager(system, folder)) {
        (Reach::Path, _) => "cora",
        (_, "pnpm") => "pnpm exec cora",
        (_, "yarn") => "yarn cora",
        (_, "bun") => "bun run cora",
        _ => "npx cora",
    }
}

/// Why the wired command would find no `cora` from a folder.
pub fn unreachable_cora(world: &World, environment: &Environment, folder: &Path) -> Option<String> {
    let system = &*world.system;
    if installed_bin(system, folder).is_some() {
        None
    } else if reach(system, folder) == Reach::Path {
        environment.program(world, "cora").is_none().then(|| text::NOT_ON_PATH.into())
    } else if uses_plug_and_play(system, folder) {
        Some(text::PLUG_AND_PLAY.into())
    } else {
        Some(text::not_installed(package_manager(system, folder)))
    }
}
