//! A text or an attribute's value as a template writes it: literal parts, with gaps that may hold anything.

/// White space counts for nothing, since engines and minifiers trim it.
#[derive(Clone, Debug)]
pub struct TextPattern {
    /// A gap lies between each two. The first and the last are empty where the text begins or ends with one.
    parts: Vec<String>,
}

impl Default for TextPattern {
    fn default() -> Self {
        Self { parts: vec![String::new()] }
    }
}

impl TextPattern {
    pub fn any() -> Self {
        Self { parts: vec![String::new(); 2] }
    }

    /// A character reference is a gap too, which spares the table of their names.
    pub fn push_text(&mut self, written: &str) {
        for (at, part) in written.split('&').enumerate() {
            let mut literal = part;
            if at > 0 {
                self.push_gap();
                literal = part.trim_start_matches(|letter: char| letter.is_ascii_alphanumeric() || letter == '#');
                literal = literal.strip_prefix(';').unwrap_or(literal);
            }
            self.last().push_str(&without_space(literal));
        }
    }

    pub fn push_gap(&mut self) {
        if self.parts.len() == 1 || !self.last().is_empty() {
            self.parts.push(String::new());
        }
    }

    pub fn append(&mut self, other: Self) {
        for (at, part) in other.parts.into_iter().enumerate() {
            (at > 0).then(|| self.push_gap());
            self.last().push_str(&part);
        }
    }

    /// Its whole text, where it has no gap.
    pub fn literal(&self) -> Option<&str> {
        (self.parts.len() == 1).then(|| &*self.parts[0])
    }

    pub fn literal_length(&self) -> usize {
        self.parts.iter().map(String::len).sum()
    }

    /// `text` has no white space.
    pub fn matches(&self, text: &str) -> bool {
        let [first, middle @ .., last] = &self.parts[..] else { return self.parts[0] == text };
        let between = text.strip_prefix(first).and_then(|rest| rest.strip_suffix(last));
        let after = |rest: &'_ str, part: &String| rest.find(part).map(|at| at + part.len());
        between.is_some_and(|rest| middle.iter().try_fold(0, |at, part| Some(at + after(&rest[at..], part)?)).is_some())
    }

    fn last(&mut self) -> &mut String {
        self.parts.last_mut().expect("there is always a part")
    }
}

pub fn without_space(text: &str) -> String {
    text.split_whitespace().collect()
}
