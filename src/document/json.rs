//! JSON: simd-json fills the arena, and serde_json words the errors.

use std::cell::Cell;

use serde::de::IgnoredAny;
use simd_json::{Buffers, INPUT_PADDING, Tape};

use super::{Arena, Document, Documents};
use crate::error::{ErrorKind, Fault};
use crate::limits;

/// The parser's scratch space is kept between documents, unless one was larger than this.
const KEPT_SCRATCH_BYTES: usize = 2 << 20;

thread_local! {
    static SCRATCH: Cell<Option<Box<(Buffers, Tape<'static>)>>> = const { Cell::new(None) };
}

/// Parses one document, which starts at byte `start` of the text being read.
pub(super) fn parse<'a>(text: &str, start: usize, arena: &'a Arena) -> Option<Document<'a>> {
    // The parser unescapes strings in place, and reads past their ends.
    let mut copy = arena.vec(text.len() + INPUT_PADDING);
    copy.extend_from_slices_copy(&[text.as_bytes(), &[0; INPUT_PADDING]]);
    let copy = copy.into_bump_slice_mut();
    let base = copy.as_ptr().addr().wrapping_sub(start);
    let mut scratch = SCRATCH.take().unwrap_or_else(|| {
        Box::new((Buffers::with_max_depth(text.len(), limits::DEPTH), Tape(Vec::new())))
    });
    let (buffers, spare_tape) = &mut *scratch;
    let mut tape = Tape(std::mem::take(&mut spare_tape.0));
    let parsed = simd_json::fill_tape_padded(copy, text.len(), buffers, &mut tape);
    let root = parsed.ok().map(|()| arena.value(&tape.0));
    if text.len() <= KEPT_SCRATCH_BYTES {
        *spare_tape = tape.reset();
        SCRATCH.set(Some(scratch));
    }
    Some(Document { root: root?, base, text_len: start + text.len() })
}

/// Parses one document, or several written one after another.
pub(super) fn parse_stream<'a>(text: &str, arena: &'a Arena) -> Result<Documents<'a>, Fault> {
    if let Some(document) = parse(text, 0, arena) {
        return Ok(std::slice::from_ref(arena.alloc(document)));
    }
    let mut documents = arena.vec(0);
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
    Ok(documents.into_bump_slice())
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
