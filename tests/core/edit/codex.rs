//! Generated patches, applied by CORA and by the real Codex, which `npm test` installs first.

use std::process::{Command, Stdio};
use std::{fs, path::PathBuf};

use cora_base::{path::Path, system::System, world::Memory};
use cora_model::edit::{After, Edit};

use fastrand::Rng;

const LINES: [&str; 14] = [
    "<div>",
    "  <div>",
    "<div> ",
    "</div>",
    "",
    "",
    "\t",
    "it's - \"so\"",
    "it’s – “so”",
    "a\u{a0}b",
    "a b",
    "a  b",
    "@@",
    "*** Delete File: other.txt",
];
const FILES: [&str; 3] = ["a.txt", "other.txt", "new/b.txt"];

#[test]
fn generated_patches_give_the_files_that_codex_gives() {
    let (codex, folder) = (codex(), PathBuf::from(env!("CARGO_TARGET_TMPDIR")).join("codex-patches"));
    let (rounds, mut applied) = (crate::guard::rounds(400), 0);
    for seed in 0..rounds {
        let random = &mut Rng::with_seed(seed);
        let lines: Vec<_> = (0..random.usize(0..10)).map(|_| pick(random, &LINES)).collect();
        let (before, patch) = (file(random, &lines), patch(random, &lines));

        let _ = fs::remove_dir_all(&folder);
        fs::create_dir_all(&folder).unwrap();
        let disk = Memory::default();
        for (name, text) in FILES.iter().zip([before.as_str(), "other\n"]) {
            fs::write(folder.join(name), text).unwrap();
            disk.write(&Path::new(name), text);
        }
        let mut command = Command::new(&codex);
        command.arg("--codex-run-as-apply-patch").arg(&patch).current_dir(&folder).env_clear().env("HOME", &folder);
        let output = command.stdin(Stdio::null()).output().unwrap();
        let is_applied = apply(&disk, &patch);

        let (case, complaint) = (format!("seed {seed}: {before:?}\n{patch}"), String::from_utf8_lossy(&output.stderr));
        if output.status.success() {
            applied += 1;
            assert!(is_applied, "only Codex applies {case}");
            let theirs = FILES.map(|name| fs::read_to_string(folder.join(name)).ok());
            assert_eq!(FILES.map(|name| disk.read_text(&Path::new(name)).unwrap()), theirs, "{case}");
        } else if complaint.contains("Failed to find") {
            assert!(!is_applied, "only CORA applies {case}\n{complaint}");
        }
    }
    assert!(applied > rounds / 2, "Codex applied only {applied} of {rounds}");
    println!("Codex applied {applied} of {rounds} patches, each as CORA did");
}

/// The program itself, which starts far faster than its launcher.
fn codex() -> PathBuf {
    let packages = PathBuf::from(env!("CARGO_MANIFEST_DIR")).join("tests/packages/hosts/node_modules/@openai");
    let inside = |folder: PathBuf| fs::read_dir(folder).into_iter().flatten().flatten().map(|entry| entry.path());
    let name = format!("bin/codex{}", std::env::consts::EXE_SUFFIX);
    let mut programs = inside(packages).flat_map(|package| inside(package.join("vendor"))).map(|it| it.join(&name));
    programs.find(|program| program.exists()).expect("Codex is missing: run `npm ci` in tests/packages/hosts")
}

fn apply(disk: &Memory, patch: &str) -> bool {
    Edit::Patch { cwd: Path::new("/"), text: patch.into() }.changes(disk).into_iter().all(|change| {
        disk.remove(change.moved_from.as_ref().unwrap_or(&change.path));
        change.after.text().inspect(|text| disk.write(&change.path, *text));
        !matches!(change.after, After::Unknown { .. })
    })
}

fn pick<'a>(random: &mut Rng, all: &[&'a str]) -> &'a str {
    all[random.usize(..all.len())]
}

fn file(random: &mut Rng, lines: &[&str]) -> String {
    let endings: &[&str] = [&["\n"][..], &["\n"], &["\r\n"], &["\n", "\r\n"], &["\n", "\r"]][random.usize(..5)];
    let mut text = pick(random, &["", "", "", "", "", "\u{feff}"]).to_owned();
    for (at, line) in lines.iter().enumerate() {
        text.extend([*line, if at + 1 == lines.len() && random.u8(..4) == 0 { "" } else { pick(random, endings) }]);
    }
    text
}

fn patch(random: &mut Rng, lines: &[&str]) -> String {
    let mut patch = vec!["*** Begin Patch".to_owned()];
    let pad =
        |random: &mut Rng, line: &str| [pick(random, &["", "", " "]), line, pick(random, &["", "", " "])].concat();
    match random.u8(..8) {
        0 => patch.push(pad(random, "*** Delete File: other.txt")),
        1 => patch.extend([pad(random, "*** Add File: other.txt"), format!("+{}", pick(random, &LINES))]),
        _ => {}
    }
    patch.push(pad(random, "*** Update File: a.txt"));
    if random.u8(..5) == 0 {
        patch.push(format!("*** Move to: new/b.txt{}", pick(random, &["", " "])));
    }
    let mut at = 0;
    for _ in 0..random.usize(1..4) {
        at = lines.len().min(at + random.usize(..3));
        let anchor = lines.get(at).filter(|_| random.u8(..4) == 0);
        at += usize::from(anchor.is_some());
        patch.push(anchor.map_or("@@".into(), |line| format!("@@ {}", loosely(random, line))));
        for _ in 0..random.usize(1..5) {
            match lines.get(at).filter(|_| random.u8(..3) > 0) {
                Some(line) => {
                    let mark = pick(random, if line.is_empty() { &[" ", "-", ""] } else { &[" ", "-"] });
                    patch.push(format!("{mark}{}", loosely(random, line)));
                    at += 1;
                }
                None => patch.push(format!("+{}", pick(random, &["new", "", " new "]))),
            }
        }
        patch.extend((random.u8(..8) == 0).then(|| pick(random, &["", " ", "-"]).into()));
        patch.extend((at == lines.len() && random.bool()).then(|| "*** End of File".into()));
    }
    patch.push(pad(random, "*** End Patch"));
    let text = patch.join(pick(random, &["\n", "\n", "\r\n"]));
    if random.u8(..6) == 0 { format!("<<'EOF'\n{text}\nEOF\n") } else { text + pick(random, &["", "\n"]) }
}

fn loosely(random: &mut Rng, line: &str) -> String {
    match random.u8(..8) {
        0 => line.trim().into(),
        1 if !line.is_empty() => format!(" {line}  "),
        2 => line.replace('’', "'").replace(['“', '”'], "\"").replace('–', "-").replace('\u{a0}', " "),
        _ => line.into(),
    }
}
