//! Comparing and looking up keys, which is most of what a walk does.
//!
//! Keys are short, so a call to `memcmp` costs more than the comparison. In WebAssembly that call
//! also goes byte by byte.

use std::cmp::Ordering;
use std::hash::BuildHasher;

use foldhash::fast::FixedState;
use hashbrown::HashTable;
use serde::{Deserialize, Deserializer};

/// `a == b`, a word at a time.
#[inline(always)]
pub(crate) fn same_text(a: &str, b: &str) -> bool {
    a.len() == b.len() && same_bytes(a.as_bytes(), b.as_bytes())
}

#[inline]
fn same_bytes(a: &[u8], b: &[u8]) -> bool {
    match a.len() {
        ..4 => a.iter().zip(b).all(|(a, b)| a == b),
        4..8 => a.first_chunk::<4>() == b.first_chunk() && a.last_chunk::<4>() == b.last_chunk(),
        8.. => {
            let mut words = a.as_chunks::<8>().0.iter().zip(b.as_chunks::<8>().0);
            a.last_chunk::<8>() == b.last_chunk() && words.all(|(a, b)| a == b)
        }
    }
}

/// `a.cmp(b)`, for keys that are mostly equal or differ early.
#[inline(always)]
pub(crate) fn key_order(a: &str, b: &str) -> Ordering {
    a.as_bytes().first().cmp(&b.as_bytes().first()).then_with(|| order_in_full(a, b))
}

fn order_in_full(a: &str, b: &str) -> Ordering {
    if same_text(a, b) {
        return Ordering::Equal;
    }
    let difference = a.bytes().zip(b.bytes()).find(|(a, b)| a != b);
    difference.map_or_else(|| a.len().cmp(&b.len()), |(a, b)| a.cmp(&b))
}

/// A key that is hashed once, to be looked up in the schema and in every current rule node.
#[derive(Clone, Copy)]
pub(crate) struct Key<'a> {
    pub text: &'a str,
    hash: u64,
}

impl<'a> From<&'a str> for Key<'a> {
    #[inline]
    fn from(text: &'a str) -> Self {
        Self { text, hash: FixedState::default().hash_one(text) }
    }
}

#[derive(Debug, Default)]
pub(crate) struct KeyMap<T>(HashTable<(Box<str>, T)>);

impl<T: Default> KeyMap<T> {
    #[inline(always)]
    pub fn get(&self, key: Key) -> Option<&T> {
        if self.0.is_empty() {
            return None;
        }
        self.0.find(key.hash, |(known, _)| same_text(known, key.text)).map(|(_, value)| value)
    }

    pub fn get_mut(&mut self, key: Key) -> Option<&mut T> {
        self.0.find_mut(key.hash, |(known, _)| same_text(known, key.text)).map(|(_, value)| value)
    }

    pub fn get_or_default(&mut self, key: &str) -> &mut T {
        let hash = |text: &str| Key::from(text).hash;
        let entry =
            self.0.entry(hash(key), |(known, _)| same_text(known, key), |(known, _)| hash(known));
        &mut entry.or_insert_with(|| (key.into(), T::default())).into_mut().1
    }

    pub fn is_empty(&self) -> bool {
        self.0.is_empty()
    }
}

impl<'k, T: Default> FromIterator<(&'k str, T)> for KeyMap<T> {
    fn from_iter<I: IntoIterator<Item = (&'k str, T)>>(entries: I) -> Self {
        let entries = entries.into_iter();
        let mut map = Self(HashTable::with_capacity(entries.size_hint().0));
        entries.for_each(|(key, value)| *map.get_or_default(key) = value);
        map
    }
}

impl<'de, T: Default + Deserialize<'de>> Deserialize<'de> for KeyMap<T> {
    fn deserialize<D: Deserializer<'de>>(input: D) -> Result<Self, D::Error> {
        Ok(foldhash::HashMap::<&str, T>::deserialize(input)?.into_iter().collect())
    }
}

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn agrees_with_the_standard_order_at_every_length_and_position() {
        let with_b_at =
            |length, at| (0..length).map(|index| if index == at { 'b' } else { 'a' }).collect();
        let texts: Vec<String> =
            (0..20).flat_map(|length| (0..=length).map(move |at| with_b_at(length, at))).collect();
        for (a, b) in texts.iter().flat_map(|a| texts.iter().map(move |b| (a, b))) {
            assert_eq!((same_text(a, b), key_order(a, b)), (a == b, a.cmp(b)), "{a} and {b}");
        }
    }
}
