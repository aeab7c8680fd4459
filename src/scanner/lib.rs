//! What a scan covers, and what its findings mean.

pub mod app;
pub mod issues;
pub mod page;
pub mod scan;
