//! What tells one state of a page from another.

use std::fmt;

use crate::config::{Page, Step, Viewport};

/// The baseline, a shard and a tool's reply hold no steps, since a step may type a secret. They know a state by its
/// name, and one that was given none is named after its steps.
#[derive(Clone, Debug, Default, PartialEq, Eq, PartialOrd, Ord, Hash)]
pub struct StateKey {
    /// The app's folder in a monorepo. Empty among the states of one app.
    pub app: String,
    pub route: String,
    pub name: Option<String>,
    pub viewport: Viewport,
    pub steps: Vec<Step>,
}

impl StateKey {
    pub fn of(page: &Page) -> Self {
        let Page { path, name, steps, viewport } = page.clone();
        Self { app: String::new(), route: path, name, viewport: viewport.unwrap_or_default(), steps }
    }

    /// For a record that holds no steps.
    pub fn named(route: &str, name: Option<&str>, viewport: Viewport) -> Self {
        Self { route: route.into(), name: name.map(String::from), viewport, ..Self::default() }
    }
}

/// As in `/cart (apps/shop, Checkout, 375x667)`. The journal stores this.
impl fmt::Display for StateKey {
    fn fmt(&self, formatter: &mut fmt::Formatter) -> fmt::Result {
        let Viewport { width, height } = self.viewport;
        let size = (self.viewport != Viewport::default()).then(|| format!("{width}x{height}"));
        let steps = (!self.steps.is_empty()).then(|| format!("+{}", self.steps.len()));
        let app = Some(self.app.as_str()).filter(|app| !app.is_empty());
        let details: Vec<&str> =
            [app, self.name.as_deref(), size.as_deref(), steps.as_deref()].into_iter().flatten().collect();
        formatter.write_str(&self.route)?;
        if details.is_empty() { Ok(()) } else { write!(formatter, " ({})", details.join(", ")) }
    }
}
