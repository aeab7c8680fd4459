mod codex;

use cora_base::{path::Path, world::Memory};
use cora_model::edit::{After, Cause, Change, Edit, Matching, Replacement};

use crate::test;

fn changes(before: &str, edit: &Edit) -> Vec<Change> {
    let disk = Memory::default();
    disk.write(&Path::new("/app/a.txt"), before);
    edit.changes(&disk)
}

fn replaced(matching: Matching, before: &str, old: &str, new: &str, all: bool) -> Option<String> {
    let replacement = Replacement { old: old.into(), new: new.into(), all, matching };
    changes(before, &Edit::Replace { path: Path::new("/app/a.txt"), replacement })[0].after.text().map(String::from)
}

fn patch(cwd: &str, text: &str) -> Edit {
    Edit::Patch { cwd: Path::new(cwd), text: text.into() }
}

#[test]
fn claude_codes_edit_matches_line_ends_and_quotes_loosely() {
    for (before, old, new, all, after) in [
        ("a a", "a", "b", true, Some("b b")),
        ("one\r\ntwo\r\n", "one\ntwo", "one\n1\ntwo", false, Some("one\r\n1\r\ntwo\r\n")),
        ("é “it’s” so", "\"it's\"", "x", false, Some("é x so")),
        ("one\ntwo\nthree\n", "two", "", false, Some("one\nthree\n")),
        ("", "", "new", false, Some("new")),
        ("a", "a", "$&", false, Some("$&")),
        ("  a\n  b\n", "a\nb", "c", false, None),
    ] {
        assert_eq!(replaced(Matching::Quotes, before, old, new, all).as_deref(), after, "{old:?} in {before:?}");
    }
}

#[test]
fn geminis_replace_matches_any_indentation() {
    for (before, old, new, all, after) in [
        ("x\n  a\n  b\ny\n", "a\nb", "a\n  c", false, Some("x\n  a\n    c\ny\n")),
        ("\ta\n\tb\n a\n b\n", "a\nb", "c", true, Some("\tc\n c\n")),
        ("one\ntwo\n", "one", "", false, Some("\ntwo\n")),
        ("a a", "a", "b", false, None),
        ("f(a)\n", "f( a )", "g", false, None),
    ] {
        assert_eq!(replaced(Matching::Indentation, before, old, new, all).as_deref(), after, "{old:?} in {before:?}");
    }
}

#[test]
fn a_patch_is_read_in_each_wrapping_that_codex_takes() {
    let plain = "*** Begin Patch\n*** Update File: a.txt\n@@\n-one\n+two\n*** End Patch";
    for text in [
        format!("<<'EOF'\n{plain}\nEOF\n"),
        format!("\n\n{plain}\n\n"),
        plain.replace('\n', "\r\n"),
        plain.replace("***", "  ***"),
        plain.replace("Begin Patch", "Begin Patch\n*** Environment ID: local"),
        plain.replace("@@\n", ""),
    ] {
        assert_eq!(changes("one\n", &patch("/app", &text))[0].after.text(), Some("two\n"), "{text}");
    }
}

#[test]
fn a_patch_names_every_file_from_its_own_folder() {
    let operations =
        "*** Add File:  b\n+x\n*** Delete File: /c\n*** Update File: ../a.txt\n*** Move to: d\n-one\n+two\n";
    let edit = patch("/app/src", &format!("*** Begin Patch\n{operations}*** End Patch"));
    assert_eq!(edit.paths(), ["/app/src/ b", "/c", "/app/a.txt", "/app/src/d"].map(Path::new));
    let moved = Change {
        path: Path::new("/app/src/d"),
        moved_from: Some(Path::new("/app/a.txt")),
        before: Some("one\n".into()),
        after: After::Text("two\n".into()),
    };
    assert_eq!(changes("one\n", &edit)[2], moved);
}

#[test]
fn a_hunk_that_fits_nowhere_leaves_the_result_unknown() {
    let edit = patch("/app", "*** Begin Patch\n*** Update File: a.txt\n-three\n+two\n*** End Patch");
    assert_eq!(changes("one\n", &edit)[0].after, After::Unknown { text: "-three\n+two".into(), cause: Cause::NoMatch });
}
