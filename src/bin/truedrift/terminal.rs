//! Writing to a terminal or a pipe.

use std::fmt::{self, Display};
use std::io::{self, BufWriter, Write};

use anstream::{AutoStream, ColorChoice};
use anstyle::{AnsiColor, Style};
use serde::Serialize;

pub const BOLD: Style = Style::new().bold();
pub const DIM: Style = Style::new().dimmed();
pub const RED: Style = AnsiColor::Red.on_default();
pub const GREEN: Style = AnsiColor::Green.on_default();
pub const YELLOW: Style = AnsiColor::Yellow.on_default();

/// Prints styled text. The styles are dropped unless a terminal wants them.
pub fn print_styled(write: impl FnOnce(&mut dyn Write) -> io::Result<()>) -> io::Result<()> {
    let choice = AutoStream::choice(&io::stdout());
    print(|out| match choice {
        ColorChoice::Never => write(&mut anstream::StripStream::new(out)),
        _ => write(out),
    })
}

/// Prints to standard output. A reader that has gone, as `head` does, is no failure.
pub fn print(write: impl FnOnce(&mut (dyn Write + 'static)) -> io::Result<()>) -> io::Result<()> {
    let mut out = BufWriter::with_capacity(64 << 10, io::stdout().lock());
    match write(&mut out).and_then(|()| out.flush()) {
        Err(error) if error.kind() == io::ErrorKind::BrokenPipe => Ok(()),
        result => result,
    }
}

pub fn print_json(value: &impl Serialize) -> io::Result<()> {
    print(|out| {
        serde_json::to_writer_pretty(&mut *out, value)?;
        writeln!(out)
    })
}

/// Says on standard error what limits a result.
pub fn note(message: &str) {
    let _ = writeln!(anstream::stderr(), "{YELLOW}{BOLD}note:{BOLD:#} {}", Plain(message));
}

/// Text from a manifest, with whatever could move the cursor or reorder the line written out.
pub struct Plain<'a>(pub &'a str);

impl Display for Plain<'_> {
    fn fmt(&self, f: &mut fmt::Formatter) -> fmt::Result {
        let steers = |character: char| {
            character.is_control() && character != '\t'
                || matches!(character, '\u{200e}' | '\u{200f}' | '\u{2028}'..='\u{202e}' | '\u{2066}'..='\u{2069}')
        };
        let mut rest = self.0;
        while let Some((at, character)) =
            rest.char_indices().find(|(_, character)| steers(*character))
        {
            write!(f, "{}{}", &rest[..at], character.escape_default())?;
            rest = &rest[at + character.len_utf8()..];
        }
        f.write_str(rest)
    }
}
