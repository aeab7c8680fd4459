//! One thing that CORA puts in a file.

use cora_base::path::Path;
use serde::Serialize;

use super::command::{self, Reach};
use super::hooks::Group;

#[derive(Clone, Debug)]
pub struct ManagedEntry {
    pub path: Path,
    pub role: Role,
    pub content: Content,
}

#[derive(Clone, Copy, Debug, PartialEq, Eq, PartialOrd, Ord)]
pub enum Role {
    Hook,
    Server,
    Approval,
    Fixer,
    Skill,
    Instructions,
    Config,
    Workflow,
}

#[derive(Clone, Debug)]
pub enum Content {
    Hook {
        event: &'static str,
        group: Group,
    },
    /// The entry `cora` of a JSON object.
    Server {
        way: Vec<String>,
        server: Server,
    },
    /// A string in a JSON list.
    Listed {
        way: Vec<String>,
        item: &'static str,
    },
    /// The TOML table `mcp_servers.cora`.
    Table(String),
    /// A marked part of a Markdown file.
    Section(String),
    File(String),
}

#[derive(Clone, Debug, Serialize)]
pub struct Server {
    command: &'static str,
    args: Vec<String>,
}

impl Server {
    pub fn new(reach: Reach) -> Self {
        Self { command: "node", args: command::server_arguments(reach) }
    }
}

impl ManagedEntry {
    pub fn new(path: Path, role: Role, content: Content) -> Self {
        Self { path, role, content }
    }
}
