//! The checkouts of one repository: its main one, and the worktrees that an agent may move to during a session.

use crate::{path::Path, system::System};

/// Whether a folder is the top of a checkout or of a submodule. An empty `.git` makes none, for git either: a
/// sandbox puts one in each folder that a command may write to, and can leave it there.
pub fn is_top(system: &dyn System, folder: &Path) -> bool {
    let mark = folder.join(".git");
    system.metadata(&mark).is_some_and(|it| if it.is_folder { system.exists(&mark.join("HEAD")) } else { it.size > 0 })
}

/// A folder and its ancestors, as far as the top of its checkout if it is in one.
pub fn up_to_top(system: &dyn System, start: &Path) -> impl Iterator<Item = Path> {
    let mut has_ended = false;
    start.ancestors().take_while(move |folder| !std::mem::replace(&mut has_ended, is_top(system, folder)))
}

/// The top of the checkout or the submodule that holds a path.
pub fn top(system: &dyn System, path: &Path) -> Option<Path> {
    path.ancestors().find(|folder| is_top(system, folder))
}

/// A checkout's own git folder. In a worktree or a submodule, `.git` is a file that names it.
pub fn git_folder(system: &dyn System, top: &Path) -> Path {
    let mark = top.join(".git");
    let link = if system.is_folder(&mark) { None } else { system.read_text(&mark).ok().flatten() };
    link.as_deref().and_then(|text| text.strip_prefix("gitdir:")).map_or(mark, |way| top.join(way.trim()))
}

/// The git folder that all worktrees of a repository share.
pub fn repository(system: &dyn System, top: &Path) -> Path {
    let own = git_folder(system, top);
    let way = system.read_text(&own.join("commondir")).ok().flatten();
    let shared = way.map_or(own.clone(), |way| own.join(way.trim()));
    system.real_or_given(&shared)
}

/// Where a path lies in another checkout of the project's repository, the project's root in that checkout.
pub fn other_root(system: &dyn System, root: &Path, path: &Path) -> Option<Path> {
    let outside = path.ancestors().take_while(|folder| folder != root && root.inside(folder).is_none());
    let mut tops = outside.filter(|folder| is_top(system, folder)).peekable();
    tops.peek()?;
    let own = top(system, root)?;
    let shared = repository(system, &own);
    // A link to the project's own checkout is no other.
    let is_other = |top: &Path| repository(system, top) == shared && system.real_path(top) != system.real_path(&own);
    tops.find(is_other).map(|top| top.join(&root.relative_to(&own)))
}

/// For a linked worktree, the checkout that it was made from. Hosts keep what they know of a project under that.
pub fn main(system: &dyn System, folder: &Path) -> Option<Path> {
    let root = top(system, folder)?;
    let own = Some(git_folder(system, &root));
    let main = own.filter(|own| own.join("..").as_str().ends_with("/.git/worktrees")).map(|own| own.join("../../.."));
    Some(main.unwrap_or(root))
}
