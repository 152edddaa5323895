//! Names the usual causes of a syntax error, which a parser's own message does not.

use crate::error::{ErrorKind, Fault};

struct Cause {
    shows_in: fn(&str) -> bool,
    what: &'static str,
    help: &'static str,
}

const CAUSES: [Cause; 5] = [
    Cause {
        shows_in: |line| line.starts_with("```"),
        what: "this looks like Markdown",
        help: "remove the lines with ```",
    },
    Cause {
        shows_in: |line| line.starts_with("<<<<<<< "),
        what: "this has an unresolved merge conflict",
        help: "resolve it first",
    },
    Cause {
        shows_in: has_template_action,
        what: "this looks like an unrendered template",
        help: "render it first, for example with `helm template`",
    },
    Cause {
        shows_in: |line| {
            line.contains(":\u{a0}") || line.trim_start_matches(' ').starts_with('\u{a0}')
        },
        what: "this has no-break spaces, as text from a web page does",
        help: "replace them with ordinary spaces",
    },
    Cause {
        shows_in: is_slash_comment,
        what: "this has a // comment",
        help: "remove it, or start it with #",
    },
];

pub(super) fn with_cause(fault: Fault, text: &str) -> Fault {
    let mut causes = CAUSES.iter().filter(|_| fault.kind == ErrorKind::Syntax);
    let found =
        causes.find_map(|cause| Some((cause, text.lines().find(|line| (cause.shows_in)(line))?)));
    let Some((cause, line)) = found else { return fault };
    // The parser's message stays, since the line may be in a block of text and harmless.
    Fault::new(ErrorKind::Syntax, format!("{} ({})", cause.what, fault.message))
        .help(cause.help)
        .at(fault.offset)
        .at(line.as_ptr().addr() - text.as_ptr().addr())
}

fn has_template_action(line: &str) -> bool {
    let line = line.trim_start().trim_start_matches("- ");
    let value = line.split_once(": ").map_or(line, |(_, value)| value.trim_start());
    line.starts_with("{{") || value.starts_with("{{") || line.contains("{{ .Values")
}

pub(super) fn is_slash_comment(line: &str) -> bool {
    line.trim_start().starts_with("//")
}
