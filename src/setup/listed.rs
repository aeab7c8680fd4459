//! The list of hosts, for the parts of CORA that are not Rust.

use cora_hosts::HostName;
use serde::Serialize;

/// A host as TypeScript knows it. The build puts the list into the bundles.
#[derive(Serialize, tsify::Tsify)]
#[serde(rename_all = "camelCase")]
pub struct ListedHost {
    pub name: HostName,
    pub title: &'static str,
    pub has_fixer: bool,
    pub has_local_scope: bool,
    /// Those that the hook reads.
    pub variables: Vec<&'static str>,
}

pub fn listed_hosts() -> Vec<ListedHost> {
    let listed = |host: HostName| ListedHost {
        name: host,
        title: host.title(),
        has_fixer: host.has_fixer(),
        has_local_scope: host.wiring().conventions().has_local_scope,
        variables: host.variables().collect(),
    };
    HostName::all().map(listed).collect()
}
