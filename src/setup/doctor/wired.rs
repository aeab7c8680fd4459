//! Which of a host's settings hold CORA.

use std::collections::BTreeMap;

use cora_base::{checkout, path::Path};
use cora_hosts::HostName;
use cora_hosts::wiring::{Examination, Installation, Reach, Role, Scope, Wired, command::SERVER_MARK};

use crate::wiring::managed_entry::{InFile, State};

pub fn find(examination: &Examination, host: HostName) -> Wired {
    let applying = examination.applying(host);
    let holds = |installation: &&Installation| {
        installation.is_wired(&*examination.world.system) || has(examination, installation, Role::Server)
    };
    let mut installations: Vec<_> = applying.iter().filter(holds).cloned().collect();
    let plugin = plugin(examination, host, &applying);
    if installations.is_empty() && plugin.is_none() {
        installations.extend(applying.into_iter().find(|installation| has(examination, installation, Role::Fixer)));
    }
    Wired { installations, plugin }
}

/// A folder further up that is wired, though the host does not look there.
pub fn above(examination: &Examination, host: HostName) -> Option<Path> {
    let Examination { world, environment, folder, .. } = examination;
    checkout::up_to_top(&*world.system, folder).skip(1).find(|above| {
        let installations =
            [Scope::Project, Scope::Local].map(|scope| Installation::new(world, environment, host, scope, above));
        installations.iter().flatten().any(|installation| installation.is_wired(&*world.system))
    })
}

fn has(examination: &Examination, installation: &Installation, role: Role) -> bool {
    installation.managed_entries(Reach::Project, &[]).iter().filter(|managed_entry| managed_entry.role == role).any(
        |managed_entry| {
            let source = examination.read(&managed_entry.path);
            // One file holds Claude Code's user and local servers, so a fault in it says nothing of either.
            let is_marked = |_| installation.scope == Scope::Project && source.contains(SERVER_MARK);
            managed_entry.state(&source).map_or_else(is_marked, |state| state != State::Missing)
        },
    )
}

fn plugin(examination: &Examination, host: HostName, applying: &[Installation]) -> Option<String> {
    let mut plugins = BTreeMap::new();
    for installation in applying.iter().rev() {
        let settings = examination.values(&host.wiring().plugins_file(installation));
        plugins.extend(host.plugins(&settings).iter().map(|plugin| (plugin.id.to_owned(), *plugin.enabled == true)));
    }
    plugins.into_iter().find(|(id, is_on)| id.starts_with("cora@") && *is_on).map(|(id, _)| id)
}
