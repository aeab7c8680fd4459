//! Which files are UI, and what they hold.

use cora_base::{checkout, digest::digest, path::Path};
use cora_model::config::Ui;
use cora_model::event::{Kind, Tool};
use cora_model::ui_files::{is_ui, settings};

use crate::context::Hook;
use crate::session::{Contents, MISSING, UNREADABLE};

/// The UI files among `paths`, from the project root.
pub async fn files(hook: &Hook<'_>, ui: &Ui, paths: &[Path]) -> Vec<String> {
    let mut places: Vec<_> = paths.iter().filter_map(|path| place(hook, path)).collect();
    let apps = hook.apps_holding(&places.iter().map(|(_, file)| file.clone()).collect::<Vec<_>>()).await;
    let by_shell = !matches!(hook.event.kind, Kind::BeforeTool(Tool::Edit(_)) | Kind::AfterTool(Tool::Edit(_), _));
    places.retain(|(root, file)| is_ui(&*hook.world.system, root, ui, &apps, file));
    places.retain(|(_, file)| !by_shell || settings(ui, &apps, file).all(|(ui, _)| ui.shell_edits));
    places.into_iter().map(|place| from_root(hook, place)).collect()
}

/// The path from the project root, of a file in the project or in its copy in another checkout.
pub fn in_project(hook: &Hook, path: &Path) -> Option<String> {
    place(hook, path).map(|place| from_root(hook, place))
}

/// The project's root in the checkout that holds a file, and the path from there.
fn place(hook: &Hook, path: &Path) -> Option<(Path, String)> {
    let file = inside_root(hook, path);
    let path = file.as_ref().map_or(path.clone(), |file| hook.root.join(file));
    match checkout::other_root(&*hook.world.system, hook.root, &path.parent()?) {
        Some(root) => path.inside(&root).map(|file| (root.clone(), file.into())),
        None => Some((hook.root.clone(), file?)),
    }
}

fn from_root(hook: &Hook, (root, file): (Path, String)) -> String {
    if root == *hook.root { file } else { root.join(&file).relative_to(hook.root) }
}

/// A host may reach the project through a link, as macOS does its temporary folder.
fn inside_root(hook: &Hook, path: &Path) -> Option<String> {
    let system = &hook.world.system;
    path.inside(hook.root).map(String::from).or_else(|| {
        let real = system.real_path(&path.parent()?)?.join(path.name());
        real.inside(&system.real_path(hook.root)?).map(String::from)
    })
}

pub fn contents(hook: &Hook, files: impl IntoIterator<Item = String>) -> Contents {
    let mut contents = Contents::new();
    for file in files {
        let content = match hook.world.system.read(&hook.root.join(&file)) {
            Ok(Some(bytes)) => digest(bytes),
            Ok(None) => MISSING.into(),
            Err(_) => UNREADABLE.into(),
        };
        contents.insert(file, content);
    }
    contents
}
