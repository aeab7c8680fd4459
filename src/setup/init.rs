//! `cora init`: wires hosts in the current folder or the user's home, or takes the wiring out.

use std::collections::BTreeSet;

use serde::Deserialize;

use super::command::Reach;
use super::draft::Draft;
use super::layout::{self, Environment};
use super::piece::{Content, Piece, Role, State};
use super::place::{Place, Scope};
use super::{Host, dialect, starter};
use crate::config::{self, Config};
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
    let place = |host, scope| Place::new(world, &environment, host, scope, folder);
    let is_chosen = |host: &&Host| match options.hosts.as_slice() {
        [] => options.scope != Scope::Local || **host == Host::Claude,
        hosts => hosts.contains(host),
    };
    let places = Host::ALL.iter().filter(is_chosen).map(|host| place(*host, options.scope));
    let places = places.collect::<Result<Vec<_>, _>>()?;
    let base = &places[0].base;
    let record_folder = config::user_folder(world).filter(|_| options.scope == Scope::User);
    let mut draft = Draft::new(world, base, &record_folder.unwrap_or_else(|| base.join(state::FOLDER)))?;

    let reach = layout::reach(system, folder);
    let mut summary = Summary::new(world, &places, layout::cora_command(system, folder));
    if options.remove {
        for unwired in &places {
            // Claude Code's project and local scopes share the fixer's and the skill's files.
            let sibling = [Scope::Project, Scope::Local].into_iter().find(|scope| *scope != options.scope);
            let sibling =
                sibling.filter(|_| options.scope != Scope::User).and_then(|scope| place(unwired.host, scope).ok());
            let shares_files = sibling.is_some_and(|sibling| is_wired(world, &sibling));
            let pieces = unwired.pieces(reach, &[]).into_iter().rev();
            let pieces = pieces.filter(|piece| !(shares_files && matches!(piece.content, Content::File(_))));
            summary.kept.extend(unwire(&mut draft, pieces, options.force)?);
        }
        summary.changes = draft.commit().await?;
        return Ok(summary.removed());
    }

    let root = config::find_root(system, folder);
    let loaded = config::load(world, &root).await;
    let variables = loaded.as_ref().map(|loaded| step_variables(&loaded.config)).unwrap_or_default();
    for wired in &places {
        let pieces = wired.pieces(reach, &variables);
        summary.kept.extend(wire(&mut draft, pieces, is_wired(world, wired), options.force)?);
    }
    summary.can_scan = loaded.as_ref().is_ok_and(|loaded| can_scan(&loaded.config));
    if options.scope != Scope::User && !starter::has_config(system, &root) {
        summary.can_scan |= add_starters(world, &mut draft)?;
    }
    let baseline = loaded.as_ref().ok().and_then(|loaded| loaded.config.baseline.as_deref());
    summary.has_baseline = system.exists(&root.join(baseline.unwrap_or("cora.baseline.json")));
    summary.warnings.extend(loaded.err().map(|error| error.to_string()));
    summary.warnings.extend(unreachable_cora(world, &environment, folder));
    summary.changes = draft.commit().await?;
    summary.warnings.extend(places.iter().flat_map(|place| unread_files(world, place)));
    Ok(summary.wired())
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

/// Gives the pieces that were left as the user has them.
fn wire(draft: &mut Draft, pieces: Vec<Piece>, was_wired: bool, force: bool) -> Result<Vec<Piece>, String> {
    let mut kept = Vec::new();
    for piece in pieces {
        match draft.state(&piece)? {
            State::Current if !was_wired => draft.leave_to_user(&piece)?,
            State::Current => {}
            State::Adjusted | State::UsersOwn if !force => kept.push(piece),
            _ => draft.put(&piece)?,
        }
    }
    Ok(kept)
}

fn unwire(draft: &mut Draft, pieces: impl Iterator<Item = Piece>, force: bool) -> Result<Vec<Piece>, String> {
    let mut kept = Vec::new();
    for piece in pieces {
        match draft.state(&piece)? {
            State::Missing => {}
            State::UsersOwn if !force => kept.push(piece),
            _ => draft.take_out(&piece)?,
        }
    }
    Ok(kept)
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
