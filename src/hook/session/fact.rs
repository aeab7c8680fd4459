//! The journal's lines. This is a stored format: a change that an older release would misread needs a new version.

use std::collections::BTreeMap;

use cora_model::stop_scan::StopScan;
pub use cora_model::tool_reply::FixOutcome;
use serde::{Deserialize, Serialize};

use super::Delivery;

pub const VERSION: u64 = 1;

/// A digest for each file, by its path from the project root, or one of the two words below.
pub type Contents = BTreeMap<String, String>;
pub const MISSING: &str = "missing";
pub const UNREADABLE: &str = "unreadable";

#[derive(Clone, Debug, Serialize, Deserialize)]
pub struct Record {
    pub version: u64,
    /// Lets a hook find its own line again.
    pub id: String,
    /// Milliseconds since 1970.
    pub at: u64,
    /// Given where a second delivery of the event would do harm.
    #[serde(skip_serializing_if = "Option::is_none")]
    pub delivery: Option<Delivery>,
    pub fact: Fact,
}

/// `fixer` is the fixer's agent id, which names its run.
#[derive(Clone, Debug, Serialize, Deserialize)]
#[serde(rename_all = "camelCase")]
pub enum Fact {
    /// Names the session, since the journal's file name does not.
    Opened {
        session: String,
        host: String,
    },
    /// The user's prompt. `allowed` holds the codes that it approves.
    Prompt {
        pause: Option<bool>,
        allowed: Vec<String>,
        watched: Contents,
        look: Option<Look>,
    },
    Notification,
    Edited {
        files: Vec<String>,
        fixer: Option<String>,
    },
    /// A shell command begins or ends. The first of a turn brings the state that the turn started from.
    Shell {
        tree: Option<Tree>,
        /// The other checkouts that it works in, by their paths from the root.
        #[serde(default, skip_serializing_if = "Vec::is_empty")]
        checkouts: Vec<String>,
    },
    /// What some files hold before a call whose end will not tell what it changed. With no files, the call is over.
    Pending {
        call: String,
        before: Contents,
    },
    /// The main agent wants to finish. `held` is the content of the files that fixers hold.
    Stop {
        ask: Ask,
        running: Option<Running>,
        held: Contents,
        look: Option<Look>,
    },
    /// The hook has scanned the files of a Stop's ask, with this content. A release that skips this line asks again.
    Scanned {
        files: Contents,
        scan: StopScan,
    },
    FixerStarted {
        fixer: String,
    },
    /// A call of CORA's tools begins.
    FixerCalls {
        fixer: String,
        call: String,
        held: Contents,
        /// The project's root in the checkout where the fixer works, if that is not the session's own.
        #[serde(skip_serializing_if = "Option::is_none")]
        checkout: Option<String>,
    },
    /// It has succeeded. `held` is given where its beginning was not recorded.
    FixerGot {
        fixer: String,
        call: String,
        held: Option<Contents>,
        scan: Scan,
    },
    FixerEnds {
        fixer: String,
        ending: Ending,
        held: Contents,
    },
    /// The guard objects to a call, in a host that cannot ask.
    Guarded {
        code: String,
        call: Option<String>,
    },
    /// A call that the guard objected to has been made all the same, so the user let it.
    Permitted {
        watched: Contents,
    },
    /// The baselines and configs at a Stop.
    Watched {
        watched: Contents,
    },
    /// Something meant for once.
    Claim {
        key: String,
    },
    /// The hook has something to say, unless it said so at another delivery of this event.
    Speaks,
}

/// Whether a Stop may ask for the fixer.
#[derive(Clone, Copy, Debug, PartialEq, Serialize, Deserialize)]
#[serde(rename_all = "camelCase")]
pub enum Ask {
    Yes,
    Manual,
    NoFixer,
    NoConfig,
    NoAccount,
}

/// The agents that the host lists as running.
#[derive(Clone, Debug, Serialize, Deserialize)]
pub struct Running {
    pub fixers: Vec<String>,
    pub others: Vec<String>,
}

/// The UI files of a repository at one moment.
#[derive(Clone, Debug, Default, Serialize, Deserialize)]
pub struct Tree {
    pub at: u64,
    /// Those that differ from the last commit. Absent where git was not asked in time, or failed.
    pub dirty: Option<Contents>,
    /// The length of the log of HEAD's moves.
    pub reflog: u64,
}

/// What git showed after shell commands.
#[derive(Clone, Debug, Serialize, Deserialize)]
pub struct Look {
    pub tree: Tree,
    pub changed: Contents,
}

/// What a result of `scan` or `verify_fix` says.
#[derive(Clone, Debug, Default, Serialize, Deserialize)]
pub struct Scan {
    /// Those that were scanned.
    pub pages: Vec<String>,
    /// The files that the call named and that some page renders.
    pub rendered: Vec<String>,
    pub unrendered: Vec<String>,
    /// The fixer's files that none of these pages shows, where the result tells.
    #[serde(skip_serializing_if = "Option::is_none")]
    pub elsewhere: Option<Vec<String>>,
    /// Only `scan` lists issues.
    #[serde(skip_serializing_if = "Option::is_none")]
    pub found: Option<Found>,
    pub attempt: Option<Attempt>,
    /// Of a call that named several issues.
    #[serde(default, rename = "furtherAttempts", skip_serializing_if = "Vec::is_empty")]
    pub further_attempts: Vec<Attempt>,
}

#[derive(Clone, Debug, Serialize, Deserialize)]
#[serde(rename_all = "camelCase")]
pub struct Found {
    pub issues: Vec<NewIssue>,
    /// The pages of which a part may be missing.
    pub incomplete: Vec<String>,
    /// The result had no room for all new issues.
    pub has_more: bool,
    /// The result's line on that.
    #[serde(default, skip_serializing_if = "String::is_empty")]
    pub coverage: String,
}

/// An error that the baseline has not accepted.
#[derive(Clone, Debug, PartialEq, Serialize, Deserialize, tsify::Tsify)]
pub struct NewIssue {
    pub id: String,
    pub rule: String,
    pub source: Option<String>,
    pub pages: Vec<String>,
}

#[derive(Clone, Debug, PartialEq, Serialize, Deserialize)]
pub struct Attempt {
    pub issue: String,
    pub verdict: FixOutcome,
    pub left: u32,
}

#[derive(Clone, Copy, Debug, PartialEq, Serialize, Deserialize)]
#[serde(rename_all = "camelCase")]
pub enum Ending {
    /// It wants to finish.
    Stop,
    /// It is about to call the tool that delivers its report.
    HandBack,
    /// It is gone, and nothing can keep it going.
    Gone,
}
