//! The library, through its public interface.

#![allow(clippy::unwrap_used, clippy::panic, reason = "a test's helpers fail by panicking")]

mod admission;
mod admission_properties;
mod cases;
mod crds;
mod evidence;
mod inputs;
mod invariants;
mod limits;
mod lists;
mod outputs;
mod pairing;
mod properties;
mod rule_files;
mod scenario;
mod secrets;
mod terraform;
mod words;
