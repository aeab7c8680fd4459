//! The secrets that a branch's commits hold and its files no longer do.

use std::collections::BTreeSet;

use cora_base::{path::Path, world::World};
use cora_model::config::{Active, CheckKind, spelling};
use cora_model::secrets;

use super::file::{Content, File};
use super::messages::{self as text, commands};
use super::report::{Failure, Finding, Report};
use super::{git::Repository, place::Place};

/// A line of a private key's body is at least this long.
const KEY_LINE: usize = 64;

pub struct History<'a> {
    checks: Vec<&'a Active>,
    /// The values that need no more words.
    known: BTreeSet<String>,
}

/// A file as one commit left it.
struct Version<'a> {
    commit: &'a str,
    way: &'a str,
    blob: &'a str,
    /// The file in each of the commit's parents.
    earlier: Vec<&'a str>,
}

impl<'a> History<'a> {
    pub fn new(checks: &[&'a Active]) -> Self {
        let checks = checks.iter().copied().filter(|check| check.kind == CheckKind::Secrets).collect();
        Self { checks, known: BTreeSet::new() }
    }

    /// What a file still holds is judged there.
    pub fn pass_over(&mut self, file: &File) {
        if self.checks.iter().any(|check| file.place.is_covered_by(check)) {
            self.known.extend(values(&file.after));
        }
    }

    pub async fn judge(
        mut self,
        world: &World,
        repository: &Repository<'_>,
        root: &Path,
        start: &str,
    ) -> Result<Report, String> {
        let mut report = Report::default();
        if self.checks.is_empty() {
            return Ok(report);
        }
        let range = format!("{start}..HEAD");
        let log = async |form: &[&str]| {
            let walk = ["log", "--reverse", "--topo-order", "--full-history", "-c", "--find-renames", "--no-relative"];
            let plain = ["--no-show-signature", "--no-color", "--no-ext-diff", "--no-textconv", "--ignore-submodules"];
            repository.git(root, &[&walk[..], &plain, form, &[&range, "--", "."]].concat()).await
        };
        let listed = log(&["--format=%H", "--raw", "--no-abbrev", "-z"]).await?;
        // One run spares reading most files. Where the patches are too large, each is read.
        let patches = log(&["--format=", "--patch", "--unified=0", "--full-index"]).await.ok();
        let suspects = patches.as_deref().map(suspects);
        for version in versions(&listed).filter(|it| suspects.as_ref().is_none_or(|blobs| blobs.contains(it.blob))) {
            let Some(place) = Place::of(&*world.system, root, &repository.top.join(version.way)) else { continue };
            let Some(first) = self.checks.iter().find(|check| place.is_covered_by(check)) else { continue };
            match blob(repository, version.blob).await {
                Ok(content) => report.add(self.judge_version(repository, start, &version, &place, &content).await),
                Err(cause) => report.failures.push(Failure::new(first, text::unchecked(&place.way, &cause))),
            }
        }
        Ok(report)
    }

    async fn judge_version(
        &mut self,
        repository: &Repository<'_>,
        start: &str,
        version: &Version<'_>,
        place: &Place,
        content: &Content<'_>,
    ) -> Report {
        let new = content.text.as_deref().unwrap_or_default();
        let mut found = secrets::find(new);
        found.retain(|secret| !self.known.contains(&secret.value(new)));
        let at_start = format!("{start}:{}", version.way);
        for object in version.earlier.iter().copied().chain([at_start.as_str()]) {
            if !found.is_empty()
                && let Ok(old) = blob(repository, object).await
            {
                let old = values(&old);
                found.retain(|secret| !old.contains(&secret.value(new)));
            }
        }
        self.known.extend(found.iter().map(|secret| secret.value(new)));
        let finding = |check: &&Active| {
            let unallowed = found.iter().filter(|it| !check.fields.allow.iter().flatten().any(|rule| *rule == it.rule));
            let line = |at: usize| Some(new[..at].matches('\n').count() + 1);
            let sites: Vec<_> =
                unallowed.map(|it| text::secret_site(&spelling(it.rule), line(it.span.start))).collect();
            let found = (!sites.is_empty()).then(|| text::secrets(&place.way, sites.into_iter()))?;
            let finding = Finding::new(check, &place.way, commands::secrets_in_history(version.commit, &found), "");
            Some(Finding { advice: commands::REWRITE_HISTORY.into(), ..finding })
        };
        self.checks.iter().filter(|check| place.is_covered_by(check)).filter_map(finding).collect()
    }
}

async fn blob(repository: &Repository<'_>, object: &str) -> Result<Content<'static>, String> {
    repository.git(&repository.top, &["cat-file", "blob", object]).await.map(Content::of)
}

fn values(content: &Content) -> BTreeSet<String> {
    let text = content.text.as_deref().unwrap_or_default();
    secrets::find(text).iter().map(|secret| secret.value(text)).collect()
}

/// An entry is a colon for each parent, the modes, the blobs and a status. Then comes the path, or a rename's two.
fn versions(listed: &str) -> impl Iterator<Item = Version<'_>> {
    let (mut fields, mut commit) = (listed.split('\0'), "");
    std::iter::from_fn(move || {
        loop {
            let field = fields.next()?.trim_start();
            let parents = field.bytes().take_while(|byte| *byte == b':').count();
            if parents == 0 {
                commit = if field.is_empty() { commit } else { field };
                continue;
            }
            let words: Vec<&str> = field.split(' ').collect();
            let way = fields.nth(usize::from(parents == 1 && words.last()?.starts_with(['R', 'C'])))?;
            let (blob, earlier) = words.get(parents + 1..words.len() - 1)?.split_last()?;
            // A deleted file, a link and a submodule have other modes.
            if words[parents].starts_with("100") {
                return Some(Version { commit, way, blob, earlier: earlier.into() });
            }
        }
    })
}

/// The blobs whose patch may add a secret, or does not show what it adds.
fn suspects(patches: &str) -> BTreeSet<&str> {
    let (mut found, mut blob) = (BTreeSet::new(), "");
    for line in patches.lines() {
        if let Some(ids) = line.strip_prefix("index ") {
            blob = ids.rsplit("..").next().and_then(|rest| rest.split(' ').next()).unwrap_or_default();
        } else if line.starts_with("Binary files ") || (line.starts_with(['+', ' ']) && may_hold_secret(line)) {
            found.insert(blob);
        }
    }
    found
}

/// A private key spans lines, and a patch may show only some of them.
fn may_hold_secret(line: &str) -> bool {
    let line = line.trim_start_matches(['+', ' ']);
    let mut runs = line.split(|it: char| !it.is_ascii_alphanumeric() && it != '+' && it != '/');
    line.contains("PRIVATE KEY") || runs.any(|run| run.len() >= KEY_LINE) || !secrets::find(line).is_empty()
}
