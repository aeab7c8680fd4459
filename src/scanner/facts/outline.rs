//! A page's title, and the tables and recordings in it.

use serde::Deserialize;
use tsify::Tsify;

use super::Handle;

#[derive(Clone, Debug, Default, Deserialize, Tsify)]
#[serde(rename_all = "camelCase")]
pub struct Outline {
    pub root: Handle,
    pub title: String,
    pub inner_tables: Vec<InnerTable>,
    pub recordings: Vec<Recording>,
}

/// A table with headers, in a cell of another.
#[derive(Clone, Debug, Deserialize, Tsify)]
#[serde(rename_all = "camelCase")]
pub struct InnerTable {
    pub element: Handle,
    pub cells_in_row: usize,
}

/// An audio player, or a link to a file of sound or video.
#[derive(Clone, Debug, Deserialize, Tsify)]
#[serde(rename_all = "camelCase")]
pub struct Recording {
    pub element: Handle,
    pub is_link: bool,
    pub is_described: bool,
    /// The starts of its own text, and of the elements near it.
    pub texts: Vec<String>,
}
