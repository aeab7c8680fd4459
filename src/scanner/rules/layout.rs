//! What is lost when a reader zooms, or spaces the text out.

pub mod reflow;
pub mod text_resize;
pub mod text_spacing;
