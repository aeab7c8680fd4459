//! The core's only way to look at files. Node, the tests and the playground each put their own files behind it.

use crate::path::Path;

pub const NOT_UTF8: &str = "it is not UTF-8 text. Save it as UTF-8.";

/// A failure is the system's own words for the cause. A path that does not exist is no failure.
pub type Read<T> = Result<Option<T>, String>;

#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub struct Metadata {
    pub is_folder: bool,
    pub size: u64,
    /// Milliseconds since 1970.
    pub modified: u64,
    /// The same for every name of one file. 0 where the system gives none.
    pub inode: u64,
}

pub trait System {
    /// A regular file's bytes from `offset` to its end.
    fn read_from(&self, path: &Path, offset: u64) -> Read<Vec<u8>>;

    /// Follows links.
    fn metadata(&self, path: &Path) -> Option<Metadata>;

    /// The path with every link followed, where it exists.
    fn real_path(&self, path: &Path) -> Option<Path>;

    /// What a symbolic link names, which need not exist.
    fn link_target(&self, path: &Path) -> Option<Path>;

    /// The names in a folder, sorted. Empty where it cannot be listed.
    fn list(&self, folder: &Path) -> Vec<String>;

    /// Milliseconds that pass during a call, only for giving up on a search. Decisions take `Machine::now`.
    fn clock(&self) -> u64 {
        0
    }

    /// Has `pattern::unicode::search` answer a question. Nothing where that cannot be loaded.
    fn search(&self, _question: &str) -> Option<String> {
        None
    }

    fn read(&self, path: &Path) -> Read<Vec<u8>> {
        self.read_from(path, 0)
    }

    /// For a file that is only searched, such as a source file. A byte that is not UTF-8 becomes U+FFFD.
    fn read_text(&self, path: &Path) -> Read<String> {
        Ok(self.read(path)?.map(|bytes| String::from_utf8_lossy(&bytes).into_owned()))
    }

    /// For a file whose values are used or written back, where a replaced letter would be lost.
    fn read_utf8(&self, path: &Path) -> Read<String> {
        // UTF-16 with no byte order mark can be valid UTF-8.
        let decode = |bytes| String::from_utf8(bytes).ok().filter(|text| !text.contains('\0'));
        self.read(path)?.map(|bytes| decode(bytes).ok_or_else(|| NOT_UTF8.into())).transpose()
    }

    /// For a file that says nothing where it is missing or cannot be read.
    fn text_or_empty(&self, path: &Path) -> String {
        self.read_text(path).ok().flatten().unwrap_or_default()
    }

    /// The path with every link followed, or as it stands where there is no such file.
    fn real_or_given(&self, path: &Path) -> Path {
        self.real_path(path).unwrap_or_else(|| path.clone())
    }

    fn is_folder(&self, path: &Path) -> bool {
        self.metadata(path).is_some_and(|metadata| metadata.is_folder)
    }

    fn exists(&self, path: &Path) -> bool {
        self.metadata(path).is_some()
    }
}
