//! Patterns for names, keys and values.

use memchr::memmem;
use regex_lite::{Regex, RegexBuilder};

use crate::document::same_text;
use crate::limits;

#[derive(Debug, Clone)]
pub(crate) enum Pattern {
    Exact(String),
    /// The texts before, between and after the stars: two or more.
    Glob(Vec<String>),
    Regex(Regex),
}

impl Pattern {
    /// `*` is any text; `\*` is a star and `\\` a backslash.
    pub fn glob(source: &str) -> Self {
        let (mut parts, mut part) = (Vec::new(), String::new());
        let mut characters = source.chars().peekable();
        while let Some(character) = characters.next() {
            match character {
                '*' => parts.push(std::mem::take(&mut part)),
                '\\' => {
                    part.push(characters.next_if(|next| matches!(next, '*' | '\\')).unwrap_or('\\'))
                }
                _ => part.push(character),
            }
        }
        if parts.is_empty() {
            return Self::Exact(part);
        }
        parts.push(part);
        Self::Glob(parts)
    }

    /// A glob, or between slashes a regular expression for the whole text.
    pub fn name(source: &str) -> Result<Self, String> {
        match source.strip_prefix('/').and_then(|rest| rest.strip_suffix('/')) {
            Some(expression) => {
                // Checked alone first, or `a)|(b` would slip out of the anchors.
                regex(expression)?;
                regex(&format!("^(?:{expression})$")).map(Self::Regex)
            }
            None => Ok(Self::glob(source)),
        }
    }

    /// The glob that matches this text and no other.
    pub fn escape(text: &str) -> String {
        text.replace('\\', r"\\").replace('*', r"\*")
    }

    /// The same for a [name](Self::name), where slashes would make a regular expression.
    pub fn escape_name(text: &str) -> String {
        if text.starts_with('/') {
            format!("/{}/", regex_lite::escape(text))
        } else {
            Self::escape(text)
        }
    }

    pub fn matches(&self, text: &str) -> bool {
        match self {
            Self::Exact(exact) => same_text(exact, text),
            Self::Glob(_) => self.starred(text).is_some(),
            Self::Regex(regex) => regex.is_match(text),
        }
    }

    /// If a glob matches, the text from its first star to its last.
    pub fn starred<'t>(&self, text: &'t str) -> Option<&'t str> {
        let Self::Glob(parts) = self else { return None };
        let [first, middle @ .., last] = parts.as_slice() else { return None };
        let (start, rest) = text.split_at_checked(first.len())?;
        let (starred, end) = rest.split_at_checked(rest.len().checked_sub(last.len())?)?;
        if !same_text(start, first) || !same_text(end, last) {
            return None;
        }
        middle.iter().try_fold(starred.as_bytes(), |rest, part| {
            Some(&rest[memmem::find(rest, part.as_bytes())? + part.len()..])
        })?;
        Some(starred)
    }
}

impl PartialEq for Pattern {
    fn eq(&self, other: &Self) -> bool {
        match (self, other) {
            (Self::Exact(a), Self::Exact(b)) => a == b,
            (Self::Glob(a), Self::Glob(b)) => a == b,
            (Self::Regex(a), Self::Regex(b)) => a.as_str() == b.as_str(),
            _ => false,
        }
    }
}

pub(super) fn regex(source: &str) -> Result<Regex, String> {
    RegexBuilder::new(source)
        .size_limit(limits::REGEX_BYTES)
        .build()
        .map_err(|error| format!("bad regular expression: {error}"))
}
