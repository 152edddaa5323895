//! The most that an input may ask for. All are far above what a cluster holds.

/// Bytes in one source.
pub const SOURCE_BYTES: usize = 1 << 30;

/// Bytes in one document, or in one item of a list. The API server takes at most 3 MiB.
pub const DOCUMENT_BYTES: usize = 64 << 20;

/// Levels of maps and lists.
pub const DEPTH: usize = 256;

/// How many times its own size a YAML document may grow by through aliases.
pub const ALIAS_GROWTH: usize = 256;

/// Bytes that aliases may add to one YAML document, whatever its size.
pub const ALIAS_BYTES: usize = 32 << 20;

/// Bytes in a rule's path, condition or pattern.
pub const EXPRESSION_BYTES: usize = 4096;

/// Steps in a rule's path or condition, those inside brackets included.
pub const EXPRESSION_STEPS: usize = 256;

/// Levels of brackets, parentheses and `not` in a rule's path or condition.
pub const EXPRESSION_DEPTH: usize = 16;

/// Bytes in a compiled regular expression.
pub const REGEX_BYTES: usize = 256 << 10;

/// Rules in one suggestion. Once they are in use, a second run finds the next ones.
pub const SUGGESTED_RULES: usize = 256;
