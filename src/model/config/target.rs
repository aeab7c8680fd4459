//! A page to scan, and the steps that bring it into a state.

use schemars::JsonSchema;
use serde::de::{self, MapAccess, Visitor, value::MapAccessDeserializer};
use serde::{Deserialize, Deserializer, Serialize};
use tsify::Tsify;

use super::messages;

/// A path, or a page with steps, a name, a viewport or a colour scheme.
#[derive(Clone, Debug, PartialEq, Serialize, JsonSchema, Tsify)]
#[serde(untagged)]
pub enum Target {
    Path(String),
    Page(Page),
}

#[derive(Clone, Debug, Default, PartialEq, Serialize, Deserialize, JsonSchema, Tsify)]
#[serde(rename_all = "camelCase", deny_unknown_fields)]
pub struct Page {
    pub path: String,
    /// Tells this state of the page from others with the same path.
    #[serde(default, skip_serializing_if = "Option::is_none")]
    pub name: Option<String>,
    #[serde(default, skip_serializing_if = "Vec::is_empty")]
    pub steps: Vec<Step>,
    /// 1280 by 720 by default.
    #[serde(default, skip_serializing_if = "Option::is_none")]
    pub viewport: Option<Viewport>,
    /// What the browser says that its user prefers. With none, the page is scanned in the light scheme and the dark one.
    #[serde(default, skip_serializing_if = "Option::is_none")]
    pub color_scheme: Option<ColorScheme>,
}

#[derive(Clone, Copy, Debug, PartialEq, Serialize, Deserialize, JsonSchema, Tsify)]
#[serde(rename_all = "lowercase")]
pub enum ColorScheme {
    Light,
    Dark,
}

#[derive(Clone, Copy, Debug, PartialEq, Eq, PartialOrd, Ord, Hash, Serialize, Deserialize, JsonSchema, Tsify)]
#[serde(deny_unknown_fields)]
pub struct Viewport {
    pub width: u16,
    pub height: u16,
}

/// One action, with a Playwright selector or key. `env` names the variable that holds the text to fill in.
#[derive(Clone, Debug, PartialEq, Eq, PartialOrd, Ord, Hash, Serialize, JsonSchema, Tsify)]
#[serde(untagged, rename_all_fields = "camelCase", deny_unknown_fields)]
pub enum Step {
    Click { click: String },
    Fill { fill: String, value: String },
    FillFromEnv { fill: String, env: String },
    Press { press: String },
    WaitFor { wait_for: String },
}

impl Target {
    /// The baseline knows a state by its name. With none, a scan of the plain page would prune the state's entries.
    pub fn name_after_steps(&mut self) {
        if let Self::Page(Page { name: name @ None, steps, .. }) = self
            && !steps.is_empty()
        {
            *name = Some(steps.iter().map(Step::summary).collect::<Vec<_>>().join(", "));
        }
    }

    pub fn path(&self) -> &str {
        let (Self::Path(path) | Self::Page(Page { path, .. })) = self;
        path
    }

    pub fn into_page(self) -> Page {
        match self {
            Self::Path(path) => Page { path, ..Page::default() },
            Self::Page(page) => page,
        }
    }
}

impl Step {
    /// Without the text that it fills in, which may be a secret.
    fn summary(&self) -> String {
        match self {
            Self::Click { click } => format!("click {click}"),
            Self::Fill { fill, .. } | Self::FillFromEnv { fill, .. } => format!("fill {fill}"),
            Self::Press { press } => format!("press {press}"),
            Self::WaitFor { wait_for } => format!("wait for {wait_for}"),
        }
    }
}

impl Default for Viewport {
    fn default() -> Self {
        Self { width: 1280, height: 720 }
    }
}

// Both are read by hand, since serde's error for an untagged enum names neither the key nor the cause.
impl<'de> Deserialize<'de> for Target {
    fn deserialize<D: Deserializer<'de>>(deserializer: D) -> Result<Self, D::Error> {
        struct PathOrPage;

        impl<'de> Visitor<'de> for PathOrPage {
            type Value = Target;

            fn expecting(&self, formatter: &mut std::fmt::Formatter) -> std::fmt::Result {
                formatter.write_str(messages::A_TARGET)
            }

            fn visit_str<E>(self, path: &str) -> Result<Target, E> {
                Ok(Target::Path(path.into()))
            }

            fn visit_map<A: MapAccess<'de>>(self, map: A) -> Result<Target, A::Error> {
                Page::deserialize(MapAccessDeserializer::new(map)).map(Target::Page)
            }
        }

        deserializer.deserialize_any(PathOrPage)
    }
}

impl<'de> Deserialize<'de> for Step {
    fn deserialize<D: Deserializer<'de>>(deserializer: D) -> Result<Self, D::Error> {
        #[derive(Deserialize)]
        #[serde(rename = "Step", rename_all = "camelCase", deny_unknown_fields)]
        struct Keys {
            click: Option<String>,
            fill: Option<String>,
            value: Option<String>,
            env: Option<String>,
            press: Option<String>,
            wait_for: Option<String>,
        }

        let keys = Keys::deserialize(deserializer)?;
        match (keys.click, keys.fill, keys.value, keys.env, keys.press, keys.wait_for) {
            (Some(click), None, None, None, None, None) => Ok(Self::Click { click }),
            (None, Some(fill), Some(value), None, None, None) => Ok(Self::Fill { fill, value }),
            (None, Some(fill), None, Some(env), None, None) => Ok(Self::FillFromEnv { fill, env }),
            (None, None, None, None, Some(press), None) => Ok(Self::Press { press }),
            (None, None, None, None, None, Some(wait_for)) => Ok(Self::WaitFor { wait_for }),
            _ => Err(de::Error::custom(messages::BAD_STEP)),
        }
    }
}
