//! A page fails where its title is the one that an editor or a starter project wrote, such as "Untitled", "Vite +
//! React" or "Create Next App".
//!
//! **What it cannot see.** Whether any other title fits its page, or is the same on every page.

use cora_model::config::Level;

use crate::facts::{Facts, Need};
use crate::rules::empty_words::{is_listed, letters};
use crate::rules::{Fix, Impact, Outcome, Rule};

pub const RULE: Rule = Rule {
    id: "cora/page-title",
    wcag: &["2.4.2"],
    impact: Impact::Moderate,
    help: "A page's title must not be that of a template",
    affects: "The title is the first thing that a screen reader says, and it is how everyone tells tabs and bookmarks \
        apart.",
    remedy: "Name the page and then the app, in `<title>` or in the framework's metadata.",
    level: Level::Error,
    needs: &[Need::Outline],
    fix: Fix::KEEP_ELEMENT,
    judge,
};

const LEFT_OVER: &str = "The page still has a template's title. Name the page and then the app, in `<title>` or in \
                         the framework's metadata.";

/// Without their spaces and signs.
const TEMPLATES: &str = "document untitled untitleddocument untitledpage title pagetitle inserttitlehere titlehere \
                         newpage newdocument indexhtml undefined null objectobject todo reactapp createnextapp \
                         viteapp viteproject vitereact vitereactts vitevue vitevuets vitesvelte vitesveltets vitets \
                         vitepreact vitesolid vueapp svelteapp astrobasics newreactrouterapp newremixapp webpackapp";

fn judge(facts: &Facts) -> Vec<Outcome> {
    let left_over = facts.outline.iter().filter(|page| is_listed(TEMPLATES, &letters(&page.title)));
    left_over.map(|page| Outcome::failed(page.root, LEFT_OVER)).collect()
}
