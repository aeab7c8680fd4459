//! `cora init`: wires hosts in the current folder or the user's home, or takes the wiring out.

use std::collections::BTreeSet;

use serde::Deserialize;

use super::command::Reach;
use super::draft::Draft;
use super::layout::{self, Environment};
use super::piece::{Content, Piece, Role, State};
use super::place::{Place, Scope};
use super::{dialect, starter};
use crate::config::{self, Config};
use crate::host::Host;
use crate::messages::plain;
use crate::messages::setup::{self as text, Summary};
use crate::{path::Path, state, world::World};

#[derive(Debug, Default, Deserialize, tsify::Tsify)]
#[serde(default)]
pub struct InitOptions {
    /// To remove, none means all.
    #[tsify(type = "string[]")]
    pub hosts: Vec<Host>,
    pub scope: Scope,
    pub force: bool,
    pub remove: bool,
}

/// Gives the report for the user.
pub async fn init(world: &World, options: &InitOptions) -> Result<String, String> {
    let (system, folder) = (&*world.system, &world.machine.cwd);
    let environment = Environment::of(world).await?;
    let is_chosen = |host: &&Host| match options.hosts.as_slice() {
        [] => options.scope != Scope::Local || **host == Host::Claude,
        hosts => hosts.contains(host),
    };
    let place = |host: &Host| Place::new(world, &environment, *host, options.scope, folder);
    let places = Host::ALL.iter().filter(is_chosen).map(place).collect::<Result<Vec<_>, _>>()?;
    let base = &places[0].base;
    let record_folder = config::user_folder(world).filter(|_| options.scope == Scope::User);
    let run = Run {
        world,
        environment: &environment,
        places: &places,
        force: options.force,
        draft: Draft::new(world, base, &record_folder.unwrap_or_else(|| base.join(state::FOLDER)))?,
        summary: Summary::new(world, &places, layout::cora_command(system, folder)),
    };
    if options.remove { run.unwire().await } else { run.wire().await }
}

struct Run<'a> {
    world: &'a World,
    environment: &'a Environment,
    places: &'a [Place],
    force: bool,
    draft: Draft<'a>,
    summary: Summary<'a>,
}

impl Run<'_> {
    async fn wire(mut self) -> Result<String, String> {
        let (world, system, folder) = (self.world, &*self.world.system, &self.world.machine.cwd);
        let root = config::find_root(system, folder);
        let loaded = config::load(world, &root).await;
        let config = loaded.as_ref().ok().map(|loaded| &loaded.config);
        for place in self.places {
            self.wire_place(place, &config.map(step_variables).unwrap_or_default())?;
        }
        let mut summary = self.summary;
        summary.can_scan = config.is_some_and(can_scan);
        if self.places[0].scope != Scope::User && !starter::has_config(system, &root) {
            summary.can_scan |= add_starters(world, &mut self.draft)?;
        }
        let baseline = config.and_then(|config| config.baseline.as_deref());
        summary.has_baseline = system.exists(&root.join(baseline.unwrap_or("cora.baseline.json")));
        summary.changes = self.draft.commit().await?;
        summary.warnings.extend(loaded.err().map(|error| error.to_string()));
        summary.warnings.extend(unreachable_cora(world, self.environment, folder));
        summary.warnings.extend(self.places.iter().flat_map(|place| unread_files(world, place)));
        Ok(summary.wired())
    }

    fn wire_place(&mut self, place: &Place, variables: &[String]) -> Result<(), String> {
        let reach = layout::reach(&*self.world.system, &self.world.machine.cwd);
        let other_reach = if reach == Reach::Path { Reach::Project } else { Reach::Path };
        let was_wired = is_wired(self.world, place);
        for (piece, other) in place.pieces(reach, variables).into_iter().zip(place.pieces(other_reach, variables)) {
            match self.draft.state(&piece)? {
                State::Current if !was_wired => self.draft.leave_to_user(&piece)?,
                State::Current => {}
                // A command that also looks on PATH serves a project with its own package, but not the reverse.
                State::Adjusted if !self.force && self.draft.state(&other)? == State::Current => {
                    if reach == Reach::Path {
                        self.draft.put(&piece)?;
                    }
                }
                State::Adjusted | State::UsersOwn if !self.force => self.summary.kept.push(piece),
                _ => self.draft.put(&piece)?,
            }
        }
        Ok(())
    }

    async fn unwire(mut self) -> Result<String, String> {
        let loaded = config::load(self.world, &config::find_root(&*self.world.system, &self.world.machine.cwd)).await;
        let variables = loaded.map(|loaded| step_variables(&loaded.config)).unwrap_or_default();
        for place in self.places {
            let (shares_files, shares_server) = (self.shares_files(place), self.shares_server(place));
            let pieces = place.pieces(Reach::Project, &variables);
            for (piece, on_path) in pieces.into_iter().zip(place.pieces(Reach::Path, &variables)).rev() {
                let is_server = piece.role == Role::Server;
                if (shares_files && matches!(piece.content, Content::File(_))) || (shares_server && is_server) {
                    continue;
                }
                match self.draft.state(&piece) {
                    Ok(State::Missing) => {}
                    Ok(State::UsersOwn) if !self.force => self.summary.kept.push(piece),
                    // A server's entry is where users put values of their own, such as variables.
                    Ok(State::Adjusted)
                        if !self.force && is_server && self.draft.state(&on_path)? == State::Adjusted =>
                    {
                        self.summary.kept.push(piece);
                    }
                    Ok(_) => self.draft.take_out(&piece)?,
                    Err(error) if may_hold_cora(self.world, &piece.path) => return Err(error),
                    Err(_) => {}
                }
            }
        }
        self.summary.changes = self.draft.commit().await?;
        Ok(self.summary.removed())
    }

    /// Claude Code keeps one local server for a whole repository.
    fn shares_server(&self, place: &Place) -> bool {
        let top = layout::main_checkout(&*self.world.system, &place.base).filter(|top| *top != place.base);
        let top = top.and_then(|top| Place::new(self.world, self.environment, place.host, Scope::Local, &top).ok());
        place.scope == Scope::Local && top.is_some_and(|top| is_wired(self.world, &top))
    }

    /// Claude Code's project and local scopes have the fixer's and the skill's files in common.
    fn shares_files(&self, place: &Place) -> bool {
        let sibling = match place.scope {
            Scope::Project => Scope::Local,
            Scope::Local => Scope::Project,
            Scope::User => return false,
        };
        let sibling = Place::new(self.world, self.environment, place.host, sibling, &place.base);
        sibling.is_ok_and(|sibling| is_wired(self.world, &sibling))
    }
}

/// The hosts that this folder or this machine shows signs of, for the picker to start from.
pub async fn likely_hosts(world: &World) -> Result<Vec<Host>, String> {
    let environment = Environment::of(world).await?;
    let is_likely = |host: &Host| {
        let has_settings = world.system.exists(&world.machine.cwd.join(&format!(".{}", host.name())));
        has_settings || environment.program(world, host.name()).is_some()
    };
    Ok(Host::ALL.iter().copied().filter(is_likely).collect())
}

/// Why the wired command would find no `cora` from a folder.
pub fn unreachable_cora(world: &World, environment: &Environment, folder: &Path) -> Option<String> {
    let system = &*world.system;
    if layout::installed_bin(system, folder).is_some() {
        None
    } else if layout::reach(system, folder) == Reach::Path {
        environment.program(world, "cora").is_none().then(|| text::NOT_ON_PATH.into())
    } else if layout::uses_plug_and_play(system, folder) {
        Some(text::PLUG_AND_PLAY.into())
    } else {
        Some(text::not_installed(layout::package_manager(system, folder)))
    }
}

/// The variables that the config's steps fill fields from.
pub fn step_variables(config: &Config) -> Vec<String> {
    let pages = config.targets.iter().flatten().flat_map(|target| target.clone().into_page().steps);
    let steps = config.browser.login.iter().flat_map(|login| login.steps.clone()).chain(pages);
    let names = steps.filter_map(|step| serde_json::json!(step)["env"].as_str().map(String::from));
    names.collect::<BTreeSet<_>>().into_iter().collect()
}

pub fn can_scan(config: &Config) -> bool {
    config.base_url.is_some() || config.server != config::Server::default() || !config.projects.is_empty()
}

pub fn is_wired(world: &World, place: &Place) -> bool {
    let settings = world.system.read_text(&place.hooks_file()).ok().flatten();
    settings.is_some_and(|settings| settings.contains(super::command::HOOK_MARK))
}

/// A broken file with no word of CORA does not stand in the way of removing it. UTF-16 has a NUL after each letter.
fn may_hold_cora(world: &World, path: &Path) -> bool {
    world.system.read_text(path).map_or(true, |text| text.is_some_and(|text| text.replace('\0', "").contains("cora")))
}

/// Why the host would not load what is now wired.
fn unread_files(world: &World, place: &Place) -> Vec<String> {
    let files: BTreeSet<_> = place.pieces(Reach::Project, &[]).into_iter().map(|piece| piece.path).collect();
    let faults = files.iter().filter_map(|file| {
        let fault = dialect::fault(place.host, file, &world.system.read_text(file).ok()??)?;
        Some(format!("{}: {fault}", plain(file.shown_from(&world.machine.cwd))))
    });
    let as_read = place.clone().as_read(&*world.system);
    let elsewhere = (!is_wired(world, &as_read)).then(|| text::hooks_of_main_checkout(as_read.hooks_file().as_str()));
    faults.chain(elsewhere).collect()
}

/// Says whether they are enough to scan.
fn add_starters(world: &World, draft: &mut Draft) -> Result<bool, String> {
    let starters = starter::starters(&*world.system, &world.machine.cwd);
    for (folder, starter) in &starters {
        let path = folder.join(config::JSON_FILE);
        draft.put(&Piece { path, role: Role::Config, content: Content::File(starter.text()) })?;
    }
    Ok(starters[0].1.can_scan())
}
