//! JSON: simd-json fills the arena, and serde_json words the errors.

use serde::de::IgnoredAny;
use simd_json::Buffers;
use smallvec::smallvec;

use super::{Arena, Document, Documents};
use crate::error::{ErrorKind, Fault};
use crate::limits;

/// Parses one document, which starts at byte `start` of the text being read.
pub(super) fn parse<'a>(text: &str, start: usize, arena: &'a Arena) -> Option<Document<'a>> {
    // The parser unescapes strings in place.
    let copy = arena.bump.alloc_slice_copy(text.as_bytes());
    let base = copy.as_ptr().addr().wrapping_sub(start);
    let mut buffers = arena.json_buffers.borrow_mut();
    let buffers = buffers.get_or_insert_with(|| Buffers::with_max_depth(text.len(), limits::DEPTH));
    let tape = simd_json::to_tape_with_buffers(copy, buffers).ok()?;
    Some(Document { root: arena.value(&tape.0), base, text_len: start + text.len() })
}

/// Parses one document, or several written one after another.
pub(super) fn parse_stream<'a>(text: &str, arena: &'a Arena) -> Result<Documents<'a>, Fault> {
    if let Some(document) = parse(text, 0, arena) {
        return Ok(smallvec![document]);
    }
    let mut documents = Documents::new();
    let mut stream = serde_json::Deserializer::from_str(text).into_iter::<IgnoredAny>();
    let mut start = 0;
    while let Some(skimmed) = stream.next() {
        skimmed.map_err(|error| syntax_fault(text, &error))?;
        let end = stream.byte_offset();
        let own_text = &text[start..end];
        documents
            .push(parse(own_text, start, arena).ok_or_else(|| refusal(own_text).after(start))?);
        start = end;
    }
    Ok(documents)
}

/// Why a document with sound brackets was refused: a bad escape or number, or else its depth.
fn refusal(text: &str) -> Fault {
    match serde_json::from_str::<serde_json::Value>(text) {
        Err(error) => syntax_fault(text, &error),
        Ok(_) => Fault::new(ErrorKind::Syntax, "invalid JSON"),
    }
}

fn syntax_fault(text: &str, error: &serde_json::Error) -> Fault {
    let described = error.to_string();
    let cause = described.split(" at line ").next().unwrap_or_default();
    let lines_before = text.split_inclusive('\n').take(error.line().saturating_sub(1));
    let offset = lines_before.map(str::len).sum::<usize>() + error.column().saturating_sub(1);
    Fault::new(ErrorKind::Syntax, format!("invalid JSON: {cause}")).at(offset)
}
