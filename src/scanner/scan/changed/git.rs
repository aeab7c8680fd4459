//! What git says differs between the merge base and the files on disk.

use cora_base::world::{Ran, World};
use cora_base::{checkout, path::Path, state};

use super::messages as text;
use crate::app::files::run_git;

const USUAL_BRANCHES: [&str; 2] = ["main", "master"];

pub struct Difference {
    top: Path,
    /// As the user gave it, or as it was found.
    pub reference: String,
    pub merge_base: String,
    /// Committed, staged or neither. A renamed file is here under both its names.
    pub tracked: Vec<Path>,
    pub untracked: Vec<Path>,
}

struct Git<'a> {
    world: &'a World,
    top: &'a Path,
}

impl Difference {
    pub async fn read(world: &World, root: &Path, asked: Option<&str>) -> Result<Self, String> {
        let top = checkout::top(&*world.system, root).ok_or(text::NO_REPOSITORY)?;
        let git = Git { world, top: &top };
        let is_shallow = git.output(&["rev-parse", "--is-shallow-repository"]).await?.trim() == "true";
        if *root != top
            && git.answer(&["check-ignore", "--", &format!("./{}", root.relative_to(&top))]).await?.is_some()
        {
            return Err(text::IGNORED_PROJECT.into());
        }
        let head = git.commit("HEAD").await?.ok_or(text::NO_COMMIT)?;
        let reference = match asked {
            Some(asked) => asked.into(),
            None => git.default_branch().await?,
        };
        let Some(commit) = git.commit(&reference).await? else {
            let remote = format!("origin/{reference}");
            let meant = git.commit(&remote).await?.map(|_| remote);
            return Err(text::unknown_ref(&reference, meant.as_deref(), is_shallow));
        };
        let merge_base = git.answer(&["merge-base", &commit, &head]).await?;
        let merge_base = merge_base.ok_or_else(|| text::no_merge_base(&reference, is_shallow))?;

        let paths = |listed: String| -> Vec<Path> {
            let ways = listed.split_terminator('\0').filter(|way| !way.split('/').any(|name| name == state::FOLDER));
            ways.map(|way| top.join(&format!("./{way}"))).collect()
        };
        let diff = [
            "diff",
            "--name-only",
            "-z",
            "--no-renames",
            "--no-ext-diff",
            "--ignore-submodules=none",
            &merge_base,
            "--",
        ];
        let others =
            ["ls-files", "-z", "--others", "--exclude-standard", "--exclude=node_modules", "--exclude=__pycache__"];
        let (tracked, untracked) = (paths(git.output(&diff).await?), paths(git.output(&others).await?));
        Ok(Self { top, reference, merge_base, tracked, untracked })
    }

    /// Empty for a file that the merge base lacks.
    pub async fn text_before(&self, world: &World, file: &Path) -> Result<String, String> {
        let object = format!("{}:{}", self.merge_base, file.relative_to(&self.top));
        let git = Git { world, top: &self.top };
        match git.answer(&["rev-parse", "--verify", "--quiet", &object]).await? {
            Some(blob) => git.output(&["cat-file", "-p", &blob]).await,
            None => Ok(String::new()),
        }
    }
}

impl Git<'_> {
    /// A clone that CI made has no `origin/HEAD`, and a new repository has no remote.
    async fn default_branch(&self) -> Result<String, String> {
        let listed = self.output(&["remote"]).await?;
        let mut remotes: Vec<_> = listed.lines().collect();
        remotes.sort_by_key(|remote| *remote != "origin");
        let mut names = Vec::new();
        if let Some(remote) = remotes.first() {
            names.extend(
                self.answer(&["symbolic-ref", "--quiet", "--short", &format!("refs/remotes/{remote}/HEAD")]).await?,
            );
        }
        names.extend(USUAL_BRANCHES.map(|it| remotes.first().map_or(it.into(), |remote| format!("{remote}/{it}"))));
        for name in names {
            if self.commit(&name).await?.is_some() {
                return Ok(name);
            }
        }
        Err(text::no_default_branch(remotes.first().copied()))
    }

    /// No ref starts with a dash, and git would take it for an option. With `^`, git prints what is no commit.
    async fn commit(&self, name: &str) -> Result<Option<String>, String> {
        if name.is_empty() || name.starts_with(['-', '^']) || name.contains('\0') {
            return Ok(None);
        }
        let ran = self.run(&["rev-parse", "--verify", "--quiet", &format!("{name}^{{commit}}")]).await?;
        Ok((ran.code == Some(0)).then(|| ran.stdout.trim().into()))
    }

    /// For a question that git answers with no by exiting 1.
    async fn answer(&self, args: &[&str]) -> Result<Option<String>, String> {
        match self.run(args).await? {
            Ran { code: Some(1), .. } => Ok(None),
            ran => printed(ran).map(|line| Some(line.trim().into())),
        }
    }

    async fn output(&self, args: &[&str]) -> Result<String, String> {
        printed(self.run(args).await?)
    }

    async fn run(&self, args: &[&str]) -> Result<Ran, String> {
        run_git(self.world, self.top, args).await.map_err(|cause| text::no_git(&cause))
    }
}

fn printed(ran: Ran) -> Result<String, String> {
    if ran.code == Some(0) { Ok(ran.stdout) } else { Err(text::git_failed(&ran)) }
}
