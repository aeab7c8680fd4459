//! Finding an app's files.

use cora_base::world::{Program, Ran, World};
use cora_base::{checkout, path::Path, state, system::System};

const MAX_FILES: usize = 20_000;
const MAX_DEPTH: usize = 24;
const GIT_TIMEOUT_MS: u32 = 20_000;
const GIT_MAX_BYTES: u32 = 64 << 20;

pub const NEVER_SOURCE_FOLDERS: [&str; 4] = ["node_modules", "__pycache__", ".git", state::FOLDER];

pub fn files_below(system: &dyn System, top: &Path) -> Vec<Path> {
    files_among(system, top, |name| !["node_modules", "__tests__"].contains(&name))
}

/// The shallowest first. The limits end a walk that a link has led into a circle.
pub fn files_among(system: &dyn System, top: &Path, is_entered: impl Fn(&str) -> bool) -> Vec<Path> {
    let (mut files, mut level, mut room) = (Vec::new(), vec![top.clone()], MAX_FILES);
    for _ in 0..MAX_DEPTH {
        let entries = level.iter().flat_map(|folder| system.list(folder).into_iter().map(|name| folder.join(&name)));
        let entries = entries.filter(|path| is_entered(path.name())).take(room);
        let (folders, found): (Vec<_>, Vec<_>) = entries.partition(|path| system.is_folder(path));
        room -= folders.len() + found.len();
        files.extend(found);
        level = folders;
    }
    files
}

/// The whole checkout, since an app may import from anywhere in it. A submodule is listed as its folder.
pub async fn listed_by_git(world: &World, root: &Path) -> Option<Vec<Path>> {
    let top = checkout::top(&*world.system, root)?;
    let ran = run_git(world, &top, &["ls-files", "-z", "--cached", "--others", "--exclude-standard"]).await;
    let listed = ran.ok().filter(|ran| ran.code == Some(0))?.stdout;
    let may_be_source = |file: &&str| !file.split('/').any(|name| NEVER_SOURCE_FOLDERS.contains(&name));
    let files: Vec<_> = listed.split_terminator('\0').filter(may_be_source).map(|file| top.join(file)).collect();
    // The checkout may ignore the whole project.
    files.iter().any(|file| file.inside(root).is_some()).then_some(files)
}

pub async fn run_git(world: &World, top: &Path, args: &[&str]) -> Result<Ran, String> {
    let args = args.iter().map(|arg| arg.to_string()).collect();
    let (timeout_ms, max_bytes) = (GIT_TIMEOUT_MS, GIT_MAX_BYTES);
    world.run(Program { program: "git".into(), args, cwd: top.clone(), timeout_ms, max_bytes }).await
}

pub fn with_extension(system: &dyn System, stem: &Path, extensions: &[&str]) -> Option<Path> {
    extensions.iter().map(|extension| Path::new(&format!("{stem}.{extension}"))).find(|file| system.exists(file))
}
