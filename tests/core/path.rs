use cora_base::path::Path;

use crate::test;

#[test]
fn joining_gives_one_spelling() {
    for (folder, text, joined) in [
        ("/app", "src/./a/../b.tsx", "/app/src/b.tsx"),
        ("/app", "../../..", "/"),
        ("/app", "//etc//hosts/", "/etc/hosts"),
        ("/app", "a\\b", "/app/a\\b"),
        ("/app", "c:\\dev\\App", "C:/dev/App"),
        ("C:\\dev", "src\\..\\a.css", "C:/dev/a.css"),
        ("C:\\dev", "\\top", "C:/top"),
        ("C:\\dev", "..\\..", "C:/"),
        ("C:\\dev", "\\\\?\\d:\\x", "D:/x"),
        ("\\\\server\\share\\app", "..\\..\\a", "//server/share/a"),
    ] {
        assert_eq!(Path::new(folder).join(text).as_str(), joined, "{folder} + {text}");
    }
}

#[test]
fn only_windows_ignores_letter_case() {
    assert_eq!(Path::new("c:\\DEV\\App\\a.css").inside(&Path::new("C:/dev/app")), Some("a.css"));
    assert_eq!(Path::new("/DEV/a.css").inside(&Path::new("/dev")), None);
}

#[test]
fn a_longer_name_is_not_inside() {
    assert_eq!(Path::new("/app2/a").inside(&Path::new("/app")), None);
    assert_eq!(Path::new("/app2/a").relative_to(&Path::new("/app/web")), "../../app2/a");
}

#[test]
fn ancestors_end_at_the_root() {
    let last = |text| Path::new(text).ancestors().last().map(|path| path.to_string());
    assert_eq!(last("/a/b").as_deref(), Some("/"));
    assert_eq!(last("C:\\a\\b").as_deref(), Some("C:/"));
    assert_eq!(last("\\\\server\\share\\a").as_deref(), Some("//server/share/"));
}
