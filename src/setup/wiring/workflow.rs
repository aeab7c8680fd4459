//! The GitHub Actions workflow that scans what a pull request changes.

use cora_base::{checkout, path::Path, system::System, world::World};
use cora_hosts::wiring::{Content, ManagedEntry, Role, agents::origin, stamp::stamped};
use cora_model::config;
use serde_json::json;

use super::{draft::Draft, layout, managed_entry::State, messages as text};

const FILE: &str = ".github/workflows/cora.yml";

struct Workflow {
    entry: ManagedEntry,
    /// Says which of a repository's projects it scans.
    scan_step: String,
}

/// Whether one could be written, and none is there.
pub fn offers_workflow(world: &World) -> bool {
    layout::depends_on_cora(&*world.system, &world.machine.cwd)
        && Workflow::new(world).is_ok_and(|workflow| !world.system.exists(&workflow.entry.path))
}

/// Gives a warning where a file is in its way.
pub fn add(world: &World, draft: &mut Draft) -> Result<Option<String>, String> {
    let workflow = Workflow::new(world)?;
    if !layout::depends_on_cora(&*world.system, &world.machine.cwd) {
        return Err(text::WORKFLOW_NEEDS_PACKAGE.into());
    }
    if workflow.is_in_the_way(world, draft)? {
        return Ok(Some(text::workflow_kept(workflow.entry.path.shown_from(&world.machine.cwd))));
    }
    if draft.state(&workflow.entry)? != State::Current {
        draft.put(&workflow.entry)?;
    }
    Ok(None)
}

/// Gives a warning where it stays.
pub async fn remove(world: &World, draft: &mut Draft<'_>) -> Result<Option<String>, String> {
    let Ok(workflow) = Workflow::new(world) else { return Ok(None) };
    let path = &workflow.entry.path;
    draft.sweep(path).await?;
    if !world.system.text_or_empty(path).contains(&origin()) {
        return Ok(None);
    }
    if workflow.is_in_the_way(world, draft)? {
        return Ok(Some(text::workflow_kept(path.shown_from(&world.machine.cwd))));
    }
    draft.take_out(&workflow.entry).map(|()| None)
}

impl Workflow {
    fn new(world: &World) -> Result<Self, String> {
        let system = &*world.system;
        let root = config::find_root(system, &world.machine.cwd);
        let top = checkout::top(system, &root).ok_or(text::WORKFLOW_NEEDS_REPOSITORY)?;
        // GitHub evaluates an expression even inside quotes.
        if root.relative_to(&top).contains("${{") {
            return Err(text::WORKFLOW_FOLDER.into());
        }
        let cora = layout::cora_command(system, &root).replace("npx", "npx --no");
        let scan_step = format!("      - name: Scan what changed\n{}", working_directory(&root, &top));
        let text = format!(
            "{origin}
name: CORA
on: pull_request
permissions:
  contents: read
jobs:
  scan:
    runs-on: ubuntu-latest
    steps:
      - uses: actions/checkout@v4
        with:
          # The scan compares with the merge base.
          fetch-depth: 0
          persist-credentials: false
      - uses: actions/setup-node@v4
        with:
          node-version: 22
{install}{scan_step}        run: {cora} scan --changed \"origin/$GITHUB_BASE_REF\" --format github
      - uses: actions/upload-artifact@v4
        if: ${{{{ !cancelled() }}}}
        with:
          name: cora-report
          path: {report}
          include-hidden-files: true
          if-no-files-found: ignore
",
            origin = origin(),
            install = install_steps(system, &root, &top),
            report = json!(root.join(".cora/report").relative_to(&top)),
        );
        Ok(Self { entry: ManagedEntry::new(top.join(FILE), Role::Workflow, Content::File(stamped(&text))), scan_step })
    }

    /// The file is the user's own, or was changed, or scans another project.
    fn is_in_the_way(&self, world: &World, draft: &mut Draft) -> Result<bool, String> {
        let found = world.system.text_or_empty(&self.entry.path).replace("\r\n", "\n");
        Ok(match draft.state(&self.entry)? {
            State::Missing | State::Current => false,
            State::Outdated => !found.contains(&format!("{}        run:", self.scan_step)),
            State::Adjusted | State::UsersOwn => true,
        })
    }
}

fn install_steps(system: &dyn System, root: &Path, top: &Path) -> String {
    let manager = layout::package_manager(system, root);
    let locked = layout::locked_folder(system, root, manager);
    let setup = match manager {
        "npm" => "",
        "bun" => "      - uses: oven-sh/setup-bun@v2\n",
        _ => "      - run: corepack enable\n",
    };
    let arguments = match (manager, &locked) {
        (_, None) => "install",
        ("npm", _) => "ci",
        ("yarn", Some(folder)) if system.exists(&folder.join(".yarnrc.yml")) => "install --immutable",
        _ => "install --frozen-lockfile",
    };
    let folder = locked.or_else(|| layout::find_up(system, root, "package.json")?.parent());
    let folder = working_directory(folder.as_ref().unwrap_or(root), top);
    format!("{setup}      - name: Install\n{folder}        run: {manager} {arguments}\n")
}

/// JSON is YAML too, so it does the quoting.
fn working_directory(folder: &Path, top: &Path) -> String {
    let way = folder.inside(top).filter(|way| !way.is_empty());
    way.map(|way| format!("        working-directory: {}\n", json!(way))).unwrap_or_default()
}
