//! What a decision may depend on: files that it reads, values that it is given, and requests that Node answers.
//!
//! Code that needs Node is an `async fn` with no runtime behind it. It pauses at a request, the [`Task`] hands that
//! request out, and the next call, with the answer, goes on from there.

mod memory;
mod request;
mod task;

use std::cell::Cell;
use std::collections::BTreeMap;
use std::task::Poll;

use serde::de::DeserializeOwned;

pub use self::memory::Memory;
pub use self::request::{Answer, EditsToScan, OpenIdClient, Program, Ran, Request};
pub use self::task::{Step, Task};
use crate::{path::Path, system::System};

/// The values that differ from one process to the next.
#[derive(Clone, Debug)]
pub struct Machine {
    /// Milliseconds since 1970.
    pub now: u64,
    /// Unique to this call.
    pub nonce: String,
    pub cwd: Path,
    /// Only the variables that the core reads.
    pub env: BTreeMap<String, String>,
}

pub struct World {
    pub machine: Machine,
    pub system: Box<dyn System>,
    is_dry_run: Cell<bool>,
    request: Cell<Option<Request>>,
    answer: Cell<Option<Answer>>,
}

impl World {
    pub fn new(machine: Machine, system: Box<dyn System>) -> Self {
        Self { machine, system, is_dry_run: Cell::default(), request: Cell::default(), answer: Cell::default() }
    }

    /// A variable that is set to nothing counts as unset.
    pub fn variable(&self, name: &str) -> Option<&str> {
        self.machine.env.get(name).map(String::as_str).filter(|value| !value.is_empty())
    }

    /// A variable that holds a path.
    pub fn path_variable(&self, name: &str) -> Option<Path> {
        self.variable(name).map(|value| self.machine.cwd.join(value))
    }

    pub fn home(&self) -> Option<Path> {
        self.path_variable(if self.machine.cwd.is_windows() { "USERPROFILE" } else { "HOME" })
    }

    /// Pauses until Node has answered. Each [`Request`] names its answer's type.
    pub async fn ask<T: DeserializeOwned>(&self, request: Request) -> Result<T, String> {
        serde_json::from_value(self.exchange(request).await?).map_err(|error| error.to_string())
    }

    /// In a dry run, `append`, `write` and `remove` succeed and do nothing.
    pub fn set_dry_run(&self, is_dry_run: bool) {
        self.is_dry_run.set(is_dry_run);
    }

    pub fn is_dry_run(&self) -> bool {
        self.is_dry_run.get()
    }

    pub async fn append(&self, path: &Path, text: String) -> Result<(), String> {
        self.change(Request::Append { path: path.clone(), text }).await
    }

    pub async fn write(&self, path: &Path, text: String) -> Result<(), String> {
        self.change(Request::Write { path: path.clone(), text, private: false }).await
    }

    pub async fn remove(&self, path: &Path) -> Result<(), String> {
        self.change(Request::Remove { path: path.clone() }).await
    }

    /// Fails only where the program could not be started.
    pub async fn run(&self, program: Program) -> Result<Ran, String> {
        self.ask(Request::Run(program)).await
    }

    async fn change(&self, request: Request) -> Result<(), String> {
        if self.is_dry_run() { Ok(()) } else { self.ask(request).await }
    }

    async fn exchange(&self, request: Request) -> Answer {
        self.request.set(Some(request));
        std::future::poll_fn(|_| self.answer.take().map_or(Poll::Pending, Poll::Ready)).await
    }
}
