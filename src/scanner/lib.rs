//! What a scan covers, and what its findings mean.

pub mod app;
pub mod explore;
pub mod facts;
pub mod inspect;
pub mod issues;
pub mod page;
pub mod rules;
pub mod scan;
pub mod templates;
