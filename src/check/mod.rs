//! Tests rules: by their own examples, and against real objects.

mod examples;
mod managed_fields;
