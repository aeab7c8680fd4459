//! The config's shape. The doc comments here become the descriptions of the JSON Schema and the TypeScript types.

mod address;
pub mod apps;
mod cache;
mod checks;
mod keys;
mod load;
pub mod messages;
mod script;
mod target;

use std::collections::BTreeMap;

use cora_base::glob::Glob;
use schemars::JsonSchema;
use serde::{Deserialize, Serialize};
use tsify::Tsify;

pub use self::address::Address;
pub use self::cache::CACHE_FILE;
pub use self::checks::{
    Active, Check, CheckAction, CheckEntry, CheckKind, Preset, PromptRule, SecretRule, active, active_with, spelling,
};
pub use self::load::layers;
pub use self::load::{
    ConfigError, JSON_FILE, ProjectConfig, SCRIPT_FILE, find_root, load, load_for_hook, parse, user_config, user_folder,
};
pub use self::script::Evaluated;
pub use self::target::{ColorScheme, Page, Step, Target, Viewport};

/// The settings of CORA for a project or a user.
#[derive(Clone, Debug, Default, PartialEq, Serialize, JsonSchema, Tsify)]
#[serde(rename_all = "camelCase", deny_unknown_fields, default)]
pub struct Config {
    /// Lets an editor complete and check the file.
    #[serde(rename = "$schema")]
    pub schema: Option<String>,
    /// The address that pages resolve against. `CORA_BASE_URL` overrides it.
    pub base_url: Option<Address>,
    /// The pages to scan. Without this list, CORA finds them.
    pub targets: Option<Vec<Target>>,
    /// Whether CORA looks for pages beside those of `targets`.
    pub discover: bool,
    pub server: Server,
    pub storybook: Option<Storybook>,
    /// A level for a rule, by its id or by a pattern in which `*` stands for any text.
    #[tsify(type = "Record<string, Level>")]
    pub rules: BTreeMap<String, Level>,
    /// Whether dialogs, menus and tabs are opened, and Enter and Space pressed. By default they are, on a local app with
    /// no sign-in. `false` also leaves out the narrow and the dark view.
    pub explore: Option<bool>,
    /// CSS selectors for parts of a page that are not yours. Every report names them.
    pub ignore: Vec<String>,
    /// The baseline's path, `cora.baseline.json` by default.
    pub baseline: Option<String>,
    pub browser: Browser,
    pub ui: Ui,
    pub fixer: Fixer,
    /// The folders of a monorepo's apps, each with a config of its own.
    pub projects: Vec<Glob>,
    pub account: Account,
    /// Sets of opt-in checks to turn on.
    pub presets: Vec<Preset>,
    /// Opt-in checks by name. None is on by default.
    #[tsify(type = "Record<string, CheckEntry>")]
    pub checks: BTreeMap<String, CheckEntry>,
}

impl Config {
    /// The addresses that it gives the app.
    pub fn addresses(&self) -> impl Iterator<Item = &Address> {
        self.base_url.iter().chain(&self.server.url)
    }

    pub fn has_origin_of(&self, address: &Address) -> bool {
        self.addresses().any(|own| own.origin() == address.origin())
    }
}

/// How to start the app, unless it already answers.
#[derive(Clone, Debug, Default, PartialEq, Serialize, Deserialize, JsonSchema, Tsify)]
#[serde(deny_unknown_fields, default)]
pub struct Server {
    /// A shell command, run in the project root. `CORA_SERVER_COMMAND` overrides it.
    pub command: Option<String>,
    /// Where the app answers once it has started. `CORA_SERVER_URL` overrides it.
    pub url: Option<Address>,
}

/// A Storybook, each of whose stories is scanned as a page.
#[derive(Clone, Debug, Default, PartialEq, Serialize, Deserialize, JsonSchema, Tsify)]
#[serde(deny_unknown_fields, default)]
pub struct Storybook {
    /// A shell command that starts it, run in the project root unless it already answers.
    pub command: Option<String>,
    /// Its address. Without one, CORA takes the address that the command prints.
    pub url: Option<Address>,
}

/// `warn` is reported and fails nothing.
#[derive(Clone, Copy, Debug, PartialEq, Eq, PartialOrd, Ord, Serialize, Deserialize, JsonSchema, Tsify)]
#[serde(rename_all = "lowercase")]
pub enum Level {
    Off,
    Warn,
    Error,
}

/// The browser that loads the pages.
#[derive(Clone, Debug, Default, PartialEq, Serialize, Deserialize, JsonSchema, Tsify)]
#[serde(rename_all = "camelCase", deny_unknown_fields, default)]
pub struct Browser {
    /// The path of Chrome, Edge or Chromium. `CORA_BROWSER` overrides it.
    pub executable_path: Option<String>,
    /// The address of a remote Playwright server or grid.
    pub endpoint: Option<String>,
    /// A Playwright storage state file, for pages behind a sign-in.
    pub storage_state: Option<String>,
    pub login: Option<Login>,
}

/// How to sign in to the app.
#[derive(Clone, Debug, PartialEq, Serialize, Deserialize, JsonSchema, Tsify)]
#[serde(deny_unknown_fields)]
pub struct Login {
    pub path: String,
    pub steps: Vec<Step>,
}

/// Which edits count as UI edits.
#[derive(Clone, Debug, PartialEq, Serialize, Deserialize, JsonSchema, Tsify)]
#[serde(rename_all = "camelCase", deny_unknown_fields, default)]
pub struct Ui {
    /// More files that count as UI.
    pub include: Vec<Glob>,
    /// Files that do not.
    pub exclude: Vec<Glob>,
    /// Whether to look for UI files that a shell command changed.
    pub shell_edits: bool,
}

impl Default for Ui {
    fn default() -> Self {
        Self { include: Vec::new(), exclude: Vec::new(), shell_edits: true }
    }
}

/// The subagent that scans and fixes.
#[derive(Clone, Debug, PartialEq, Serialize, Deserialize, JsonSchema, Tsify)]
#[serde(deny_unknown_fields, default)]
pub struct Fixer {
    /// How often it may try to fix one issue before that goes to the user.
    #[schemars(range(min = 1))]
    pub attempts: u32,
    pub mode: FixerMode,
    pub when: FixerTrigger,
}

impl Default for Fixer {
    fn default() -> Self {
        Self { attempts: 3, mode: FixerMode::Fix, when: FixerTrigger::Edits }
    }
}

/// With `report` the fixer edits nothing unasked. With `manual` it runs only on request.
#[derive(Clone, Copy, Debug, PartialEq, Eq, Serialize, Deserialize, JsonSchema, Tsify)]
#[serde(rename_all = "lowercase")]
pub enum FixerMode {
    Fix,
    Report,
    Manual,
}

/// With `edits` the fixer is asked for after any UI edit. With `issues` the hook scans first, and clean edits need none.
#[derive(Clone, Copy, Debug, PartialEq, Eq, Serialize, Deserialize, JsonSchema, Tsify)]
#[serde(rename_all = "lowercase")]
pub enum FixerTrigger {
    Edits,
    Issues,
}

/// Sign-in by OpenID Connect. With no issuer, nothing needs an account.
#[derive(Clone, Debug, PartialEq, Serialize, Deserialize, JsonSchema, Tsify)]
#[serde(rename_all = "camelCase", deny_unknown_fields, default)]
pub struct Account {
    /// An https or loopback address. `CORA_ISSUER` overrides it.
    pub issuer: Option<Address>,
    /// The audience of the token, `cora` by default.
    pub client_id: String,
}

impl Default for Account {
    fn default() -> Self {
        Self { issuer: None, client_id: "cora".into() }
    }
}
