//! What lets a person find a failing element.

use cora_model::secrets::redact;
use serde::{Deserialize, Serialize};
use tsify::Tsify;

/// Each part is there where it was asked for and could be had.
#[derive(Clone, Debug, Default, PartialEq, Serialize, Deserialize, Tsify)]
#[serde(rename_all = "camelCase", default)]
pub struct Evidence {
    /// A PNG in base64 of the element, outlined among its surroundings.
    #[serde(skip_serializing_if = "Option::is_none")]
    pub screenshot: Option<String>,
    /// Another, of the screen with its Tab stops numbered.
    #[serde(skip_serializing_if = "Option::is_none")]
    pub tab_order: Option<String>,
    #[serde(skip_serializing_if = "Vec::is_empty")]
    pub excerpts: Vec<Excerpt>,
}

/// The lines around one of a source file.
#[derive(Clone, Debug, PartialEq, Serialize, Deserialize, Tsify)]
#[serde(rename_all = "camelCase")]
pub struct Excerpt {
    pub file: String,
    pub line: u32,
    pub first_line: u32,
    pub text: String,
}

impl Evidence {
    /// With the excerpts of these files, less any key that their source holds.
    pub fn about(&self, files: &[&str]) -> Self {
        let own = self.excerpts.iter().filter(|excerpt| files.contains(&&*excerpt.file));
        Self { excerpts: own.map(|it| Excerpt { text: redact(&it.text), ..it.clone() }).collect(), ..self.clone() }
    }
}
