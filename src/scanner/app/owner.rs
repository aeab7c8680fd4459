//! Whose server answers at an address.

use cora_base::checkout::{repository, top};
use cora_base::{path::Path, system::System};
use serde::{Deserialize, Serialize};
use tsify::Tsify;

use super::frameworks::DevServer;

/// A process that listens on a port, as far as the system shows it.
#[derive(Clone, Debug, Default, Serialize, Deserialize, Tsify)]
#[serde(default)]
pub struct Listener {
    /// The loopback address that reaches it: `127.0.0.1` or `[::1]`.
    pub host: String,
    /// Its working folder.
    pub folder: Option<Path>,
    pub command: String,
}

#[derive(Clone, Debug, PartialEq)]
pub enum PortOwner {
    ThisProject,
    /// Another app's dev server, or a server in another checkout of this repository.
    Other(Path),
    /// A program in another project, which may still serve this one's files, as a backend does.
    Elsewhere(Path),
    /// A container's proxy, another user's process, or a runner of several apps.
    Unknown,
}

/// Where two servers share a port, one on each IP version, the one that is not ours counts.
pub fn owner_of_port(system: &dyn System, root: &Path, listeners: &[Listener]) -> PortOwner {
    let rank = |owner: &PortOwner| match owner {
        PortOwner::Other(_) => 0,
        PortOwner::Elsewhere(_) => 1,
        PortOwner::ThisProject => 2,
        PortOwner::Unknown => 3,
    };
    listeners.iter().map(|listener| owner(system, root, listener)).min_by_key(rank).unwrap_or(PortOwner::Unknown)
}

pub fn owner(system: &dyn System, root: &Path, listener: &Listener) -> PortOwner {
    let Some(folder) = &listener.folder else { return PortOwner::Unknown };
    let root = system.real_or_given(root);
    let (theirs, ours) = (top(system, folder), top(system, &root));
    let inside = folder.inside(&root).is_some();
    if inside && theirs == ours {
        return PortOwner::ThisProject;
    }
    if let (Some(theirs), Some(ours)) = (&theirs, &ours)
        && theirs != ours
        && repository(system, theirs) == repository(system, ours)
    {
        return PortOwner::Other(folder.clone());
    }
    if inside {
        // A submodule, or an app that was cloned into the project.
        PortOwner::ThisProject
    } else if root.inside(folder).is_some() && theirs == ours || folder.parent().is_none() {
        PortOwner::Unknown
    } else if is_dev_server(&listener.command) {
        PortOwner::Other(folder.clone())
    } else {
        PortOwner::Elsewhere(folder.clone())
    }
}

fn is_dev_server(command: &str) -> bool {
    let names = command.split([' ', '/', '\\']);
    names
        .map(|name| name.split('.').next().unwrap_or_default())
        .filter_map(DevServer::named)
        .any(|server| server.serves_its_folder)
}
