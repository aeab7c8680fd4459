//! An image fails where its text alternative is a file name, a value that a script lacked, such as "undefined", or only
//! words such as "image", "photo 2" and "logo".
//!
//! **What it cannot see.** Whether a description is true, and empty words in languages other than English.

use cora_model::config::Level;

use super::names;
use crate::facts::{Facts, Need};
use crate::rules::empty_words::Name;
use crate::rules::{Fix, Impact, Outcome, Rule};

pub const RULE: Rule = Rule {
    id: "cora/meaningless-alt",
    wcag: &["1.1.1"],
    impact: Impact::Serious,
    help: "An image's text alternative must say something",
    affects: "People who use a screen reader hear that there is an image, and not what it shows.",
    remedy: "Say what the image shows or whose logo it is. In a link, say where the link leads. Give a decoration \
        `alt=\"\"`.",
    level: Level::Error,
    needs: &[Need::Controls],
    fix: Fix { may_be_decorative: true, ..Fix::KEEP_ELEMENT },
    judge,
};

const FILE_NAME: &str = "Its text alternative is a file name. Say what it shows, or give a decoration `alt=\"\"`.";
const EMPTY_WORDS: &str =
    "Its text alternative does not say what it shows. Say that, or whose logo it is, or give a decoration `alt=\"\"`.";

fn judge(facts: &Facts) -> Vec<Outcome> {
    names(facts)
        .filter_map(|image| {
            let name = Name::new(&image.name, &image.role, &image.tag);
            let is_empty = name.is_image_file() || name.is_unfilled() || name.says_only_its_kind();
            let detail = if name.is_image_file() { FILE_NAME } else { EMPTY_WORDS };
            (name.is_of_image() && is_empty).then(|| Outcome::failed(image.element, detail))
        })
        .collect()
}
