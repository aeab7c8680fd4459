//! Paths of the user's machine. `std::path` is of no use here, since wasm has no notion of Windows paths.

use std::fmt;

use serde::{Deserialize, Serialize};

/// An absolute path with forward slashes and no `.` or `..`: `/home/dev/app`, `C:/dev/app` or `//server/share/app`.
#[derive(Clone, Debug, PartialEq, Eq, PartialOrd, Ord, Hash, Serialize, Deserialize, tsify::Tsify)]
#[serde(from = "String")]
pub struct Path(String);

impl Path {
    /// Text that is not absolute is taken from `/`. Use [`Path::join`] for text that may be relative.
    pub fn new(text: &str) -> Self {
        Self("/".into()).join(text)
    }

    /// Where `text` leads from this folder. A backslash separates names only on a Windows path.
    pub fn join(&self, text: &str) -> Self {
        let slashed;
        let mut text = text;
        let windows = self.is_windows() || has_drive(text) || text.starts_with("\\\\");
        if windows {
            slashed = text.replace('\\', "/").replacen("//?/UNC/", "//", 1);
            text = slashed.strip_prefix("//?/").unwrap_or(&slashed);
        }
        let (root, base, rest) = match root_length(text, windows) {
            0 => (self.root(), &self.0[self.root().len()..], text),
            1 => (self.root(), "", text),
            length => (&text[..length], "", &text[length..]),
        };
        let mut names = Vec::new();
        for name in base.split('/').chain(rest.split('/')) {
            match name {
                "" | "." => {}
                ".." => drop(names.pop()),
                _ => names.push(name),
            }
        }
        let mut joined = format!("{}/{}", root.trim_end_matches('/'), names.join("/"));
        if has_drive(&joined) {
            joined[..1].make_ascii_uppercase();
        }
        Self(joined)
    }

    pub fn as_str(&self) -> &str {
        &self.0
    }

    pub fn is_windows(&self) -> bool {
        has_drive(&self.0) || self.0.starts_with("//")
    }

    /// The last name, empty for a root.
    pub fn name(&self) -> &str {
        self.0.rsplit('/').next().unwrap_or_default()
    }

    /// The last extension in lower case and without its dot, empty where there is none. Windows drops the dots and
    /// spaces at the end of a name, so they hide none.
    pub fn extension(&self) -> String {
        let name = self.name().trim_end_matches(['.', ' ']);
        name.rsplit_once('.').map(|(_, extension)| extension.to_ascii_lowercase()).unwrap_or_default()
    }

    pub fn parent(&self) -> Option<Self> {
        (!self.name().is_empty()).then(|| self.join(".."))
    }

    /// This path, then each folder above it.
    pub fn ancestors(&self) -> impl Iterator<Item = Self> + use<> {
        std::iter::successors(Some(self.clone()), Self::parent)
    }

    /// The way from `folder` down to this path, empty for the folder itself. Windows ignores letter case.
    pub fn inside(&self, folder: &Self) -> Option<&str> {
        let prefix = folder.0.trim_end_matches('/');
        let (head, rest) = self.0.split_at_checked(prefix.len())?;
        let same = head == prefix || (self.is_windows() && head.to_lowercase() == prefix.to_lowercase());
        if !same {
            return None;
        }
        if rest.is_empty() { Some("") } else { rest.strip_prefix('/') }
    }

    /// The path as a message shows it: from `folder` when it lies inside, else whole.
    pub fn shown_from(&self, folder: &Self) -> &str {
        self.inside(folder).filter(|way| !way.is_empty()).unwrap_or(&self.0)
    }

    /// The way from `folder` to this path, with `..` where it lies outside.
    pub fn relative_to(&self, folder: &Self) -> String {
        let way = folder.ancestors().enumerate().find_map(|(up, shared)| Some((up, self.inside(&shared)?)));
        way.map_or_else(|| self.0.clone(), |(up, down)| ("../".repeat(up) + down).trim_end_matches('/').into())
    }

    fn root(&self) -> &str {
        &self.0[..root_length(&self.0, true)]
    }
}

fn has_drive(text: &str) -> bool {
    matches!(text.as_bytes(), [letter, b':', b'/' | b'\\', ..] if letter.is_ascii_alphabetic())
}

fn root_length(text: &str, windows: bool) -> usize {
    if has_drive(text) {
        3
    } else if windows && text.starts_with("//") {
        text.match_indices('/').nth(3).map_or(text.len(), |(at, _)| at + 1)
    } else {
        usize::from(text.starts_with('/'))
    }
}

impl From<String> for Path {
    fn from(text: String) -> Self {
        Self::new(&text)
    }
}

impl fmt::Display for Path {
    fn fmt(&self, formatter: &mut fmt::Formatter) -> fmt::Result {
        formatter.write_str(&self.0)
    }
}
