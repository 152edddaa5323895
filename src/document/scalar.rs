//! What an unquoted YAML scalar means to kubectl, which reads YAML 1.1.

use simd_json::{Node, StaticNode};

/// A scalar that YAML has and JSON lacks: infinity or NaN.
pub(super) struct NotFinite;

pub(super) fn resolve(text: &str) -> Result<Node<'_>, NotFinite> {
    let resolved = match text.as_bytes().first() {
        None => Some(StaticNode::Null),
        Some(b'0'..=b'9' | b'+' | b'-' | b'.') => number(text)?,
        Some(_) if text.len() <= "false".len() => keyword(text),
        Some(_) => None,
    };
    Ok(resolved.map_or(Node::String(text), Node::Static))
}

fn keyword(text: &str) -> Option<StaticNode> {
    match text {
        "~" | "null" | "Null" | "NULL" => Some(StaticNode::Null),
        "y" | "Y" | "yes" | "Yes" | "YES" | "on" | "On" | "ON" | "true" | "True" | "TRUE" => {
            Some(StaticNode::Bool(true))
        }
        "n" | "N" | "no" | "No" | "NO" | "off" | "Off" | "OFF" | "false" | "False" | "FALSE" => {
            Some(StaticNode::Bool(false))
        }
        _ => None,
    }
}

fn number(text: &str) -> Result<Option<StaticNode>, NotFinite> {
    let unsigned = text.strip_prefix(['+', '-']).unwrap_or(text);
    if matches!(unsigned, ".inf" | ".Inf" | ".INF") || matches!(text, ".nan" | ".NaN" | ".NAN") {
        return Err(NotFinite);
    }
    let without_separators;
    let text = if text.contains('_') && !text.starts_with('.') {
        without_separators = text.replace('_', "");
        &without_separators
    } else {
        text
    };
    Ok(integer(text).or_else(|| float(text)))
}

fn integer(text: &str) -> Option<StaticNode> {
    let unsigned = text.strip_prefix(['+', '-']).unwrap_or(text);
    let (radix, digits) = match unsigned.as_bytes() {
        [b'0', b'x' | b'X', ..] => (16, &unsigned[2..]),
        [b'0', b'o' | b'O', ..] => (8, &unsigned[2..]),
        [b'0', b'b' | b'B', ..] => (2, &unsigned[2..]),
        [b'0', ..] => (8, unsigned),
        _ => (10, unsigned),
    };
    if digits.starts_with('+') {
        return None;
    }
    let magnitude = u64::from_str_radix(digits, radix).ok()?;
    if text.starts_with('-') {
        0i64.checked_sub_unsigned(magnitude).map(StaticNode::I64)
    } else {
        Some(StaticNode::U64(magnitude))
    }
}

/// Rust also reads `inf` and `nan`, and overflows to infinity. All three stay strings here.
fn float(text: &str) -> Option<StaticNode> {
    text.parse::<f64>().ok().filter(|float| float.is_finite()).map(StaticNode::F64)
}
