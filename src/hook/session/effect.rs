//! What the fold makes of a fact. `messages` puts each into words.

use serde::{Deserialize, Serialize};

use super::{Ask, Attempt, NewIssue};

#[derive(Clone, Debug, PartialEq)]
pub enum Effect {
    /// The main agent is to dispatch a fixer for these files.
    AskForFixer(Vec<String>),
    /// For the user: the hook's own scan has made the ask needless.
    Clean(String),
    /// The main agent is to leave these files to the fixer that runs.
    LeaveAlone(Vec<String>),
    /// A fixer gets these files as it starts.
    Handed(Vec<String>),
    /// A fixer gets these files during its run.
    Told(Vec<String>),
    /// A fixer goes on with these issues, and with these files, which these pages have not seen.
    KeepGoing {
        issues: Vec<Attempt>,
        files: Vec<String>,
        pages: Vec<String>,
    },
    Summarize,
    /// For the user.
    Unchecked(Vec<(String, Unchecked)>),
    /// For the user: new issues that a fixer's run ended with.
    LeftOpen {
        issues: Vec<NewIssue>,
        has_more: bool,
    },
    /// For the user: what the last scan of a fixer's run covered.
    Covered(String),
    /// For the user: a fixer finished with these files, and had never called CORA's tools.
    NeverScanned(Vec<String>),
    /// For the user: baselines and configs that changed without a guarded edit.
    ChangedUnguarded(Vec<String>),
    Paused,
    Resumed,
    /// A claim was the first, or an approval covers the call.
    Granted,
    /// The event was delivered before.
    Repeated,
    Recorded(Vec<String>),
    Held(Vec<String>),
    /// A fixer's run is over, and these files are recorded again.
    Ended {
        given_back: Vec<String>,
    },
    Quiet(Quiet),
}

/// Why a file will not be checked.
#[derive(Clone, Copy, Debug, PartialEq, Serialize, Deserialize, tsify::Tsify)]
#[serde(rename_all = "camelCase")]
#[tsify(rename = "UncheckedReason")]
pub enum Unchecked {
    Unrendered,
    GivenBackTwice,
    Unreadable,
    Deleted,
}

/// Why there is nothing to say.
#[derive(Clone, Copy, Debug, PartialEq, Serialize, Deserialize)]
#[serde(rename_all = "camelCase")]
pub enum Quiet {
    Paused,
    NothingRecorded,
    MayNotAsk(Ask),
    AskedThisTurn,
    NothingNew,
    FixerRuns,
    HandingBack,
    Clean,
}
