//! The two values of a change, signed as an apply would edit them: `-` live, `+` desired.

use std::io::{Result, Write};
use std::time::Duration;

use serde_json::Value as Json;
use similar::{ChangeTag, TextDiff};
use truedrift::to_yaml;

use crate::terminal::{DIM, GREEN, Plain, RED};

/// Lines of context around each edit of a long value.
const CONTEXT_LINES: usize = 2;

/// Two huge unrelated texts get a coarser diff after this long.
const LINE_DIFF_TIME: Duration = Duration::from_millis(200);

pub fn write(out: &mut dyn Write, live: Option<&Json>, desired: Option<&Json>) -> Result<()> {
    let has_lines = |text: &str| text.trim_end_matches('\n').contains('\n');
    match (live, desired) {
        (Some(Json::String(live)), Some(Json::String(desired)))
            if has_lines(live) || has_lines(desired) =>
        {
            write_line_diff(out, live, desired)
        }
        (Some(live @ Json::Array(_)), Some(desired @ Json::Array(_))) => {
            write_line_diff(out, &to_yaml(live), &to_yaml(desired))
        }
        _ => {
            live.map_or(Ok(()), |live| write_whole(out, ChangeTag::Delete, "live", live))?;
            desired
                .map_or(Ok(()), |desired| write_whole(out, ChangeTag::Insert, "desired", desired))
        }
    }
}

fn write_whole(out: &mut dyn Write, tag: ChangeTag, mut label: &str, value: &Json) -> Result<()> {
    for line in to_yaml(value).lines() {
        write_line(out, tag, &format!("{:9}{line}", std::mem::take(&mut label)))?;
    }
    Ok(())
}

fn write_line_diff(out: &mut dyn Write, live: &str, desired: &str) -> Result<()> {
    writeln!(out, "    {DIM}(- live, + desired){DIM:#}")?;
    let [live, desired] =
        [live, desired].map(|text| text.split_inclusive('\n').collect::<Vec<_>>());
    let lines = TextDiff::configure().timeout(LINE_DIFF_TIME).diff_slices(&live, &desired);
    for (index, hunk) in lines.grouped_ops(CONTEXT_LINES).iter().enumerate() {
        if index > 0 {
            write_line(out, ChangeTag::Equal, "...")?;
        }
        for line in hunk.iter().flat_map(|operation| lines.iter_changes(operation)) {
            match line.value().strip_suffix('\n') {
                Some(text) => write_line(out, line.tag(), text)?,
                None => {
                    write_line(out, line.tag(), &format!("{}  (no final newline)", line.value()))?
                }
            }
        }
    }
    Ok(())
}

fn write_line(out: &mut dyn Write, tag: ChangeTag, line: &str) -> Result<()> {
    let (style, sign) = match tag {
        ChangeTag::Delete => (RED, '-'),
        ChangeTag::Insert => (GREEN, '+'),
        ChangeTag::Equal => (DIM, ' '),
    };
    writeln!(out, "    {style}{sign} {}{style:#}", Plain(line))
}
