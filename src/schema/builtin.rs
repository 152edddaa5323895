//! The built-in Kubernetes types. `build.rs` indexes them, and each is decoded on first use.

use std::sync::OnceLock;

use serde::{Deserialize, Deserializer};

use super::Shape;
use crate::document::key_order;

// TYPES: (name, JSON) by name. KINDS: (kind, apiVersion, index into TYPES) by kind and apiVersion.
include!(concat!(env!("OUT_DIR"), "/schemas.rs"));

static DECODED: [OnceLock<Box<Shape>>; TypeId::COUNT] = [const { OnceLock::new() }; TypeId::COUNT];

/// A built-in type, such as `core/v1/Container`.
#[derive(Debug, Clone, Copy, PartialEq, Eq)]
pub(crate) struct TypeId(u16);

impl TypeId {
    pub const COUNT: usize = TYPES.len();

    pub fn named(name: &str) -> Option<Self> {
        TYPES.binary_search_by_key(&name, |(name, _)| name).ok().map(|index| Self(index as u16))
    }

    pub fn of_kind(api_version: &str, kind: &str) -> Option<Self> {
        let found = KINDS.binary_search_by(|entry| {
            key_order(entry.0, kind).then_with(|| key_order(entry.1, api_version))
        });
        found.ok().map(|index| Self(KINDS[index].2))
    }

    pub fn names() -> impl Iterator<Item = &'static str> + Clone {
        TYPES.iter().map(|(name, _)| *name)
    }

    pub fn name(self) -> &'static str {
        TYPES[self.index()].0
    }

    pub fn index(self) -> usize {
        self.0.into()
    }

    pub fn shape(self) -> &'static Shape {
        DECODED[self.index()].get_or_init(|| {
            serde_json::from_str(TYPES[self.index()].1).expect("a test decodes every built-in type")
        })
    }
}

impl<'de> Deserialize<'de> for TypeId {
    fn deserialize<D: Deserializer<'de>>(input: D) -> Result<Self, D::Error> {
        let name = <&str>::deserialize(input)?;
        Self::named(name).ok_or_else(|| serde::de::Error::custom(format!("unknown type {name}")))
    }
}

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn every_type_decodes() {
        for name in TypeId::names() {
            assert!(TypeId::named(name).unwrap().shape().named.is_none(), "{name} is an alias");
        }
    }
}
