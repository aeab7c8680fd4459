//! What a mouse can do and a keyboard cannot.

pub mod control_role;
pub mod hover_only;
pub mod ignores_keys;
pub mod mouse_only;
