//! What tells one state of a page from another.

use std::fmt;

use crate::config::{ColorScheme, Page, Step, Viewport};

/// The baseline, a shard and a tool's reply hold no steps, since a step may type a secret. They know a state by its
/// name, and one that was given none is named after its steps.
#[derive(Clone, Debug, Default, PartialEq, Eq, PartialOrd, Ord, Hash)]
pub struct StateKey {
    /// The app's folder in a monorepo. Empty among the states of one app.
    pub app: String,
    pub route: String,
    pub name: Option<String>,
    pub viewport: Viewport,
    pub is_dark: bool,
    pub steps: Vec<Step>,
    /// The name of a state that CORA reached from there by itself.
    pub reached: Option<String>,
}

impl StateKey {
    pub fn of(page: &Page) -> Self {
        let Page { path, name, steps, viewport, color_scheme } = page;
        Self { steps: steps.clone(), ..Self::named(path, name.as_deref(), viewport.unwrap_or_default(), *color_scheme) }
    }

    /// For a record that holds no steps.
    pub fn named(route: &str, name: Option<&str>, viewport: Viewport, scheme: Option<ColorScheme>) -> Self {
        let is_dark = scheme == Some(ColorScheme::Dark);
        Self { route: route.into(), name: name.map(String::from), viewport, is_dark, ..Self::default() }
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
            [app, self.name.as_deref(), size.as_deref(), self.is_dark.then_some("dark"), steps.as_deref()]
                .into_iter()
                .flatten()
                .collect();
        formatter.write_str(&self.route)?;
        if details.is_empty() { Ok(()) } else { write!(formatter, " ({})", details.join(", ")) }
    }
}
