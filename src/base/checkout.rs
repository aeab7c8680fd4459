//! The checkouts of one repository: its main one, and the worktrees that an agent may move to during a session.

use crate::{path::Path, system::System};

/// The top of the checkout or the submodule that holds a path.
pub fn top(system: &dyn System, path: &Path) -> Option<Path> {
    path.ancestors().find(|folder| system.exists(&folder.join(".git")))
}

/// The git folder that all worktrees of a repository share.
pub fn repository(system: &dyn System, top: &Path) -> Path {
    let line = |path: &Path| system.read_text(path).ok().flatten().map(|text| text.trim().to_owned());
    let git = top.join(".git");
    let own = line(&git).and_then(|link| Some(top.join(link.strip_prefix("gitdir:")?.trim()))).unwrap_or(git);
    let shared = line(&own.join("commondir")).map_or(own.clone(), |way| own.join(&way));
    system.real_path(&shared).unwrap_or(shared)
}

/// Where a path lies in another checkout of the project's repository, the project's root in that checkout.
pub fn other_root(system: &dyn System, root: &Path, path: &Path) -> Option<Path> {
    let outside = path.ancestors().take_while(|folder| folder != root && root.inside(folder).is_none());
    let mut tops = outside.filter(|folder| system.exists(&folder.join(".git"))).peekable();
    tops.peek()?;
    let own = top(system, root)?;
    let shared = repository(system, &own);
    // A link to the project's own checkout is no other.
    let is_other = |top: &Path| repository(system, top) == shared && system.real_path(top) != system.real_path(&own);
    tops.find(is_other).map(|top| top.join(&root.relative_to(&own)))
}
