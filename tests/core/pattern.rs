//! A config's patterns mean what the `regex` crate makes of them, whichever engine searches.

use std::cell::Cell;
use std::ops::Range;

use cora_base::pattern::{COMMON_CLASSES, Pattern};
use cora_base::system::{Metadata, Read, System};
use cora_base::{path::Path, world::Memory};
use cora_model::config::Preset;
use serde_json::json;

use crate::test;

/// Like the playground, it cannot load the `regex` crate. It notes that it was asked to.
#[derive(Default)]
struct WithoutUnicode {
    was_asked: Cell<bool>,
}

impl System for WithoutUnicode {
    fn search(&self, _: &str) -> Option<String> {
        self.was_asked.set(true);
        None
    }

    fn read_from(&self, _: &Path, _: u64) -> Read<Vec<u8>> {
        Ok(None)
    }

    fn metadata(&self, _: &Path) -> Option<Metadata> {
        None
    }

    fn real_path(&self, _: &Path) -> Option<Path> {
        None
    }

    fn link_target(&self, _: &Path) -> Option<Path> {
        None
    }

    fn list(&self, _: &Path) -> Vec<String> {
        Vec::new()
    }
}

fn pattern(source: &str) -> Pattern {
    serde_json::from_value(json!(source)).unwrap()
}

fn spans(source: &str, text: &str) -> Result<Vec<Range<usize>>, String> {
    Ok(pattern(source).all_in(text, &Memory::default())?.wholes().cloned().collect())
}

#[test]
fn classes_boundaries_and_case_know_unicode() {
    for (source, text, found) in [
        (r"\p{L}+", "1 größe 2", &["größe"][..]),
        (r"\p{Ethiopic}+", "a ሰላም", &["ሰላም"]),
        (r"\w+", "naïve 名前", &["naïve", "名前"]),
        (r"\bber\b", "über", &[]),
        (r"\d+", "٣٤ 5", &["٣٤", "5"]),
        (r"a\sb", "a\u{a0}b", &["a\u{a0}b"]),
        (r"(?i)ÉTÉ", "été", &["été"]),
        (r"(?i)\u212A", "k", &["k"]),
        (r"[a-z&&[^aeiou]]+", "tree", &["tr"]),
        (r"(?-u)\w+", "naïve", &["na", "ve"]),
        (r"(?-u)n(?u:\w+)", "naïve", &["naïve"]),
    ] {
        assert!(pattern(source).group_names(&Memory::default()).is_ok(), "{source}");
        let texts: Vec<_> = spans(source, text).unwrap().into_iter().map(|span| &text[span]).collect();
        assert_eq!(texts, found, "{source}");
    }
}

#[test]
fn what_only_regex_lite_takes_stays_valid() {
    for source in [r"(?-u:.)\w", r"(?-u:[^a])\w", r".+(?m)*\b", r"\w{1,1000}"] {
        assert!(pattern(source).group_names(&Memory::default()).is_ok(), "{source}");
        assert_eq!(spans(source, "éb").unwrap().first(), Some(&(0..3)), "{source}");
    }
}

#[test]
fn a_wrong_class_and_a_costly_search_are_refused() {
    let fault = |source| pattern(source).group_names(&Memory::default()).unwrap_err();
    assert_eq!(fault(r"\p{Letters}"), "Unicode property not found");
    assert_eq!(fault(r"(?-u)\p{L}"), "Unicode not allowed here");
    assert!(fault(r"\p{L}{100000}").contains("size limit"));
    assert!(spans(r"\p{L}{1000}!", &"é".repeat(200_000)).unwrap_err().contains("too costly"));
}

#[test]
fn a_config_loads_and_plain_text_is_searched_without_the_regex_crate() {
    let system = WithoutUnicode::default();
    for name in COMMON_CLASSES.split(' ') {
        let source = format!(r"\p{{{name}}}[\P{{{name}}}\pL]");
        assert!(pattern(&source).group_names(&system).is_ok() && regex::Regex::new(&source).is_ok(), "{name}");
    }
    assert_eq!(pattern(r"(?i)\bcopyright \d+").is_in("Copyright 2026", &system), Ok(true));
    assert_eq!(pattern("© [0-9]+").is_in("é © 2026", &system), Ok(true));
    for check in Preset::ALL.into_iter().flat_map(|preset| preset.checks().into_values()) {
        for own in [check.require, check.pattern, check.skip].into_iter().flatten() {
            own.all_in("§M{m001:Größe}", &system).unwrap();
        }
    }
    assert!(!system.was_asked.get());
    assert!(pattern(r"\w").is_in("é", &system).unwrap_err().contains("needs Unicode's tables"));
}

#[test]
fn any_pattern_finds_what_the_regex_crate_finds() {
    let pieces = r"a k S é \x{17F} . \w \W \d \s \S \b \B \< \b{end} [^a] [a-z] [[:upper:]] [\d_] \pL \p{Lu} \\ ^ $ (?i)k (?m)$ \n";
    let pieces: Vec<_> = pieces.split(' ').collect();
    let letters = ["a", "A", "k", "s", "1", " ", "\n", "\u{b}", "_", "\\", "é", "É", "\u{212a}", "٣", "\u{a0}"];
    let mut random = fastrand::Rng::with_seed(7);
    let (mut quick, mut asked) = (0, 0);
    for _ in 0..400 {
        let mut piece = || {
            let piece = pieces[random.usize(..pieces.len())];
            format!("{piece}{}", ["", "", "", "+", "*", "?", "+?", "|"][random.usize(..8)])
        };
        let source = format!("{}(?<id>{}){}", piece(), piece(), piece());
        let is_valid = pattern(&source).group_names(&Memory::default()).is_ok();
        assert!(is_valid || regex_lite::Regex::new(&source).is_err(), "{source}");
        let regex = regex::Regex::new(&source);
        assert_eq!(is_valid, regex.is_ok(), "{source}");
        let Ok(regex) = regex else { continue };
        for alphabet in [10, letters.len()] {
            let text: String = (0..12).map(|_| letters[random.usize(..alphabet)]).collect();
            let found = pattern(&source).all_in(&text, &Memory::default()).unwrap();
            let found: Vec<_> = found.wholes().cloned().zip(found.groups(["id"])).collect();
            let groups =
                |it: regex::Captures| (it.get(0).unwrap().range(), [it.name("id").map_or(0..0, |id| id.range())]);
            assert_eq!(found, regex.captures_iter(&text).map(groups).collect::<Vec<_>>(), "{source} in {text:?}");
            *(if pattern(&source).is_in(&text, &WithoutUnicode::default()).is_ok() {
                &mut quick
            } else {
                &mut asked
            }) += 1;
        }
    }
    assert!(quick > 100 && asked > 100, "{quick} and {asked}");
}
