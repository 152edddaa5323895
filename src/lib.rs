//! Reports real drift between manifests and live objects, offline, and says why it ignored the rest.
//!
//! ```
//! let desired = "{apiVersion: v1, kind: ResourceQuota, metadata: {name: team}, spec: {hard: {cpu: 2000m, pods: 10}}}";
//! let live = "{apiVersion: v1, kind: ResourceQuota, metadata: {name: team}, spec: {hard: {cpu: '2', pods: '20'}}}";
//!
//! let diff = truedrift::normalize(desired, live, "")?;
//!
//! let quota = &diff.resources[0];
//! assert_eq!(quota.changes[0].path, "spec.hard.pods");
//! assert_eq!(quota.ignored[0].path, "spec.hard.cpu");
//! # Ok::<(), truedrift::Error>(())
//! ```
//!
//! To compile rules once, or to pass [`Options`], use an [`Engine`]. The library does no I/O and
//! reads no clock.

mod admission;
mod check;
mod compare;
mod document;
mod engine;
mod equivalence;
mod error;
mod import;
mod input;
pub mod limits;
mod output;
mod ownership;
mod packed;
mod pairing;
mod report;
mod rules;
mod schema;
mod suggest;
mod terraform;

pub use admission::{Admission, AdmissionLog};
pub use check::{Audit, Hidden};
pub use document::to_yaml;
pub use engine::{Engine, Options};
pub use error::{Error, ErrorKind, Input};
pub use import::import;
pub use input::Source;
pub use pairing::{InventoryItem, inventory};
pub use report::*;
pub use rules::RuleInfo;
pub use suggest::Suggestion;
pub use terraform::{Phantom, PlanDiff, PlannedResource};

#[cfg(doctest)]
#[doc = include_str!("../docs/embedding.md")]
struct EmbeddingGuide;

/// Compares desired with live. Each is JSON or YAML: one object, a stream or a list.
/// `rules` holds rule files and CRDs; empty means the built-in rules alone.
///
/// # Errors
/// If any part of an input cannot be read. There is no partial result.
pub fn normalize(desired: &str, live: &str, rules: &str) -> Result<Diff, Error> {
    let compiled;
    let engine = if rules.is_empty() {
        Engine::builtin()
    } else {
        compiled = Engine::new(&[Source::new("rules", rules.as_bytes())])?;
        &compiled
    };
    let (desired, live) =
        (Source::new("desired", desired.as_bytes()), Source::new("live", live.as_bytes()));
    engine.diff(&[desired], &[live], &Options::default())
}
