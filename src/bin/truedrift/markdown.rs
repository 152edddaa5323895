//! The report for a pull-request comment.
//!
//! All text from a manifest stands in one code block, where Markdown, HTML and mentions are inert.

use std::io::{Result, Write};

use crate::text::count;

/// GitHub refuses a comment of more than 65,536 characters.
const BLOCK_BYTES: usize = 60_000;
const LINE_BYTES: usize = 500;

/// Wraps a text report, whose last line is its summary.
pub fn write(out: &mut dyn Write, report: impl FnOnce(&mut dyn Write) -> Result<()>) -> Result<()> {
    let mut styled = Vec::new();
    report(&mut styled)?;
    let text = anstream::adapter::strip_str(&String::from_utf8_lossy(&styled)).to_string();
    let (body, summary) = text.trim_end().rsplit_once('\n').unwrap_or(("", text.trim_end()));
    writeln!(out, "**{summary}**")?;

    let mut block = String::new();
    let mut lines = body.trim_end().lines();
    while block.len() < BLOCK_BYTES
        && let Some(line) = lines.next()
    {
        push_line(&mut block, line);
    }
    if block.is_empty() {
        return Ok(());
    }
    let longest_run = block.split(|character| character != '`').map(str::len).max().unwrap_or(0);
    let fence = "`".repeat(longest_run.max(2) + 1);
    writeln!(out, "\n{fence}diff\n{block}{fence}")?;
    match lines.count() {
        0 => Ok(()),
        rest => writeln!(out, "\nLeft out to fit a comment: {}.", count(rest, "more line")),
    }
}

/// A diff is coloured by its first column, so the sign of a value's line moves there.
fn push_line(block: &mut String, line: &str) {
    let (shown, cut) = line.split_at(line.floor_char_boundary(LINE_BYTES));
    match shown.split_at_checked("    -".len()) {
        Some(("    -", value)) => block.extend(["-    ", value]),
        Some(("    +", value)) => block.extend(["+    ", value]),
        _ => block.push_str(shown),
    }
    if !cut.is_empty() {
        block.push_str(&format!(" ({})", count(cut.len(), "more byte")));
    }
    block.push('\n');
}
