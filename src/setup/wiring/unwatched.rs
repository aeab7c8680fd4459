//! The components and templates that a config leaves out, and the globs that would take them in.

use cora_base::glob::{self, Glob};
use cora_base::{file_kinds::FileKind, path::Path, system::System};
use cora_model::config::{Ui, apps::App};
use cora_model::ui_files::{FOREIGN_FOLDERS, holds_component, is_excluded, is_test, is_ui};

use super::layout;

const COMPONENT_FOLDERS: [&str; 4] = ["components", "views", "screens", "layouts"];
const NEXT_ROUTE_FILES: &str = "page,layout,template,loading,error,global-error,not-found,default";
/// The hook knows further components by their content, so the config need not list them all.
const MOST_NAMED_SCRIPTS: usize = 10;

#[derive(Default)]
pub struct Unwatched {
    /// From the root.
    pub files: Vec<String>,
    pub globs: Vec<String>,
}

pub fn find(system: &dyn System, root: &Path, ui: &Ui, apps: &[App]) -> Unwatched {
    let is_own = |name: &str| !name.starts_with('.') && !FOREIGN_FOLDERS.contains(&name);
    let paths = layout::files_below(system, root, &is_own);
    let (mut files, mut plain) = (Vec::new(), Vec::new());
    for file in paths.iter().filter_map(|path| path.inside(root)) {
        if is_test(file) || is_excluded(ui, apps, file) {
            continue;
        }
        match shows_ui(system, root, file) {
            Some(true) if !is_ui(system, root, ui, apps, file) => files.push(file.to_owned()),
            Some(false) => plain.push(file),
            _ => {}
        }
    }

    let (mut globs, mut too_wide, mut named) = (Vec::<Glob>::new(), Vec::new(), 0);
    for file in &files {
        if glob::any_matches(&globs, file) {
            continue;
        }
        let mut candidates = patterns(file).into_iter().filter_map(|pattern| Glob::try_from(pattern).ok());
        let fitting = candidates.find(|glob| {
            let fits = !too_wide.contains(glob) && !plain.iter().any(|file| glob.matches(file));
            too_wide.extend((!fits && !too_wide.contains(glob)).then(|| glob.clone()));
            fits
        });
        named += usize::from(fitting.is_none());
        let is_named = named <= MOST_NAMED_SCRIPTS || template_ending(file).is_some();
        globs.extend(fitting.or_else(|| Glob::try_from(escaped(file)).ok().filter(|_| is_named)));
    }
    Unwatched { files, globs: globs.iter().map(|glob| glob.as_str().into()).collect() }
}

/// Nothing for a file that is neither script nor template, and for a partial that could be part of anything.
fn shows_ui(system: &dyn System, root: &Path, file: &str) -> Option<bool> {
    let path = root.join(file);
    let Some(ending) = template_ending(file) else {
        return FileKind::MaybeComponent.includes(&path).then(|| holds_component(system, &path));
    };
    // The same engines make `nginx.conf.j2` and `feed.xml.erb`.
    let output = Path::new(&path.name()[..path.name().len() - ending.len() - 1]).extension();
    if !["", "html", "htm", "turbo_stream"].contains(&output.as_str()) && output.len() <= 4 {
        return Some(false);
    }
    let text = system.read_text(&path).ok()??;
    (output.starts_with("htm") || ["</", "/>", "<img", "<input"].iter().any(|mark| text.contains(mark))).then_some(true)
}

fn template_ending(file: &str) -> Option<&'static str> {
    FileKind::Template.extensions().find(|ending| file.strip_suffix(ending).is_some_and(|rest| rest.ends_with('.')))
}

/// The globs that take in a file and its likely future siblings, the best first.
fn patterns(file: &str) -> Vec<String> {
    let names: Vec<_> = file.split('/').collect();
    let (name, folders) = names.split_last().expect("a split gives at least one part");
    let within = |depth: usize| folders[..depth].iter().map(|folder| escaped(folder) + "/").collect::<String>();
    let depth_of = |wanted: &[&str]| folders.iter().position(|folder| wanted.contains(folder)).map(|at| at + 1);
    if let Some(ending) = template_ending(file) {
        let html = format!("html.{ending}");
        let endings = [ending].into_iter().chain(name.ends_with(&format!(".{html}")).then_some(html.as_str()));
        let endings: Vec<_> = endings.collect();
        let at_depth = |depth| endings.iter().map(move |ending| format!("{}**/*.{ending}", within(depth)));
        return (0..=folders.len()).flat_map(at_depth).collect();
    }
    let (stem, extension) = name.rsplit_once('.').unwrap_or((name, ""));
    let source = within(depth_of(&["src"]).unwrap_or(folders.len().min(1)));
    let is_route = NEXT_ROUTE_FILES.split(',').any(|route| route == stem);
    let patterns = [
        depth_of(&["app"]).filter(|_| is_route).map(|depth| format!("{}**/{{{NEXT_ROUTE_FILES}}}", within(depth))),
        stem.ends_with(".component").then(|| format!("{source}**/*.component")),
        stem.starts_with(|first: char| first.is_ascii_uppercase()).then(|| format!("{source}**/[A-Z]*")),
        depth_of(&COMPONENT_FOLDERS).map(|depth| format!("{}**/*", within(depth))),
        // Not its subfolders, since `pages/api` holds no UI.
        depth_of(&["pages"]).map(|_| format!("{}*", within(folders.len()))),
    ];
    patterns.into_iter().flatten().map(|pattern| format!("{pattern}.{extension}")).collect()
}

fn escaped(path: &str) -> String {
    path.chars().flat_map(|next| "*?[]{}!\\".contains(next).then_some('\\').into_iter().chain([next])).collect()
}
