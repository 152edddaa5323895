//! Reports real drift between manifests and live objects, offline.

mod report;

pub use report::*;
