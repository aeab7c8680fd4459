//! What CORA's tools learn of a fixer from the journal, since a host tells them only its id.

use cora_base::{path::Path, system::System};
use cora_model::holding::Holding;

use super::{folder, journal::Fold};

/// The hook has just written the call to its session's journal, so that is among the newest.
const JOURNALS_READ: usize = 16;

pub fn holding(system: &dyn System, root: &Path, fixer: &str) -> Option<Holding> {
    folder::newest_first(system, root).iter().take(JOURNALS_READ).find_map(|file| {
        let edits = Fold::load(system, file).ok()?.state.edits;
        let run = edits.active().find(|run| run.fixer == fixer)?;
        Some(Holding { files: run.files().cloned().collect(), folder: run.checkout.as_deref().map(Path::new) })
    })
}
