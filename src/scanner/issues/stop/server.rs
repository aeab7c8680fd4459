//! Whether a server shows the files as they now are.

use cora_base::{file_kinds::FileKind, path::Path, system::System};
use cora_model::config::Address;
use cora_model::stop_scan::{StopOutcome, StopScan};
use serde::Deserialize;
use tsify::Tsify;

use super::{EditedApp, EditsScan, messages as text};
use crate::app::owner::{Listener, PortOwner, owner_of_port};
use crate::app::server::{ServerPlan, follows_edits};

/// `Last-Modified` has whole seconds.
const HEADER_PRECISION_MS: u64 = 1000;

#[derive(Clone, Debug, Deserialize, Tsify)]
pub struct SeenServer {
    pub plan: ServerPlan,
    pub url: Address,
    pub listeners: Vec<Listener>,
}

impl SeenServer {
    fn is_dev_process(&self, system: &dyn System) -> bool {
        follows_edits(system, &ServerPlan { command: None, ..self.plan.clone() }, &self.listeners, "")
    }

    /// Where only the config's command says so, what answers may still be a build that the user started.
    fn may_be_dev(&self, system: &dyn System) -> bool {
        follows_edits(system, &self.plan, &self.listeners, "")
    }
}

/// What is known before a page is loaded.
pub fn refuse_server(system: &dyn System, server: &SeenServer, files: &[Path]) -> Option<StopScan> {
    let owner = owner_of_port(system, &server.plan.root, &server.listeners);
    if !server.url.is_loopback() || matches!(owner, PortOwner::Other(_) | PortOwner::Elsewhere(_)) {
        return Some(StopScan::new(StopOutcome::Failed, text::REMOTE));
    }
    let needs_build = files.iter().any(|file| FileKind::Compiled.includes(file));
    (needs_build && !server.may_be_dev(system)).then(|| StopScan::new(StopOutcome::Failed, text::BUILD))
}

pub(super) fn refuse_build(system: &dyn System, edits: &EditsScan) -> Option<StopScan> {
    edits.servers.iter().find_map(|server| {
        let app = edits.apps.iter().find(|app| app.root == server.plan.root)?;
        let stale = || (!is_current(system, server, app)).then(|| StopScan::new(StopOutcome::NotClean, text::BUILD));
        refuse_server(system, server, &app.files).or_else(stale)
    })
}

/// Any other server counts where it serves files as they lie, and none of its dates is from before the edits.
fn is_current(system: &dyn System, server: &SeenServer, app: &EditedApp) -> bool {
    let Some(built_at) = app.built_at else { return server.may_be_dev(system) };
    let is_newer = |file: &&Path| system.metadata(file).is_none_or(|it| it.modified > built_at + HEADER_PRECISION_MS);
    let mut newer = app.files.iter().filter(is_newer);
    // A backend reads its templates anew, and takes its scripts from a build.
    newer.all(|file| server.is_dev_process(system) && !FileKind::Compiled.includes(file))
}
