//! Replays a repository's history as edits, and prints each that the guard asks about:
//! `cargo run --release --example replay -- REPOSITORY [FOLDER]`.

use std::collections::BTreeMap;
use std::io::{BufRead, BufReader, Write};
use std::process::{Command, Stdio};

use cora_base::path::Path;
use cora_base::world::{Machine, Memory, World};
use cora_hook::guard;
use cora_model::edit::{After, Change};

const LOG: [&str; 8] =
    ["log", "--no-merges", "--raw", "--no-abbrev", "--find-renames=70%", "-l200", "--diff-filter=AMR", "--format=%h"];

fn main() -> Result<(), Box<dyn std::error::Error>> {
    let repository = std::env::args().nth(1).ok_or("Name a git repository.")?;
    let folder = std::env::args().nth(2).unwrap_or(".".into());
    let git = |arguments: &[&str]| {
        let mut git = Command::new("git");
        git.args(["-C", &repository, "-c", "core.quotePath=false"]).args(arguments);
        git.stdin(Stdio::piped()).stdout(Stdio::piped()).spawn()
    };
    let mut blobs = git(&["cat-file", "--batch"])?;
    let (mut names, mut texts) =
        (blobs.stdin.take().ok_or("no pipe")?, BufReader::new(blobs.stdout.take().ok_or("no pipe")?));
    let root = Path::new("/");
    let world = World::new(
        Machine { now: 0, nonce: String::new(), cwd: root.clone(), env: BTreeMap::new() },
        Box::new(Memory::default()),
    );

    let (mut commit, mut edits, mut asks) = (String::new(), 0, 0);
    for line in BufReader::new(git(&[&LOG[..], &["--", &folder]].concat())?.stdout.ok_or("no pipe")?).lines() {
        let line = line?;
        let fields: Vec<_> = line.splitn(5, ' ').collect();
        let [_, _, old, new, status_and_paths] = fields[..] else {
            commit = if line.is_empty() { commit } else { line };
            continue;
        };
        let paths: Vec<_> = status_and_paths.split('\t').skip(1).map(Path::new).collect();
        let path = paths.last().ok_or("no path")?.clone();
        if !guard::comments::is_source(&path) && !path.name().contains("eslintrc") {
            continue;
        }
        let mut read = |name| writeln!(names, "{name}").and_then(|()| blob(&mut texts));
        let (before, Some(after)) = (read(old)?, read(new)?) else { continue };
        let moved_from = paths.first().filter(|from| **from != path).cloned();
        edits += 1;
        if let Some(reason) =
            guard::judge_edit(&world, &root, &[Change { path, moved_from, before, after: After::Text(after) }])
        {
            asks += 1;
            println!("{commit} {old:.12} {new:.12} {}", reason.lines().next().unwrap_or_default());
        }
    }
    println!("{edits} edits, {asks} asks");
    Ok(())
}

/// One answer of `git cat-file --batch`.
fn blob(answers: &mut impl BufRead) -> std::io::Result<Option<String>> {
    let mut header = String::new();
    answers.read_line(&mut header)?;
    let Some(size) = header.split_whitespace().nth(2).and_then(|size| size.parse::<usize>().ok()) else {
        return Ok(None);
    };
    let mut bytes = vec![0; size + 1];
    answers.read_exact(&mut bytes)?;
    Ok(Some(String::from_utf8_lossy(&bytes[..size]).into_owned()))
}
