//! From the bytes that users hand over to the objects in them.

mod object;
mod split;

use std::borrow::Cow;

pub(crate) use self::object::{Object, Origin, Record, read_piece};
pub(crate) use self::split::{Piece, split};
use crate::error::{Error, ErrorKind, Fault, Input};
use crate::limits;

/// One file's bytes: JSON or YAML, in UTF-8, or in UTF-16 with a byte-order mark.
#[derive(Debug, Clone, Copy)]
pub struct Source<'a> {
    name: &'a str,
    bytes: &'a [u8],
    in_folder: bool,
}

impl<'a> Source<'a> {
    /// A source that errors refer to by this name.
    pub fn new(name: &'a str, bytes: &'a [u8]) -> Self {
        Self { name, bytes, in_folder: false }
    }

    /// Marks a file that was found in a folder, and so is skipped if it holds no manifest.
    #[must_use]
    pub fn in_folder(self) -> Self {
        Self { in_folder: true, ..self }
    }

    /// The text that the engine reads from these bytes, for a host that shows it in an editor.
    ///
    /// # Errors
    /// If the bytes are not text. The error blames `input`.
    pub fn text(&self, input: Input) -> Result<Cow<'a, str>, Error> {
        Ok(self.decode(input)?.content)
    }

    pub(crate) fn decode(&self, input: Input) -> Result<Text<'a>, Error> {
        if self.bytes.len() > limits::SOURCE_BYTES {
            let message = format!("the file is over {} GiB", limits::SOURCE_BYTES >> 30);
            return Err(Fault::new(ErrorKind::Limit, message).in_source(input, self.name, ""));
        }
        let (content, _, malformed) = encoding_rs::UTF_8.decode(self.bytes);
        let text = Text { input, name: self.name, content, in_folder: self.in_folder };
        if malformed {
            let fault = Fault::new(ErrorKind::Syntax, "the file is not UTF-8 or UTF-16 text")
                .help("save it as UTF-8")
                .at(text.content.find(char::REPLACEMENT_CHARACTER));
            return Err(text.error(fault));
        }
        Ok(text)
    }
}

/// A decoded source.
pub(crate) struct Text<'a> {
    pub input: Input,
    pub name: &'a str,
    pub content: Cow<'a, str>,
    pub in_folder: bool,
}

impl Text<'_> {
    pub fn error(&self, fault: Fault) -> Error {
        fault.in_source(self.input, self.name, &self.content)
    }
}
