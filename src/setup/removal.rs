//! `cora init --remove`: takes wiring out, but for what the user changed or other wiring still uses.

use super::command::Reach;
use super::init::Run;
use super::piece::{Content, Piece, Role, State};
use super::place::{Place, Scope};
use super::{layout, needs};
use crate::host::Host;
use crate::{config, path::Path, system::System, world::World};

/// How far below the top of a checkout a locally wired folder is looked for.
const MAX_DEPTH: usize = 5;

/// Gives the report for the user.
pub async fn unwire(mut run: Run<'_>) -> Result<String, String> {
    let (world, system) = (run.world, &*run.world.system);
    let loaded = config::load(world, &config::find_root(system, &world.machine.cwd)).await;
    let variables = loaded.map(|loaded| needs::step_variables(&loaded.config)).unwrap_or_default();
    let all = all_places(&run);
    all.iter().flat_map(pieces).for_each(|piece| run.draft.spare_linked_folders(&piece.path));
    let is_leaving = |place: &Place| run.places.iter().any(|own| own.hooks_file() == place.hooks_file());
    let staying: Vec<_> = all.iter().filter(|place| !is_leaving(place) && place.is_wired(system)).collect();

    for place in run.places {
        let [own, on_path] = [Reach::Project, Reach::Path].map(|reach| place.pieces(reach, &variables));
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
            match file_user(system, &staying, &piece).or_else(|| server_user(&run, place, &piece)) {
                Some(user) => run.summary.shared.push((piece, user)),
                None if is_users && !run.force => run.summary.kept.push(piece),
                None => run.draft.take_out(&piece)?,
            }
        }
    }
    run.summary.changes = run.draft.commit().await?;
    Ok(run.summary.removed())
}

/// Each host in each scope, for this folder.
fn all_places(run: &Run) -> Vec<Place> {
    let scopes = [Scope::Project, Scope::Local, Scope::User];
    let place = |host, scope| Place::new(run.world, run.environment, host, scope, &run.world.machine.cwd).ok();
    Host::ALL.iter().flat_map(|host| scopes.map(|scope| place(*host, scope))).flatten().collect()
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
fn server_user(run: &Run, place: &Place, piece: &Piece) -> Option<Place> {
    let system = &*run.world.system;
    let is_local_server = place.scope == Scope::Local && piece.role == Role::Server;
    let main = layout::main_checkout(system, &place.base).filter(|_| is_local_server)?;
    let folders = layout::checkouts(system, &main).into_iter().flat_map(|top| with_settings(system, top, MAX_DEPTH));
    let same_repository = folders.filter(|folder| layout::main_checkout(system, folder).as_ref() == Some(&main));
    same_repository
        .filter_map(|folder| Place::new(run.world, run.environment, place.host, Scope::Local, &folder).ok())
        .find(|other| system.real_path(&other.base) != system.real_path(&place.base) && other.is_wired(system))
}

/// The folders at or below this one that hold a `.claude`.
fn with_settings(system: &dyn System, folder: Path, depth: usize) -> Vec<Path> {
    let names = system.list(&folder);
    let inner = names.iter().filter(|name| depth > 0 && !name.starts_with('.') && *name != "node_modules");
    let inner = inner.map(|name| folder.join(name)).filter(|path| system.is_folder(path));
    let below: Vec<_> = inner.flat_map(|inner| with_settings(system, inner, depth - 1)).collect();
    names.iter().any(|name| name == ".claude").then_some(folder).into_iter().chain(below).collect()
}

/// A broken file with no word of CORA does not stand in the way of removing it. UTF-16 has a NUL after each letter.
fn may_hold_cora(world: &World, path: &Path) -> bool {
    world.system.read_text(path).map_or(true, |text| text.is_some_and(|text| text.replace('\0', "").contains("cora")))
}
