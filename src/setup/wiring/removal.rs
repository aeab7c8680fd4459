//! `cora init --remove`: takes wiring out, but for what the user changed or other wiring still uses.

use std::collections::BTreeSet;

use cora_base::{checkout, path::Path, system::System, world::World};
use cora_hosts::HostName;
use cora_hosts::wiring::{Content, Installation, ManagedEntry, Reach, Role, Scope};
use cora_model::config;
use cora_scanner::issues::baseline;

use super::{init::Run, layout, managed_entry::State, needs, starter, workflow};

/// Gives the report for the user.
pub async fn unwire(mut run: Run<'_>) -> Result<String, String> {
    let (world, system) = (run.world, &*run.world.system);
    let root = config::find_root(system, &world.machine.cwd);
    let loaded = config::load(world, &root).await;
    let config = loaded.ok().map(|loaded| loaded.config);
    let variables = config.as_ref().map(needs::step_variables).unwrap_or_default();
    let all = all_places(&run);
    all.iter().flat_map(managed_entries).for_each(|managed_entry| run.draft.spare_linked_folders(&managed_entry.path));
    let real = |installation: &Installation| system.real_path(&installation.hooks_file());
    let is_leaving = |installation: &Installation| run.installations.iter().any(|own| real(own) == real(installation));
    let staying: Vec<_> =
        all.iter().filter(|installation| !is_leaving(installation) && installation.is_wired(system)).collect();

    for installation in run.installations {
        let [own, on_path] = [Reach::Project, Reach::Path].map(|reach| installation.managed_entries(reach, &variables));
        // An approval bears no mark, so it is CORA's only beside some other entry.
        let mut marked = own.iter().filter(|managed_entry| managed_entry.role != Role::Approval);
        if marked.all(|managed_entry| run.draft.state(managed_entry) == Ok(State::Missing)) {
            continue;
        }
        for (managed_entry, on_path) in own.into_iter().zip(on_path).rev() {
            let state = match run.draft.state(&managed_entry) {
                Ok(State::Missing) => continue,
                Ok(state) => state,
                Err(error) if may_hold_cora(world, &managed_entry.path) => return Err(error),
                Err(_) => continue,
            };
            // A server's entry is where users put values of their own, such as variables.
            let is_users = state == State::UsersOwn
                || (managed_entry.role == Role::Server
                    && state == State::Adjusted
                    && run.draft.state(&on_path)? == state);
            match file_user(system, &staying, &managed_entry)
                .or_else(|| server_user(system, &staying, installation, &managed_entry))
            {
                Some(user) => run.summary.shared.push((managed_entry, user)),
                None if is_users && !run.force => run.summary.kept.push(managed_entry),
                None => run.draft.take_out(&managed_entry)?,
            }
        }
    }
    let folder = &world.machine.cwd;
    let configs =
        starter::apps(system, folder).into_iter().chain([folder.clone()]).map(|app| app.join(config::JSON_FILE));
    let baseline = root.join(config.as_ref().and_then(|config| config.baseline.as_deref()).unwrap_or(baseline::FILE));
    for file in run
        .installations
        .iter()
        .flat_map(managed_entries)
        .map(|managed_entry| managed_entry.path)
        .chain(configs)
        .chain([baseline])
    {
        run.draft.sweep(&file).await?;
    }
    if run.workflow {
        run.summary.warnings.extend(workflow::remove(world, &mut run.draft).await?);
    }
    run.summary.changes = run.draft.commit_removal().await?;
    Ok(run.summary.removed())
}

/// Each host in each scope, for this folder and for each other one of its repository that has a host's settings.
fn all_places(run: &Run) -> Vec<Installation> {
    let (system, own) = (&*run.world.system, &run.world.machine.cwd);
    let checkouts = checkout::main(system, own).map(|main| layout::checkouts(system, &main)).unwrap_or_default();
    let enters = |name: &str| name != "node_modules" && name != ".git";
    let files = checkouts.iter().flat_map(|top| layout::files_below(system, top, &enters));
    let is_settings =
        |folder: &Path| HostName::all().any(|host| host.layout().folder.eq_ignore_ascii_case(folder.name()));
    let others: BTreeSet<_> = files.filter_map(|file| file.parent().filter(is_settings)?.parent()).collect();
    let scopes = others.iter().flat_map(|folder| [(Scope::Project, folder), (Scope::Local, folder)]);
    let scopes = [Scope::Project, Scope::Local, Scope::User].map(|scope| (scope, own)).into_iter().chain(scopes);
    let installations = |(scope, folder)| {
        HostName::ALL.iter().map(move |host| Installation::new(run.world, run.environment, *host, scope, folder))
    };
    scopes.flat_map(installations).flatten().collect()
}

fn managed_entries(installation: &Installation) -> Vec<ManagedEntry> {
    installation.managed_entries(Reach::Project, &[])
}

/// Claude Code's project and local scopes have the fixer and the skill in common, and a link can make any two share.
fn file_user(system: &dyn System, staying: &[&Installation], managed_entry: &ManagedEntry) -> Option<Installation> {
    let is_text = matches!(managed_entry.content, Content::File(_) | Content::Section(_));
    let file = system.real_path(&managed_entry.path).filter(|_| is_text)?;
    let uses_it = |installation: &&&Installation| {
        managed_entries(installation).iter().any(|own| system.real_path(&own.path).as_ref() == Some(&file))
    };
    staying.iter().find(uses_it).map(|&installation| installation.clone())
}

/// Claude Code keeps one local server for a whole repository, with its subfolders and worktrees.
fn server_user(
    system: &dyn System,
    staying: &[&Installation],
    installation: &Installation,
    managed_entry: &ManagedEntry,
) -> Option<Installation> {
    let is_local_server = installation.scope == Scope::Local && managed_entry.role == Role::Server;
    let main = checkout::main(system, &installation.base).filter(|_| is_local_server)?;
    let uses_it = |other: &&&Installation| {
        other.scope == Scope::Local && checkout::main(system, &other.base).as_ref() == Some(&main)
    };
    staying.iter().find(uses_it).map(|&other| other.clone())
}

/// A broken file with no word of CORA does not stand in the way of removing it. UTF-16 has a NUL after each letter.
fn may_hold_cora(world: &World, path: &Path) -> bool {
    world.system.read_text(path).map_or(true, |text| text.is_some_and(|text| text.replace('\0', "").contains("cora")))
}
