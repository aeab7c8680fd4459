//! What a `sed` script makes of a text, for the commands that edits use: `s`, `a`, `i`, `c`, `d` and blocks.

use regex_lite::{Regex, RegexBuilder};

/// Past these, the result is left unknown.
const MOST_STEPS: usize = 64;
const LARGEST_TEXT: usize = 4 << 20;

pub struct Script(Vec<Step>);

struct Step {
    from: Option<Address>,
    to: Option<Address>,
    action: Action,
}

enum Address {
    Line(usize),
    Last,
    Matching(Regex),
}

enum Action {
    /// The replacement is in the syntax of `regex_lite`.
    Substitute {
        pattern: Regex,
        replacement: String,
        is_global: bool,
    },
    Insert(String),
    Append(String),
    Change(String),
    Delete,
    /// The steps up to this index run only on the lines that the block selects.
    Block(usize),
}

impl Script {
    /// Nothing for a script that uses more of sed.
    pub fn parse(source: &str, is_extended: bool) -> Option<Self> {
        let (mut reader, mut steps) = (Reader { rest: source, is_extended }, Vec::<Step>::new());
        let mut open = Vec::<usize>::new();
        loop {
            reader.rest = reader.rest.trim_start_matches([' ', '\t', '\n', ';']);
            if reader.eat('}') {
                steps[open.pop()?].action = Action::Block(steps.len());
                continue;
            }
            if reader.rest.is_empty() || steps.len() == MOST_STEPS {
                return (reader.rest.is_empty() && open.is_empty()).then_some(Self(steps));
            }
            let from = reader.address();
            let to = if reader.eat(',') { Some(reader.address()?) } else { None };
            let action = reader.action()?;
            open.extend(matches!(action, Action::Block(_)).then_some(steps.len()));
            steps.push(Step { from, to, action });
        }
    }

    pub fn apply(&self, text: &str) -> Option<String> {
        let (mut result, mut in_range) = (String::new(), vec![false; self.0.len()]);
        let count = text.split_terminator('\n').count();
        for (index, line) in text.split_terminator('\n').enumerate() {
            let (mut line, mut appended) = (Some(line.to_owned()), String::new());
            let mut resumes = 0;
            for (at, (step, in_range)) in self.0.iter().zip(&mut in_range).enumerate() {
                let Some(current) = &line else { break };
                if at < resumes {
                    continue;
                }
                if !step.selects(current, index + 1, count, in_range) {
                    if let Action::Block(end) = step.action {
                        resumes = end;
                    }
                    continue;
                }
                match &step.action {
                    Action::Substitute { pattern, replacement, is_global } => {
                        let matches = if *is_global { pattern.find_iter(current).count() } else { 1 };
                        (current.len() + matches.saturating_mul(replacement.len()) <= LARGEST_TEXT).then_some(())?;
                        line = Some(pattern.replacen(current, matches.max(1), replacement).into_owned());
                    }
                    Action::Insert(text) => result += text,
                    Action::Append(text) => appended += text,
                    Action::Change(text) => {
                        result += if *in_range { "" } else { text };
                        line = None;
                    }
                    Action::Delete => line = None,
                    Action::Block(_) => {}
                }
            }
            result.extend(line.map(|line| line + "\n").into_iter().chain([appended]));
            (result.len() <= LARGEST_TEXT).then_some(())?;
        }
        Some(result)
    }

    /// The text that it puts in, wherever it applies. What a pattern matches as well is only reworded.
    pub fn brought(&self) -> String {
        let texts = self.0.iter().map(|step| match &step.action {
            Action::Substitute { pattern, .. }
                if ["disable", "ignore"].iter().any(|it| pattern.as_str().contains(it)) =>
            {
                ""
            }
            Action::Substitute { replacement: text, .. } => text,
            Action::Insert(text) | Action::Append(text) | Action::Change(text) => text,
            Action::Delete | Action::Block(_) => "",
        });
        texts.collect::<Vec<_>>().join("\n")
    }
}

impl Step {
    fn selects(&self, line: &str, number: usize, count: usize, in_range: &mut bool) -> bool {
        let is_at = |address: &Address| match address {
            Address::Line(wanted) => number == *wanted,
            Address::Last => number == count,
            Address::Matching(pattern) => pattern.is_match(line),
        };
        // GNU sed's `0,/pattern/` is a range that is open from the start.
        let was_open = *in_range || (number == 1 && matches!(self.from, Some(Address::Line(0))));
        let is_selected = was_open || self.from.as_ref().is_none_or(is_at);
        *in_range = is_selected
            && self.to.as_ref().is_some_and(|to| match to {
                Address::Line(last) => number < *last,
                _ => !(was_open && is_at(to)),
            });
        is_selected
    }
}

struct Reader<'a> {
    rest: &'a str,
    is_extended: bool,
}

impl Reader<'_> {
    fn address(&mut self) -> Option<Address> {
        if self.eat('$') {
            return Some(Address::Last);
        }
        if let Some(rest) = self.rest.strip_prefix('/') {
            // Where the pattern is not understood, its slash stays and is no command.
            let mut inner = Reader { rest, ..*self };
            let pattern = inner.until('/')?;
            let pattern = self.compile(&pattern, false)?;
            self.rest = inner.rest;
            return Some(Address::Matching(pattern));
        }
        let rest = self.rest.trim_start_matches(|digit: char| digit.is_ascii_digit());
        let line = self.rest[..self.rest.len() - rest.len()].parse().ok()?;
        self.rest = rest;
        Some(Address::Line(line))
    }

    fn action(&mut self) -> Option<Action> {
        self.rest = self.rest.trim_start_matches(' ');
        Some(match self.take()? {
            'i' => Action::Insert(self.text()),
            'a' => Action::Append(self.text()),
            'c' => Action::Change(self.text()),
            'd' => Action::Delete,
            '{' => Action::Block(0),
            's' => {
                let delimiter = self.take()?;
                let (pattern, replacement) = (self.until(delimiter)?, self.until(delimiter)?);
                let (flags, rest) = self.rest.split_at(self.rest.find([';', '\n', '}']).unwrap_or(self.rest.len()));
                self.rest = rest;
                flags.chars().all(|flag| "giI ".contains(flag)).then_some(())?;
                Action::Substitute {
                    pattern: self.compile(&pattern, flags.contains(['i', 'I']))?,
                    replacement: expansion(&replacement),
                    is_global: flags.contains('g'),
                }
            }
            _ => return None,
        })
    }

    /// The text of `a`, `i` or `c`: on the same line, or after a backslash on the next.
    fn text(&mut self) -> String {
        self.rest = self.rest.trim_start_matches(' ');
        if self.eat('\\') {
            self.eat('\n');
        }
        let mut text = String::new();
        while let Some(next) = self.take().filter(|next| *next != '\n') {
            text.extend(if next == '\\' { self.take().map(unescaped) } else { Some(next) });
        }
        text + "\n"
    }

    /// Escapes stay as they are, but for that of the delimiter.
    fn until(&mut self, delimiter: char) -> Option<String> {
        let mut text = String::new();
        loop {
            match self.take()? {
                next if next == delimiter => return Some(text),
                '\\' if self.eat(delimiter) => text.push(delimiter),
                '\\' => text.extend(['\\', self.take()?]),
                next => text.push(next),
            }
        }
    }

    /// In a basic expression, these marks are operators only after a backslash.
    fn compile(&self, pattern: &str, ignores_case: bool) -> Option<Regex> {
        let (mut characters, mut translated) = (pattern.chars(), String::new());
        while let Some(next) = characters.next() {
            let (is_escaped, mark) = if next == '\\' { (true, characters.next()?) } else { (false, next) };
            let is_swapped = !self.is_extended && "(){}+?|".contains(mark);
            translated.extend((is_escaped != is_swapped).then_some('\\').into_iter().chain([mark]));
        }
        let mut builder = RegexBuilder::new(&translated);
        builder.case_insensitive(ignores_case).size_limit(1 << 16).build().ok().filter(|_| !pattern.is_empty())
    }

    fn take(&mut self) -> Option<char> {
        self.rest.chars().next().inspect(|next| self.rest = &self.rest[next.len_utf8()..])
    }

    fn eat(&mut self, wanted: char) -> bool {
        self.rest.strip_prefix(wanted).inspect(|rest| self.rest = rest).is_some()
    }
}

fn expansion(replacement: &str) -> String {
    let (mut characters, mut expansion) = (replacement.chars(), String::new());
    while let Some(next) = characters.next() {
        match (next, (next == '\\').then(|| characters.next()).flatten()) {
            ('&', _) => expansion += "${0}",
            ('$', _) | (_, Some('$')) => expansion += "$$",
            (_, Some(group @ '0'..='9')) => expansion.extend(['$', '{', group, '}']),
            (_, Some(escaped)) => expansion.push(unescaped(escaped)),
            (plain, None) => expansion.push(plain),
        }
    }
    expansion
}

fn unescaped(escaped: char) -> char {
    match escaped {
        'n' => '\n',
        't' => '\t',
        other => other,
    }
}
