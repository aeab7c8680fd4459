//! `cora init --remove`: takes wiring out, but for what the user changed or other wiring still uses.

use std::collections::BTreeSet;

use cora_base::{path::Path, system::System, world::World};
use cora_hosts::Host;
use cora_model::config;
use cora_scanner::issues::baseline;

use super::piece::{Content, Piece, Role, State};
use super::place::{Place, Scope};
use super::{command::Reach, init::Run, layout, needs, starter};

/// Gives the report for the user.
pub async fn unwire(mut run: Run<'_>) -> Result<String, String> {
    let (world, system) = (run.world, &*run.world.system);
    let root = config::find_root(system, &world.machine.cwd);
    let loaded = config::load(world, &root).await;
    let config = loaded.ok().map(|loaded| loaded.config);
    let variables = config.as_ref().map(needs::step_variables).unwrap_or_default();
    let all = all_places(&run);
    all.iter().flat_map(pieces).for_each(|piece| run.draft.spare_linked_folders(&piece.path));
    let real = |place: &Place| system.real_path(&place.hooks_file());
    let is_leaving = |place: &Place| run.places.iter().any(|own| real(own) == real(place));
    let staying: Vec<_> = all.iter().filter(|place| !is_leaving(place) && place.is_wired(system)).collect();

    for place in run.places {
        let [own, on_path] = [Reach::Project, Reach::Path].map(|reach| place.pieces(reach, &variables));
        // An approval bears no mark, so it is CORA's only beside some other entry.
        let mut marked = own.iter().filter(|piece| piece.role != Role::Approval);
        if marked.all(|piece| run.draft.state(piece) == Ok(State::Missing)) {
            continue;
        }
        for (piece, on_path) in own.into_iter().zip(on_path).rev() {
            let state = match run.draft.state(&piece) {
                Ok(State::Missing) => continue,
                Ok(state) => state,
                Err(error) if may_hold_cora(world, &piece.path) => return Err(error),
                Err(_) => continue,
            };
            // A server's entry is where users put values of their own, such as variables.
            let is_users = state == State::UsersOwn
                || (piece.role == Role::Server && state == State::Adjusted && run.draft.state(&on_path)? == state);
            match file_user(system, &staying, &piece).or_else(|| server_user(system, &staying, place, &piece)) {
                Some(user) => run.summary.shared.push((piece, user)),
                None if is_users && !run.force => run.summary.kept.push(piece),
                None => run.draft.take_out(&piece)?,
            }
        }
    }
    let folder = &world.machine.cwd;
    let configs =
        starter::apps(system, folder).into_iter().chain([folder.clone()]).map(|app| app.join(config::JSON_FILE));
    let baseline = root.join(config.as_ref().and_then(|config| config.baseline.as_deref()).unwrap_or(baseline::FILE));
    for file in run.places.iter().flat_map(pieces).map(|piece| piece.path).chain(configs).chain([baseline]) {
        run.draft.sweep(&file).await?;
    }
    run.summary.changes = run.draft.commit_removal().await?;
    Ok(run.summary.removed())
}

/// Each host in each scope, for this folder and for each other one of its repository that has a host's settings.
fn all_places(run: &Run) -> Vec<Place> {
    let (system, own) = (&*run.world.system, &run.world.machine.cwd);
    let checkouts = layout::main_checkout(system, own).map(|main| layout::checkouts(system, &main)).unwrap_or_default();
    let enters = |name: &str| name != "node_modules" && name != ".git";
    let files = checkouts.iter().flat_map(|top| layout::files_below(system, top, &enters));
    let is_settings = |folder: &Path| folder.name().strip_prefix('.').and_then(Host::named).is_some();
    let others: BTreeSet<_> = files.filter_map(|file| file.parent().filter(is_settings)?.parent()).collect();
    let scopes = others.iter().flat_map(|folder| [(Scope::Project, folder), (Scope::Local, folder)]);
    let scopes = [Scope::Project, Scope::Local, Scope::User].map(|scope| (scope, own)).into_iter().chain(scopes);
    let places = |(scope, folder)| {
        Host::ALL.iter().map(move |host| Place::new(run.world, run.environment, *host, scope, folder))
    };
    scopes.flat_map(places).flatten().collect()
}

fn pieces(place: &Place) -> Vec<Piece> {
    place.pieces(Reach::Project, &[])
}

/// Claude Code's project and local scopes have the fixer and the skill in common, and a link can make any two share.
fn file_user(system: &dyn System, staying: &[&Place], piece: &Piece) -> Option<Place> {
    let is_text = matches!(piece.content, Content::File(_) | Content::Section(_));
    let file = system.real_path(&piece.path).filter(|_| is_text)?;
    let uses_it = |place: &&&Place| pieces(place).iter().any(|own| system.real_path(&own.path).as_ref() == Some(&file));
    staying.iter().find(uses_it).map(|&place| place.clone())
}

/// Claude Code keeps one local server for a whole repository, with its subfolders and worktrees.
fn server_user(system: &dyn System, staying: &[&Place], place: &Place, piece: &Piece) -> Option<Place> {
    let is_local_server = place.scope == Scope::Local && piece.role == Role::Server;
    let main = layout::main_checkout(system, &place.base).filter(|_| is_local_server)?;
    let uses_it = |other: &&&Place| {
        other.scope == Scope::Local && layout::main_checkout(system, &other.base).as_ref() == Some(&main)
    };
    staying.iter().find(uses_it).map(|&other| other.clone())
}

/// A broken file with no word of CORA does not stand in the way of removing it. UTF-16 has a NUL after each letter.
fn may_hold_cora(world: &World, path: &Path) -> bool {
    world.system.read_text(path).map_or(true, |text| text.is_some_and(|text| text.replace('\0', "").contains("cora")))
}
