use cora_base::path::Path;

/// What the hook knows of a fixer, and the scanner needs to.
pub struct Holding {
    /// From the project root.
    pub files: Vec<String>,
    /// Where it works, if that is in another checkout.
    pub folder: Option<Path>,
}
