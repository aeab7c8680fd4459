//! What follows from the list of hosts.

use cora_base::world::World;

use crate::{HostName, Payload};

/// Declares `HostName` from the adapters' types. Each trait has a table of its own, so the hook links no `Wiring`.
macro_rules! hosts {
    ($($folder:ident::$name:ident),*) => {
        #[derive(Clone, Copy, Debug, PartialEq, Eq, serde::Serialize, serde::Deserialize, tsify::Tsify)]
        #[serde(rename_all = "lowercase")]
        pub enum HostName {
            $($name),*
        }

        impl HostName {
            pub const ALL: &[Self] = &[$(Self::$name),*];

            pub fn wiring(self) -> &'static dyn $crate::wiring::Wiring {
                match self {
                    $(Self::$name => &$folder::$name),*
                }
            }
        }

        impl std::ops::Deref for HostName {
            type Target = dyn $crate::Host;

            fn deref(&self) -> &Self::Target {
                match self {
                    $(Self::$name => &$folder::$name),*
                }
            }
        }
    };
}
pub(crate) use hosts;

impl Default for HostName {
    fn default() -> Self {
        Self::ALL[0]
    }
}

impl HostName {
    pub fn all() -> impl Iterator<Item = Self> {
        Self::ALL.iter().copied()
    }

    pub fn named(name: &str) -> Option<Self> {
        Self::all().find(|host| host.name().eq_ignore_ascii_case(name))
    }

    /// The environment is no guide, since hosts set one another's variables.
    pub fn of(payload: &Payload) -> Self {
        Self::all().find(|host| host.sent(payload)).unwrap_or_default()
    }

    /// Whether the hook was called through a plugin, in whichever host's variable that is told.
    pub fn is_plugin_call(world: &World) -> bool {
        Self::all().filter_map(|host| host.profile().plugin_variable).any(|name| world.variable(name).is_some())
    }

    /// A path from the project root as the project's own globs know it, though it lies in a worktree that a host made.
    pub fn without_worktree(way: &str) -> &str {
        let inside = |host: Self| way.strip_prefix(host.profile().worktrees?)?.strip_prefix('/')?.split_once('/');
        Self::all().find_map(inside).map_or(way, |(_, inside)| inside)
    }
}
