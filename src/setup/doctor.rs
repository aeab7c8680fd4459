//! `cora doctor`: reads the wiring as each host would, and says what Node must run to prove it.

mod claude;
mod codex;
mod entries;
mod gemini;
pub mod messages;
mod probe;
mod trust;
mod wiring;

use cora_base::world::{Program, World};
use cora_base::{json, path::Path, state};
use cora_hook::account::{self, Client};
use cora_hook::session;
use cora_hosts::Host;
use cora_model::config::{self, ProjectConfig};
use serde::Serialize;
use tsify::Tsify;

pub use self::probe::{HookProbe, Served, ServerProbe, judge_hook, judge_server};
pub use self::trust::{TrustProbe, judge_trust};
use self::{messages as text, wiring::Wiring};
use crate::wiring::{environment::Environment, layout, messages::title, needs, unwatched};

const ACCOUNT_WAIT_MS: u64 = 15_000;

/// The project, or one host.
#[derive(Default, Serialize, Tsify)]
#[tsify(rename = "DoctorSection")]
pub struct Section {
    pub title: String,
    #[tsify(type = "DoctorFinding[]")]
    pub findings: Vec<Finding>,
    pub trust: Option<TrustProbe>,
    pub hooks: Vec<HookProbe>,
    pub servers: Vec<ServerProbe>,
}

#[derive(Clone, Debug, PartialEq, Serialize, Tsify)]
#[tsify(rename = "DoctorFinding")]
pub struct Finding {
    pub failed: bool,
    /// Ready to print, with the remedy where there is one.
    pub text: String,
}

/// A session that starts in the current folder.
pub struct Examination<'a> {
    world: &'a World,
    environment: Environment,
    folder: &'a Path,
    root: Path,
    loaded: Option<ProjectConfig>,
    /// What the user types to run CORA.
    cora: &'static str,
}

pub async fn examine(world: &World) -> Result<Vec<Section>, String> {
    let (system, folder) = (&*world.system, &world.machine.cwd);
    let root = config::find_root(system, folder);
    let loaded = config::load(world, &root).await;
    let mut findings = vec![match &loaded {
        Ok(loaded) => text::config_loads(loaded.file.as_ref().map(|file| file.relative_to(folder))),
        Err(error) => text::config_fails(&error.to_string()),
    }];
    let (environment, cora) = (Environment::of(world).await?, layout::cora_command(system, folder));
    let examination = Examination { world, environment, folder, root, loaded: loaded.ok(), cora };

    let hosts: Vec<_> = Host::ALL.iter().filter_map(|host| examination.host(*host)).collect();
    findings.push(examination.package().await);
    findings.extend(examination.account().await);
    if hosts.iter().all(|host| host.hooks.is_empty() && !host.findings.iter().any(|finding| finding.failed)) {
        findings.push(text::nothing_wired(cora));
    } else {
        findings.extend(examination.state_folder().await.err().map(|cause| text::cannot_keep_state(&cause)));
        findings.extend(examination.unwatched_files().await);
    }
    let project = Section { title: text::PROJECT.into(), findings, ..Section::default() };
    Ok(std::iter::once(project).chain(hosts).collect())
}

impl Examination<'_> {
    /// Nothing for a host that shows no sign of CORA.
    fn host(&self, host: Host) -> Option<Section> {
        let mut section = Section { title: title(host).into(), ..Section::default() };
        let wiring = Wiring::find(self, host);
        let last_call = session::last_call(&*self.world.system, &self.root, host);
        let ago = last_call.map(|at| self.world.machine.now.saturating_sub(at));
        if wiring.installations.is_empty() && wiring.plugin.is_none() {
            section.findings.push(match wiring::wired_above(self, host) {
                Some(above) => text::wired_above(host, &above.relative_to(self.folder), self.cora),
                None => ago.map(|_| text::no_longer_wired(host, self.cora))?,
            });
            return Some(section);
        }
        for installation in &wiring.installations {
            entries::examine(self, installation, &mut section);
        }
        if wiring.plugin.is_some() {
            entries::examine_plugin(self, host, &mut section);
        }
        match host {
            Host::Claude => section.findings.extend(claude::examine(self, &wiring)),
            Host::Codex => codex::examine(self, &wiring, &mut section),
            Host::Gemini => section.findings.extend(gemini::examine(self)),
        }
        section.findings.push(text::last_call(host, ago));
        Some(section)
    }

    /// The wired command hides why a `cora` fails, so this runs it bare.
    async fn package(&self) -> Finding {
        let (world, folder) = (self.world, self.folder);
        let Some(bin) = layout::installed_bin(&*world.system, folder).or_else(|| {
            let is_global = layout::reach(&*world.system, folder) == crate::wiring::command::Reach::Path;
            self.environment.program(world, "cora").filter(|_| is_global)
        }) else {
            return text::unreachable(&layout::unreachable_cora(world, &self.environment, folder).unwrap_or_default());
        };
        let args = vec!["--version".into()];
        let program =
            Program { program: bin.to_string(), args, cwd: folder.clone(), timeout_ms: 60_000, max_bytes: 1 << 16 };
        let (shown, manager) = (bin.shown_from(folder), layout::package_manager(&*world.system, folder));
        match world.run(program).await {
            Ok(ran) if ran.code == Some(0) => text::package_runs(shown, ran.stdout.trim()),
            Ok(ran) => text::package_fails(shown, &probe::gist(&ran.stderr), manager),
            Err(cause) => text::package_fails(shown, &cause, manager),
        }
    }

    async fn account(&self) -> Option<Finding> {
        let client = Client::of(&self.loaded.as_ref()?.config.account)?;
        Some(match account::check(self.world, &client, ACCOUNT_WAIT_MS).await {
            Ok(user) => text::account(true, &account::messages::signed_in(&client, &user)),
            Err(refusal) => text::account(false, &account::messages::refused(&client, &refusal)),
        })
    }

    /// A session in the home folder, as with the user scope, has no project to search.
    async fn unwatched_files(&self) -> Option<Finding> {
        let loaded =
            self.loaded.as_ref().filter(|_| self.world.home().is_none_or(|home| home.inside(&self.root).is_none()))?;
        let apps = config::apps::load_all(self.world, loaded).await.unwrap_or_default();
        let unwatched = unwatched::find(&*self.world.system, &self.root, &loaded.config.ui, &apps);
        (!unwatched.files.is_empty()).then(|| text::unwatched(&unwatched.files, &unwatched.globs))
    }

    async fn state_folder(&self) -> Result<(), String> {
        let state = state::prepare(self.world, &self.root).await?;
        let sessions = Some(state.join(session::FOLDER)).filter(|folder| self.world.system.exists(folder));
        let file = sessions.unwrap_or(state).join("doctor.tmp");
        self.world.write(&file, String::new()).await?;
        self.world.remove(&file).await
    }

    fn shown<'p>(&self, path: &'p Path) -> &'p str {
        path.shown_from(self.folder)
    }

    fn read(&self, path: &Path) -> String {
        self.world.system.read_text(path).ok().flatten().unwrap_or_default()
    }

    fn json(&self, path: &Path) -> serde_json::Value {
        json::read(&*self.world.system, path)
    }

    fn step_variables(&self) -> Vec<String> {
        self.loaded.iter().flat_map(|loaded| needs::step_variables(&loaded.config)).collect()
    }
}
