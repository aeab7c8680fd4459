//! The files that decide what CORA checks and accepts, under whatever name they are reached.

use cora_base::system::{Metadata, System};
use cora_base::{json, path::Path, state, world::World};
use cora_model::config::{self, CACHE_FILE, JSON_FILE, SCRIPT_FILE};

pub const BASELINE_FILE: &str = "cora.baseline.json";
const BASELINE_FORMAT: &str = "cora-baseline";
const SESSIONS: &str = "sessions";

/// Links may form a loop.
const MOST_LINKS: usize = 40;

/// A larger file is not read just to see whether it is a baseline.
const LARGEST_BASELINE: u64 = 64 << 20;

#[derive(Clone, Copy, Debug, PartialEq)]
pub enum Protected {
    Baseline,
    Config,
    UserConfig,
    /// A session's journal, or the cached config.
    State,
}

pub struct Protection<'a> {
    system: &'a dyn System,
    user_config: Option<Path>,
    /// The project's and the user's own files, by what they are on disk, since a link may lead to one from anywhere.
    identities: Vec<(Metadata, Protected)>,
}

impl<'a> Protection<'a> {
    pub fn new(world: &'a World, root: &Path) -> Self {
        let (system, user_config) = (&*world.system, config::user_config(world));
        let at_root =
            [(BASELINE_FILE, Protected::Baseline), (JSON_FILE, Protected::Config), (SCRIPT_FILE, Protected::Config)];
        let files = at_root.map(|(name, kind)| (root.join(name), kind)).into_iter();
        let files = files.chain(user_config.clone().map(|path| (path, Protected::UserConfig)));
        let identities = files.filter_map(|(path, kind)| Some((system.metadata(&path)?, kind))).collect();
        Self { system, user_config, identities }
    }

    /// By its path alone, before and after links are followed.
    pub fn of_path(&self, path: &Path, real: &Path) -> Option<Protected> {
        let is_user_config = |user: &Path| {
            let is_named_alike = plain_name(path.name()) == user.name() || plain_name(real.name()) == user.name();
            is_named_alike && plain_names(&resolve(self.system, user)).eq(plain_names(real))
        };
        let by_identity = || {
            let identity = self.system.metadata(path).filter(|metadata| metadata.inode != 0)?;
            self.identities.iter().find(|(known, _)| *known == identity).map(|(_, kind)| *kind)
        };
        let by_place = || self.user_config.as_ref().is_some_and(is_user_config).then_some(Protected::UserConfig);
        by_name(path).or_else(|| by_name(real)).or_else(by_place).or_else(by_identity)
    }

    /// Whether the file on disk is a baseline by its content.
    pub fn holds_baseline(&self, path: &Path) -> bool {
        self.system.metadata(path).is_some_and(|metadata| !metadata.is_folder && metadata.size <= LARGEST_BASELINE)
            && self.system.read_text(path).ok().flatten().is_some_and(|text| is_baseline(&text))
    }

    /// A protected file that lies right in this folder.
    pub fn in_folder(&self, folder: &Path) -> Option<(Path, Protected)> {
        self.system.metadata(folder).filter(|metadata| metadata.is_folder)?;
        let files = [BASELINE_FILE, JSON_FILE, SCRIPT_FILE, CACHE_FILE, SESSIONS].map(|name| folder.join(name));
        let mut present = files.into_iter().filter(|file| self.system.exists(file));
        present.find_map(|file| self.of_path(&file, &resolve(self.system, &file)).map(|kind| (file, kind)))
    }
}

pub fn is_baseline(text: &str) -> bool {
    json::without_mark(text).trim_start().starts_with('{')
        && (mentions_baseline(text) || text.contains("\\u00"))
        && json::parse_relaxed(text).is_ok_and(|value| value["format"] == BASELINE_FORMAT)
}

pub fn mentions_baseline(text: &str) -> bool {
    text.contains(BASELINE_FORMAT)
}

/// The path with every link followed, though its last names may not exist yet.
pub fn resolve(system: &dyn System, path: &Path) -> Path {
    let mut path = path.clone();
    for _ in 0..MOST_LINKS {
        // The limit keeps a path of a million names from costing a look at each.
        let existing = path.ancestors().take(32).find(|ancestor| system.exists(ancestor));
        let Some((real, rest)) = existing.and_then(|it| system.real_path(&it).zip(path.inside(&it))) else { break };
        // The first name that does not exist may be a link to what the write will create.
        let (first, below) = rest.split_once('/').unwrap_or((rest, "."));
        match (!rest.is_empty()).then(|| system.link_target(&real.join(first))).flatten() {
            Some(target) => path = target.join(below),
            None => return real.join(rest),
        }
    }
    path
}

/// A name as macOS and Windows take it: in any letter case, with trailing dots or spaces, or with a stream's name.
pub fn plain_name(name: &str) -> String {
    name.split("::").next().unwrap_or(name).trim_end_matches(['.', ' ']).to_ascii_lowercase()
}

pub fn plain_names(path: &Path) -> impl DoubleEndedIterator<Item = String> {
    path.as_str().split('/').map(plain_name)
}

fn by_name(path: &Path) -> Option<Protected> {
    let mut names = plain_names(path).rev();
    let name = names.next()?;
    match (name.as_str(), names.next()?.as_str(), names.next().as_deref()) {
        (BASELINE_FILE, _, _) => Some(Protected::Baseline),
        (JSON_FILE | SCRIPT_FILE, _, _) => Some(Protected::Config),
        (CACHE_FILE | SESSIONS, state::FOLDER, _) | (_, SESSIONS, Some(state::FOLDER)) => Some(Protected::State),
        _ => None,
    }
}
