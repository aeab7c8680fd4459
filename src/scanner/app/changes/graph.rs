//! Which of an app's files use which. Where an import cannot be followed, it counts for every file that it may mean.

use std::collections::{BTreeMap, BTreeSet};
use std::rc::Rc;

use cora_base::{file_kinds::FileKind, path::Path, system::System};
use cora_model::ui_files::FOREIGN_FOLDERS;

use super::bystanders::{is_of_storybook, is_of_tests};
use super::route_uses;
use crate::app::files::files_among;
use crate::app::frameworks::WILDCARD_IMPORTS;
use crate::app::imports::{Imports, specifiers};
use crate::app::scripts::Scripts;

/// Well below the number at which the walk ends.
const MOST_FILES: usize = 10_000;

pub struct ImportGraph {
    imports: Imports,
    /// The app's sources, and all that they lead to.
    files: BTreeSet<Path>,
    users: BTreeMap<Path, Vec<User>>,
    /// The folders from which a wildcard imports.
    wildcard_folders: Vec<Path>,
    /// False where the app has too many files to read.
    pub is_whole: bool,
}

struct User {
    file: Path,
    /// False where it takes only some names from an index file, which have users of their own.
    takes_all: bool,
    is_by_wildcard: bool,
}

impl ImportGraph {
    /// `named` are further files that are known to have a part in the app.
    pub fn read(
        system: &dyn System,
        scripts: Rc<dyn Scripts>,
        root: &Path,
        components: Option<&Path>,
        named: &[Path],
    ) -> Self {
        let own = files_among(system, root, |name| !name.starts_with('.') && !FOREIGN_FOLDERS.contains(&name));
        let is_whole = own.len() < MOST_FILES;
        let is_source = |file: &&Path| {
            (FileKind::Importing.includes(file) || FileKind::Template.includes(file))
                && file.extension() != "md"
                && !is_of_tests(&file.relative_to(root))
                && !is_of_storybook(file)
        };
        let mut waiting: Vec<_> = own.iter().filter(is_source).chain(named).cloned().collect();
        let imports = Imports::new(system, scripts, root, components);
        let (files, users, wildcard_folders) = Default::default();
        let mut graph = Self { imports, files, users, wildcard_folders, is_whole };
        while let Some(file) = waiting.pop() {
            if graph.files.insert(file.clone()) {
                for edge in graph.imports.edges(system, &file).iter() {
                    graph.add(&edge.file, User { file: file.clone(), takes_all: edge.leads_on, is_by_wildcard: false });
                    waiting.push(edge.file.clone());
                }
            }
        }
        for file in graph.files.clone() {
            graph.add_guesses(system, root, &file);
        }
        graph
    }

    pub fn sources(&self) -> impl Iterator<Item = &Path> {
        self.files.iter()
    }

    pub fn may_have(&self, file: &Path) -> bool {
        !self.is_whole || self.files.contains(file) || self.wildcard_folders.iter().any(|it| file.inside(it).is_some())
    }

    pub fn has_user(&self, file: &Path) -> bool {
        self.users.contains_key(file)
    }

    /// The file, and all that lead to it. The way does not go on to a table of routes from a view that `is_placed`,
    /// given the number of routes that it is written for: a table imports every page, and shows one.
    pub fn leading_to(
        &mut self,
        system: &dyn System,
        file: &Path,
        may_be_table: impl Fn(&Path) -> bool,
        is_placed: impl Fn(&Path, usize) -> bool,
    ) -> BTreeSet<Path> {
        let (mut found, mut waiting) = (BTreeSet::from([file.clone()]), vec![file.clone()]);
        while let Some(used) = waiting.pop() {
            let mut users = self.users_of(system, &used, used == *file);
            users.iter_mut().for_each(|(user, routes)| *routes = routes.filter(|_| may_be_table(user)));
            // A page that shows a view in another way says nothing of where its route is.
            let is_only_view =
                users.iter().all(|(user, routes)| routes.is_some() || self.imports.is_index(system, user));
            let is_placed = is_only_view && is_placed(&used, users.iter().flat_map(|(_, routes)| routes).sum());
            let onward = users.into_iter().filter(|(_, routes)| routes.is_none() || !is_placed);
            waiting.extend(onward.map(|(user, _)| user).filter(|user| found.insert(user.clone())));
        }
        found
    }

    /// The nearest files that lead to it and that `is_wanted`, other than as the view of a route.
    pub fn nearest_users(&mut self, system: &dyn System, file: &Path, is_wanted: impl Fn(&Path) -> bool) -> Vec<Path> {
        let (mut nearest, mut seen, mut waiting) = (Vec::new(), BTreeSet::from([file.clone()]), vec![file.clone()]);
        while let Some(used) = waiting.pop() {
            for (user, routes) in self.users_of(system, &used, used == *file) {
                if routes.is_none() && seen.insert(user.clone()) {
                    if is_wanted(&user) { &mut nearest } else { &mut waiting }.push(user);
                }
            }
        }
        nearest
    }

    /// Each with the number of routes that it uses the file for, if that is its only use.
    fn users_of(&mut self, system: &dyn System, used: &Path, with_partial: bool) -> Vec<(Path, Option<usize>)> {
        let users = self.users.get(used).into_iter().flatten().filter(|user| user.takes_all || with_partial);
        let with_routes = |user: &User| {
            let text = system.text_or_empty(&user.file);
            let routes = match user.is_by_wildcard {
                true => route_uses::by_wildcard(&text, used),
                false => route_uses::count(&user.file, &text, &self.imports.names_for(system, &user.file, used)),
            };
            (user.file.clone(), routes)
        };
        users.map(with_routes).collect()
    }

    fn add(&mut self, used: &Path, user: User) {
        let users = self.users.entry(used.clone()).or_default();
        match users.iter_mut().find(|it| it.file == user.file && it.is_by_wildcard == user.is_by_wildcard) {
            Some(known) => known.takes_all |= user.takes_all,
            None => users.push(user),
        }
    }

    fn add_guesses(&mut self, system: &dyn System, root: &Path, file: &Path) {
        let user = |is_by_wildcard| User { file: file.clone(), takes_all: true, is_by_wildcard };
        // Angular's template lies beside its component.
        let template = file.as_str().strip_suffix(".ts").map(|stem| Path::new(&format!("{stem}.html")));
        template.filter(|it| self.files.contains(it)).iter().for_each(|it| self.add(it, user(false)));
        if !self.imports.is_open_ended(file) {
            return;
        }
        let text = system.text_or_empty(file);
        let followed = self.imports.specifiers_of(system, file);
        let unfollowed =
            specifiers(&text).map(|(.., specifier)| specifier).filter(|it| !followed.iter().any(|own| own == it));
        let names: Vec<_> = unfollowed.map(|it| stem(it.rsplit('/').next().unwrap_or_default())).collect();
        let folders = wildcard_folders(root, file, &text);
        for other in self.files.clone().iter().filter(|other| *other != file) {
            let folder = other.parent().filter(|_| stem(other.name()) == "index");
            if names.contains(&stem(other.name())) || folder.is_some_and(|it| names.contains(&it.name())) {
                self.add(other, user(false));
            } else if folders.iter().any(|folder| other.inside(folder).is_some()) {
                self.add(other, user(true));
            }
        }
        self.wildcard_folders.extend(folders);
    }
}

fn stem(name: &str) -> &str {
    name.split('.').next().unwrap_or_default()
}

/// The folder that each wildcard's pattern starts with. The root where it has several patterns, or an alias.
fn wildcard_folders(root: &Path, file: &Path, text: &str) -> Vec<Path> {
    let folder = |rest: &str| {
        let pattern = rest.trim_start().trim_start_matches('(').trim_start().trim_start_matches(['\'', '"']);
        let fixed = pattern.split(['*', '$', '{', '[', '\'', '"', '`']).next()?.rsplit_once('/')?.0;
        fixed.starts_with('.').then(|| file.join("..").join(fixed))
    };
    let rests = WILDCARD_IMPORTS.iter().flat_map(|wildcard| text.split(wildcard).skip(1));
    rests.map(|rest| folder(rest).unwrap_or_else(|| root.clone())).collect()
}
