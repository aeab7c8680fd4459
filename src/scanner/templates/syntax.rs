//! What the template languages write between the markup. None is understood, only told from markup and sorted.

use cora_base::path::Path;
use cora_base::text::is_among;

/// An opening delimiter with no end within this many bytes is text.
const MOST_BYTES: usize = 20_000;
const BRANCHES: &str = "else elif elsif elseif empty when";
/// They choose or repeat what they hold, and write nothing themselves.
const CONTROLS: &str = "if unless for foreach forelse each while with switch case isset auth guest can error range";
const DECLARATIONS: &str = "load extends import from use let assign model inject page layout";
const COMPONENTS: &str = "partial environment component cache text slot";
const OUTPUTS: &str = "include render url static trans translate csrf csrf_token now cycle firstof yield method json";

#[derive(Clone, Copy, Debug, PartialEq)]
pub enum Syntax {
    /// Jinja, Django, Twig, Nunjucks, Liquid, Handlebars, ERB and EJS, whose delimiters do not clash. Also plain HTML.
    Delimited,
    Blade,
    Razor,
    Angular,
    Vue,
}

#[derive(Clone, Copy, Debug, PartialEq)]
pub enum Construct {
    /// It leaves nothing in the page.
    Silent,
    /// It writes anything, markup too.
    Output,
    /// What follows may be left out or repeated. Unless it `is_control`, it may also write, or move that elsewhere.
    Open {
        is_control: bool,
    },
    /// Such as `else`.
    Branch,
    Close,
}

impl Syntax {
    pub fn of(file: &Path) -> Self {
        match &*file.extension() {
            "php" => Self::Blade,
            "cshtml" | "razor" => Self::Razor,
            "vue" => Self::Vue,
            _ => Self::Delimited,
        }
    }

    /// The construct that starts at this byte, and its length.
    pub fn construct_at(self, text: &str, at: usize) -> Option<(Construct, usize)> {
        let rest = &text.as_bytes()[at..];
        if !b"{}<@".contains(rest.first()?) {
            return None;
        }
        let (rest, follows_word) = (&text[at..], at > 0 && text.as_bytes()[at - 1].is_ascii_alphanumeric());
        match self {
            Self::Delimited => delimited(rest),
            Self::Blade if rest.starts_with('@') => blade_directive(rest).filter(|_| !follows_word),
            Self::Blade => blade(rest),
            Self::Razor if rest.starts_with('@') => razor(rest).filter(|_| !follows_word),
            Self::Angular | Self::Vue if rest.starts_with("{{") => whole(rest, "}}", Construct::Output),
            Self::Vue => None,
            Self::Angular if rest.starts_with('@') => Some((Construct::Silent, call_length(rest, 1))),
            Self::Razor | Self::Angular if rest.starts_with('{') => Some((Construct::Open { is_control: true }, 1)),
            Self::Razor | Self::Angular => rest.starts_with('}').then_some((Construct::Close, 1)),
        }
    }

    /// Of an element with a construct in it, no text is sure: code stands among it unmarked, or a compiler regroups it.
    pub fn blurs_text(self) -> bool {
        self == Self::Razor || self.is_compiled()
    }

    /// A framework tells which elements are the template's, so no output brings others.
    pub fn is_compiled(self) -> bool {
        matches!(self, Self::Angular | Self::Vue)
    }

    /// A tag of this name, in lower case, is no element. Gives the statement that it amounts to.
    pub fn statement_of(self, name: &str) -> Option<Construct> {
        let controls = match self {
            Self::Angular => "ng-template ng-content",
            Self::Vue => "template slot teleport suspense",
            _ => "",
        };
        let is_control = is_among(name, controls);
        (is_control || name == "template" || self == Self::Vue && name == "component")
            .then_some(Construct::Open { is_control })
    }

    /// Whether a tag, as it is written, stands for a component.
    pub fn is_component(self, name: &str) -> bool {
        let is_class = name.starts_with(char::is_uppercase);
        match self {
            Self::Angular => false,
            Self::Vue => is_class || name.contains('-') || name == "transition",
            _ => name.contains(['-', ':']) || self == Self::Razor && is_class || is_among(name, COMPONENTS),
        }
    }
}

fn delimited(rest: &str) -> Option<(Construct, usize)> {
    let comments = [("{#", "#}"), ("{{!--", "--}}"), ("{{!", "}}"), ("<%#", "%>")];
    if let Some((_, end)) = comments.iter().find(|(start, _)| rest.starts_with(start)) {
        return whole(rest, end, Construct::Silent);
    }
    let (end, sort): (_, fn(&str) -> Construct) = match rest.get(..2)? {
        "{%" => ("%}", statement),
        "{{" => (if rest.starts_with("{{{") { "}}}" } else { "}}" }, mustache),
        "<%" => ("%>", code),
        "<?" => ("?>", code),
        _ => return None,
    };
    let length = length_through(rest, end)?;
    if end == "%}" && first_word(&rest[..length]) == "comment" {
        let last = rest.find("endcomment")?;
        return Some((Construct::Silent, last + length_through(&rest[last..], end)?));
    }
    Some((sort(&rest[2..length - end.len()]), length))
}

fn statement(body: &str) -> Construct {
    match first_word(body) {
        word if word.starts_with("end") => Construct::Close,
        word if is_among(word, BRANCHES) => Construct::Branch,
        word if is_among(word, DECLARATIONS) || word == "set" && body.contains('=') => Construct::Silent,
        word if is_among(word, OUTPUTS) => Construct::Output,
        word => Construct::Open { is_control: is_among(word, CONTROLS) },
    }
}

fn mustache(body: &str) -> Construct {
    let body = body.trim_matches(['~', '-', ' ']);
    match body.chars().next() {
        Some('/') => Construct::Close,
        Some('#' | '^') if body.len() > 1 => Construct::Open { is_control: is_among(first_word(body), CONTROLS) },
        _ if body == "^" || first_word(body) == "else" => Construct::Branch,
        // Go's.
        _ if is_among(first_word(body), "if range with define block") && body.contains(' ') => {
            Construct::Open { is_control: false }
        }
        _ => Construct::Output,
    }
}

/// Ruby, JavaScript or PHP.
fn code(body: &str) -> Construct {
    let writes = body.starts_with('=') || body.starts_with('-') && !body.contains('{');
    let body = body.trim_start_matches("php").trim_matches(|it: char| it.is_whitespace() || "=-_".contains(it));
    let opens = body.ends_with(['{', '|', ':']) || body.ends_with(" do");
    match first_word(body) {
        word if body.starts_with('}') && opens || is_among(word, BRANCHES) => Construct::Branch,
        word if body.starts_with('}') || word.starts_with("end") && !writes || word == "end" => Construct::Close,
        word if is_among(word, CONTROLS) && word != "error" => Construct::Open { is_control: true },
        _ if opens => Construct::Open { is_control: !writes && body.to_lowercase().contains("each") },
        _ => Construct::Output,
    }
}

fn blade(rest: &str) -> Option<(Construct, usize)> {
    match rest.get(..2)? {
        "{{" if rest.starts_with("{{--") => whole(rest, "--}}", Construct::Silent),
        "{{" => whole(rest, "}}", Construct::Output),
        "{!" => whole(rest, "!!}", Construct::Output),
        "<?" => delimited(rest),
        _ => None,
    }
}

fn blade_directive(rest: &str) -> Option<(Construct, usize)> {
    let (word, length) = (first_word(rest), call_length(rest, 1));
    let has_arguments = rest[..length].ends_with(')');
    match word {
        // Alpine's `@click="…"`.
        _ if !rest[1..].starts_with(char::is_alphabetic) || rest[length..].starts_with(['=', '.', '-']) => None,
        "php" if !has_arguments => whole(rest, "@endphp", Construct::Output),
        "stop" | "show" => Some((Construct::Close, length)),
        _ => Some((statement(word), length)),
    }
}

fn razor(rest: &str) -> Option<(Construct, usize)> {
    let word = if rest[1..].starts_with(char::is_alphabetic) { first_word(rest) } else { "" };
    match word {
        "" if rest.starts_with("@*") => whole(rest, "*@", Construct::Silent),
        "" if rest.starts_with("@{") => Some((Construct::Open { is_control: false }, 2)),
        "" => rest.starts_with("@(").then(|| (Construct::Output, 1 + bracket_length(&rest[1..]))),
        _ if is_among(word, "if for foreach while switch") => Some((Construct::Silent, call_length(rest, 1))),
        _ => {
            let mut length = 1 + word.len();
            loop {
                let after = &rest[length..];
                let member = after
                    .strip_prefix("?.")
                    .or(after.strip_prefix('.'))
                    .filter(|it| it.starts_with(char::is_alphabetic));
                length += match member {
                    Some(member) => after.len() - member.len() + first_word(member).len(),
                    None if after.starts_with(['(', '[']) => bracket_length(after),
                    None => break Some((Construct::Output, length)),
                };
            }
        }
    }
}

/// Of a word that starts at `from`, with the arguments after it.
fn call_length(rest: &str, from: usize) -> usize {
    let end = rest[from..].find(|letter: char| !letter.is_alphanumeric()).map_or(rest.len(), |at| from + at);
    let arguments = rest[end..].trim_start_matches(" if").trim_start_matches(' ');
    if arguments.starts_with('(') { rest.len() - arguments.len() + bracket_length(arguments) } else { end }
}

/// From an opening bracket through its partner. Only the bracket, where it has none.
fn bracket_length(rest: &str) -> usize {
    let mut depth = 0;
    let end = rest.bytes().take(MOST_BYTES).position(|byte| {
        depth += i32::from(b"([".contains(&byte)) - i32::from(b")]".contains(&byte));
        depth == 0
    });
    end.unwrap_or_default() + 1
}

fn first_word(body: &str) -> &str {
    let mut words = body.split(|letter: char| !letter.is_alphanumeric() && letter != '_');
    words.find(|word| !word.is_empty()).unwrap_or_default()
}

fn whole(rest: &str, end: &str, construct: Construct) -> Option<(Construct, usize)> {
    Some((construct, length_through(rest, end)?))
}

fn length_through(rest: &str, end: &str) -> Option<usize> {
    let near = rest.as_bytes().get(2..rest.len().min(MOST_BYTES))?;
    Some(2 + memchr::memmem::find(near, end.as_bytes())? + end.len())
}
