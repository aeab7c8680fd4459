//! The paths that an English text names, and what it says about each. In doubt, a word is no path and no claim.

use std::collections::BTreeMap;

use cora_base::path::Path;

const EXTENSIONS: &str = "astro c calr cc cjs cpp cs csproj css cts go h hpp htm html ipynb java js json jsonc jsx kt less md \
    mdx mjs mts php py rb rs sass scss sh sql svelte swift tf toml ts tsx txt vue xml yaml yml";
const SOURCE_FOLDERS: &str = "src apps packages libs tests test";
const SYSTEM_FOLDERS: &str = "Users home var tmp etc opt";
/// Names such as `node.js`, which are products even in lower case.
const PRODUCTS: &str =
    "alpine angular backbone chart d3 ember express moment nest next node nuxt react solid three vue";

const CREATING: &str = "create creates creating write writing generate generating scaffold add adding implement make \
    save output produce new";
const CREATED: &str = "created wrote written added implemented generated";
const EDITED: &str = "modified updated edited changed";
const USING: &str = "read review check inspect look see open fix update edit modify change refactor examine analyze \
    analyse run from for of using like based following";
const REMOVING: &str = "removed deleted renamed moved dropped replaced missing";
const DENYING: &str = "not no never nothing couldn't cannot can't didn't haven't hasn't wasn't unable would should could \
    will if be";
/// What may stand between two paths of one list.
const JOINING: &str = "and plus also file files lines line";

#[derive(Clone, Copy, Debug, Default, PartialEq)]
pub enum Intent {
    /// The text takes the file to exist.
    #[default]
    Use,
    /// The file is yet to be made.
    Create,
    /// The text says that it is gone, or was never made.
    Absent,
}

#[derive(Debug)]
pub struct Mention<'a> {
    pub path: &'a str,
    pub intent: Intent,
    /// The text says that it was created or changed.
    pub is_claimed: bool,
}

/// What the words so far say about the next path.
#[derive(Clone, Copy, Default)]
struct Reading {
    intent: Intent,
    is_claiming: bool,
    is_denied: bool,
    /// The verb is `add`, whose `to` leads to a file that exists.
    is_adding: bool,
    /// A claim has turned to something else, as in "added tests for", and goes on at "in".
    is_paused: bool,
    follows_to: bool,
    has_path: bool,
}

/// Each path once, in order.
pub fn mentions<'a>(text: &'a str, root: &Path) -> Vec<Mention<'a>> {
    let (mut found, mut index) = (Vec::<Mention>::new(), BTreeMap::new());
    let mut heading = Reading::default();
    for line in text.lines().map(str::trim).filter(|line| !line.is_empty()) {
        let is_item =
            line.starts_with(|first: char| "-*•|".contains(first) || first.is_ascii_digit()) && !line.starts_with("**");
        let (in_line, last) = read_line(line, root, if is_item { heading } else { Reading::default() });
        if !is_item {
            let is_heading = line.starts_with(['#', '*']) || line.ends_with(':');
            heading = if is_heading { Reading { has_path: false, ..last } } else { Reading::default() };
        }
        for mention in in_line {
            let at = *index.entry(mention.path).or_insert(found.len());
            match found.get_mut(at) {
                None => found.push(mention),
                Some(known) if mention.intent == Intent::Absent || known.intent == Intent::Absent => {
                    *known = Mention { intent: Intent::Absent, is_claimed: false, ..mention };
                }
                Some(known) => known.is_claimed |= mention.is_claimed,
            }
        }
    }
    found
}

pub fn has_known_extension(name: &str) -> bool {
    name.rsplit_once('.').is_some_and(|(stem, extension)| !stem.is_empty() && is_among(EXTENSIONS, extension))
}

fn read_line<'a>(line: &'a str, root: &Path, mut reading: Reading) -> (Vec<Mention<'a>>, Reading) {
    let mut found: Vec<Mention> = Vec::new();
    // A path that is added to `.gitignore` need not exist.
    let lists_ignored = line.contains("to .gitignore") || line.contains("to `.gitignore");
    // The paths just before, which a verb may follow, as in "src/a.ts was created" or "src/a.ts (new)".
    let mut subjects = 0;
    for chunk in words(line, root) {
        let word = bare(chunk);
        let lower = word.to_ascii_lowercase();
        if is_path(word, chunk.contains('`'), root) {
            let is_file = has_known_extension(word) || word.ends_with('/');
            let is_claimed = reading.is_claiming && is_file && !lists_ignored;
            found.push(Mention { path: word, intent: reading.intent, is_claimed });
            (reading.has_path, subjects) = (true, subjects + 1);
        } else if lower.contains(char::is_alphabetic) && !is_among(JOINING, &lower) {
            let was_asked = reading.intent == Intent::Create;
            reading.take(&lower);
            let is_passive = is_among("was were has have been is are do does", &lower) || is_among(DENYING, &lower);
            let stands_alone = chunk.starts_with('(') || ((chunk != word || line.ends_with(chunk)) && !was_asked);
            let is_note =
                stands_alone && ["new", CREATED, EDITED, REMOVING].iter().any(|verbs| is_among(verbs, &lower));
            if is_note || lower == "not" || (reading.is_denied && reading.intent == Intent::Create) {
                let first = found.len() - subjects;
                found[first..].iter_mut().for_each(|subject| subject.take(reading));
            }
            subjects = if is_passive { subjects } else { 0 };
        }
        let is_numbering = word.bytes().all(|byte| byte.is_ascii_digit());
        if chunk.ends_with(['.', ';', '!', '?']) && !is_numbering {
            (reading, subjects) = (Reading::default(), 0);
        }
    }
    (found, reading)
}

impl Mention<'_> {
    fn take(&mut self, reading: Reading) {
        (self.intent, self.is_claimed) = (reading.intent, reading.is_claiming && has_known_extension(self.path));
    }
}

impl Reading {
    fn take(&mut self, word: &str) {
        let is_done = is_among(CREATED, word) || is_among(EDITED, word);
        let verb =
            |intent, is_claiming| Self { intent, is_claiming, is_adding: word.starts_with("add"), ..Self::default() };
        *self = if is_among(DENYING, word) {
            Self { is_denied: true, ..verb(Intent::Absent, false) }
        } else if is_among("but i we then", word) {
            Self::default()
        } else if self.is_denied {
            // "You should create" claims nothing, and still says what the file is for.
            let creates = is_among(CREATING, word) || is_among(CREATED, word);
            let other = if is_among(USING, word) { Intent::Use } else { self.intent };
            Self { intent: if creates { Intent::Create } else { other }, ..*self }
        } else if is_done {
            verb(Intent::Use, true)
        } else if is_among(CREATING, word) {
            // "New file: …" is a claim in a report, but not after "create a".
            let is_new = word == "new";
            let is_claiming = is_new && (self.is_claiming || self.intent != Intent::Create);
            Self {
                is_adding: word.starts_with("add") || (is_new && self.is_adding),
                ..verb(Intent::Create, is_claiming)
            }
        } else if is_among(REMOVING, word) {
            verb(Intent::Absent, false)
        } else if self.is_paused && !self.has_path && is_among("in into at", word) {
            verb(Intent::Use, true)
        } else if (self.is_claiming || self.is_paused) && !self.has_path && self.turns_aside(word) {
            Self { is_paused: true, ..Self::default() }
        } else if is_among(USING, word) || (word == "to" && self.is_adding && !self.is_claiming) {
            Self::default()
        } else {
            // After its first path, a claim goes on only through a list.
            Self { is_claiming: self.is_claiming && !self.has_path, follows_to: word == "to", ..*self }
        };
    }

    fn turns_aside(&self, word: &str) -> bool {
        is_among("for of that which so", word) || (self.follows_to && !is_among("the a both", word))
    }
}

/// A space splits words, but for one in the project root's own path.
fn words<'a>(line: &'a str, root: &Path) -> Vec<&'a str> {
    let (mut words, mut start, mut kept_until) = (Vec::new(), 0, 0);
    for (at, character) in line.char_indices().chain([(line.len(), ' ')]) {
        if line[at..].starts_with(root.as_str()) {
            kept_until = at + root.as_str().len();
        }
        if at >= kept_until && (character.is_whitespace() || character == ',' || character == '|') {
            words.extend(Some(&line[start..at]).filter(|word| !word.is_empty()));
            start = at + character.len_utf8();
        }
    }
    words
}

/// The word without quotes, emphasis, punctuation, a link's label or a line number.
fn bare(chunk: &str) -> &str {
    let word = chunk.rsplit_once("](").map_or(chunk, |(_, target)| target);
    let word = word.trim_start_matches(|mark| "`'\"*([“‘@".contains(mark));
    let word = word.trim_end_matches(|mark| "`'\"*)]”’.:;!?".contains(mark));
    let is_position = |rest: &str| rest.starts_with(|first: char| first.is_ascii_digit() || first == 'L');
    word.split_once([':', '#']).filter(|(_, rest)| is_position(rest)).map_or(word, |(path, _)| path)
}

fn is_path(word: &str, is_code: bool, root: &Path) -> bool {
    if word.len() > 1024
        || !word.contains(['.', '/', '\\'])
        || word.contains(|mark| "*<>{}$=~`…".contains(mark))
        || word.contains("...")
        || word.contains("://")
    {
        return false;
    }
    let mut names = word.split(['/', '\\']);
    let (first, name) = (names.next().unwrap_or_default(), word.rsplit(['/', '\\']).next().unwrap_or_default());
    if first.is_empty() || first.ends_with(':') {
        let is_system = first.ends_with(':') || names.next().is_some_and(|top| is_among(SYSTEM_FOLDERS, top));
        return (is_system && word.matches(['/', '\\']).count() > 1) || root.join(word).inside(root).is_some();
    }
    if word != first && is_among(SOURCE_FOLDERS, first) {
        return true;
    }
    let is_site = word != first && [".com", ".org", ".io", ".dev", ".net"].iter().any(|end| first.ends_with(end));
    let is_product = name.strip_suffix(".js").is_some_and(|stem| {
        is_among(PRODUCTS, &stem.to_ascii_lowercase())
            || (word == name && !is_code && stem.starts_with(char::is_uppercase))
    });
    // Such as `res.json()` or `process.env.c`.
    let is_call = word == name && name.contains('(');
    has_known_extension(name) && !is_site && !is_product && !is_call
}

fn is_among(list: &str, word: &str) -> bool {
    list.split(' ').any(|listed| listed == word)
}
