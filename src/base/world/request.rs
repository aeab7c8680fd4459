//! All that the core can have Node do.

use serde::{Deserialize, Serialize};
use tsify::Tsify;

use crate::path::Path;

/// What Node got, or the cause of its failure.
pub type Answer = Result<serde_json::Value, String>;

#[derive(Clone, Debug, PartialEq, Serialize, Deserialize, Tsify)]
#[serde(tag = "request", rename_all = "camelCase", rename_all_fields = "camelCase")]
pub enum Request {
    /// Adds to a file's end in one write, making the file and its folders where they are missing.
    Append { path: Path, text: String },
    /// Puts a whole file in place by a rename. A private one is readable by the user alone.
    Write { path: Path, text: String, private: bool },
    /// Removes a file or a folder, if it is there.
    Remove { path: Path },
    /// Answered by `Ran`.
    Run(Program),
    /// Runs a config that is a script. Answered by `Evaluated`.
    EvaluateConfig { path: Path },
    /// Answered by a `StopScan` as JSON text.
    ScanEdits(EditsToScan),
    /// Answered by the values of those that are set, by name.
    Variables { names: Vec<String> },
    /// Makes a folder that no other process holds, waiting until `deadline`, in milliseconds since 1970.
    Lock { path: Path, deadline: u64 },
    /// Fails unless the key, a JWK as JSON, signed the token.
    VerifySignature { token: String, key: String },
    /// Answered by the issuer's key set.
    FetchKeys { client: OpenIdClient, deadline: u64 },
    /// Answered by `Tokens`.
    RefreshToken { client: OpenIdClient, refresh_token: String, deadline: u64 },
    /// Has the issuer end a sign-in.
    RevokeToken { client: OpenIdClient, refresh_token: String, deadline: u64 },
}

/// The hook's own scan, of the pages that render some files.
#[derive(Clone, Debug, PartialEq, Serialize, Deserialize, Tsify)]
pub struct EditsToScan {
    pub root: Path,
    pub files: Vec<String>,
    /// The pages on which an earlier scan ran out of time.
    pub slow: Vec<String>,
    /// Milliseconds since 1970.
    pub deadline: u64,
}

/// An issuer's address, and a client's name there.
#[derive(Clone, Debug, PartialEq, Serialize, Deserialize, Tsify)]
#[serde(rename_all = "camelCase")]
pub struct OpenIdClient {
    pub issuer: String,
    pub client_id: String,
}

/// A program to run with no shell and no input.
#[derive(Clone, Debug, PartialEq, Serialize, Deserialize, Tsify)]
#[serde(rename_all = "camelCase")]
pub struct Program {
    pub program: String,
    pub args: Vec<String>,
    pub cwd: Path,
    pub timeout_ms: u32,
    /// The program is ended once it has printed more.
    pub max_bytes: u32,
}

#[derive(Clone, Debug, Default, PartialEq, Serialize, Deserialize, Tsify)]
#[serde(rename_all = "camelCase", default)]
pub struct Ran {
    /// Absent where the program was ended.
    pub code: Option<i32>,
    pub stdout: String,
    pub stderr: String,
    pub timed_out: bool,
    pub flooded: bool,
}
