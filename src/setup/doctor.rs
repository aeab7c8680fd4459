//! `cora doctor`: reads the wiring as each host would, and says what Node must run to prove it.

mod entries;
pub mod messages;
mod probe;
mod wired;

use cora_base::state;
use cora_base::world::{Program, World};
use cora_hook::account::{self, Client};
use cora_hook::session;
use cora_hosts::HostName;
use cora_hosts::wiring::{Environment, Examination, Reach};
pub use cora_hosts::wiring::{Finding, TrustProbe};
use cora_model::config;
use serde::Serialize;
use tsify::Tsify;

use self::messages as text;
pub use self::probe::{HookProbe, Served, ServerProbe, judge_hook, judge_server, judge_trust};
use crate::wiring::{layout, needs, unwatched};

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

pub async fn examine(world: &World) -> Result<Vec<Section>, String> {
    let (system, folder) = (&*world.system, &world.machine.cwd);
    let root = config::find_root(system, folder);
    let loaded = config::load(world, &root).await;
    let mut findings = vec![match &loaded {
        Ok(loaded) => text::config_loads(loaded.file.as_ref().map(|file| file.relative_to(folder))),
        Err(error) => text::config_fails(&error.to_string()),
    }];
    let (environment, cora) = (Environment::of(world).await?, layout::cora_command(system, folder));
    let step_variables = loaded.iter().flat_map(|loaded| needs::step_variables(&loaded.config)).collect();
    let examination = &Examination { world, environment, folder, root, loaded: loaded.ok(), step_variables, cora };

    let hosts: Vec<_> = HostName::all().filter_map(|host| host_section(examination, host)).collect();
    findings.push(package(examination).await);
    findings.extend(signed_in(examination).await);
    if hosts.iter().all(|host| host.hooks.is_empty() && !host.findings.iter().any(|finding| finding.failed)) {
        findings.push(text::nothing_wired(cora));
    } else {
        findings.extend(state_folder(examination).await.err().map(|cause| text::cannot_keep_state(&cause)));
        findings.extend(unwatched_files(examination).await);
    }
    let project = Section { title: text::PROJECT.into(), findings, ..Section::default() };
    Ok(std::iter::once(project).chain(hosts).collect())
}

/// Nothing for a host that shows no sign of CORA.
fn host_section(examination: &Examination<'_>, host: HostName) -> Option<Section> {
    let mut section = Section { title: host.title().into(), ..Section::default() };
    let wired = wired::find(examination, host);
    let last_call = session::last_call(&*examination.world.system, &examination.root, host);
    let ago = last_call.map(|at| examination.world.machine.now.saturating_sub(at));
    if wired.installations.is_empty() && wired.plugin.is_none() {
        section.findings.push(match wired::above(examination, host) {
            Some(above) => text::wired_above(host, &above.relative_to(examination.folder), examination.cora),
            None => ago.map(|_| text::no_longer_wired(host, examination.cora))?,
        });
        return Some(section);
    }
    for installation in &wired.installations {
        entries::examine(examination, installation, &mut section);
    }
    if wired.plugin.is_some() {
        entries::examine_plugin(examination, host, &mut section);
    }
    section.findings.extend(host.wiring().examine(examination, &wired));
    section.trust = wired.plugin.and_then(|plugin| host.wiring().trust_probe(examination, &plugin));
    section.findings.push(text::last_call(host, ago));
    Some(section)
}

/// The wired command hides why a `cora` fails, so this runs it bare.
async fn package(examination: &Examination<'_>) -> Finding {
    let (world, folder) = (examination.world, examination.folder);
    let Some(bin) = layout::installed_bin(&*world.system, folder).or_else(|| {
        let is_global = layout::reach(&*world.system, folder) == Reach::Path;
        examination.program("cora").filter(|_| is_global)
    }) else {
        return text::unreachable(
            &layout::unreachable_cora(world, &examination.environment, folder).unwrap_or_default(),
        );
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

async fn signed_in(examination: &Examination<'_>) -> Option<Finding> {
    let client = Client::of(&examination.loaded.as_ref()?.config.account)?;
    Some(match account::check(examination.world, &client, ACCOUNT_WAIT_MS).await {
        Ok(user) => text::account(true, &account::messages::signed_in(&client, &user)),
        Err(refusal) => text::account(false, &account::messages::refused(&client, &refusal)),
    })
}

/// A session in the home folder, as with the user scope, has no project to search.
async fn unwatched_files(examination: &Examination<'_>) -> Option<Finding> {
    let loaded = examination
        .loaded
        .as_ref()
        .filter(|_| examination.world.home().is_none_or(|home| home.inside(&examination.root).is_none()))?;
    let apps = config::apps::load_all(examination.world, loaded).await.unwrap_or_default();
    let unwatched = unwatched::find(&*examination.world.system, &examination.root, &loaded.config.ui, &apps);
    (!unwatched.files.is_empty()).then(|| text::unwatched(&unwatched.files, &unwatched.globs))
}

async fn state_folder(examination: &Examination<'_>) -> Result<(), String> {
    let state = state::prepare(examination.world, &examination.root).await?;
    let sessions = Some(state.join(session::FOLDER)).filter(|folder| examination.world.system.exists(folder));
    let file = sessions.unwrap_or(state).join("doctor.tmp");
    examination.world.write(&file, String::new()).await?;
    examination.world.remove(&file).await
}
