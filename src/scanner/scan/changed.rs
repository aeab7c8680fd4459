//! `cora scan --changed`: what differs from the merge base, and which app each of those files concerns.

mod git;
mod messages;

use std::rc::Rc;

use cora_base::{file_kinds::FileKind, path::Path, system::System, world::World};
use cora_model::config::ProjectConfig;
use serde::Deserialize;
use tsify::Tsify;

use self::git::Difference;
pub(super) use self::messages::{WITH_PAGES, compared};
use super::PlannedApp;
use crate::app::changes::{AppChanges, Bystanders, Widening, WideningCause};
use crate::app::changes::{has_global_effect, is_of_storybook, widening_by_kind};
use crate::app::{projects::files_of, scripts::Scripts};
use crate::issues::{Comparison, baseline::Baselines};

/// With no `ref`, the remote's default branch.
#[derive(Clone, Debug, Default, Deserialize, Tsify)]
pub struct ChangedSince {
    #[serde(default, rename = "ref")]
    #[tsify(optional)]
    pub reference: Option<String>,
}

/// Gives each app its changes.
pub(super) async fn share_out(
    world: &World,
    scripts: &Rc<dyn Scripts>,
    top: &ProjectConfig,
    baselines: &Baselines,
    apps: &mut [PlannedApp],
    since: &ChangedSince,
) -> Result<Comparison, String> {
    let system = &*world.system;
    let root = system.real_or_given(&top.root);
    let mut difference = Difference::read(world, &root, since.reference.as_deref()).await?;
    difference.untracked.retain(|file| !is_output(system, file));
    let mut files = [&difference.tracked[..], &difference.untracked].concat();
    files.sort();
    files.dedup();
    let top = ProjectConfig { root: root.clone(), ..top.clone() };
    for app in apps {
        let baseline = baselines.path(&app.blank);
        let baseline = system.real_or_given(&baseline.join("..")).join(baseline.name());
        let project = &app.project.project;
        let app_root = system.real_or_given(&project.root);
        let own = files_of(system, &top, &app_root, &files);
        let mut bystanders = Bystanders::new(system, scripts, &app_root);
        let mut changes = AppChanges::default();
        for file in &files {
            let concerns = match () {
                () if *file == baseline => true,
                () if is_of_storybook(file) && project.config.storybook.is_none() => bystanders.is_imported(file),
                () if own.contains(file) || file.inside(&root).is_none() => !bystanders.has(file),
                () => bystanders.is_imported(file),
            };
            if concerns {
                let cause =
                    if *file == baseline { Some(WideningCause::Baseline) } else { widening_by_kind(system, file) };
                changes.files.push(file.clone());
                changes.widened.extend(
                    cause.filter(|_| !is_of_storybook(file)).map(|cause| Widening { file: file.clone(), cause }),
                );
            }
        }
        // Each file costs a run of git, and one cause is enough.
        for file in changes.files.iter().filter(|file| !is_of_storybook(file)) {
            if changes.widened.is_empty()
                && has_global_effect(system, scripts, &app_root, file, &difference.text_before(world, file).await?)
            {
                changes.widened.push(Widening { file: file.clone(), cause: WideningCause::GlobalEffect });
            }
        }
        app.project.changes = Some(changes);
    }
    let Difference { reference, merge_base, .. } = difference;
    Ok(Comparison {
        reference,
        merge_base,
        files: files.iter().map(|it| it.relative_to(&root)).collect(),
        widened: Vec::new(),
    })
}

/// The file that a shell has just made for this scan's result, or the result of another shard.
fn is_output(system: &dyn System, file: &Path) -> bool {
    let is_empty = system.metadata(file).is_some_and(|found| !found.is_folder && found.size == 0);
    let is_result = || {
        system
            .text_or_empty(file)
            .trim_start_matches(|it: char| it == '{' || it.is_whitespace())
            .starts_with("\"exitCode\"")
    };
    is_empty && !FileKind::Ui.includes(file) && !FileKind::Script.includes(file)
        || file.extension() == "sarif"
        || file.extension() == "json" && is_result()
}
