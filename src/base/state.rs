//! `.cora/`, the folder of a project in which CORA keeps what it knows.

use crate::{path::Path, world::World};

pub const FOLDER: &str = ".cora";

/// The folder, made to ignore itself in git before anything else is put in it.
pub async fn prepare(world: &World, root: &Path) -> Result<Path, String> {
    let folder = root.join(FOLDER);
    let ignore = folder.join(".gitignore");
    if !world.system.exists(&ignore) {
        world.write(&ignore, "*\n".into()).await?;
    }
    Ok(folder)
}
