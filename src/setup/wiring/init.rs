//! `cora init`: wires hosts in the current folder or the user's home, or takes the wiring out.

use std::collections::BTreeSet;

use cora_base::{state, text::plain, world::World};
use cora_hosts::HostName;
use cora_hosts::wiring::{Content, Environment, Installation, ManagedEntry, Reach, Role, Scope};
use cora_model::config;
use cora_scanner::issues::baseline;
use serde::Deserialize;

use super::messages::{self as text, Summary};
use super::needs::{can_scan, step_variables};
use super::{draft::Draft, layout, managed_entry::State, removal, starter, workflow};

#[derive(Debug, Default, Deserialize, tsify::Tsify)]
#[serde(default)]
pub struct InitOptions {
    /// To remove, none means all.
    #[tsify(type = "string[]")]
    pub hosts: Vec<HostName>,
    pub scope: Scope,
    pub force: bool,
    pub remove: bool,
    /// The workflow for pull requests as well. With no hosts, that alone.
    pub workflow: bool,
}

/// Gives the report for the user.
pub async fn init(world: &World, options: &InitOptions) -> Result<String, String> {
    let (system, folder) = (&*world.system, &world.machine.cwd);
    if options.workflow && options.hosts.is_empty() {
        return workflow_alone(world, options.remove).await;
    }
    let environment = Environment::of(world).await?;
    let is_chosen = |host: &&HostName| match options.hosts.as_slice() {
        [] => options.scope != Scope::Local || host.wiring().conventions().has_local_scope,
        hosts => hosts.contains(host),
    };
    let installation = |host: &HostName| Installation::new(world, &environment, *host, options.scope, folder);
    let installations = HostName::ALL.iter().filter(is_chosen).map(installation).collect::<Result<Vec<_>, _>>()?;
    let base = &installations[0].base;
    let record_folder = config::user_folder(world).filter(|_| options.scope == Scope::User);
    let run = Run {
        world,
        environment: &environment,
        installations: &installations,
        force: options.force,
        workflow: options.workflow || (options.remove && options.hosts.is_empty() && options.scope == Scope::Project),
        draft: Draft::new(world, base, &record_folder.unwrap_or_else(|| base.join(state::FOLDER)))?,
        summary: Summary::new(world, &installations, layout::cora_command(system, folder)),
    };
    if options.remove { removal::unwire(run).await } else { run.wire().await }
}

async fn workflow_alone(world: &World, remove: bool) -> Result<String, String> {
    let folder = &world.machine.cwd;
    let mut draft = Draft::new(world, folder, &folder.join(state::FOLDER))?;
    let warning = if remove { workflow::remove(world, &mut draft).await? } else { workflow::add(world, &mut draft)? };
    let mut summary = Summary::new(world, &[], layout::cora_command(&*world.system, folder));
    summary.changes = draft.commit().await?;
    summary.warnings.extend(warning);
    Ok(summary.changed())
}

pub struct Run<'a> {
    pub world: &'a World,
    pub environment: &'a Environment,
    pub installations: &'a [Installation],
    pub force: bool,
    pub workflow: bool,
    pub draft: Draft<'a>,
    pub summary: Summary<'a>,
}

impl Run<'_> {
    async fn wire(mut self) -> Result<String, String> {
        let (world, system, folder) = (self.world, &*self.world.system, &self.world.machine.cwd);
        let root = config::find_root(system, folder);
        let loaded = config::load(world, &root).await;
        let config = loaded.as_ref().ok().map(|loaded| &loaded.config);
        for installation in self.installations {
            self.wire_place(installation, &config.map(step_variables).unwrap_or_default())?;
        }
        let mut summary = self.summary;
        summary.can_scan = config.is_some_and(|config| can_scan(config) || config.storybook.is_some());
        if self.installations[0].scope != Scope::User && !starter::has_config(system, &root) {
            summary.can_scan |= add_starters(world, &mut self.draft)?;
        }
        if self.workflow {
            summary.warnings.extend(workflow::add(world, &mut self.draft)?);
        }
        let named = config.and_then(|config| config.baseline.as_deref());
        summary.has_baseline = system.exists(&root.join(named.unwrap_or(baseline::FILE)));
        summary.changes = self.draft.commit().await?;
        summary.warnings.extend(loaded.err().map(|error| error.to_string()));
        summary.warnings.extend(layout::unreachable_cora(world, self.environment, folder));
        summary.warnings.extend(self.installations.iter().flat_map(|installation| unread_files(world, installation)));
        Ok(summary.wired())
    }

    fn wire_place(&mut self, installation: &Installation, variables: &[String]) -> Result<(), String> {
        let reach = layout::reach(&*self.world.system, &self.world.machine.cwd);
        let other_reach = if reach == Reach::Path { Reach::Project } else { Reach::Path };
        let was_wired = installation.is_wired(&*self.world.system);
        for (managed_entry, other) in installation
            .managed_entries(reach, variables)
            .into_iter()
            .zip(installation.managed_entries(other_reach, variables))
        {
            match self.draft.state(&managed_entry)? {
                State::Current if !was_wired => self.draft.leave_to_user(&managed_entry)?,
                State::Current => {}
                // A command that also looks on PATH serves a project with its own package, but not the reverse.
                State::Adjusted if !self.force && self.draft.state(&other)? == State::Current => {
                    if reach == Reach::Path {
                        self.draft.put(&managed_entry)?;
                    }
                }
                State::Adjusted if !self.force && self.draft.state(&other)? == State::Outdated => {
                    self.draft.put(if reach == Reach::Path { &managed_entry } else { &other })?;
                }
                State::Adjusted | State::UsersOwn if !self.force => self.summary.kept.push(managed_entry),
                _ => self.draft.put(&managed_entry)?,
            }
        }
        Ok(())
    }
}

/// The hosts that this folder or this machine shows signs of, for the picker to start from.
pub async fn likely_hosts(world: &World) -> Result<Vec<HostName>, String> {
    let environment = Environment::of(world).await?;
    let is_likely = |host: &HostName| {
        let has_settings = world.system.exists(&world.machine.cwd.join(host.layout().folder));
        has_settings || environment.program(world, host.name()).is_some()
    };
    Ok(HostName::ALL.iter().copied().filter(is_likely).collect())
}

/// Why the host would not load what is now wired.
fn unread_files(world: &World, installation: &Installation) -> Vec<String> {
    let files: BTreeSet<_> =
        installation.managed_entries(Reach::Project, &[]).into_iter().map(|managed_entry| managed_entry.path).collect();
    let faults = files.iter().filter_map(|file| {
        let fault = text::not_loaded(installation.host, file, &world.system.read_text(file).ok()??)?;
        Some(format!("{}: {fault}", plain(file.shown_from(&world.machine.cwd))))
    });
    let as_read = installation.clone().as_read(&*world.system);
    let elsewhere = (!as_read.is_wired(&*world.system))
        .then(|| text::hooks_of_main_checkout(installation.host, as_read.hooks_file().as_str()));
    faults.chain(elsewhere).collect()
}

/// Says whether they are enough to scan.
fn add_starters(world: &World, draft: &mut Draft) -> Result<bool, String> {
    let starters = starter::starters(&*world.system, &world.machine.cwd);
    for (folder, starter) in &starters {
        let path = folder.join(config::JSON_FILE);
        draft.put(&ManagedEntry { path, role: Role::Config, content: Content::File(starter.text()) })?;
    }
    Ok(starters[0].1.can_scan())
}
