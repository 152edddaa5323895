//! Writes results as JSON text, which `JSON.parse` turns into objects faster than calls can.

use std::fmt::Display;
use std::io::{self, Write};

use serde::Serialize;
use serde_json::Serializer;
use serde_json::ser::Formatter;

/// The largest integer that a JavaScript number holds beyond doubt.
const MAX_SAFE_INTEGER: u64 = (1 << 53) - 1;

/// Serialises `value` for `fromJson` in `js/src/json.ts`.
pub fn write(value: &impl Serialize) -> String {
    let mut text = Vec::with_capacity(4096);
    let mut serializer = Serializer::with_formatter(&mut text, MarkLargeIntegers);
    value.serialize(&mut serializer).expect("results have only strings as keys");
    String::from_utf8(text).expect("JSON is UTF-8")
}

/// Writes an integer that JavaScript would round as a string: a lone surrogate, which no Rust
/// string can hold, and then the digits.
struct MarkLargeIntegers;

impl Formatter for MarkLargeIntegers {
    fn write_i64<W: Write + ?Sized>(&mut self, writer: &mut W, value: i64) -> io::Result<()> {
        write_integer(writer, value, value.unsigned_abs())
    }

    fn write_u64<W: Write + ?Sized>(&mut self, writer: &mut W, value: u64) -> io::Result<()> {
        write_integer(writer, value, value)
    }
}

fn write_integer<W: Write + ?Sized>(out: &mut W, value: impl Display, size: u64) -> io::Result<()> {
    if size > MAX_SAFE_INTEGER { write!(out, r#""\ud800{value}""#) } else { write!(out, "{value}") }
}
