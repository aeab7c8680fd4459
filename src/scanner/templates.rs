//! Where an element is written, for markup that no framework traces: plain HTML, a server's templates and Angular's.
//!
//! A tag of a template fits an element where its literal parts are the element's, and the tags that must render with
//! it are there too. An element gets a line only where one tag is left.

mod fit;
mod library;
mod locate;
mod parse;
mod pattern;
mod syntax;
mod tag;

pub use self::library::{Templates, template_files};
pub use self::locate::{Placement, ServedElement, locate_in_component};
