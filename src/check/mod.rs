//! Tests rules: by their own examples, and against real objects.

mod audit;
mod examples;
mod managed_fields;
mod matches;

pub use self::audit::{Audit, Hidden};
