//! The memory that documents and comparisons live in, freed all at once.

use std::cell::RefCell;

use bumpalo::Bump;
use bumpalo::collections::Vec as BumpVec;
use serde_json::Value as Json;
use simd_json::{Node, StaticNode};

use super::{Member, Value};

/// How many arenas a thread keeps for its next call, and how large they may be together.
const SPARE_ARENAS: usize = 4;
const SPARE_BYTES: usize = 24 << 20;

thread_local! {
    /// Getting this much from the allocator would be a tenth of a typical call.
    static SPARE: RefCell<Vec<Bump>> = const { RefCell::new(Vec::new()) };
}

pub(crate) struct Arena {
    pub(super) bump: Bump,
}

impl Default for Arena {
    fn default() -> Self {
        Self { bump: SPARE.with_borrow_mut(Vec::pop).unwrap_or_default() }
    }
}

impl Drop for Arena {
    fn drop(&mut self) {
        let mut bump = std::mem::take(&mut self.bump);
        bump.reset();
        // A thread that is ending has no use for spares.
        let _ = SPARE.try_with(|spare| {
            let mut spare = spare.borrow_mut();
            let room = SPARE_BYTES - spare.iter().map(Bump::allocated_bytes).sum::<usize>();
            if spare.len() < SPARE_ARENAS && (1..=room).contains(&bump.allocated_bytes()) {
                spare.push(bump);
            }
        });
    }
}

impl Arena {
    /// Frees everything, and keeps the memory for the next document.
    pub fn reset(&mut self) {
        self.bump.reset();
    }

    pub fn alloc<T>(&self, value: T) -> &T {
        self.bump.alloc(value)
    }

    pub fn str(&self, text: &str) -> &str {
        self.bump.alloc_str(text)
    }

    #[inline(always)]
    pub fn vec<T>(&self, capacity: usize) -> BumpVec<'_, T> {
        BumpVec::with_capacity_in(capacity, &self.bump)
    }

    pub fn slice<T>(&self, values: impl IntoIterator<Item = T>) -> &mut [T] {
        BumpVec::from_iter_in(values, &self.bump).into_bump_slice_mut()
    }

    pub fn string<'a>(&'a self, text: &'a str) -> Value<'a> {
        self.scalar(Node::String(text))
    }

    pub fn map<'a>(&'a self, members: impl IntoIterator<Item = Member<'a>>) -> Value<'a> {
        let mut nodes = vec![Node::Object { len: 0, count: 0 }];
        let mut len = 0;
        for (key, value) in members {
            nodes.push(Node::String(key));
            nodes.extend(value.nodes);
            len += 1;
        }
        nodes[0] = Node::Object { len, count: nodes.len() - 1 };
        self.value(&nodes)
    }

    /// A copy of a map, with more members in the map at the end of a chain of keys.
    pub fn extended<'a>(
        &'a self,
        map: Value<'a>,
        keys: &[&'a str],
        more: &[Member<'a>],
    ) -> Value<'a> {
        match keys.split_first() {
            None => self.map(map.members().chain(more.iter().copied())),
            Some((key, rest)) => {
                let inner = self.extended(map.get(key).unwrap_or(Value::NULL), rest, more);
                self.map(map.members().chain([(*key, inner)]))
            }
        }
    }

    pub fn list<'a>(&'a self, items: impl IntoIterator<Item = Value<'a>>) -> Value<'a> {
        let mut nodes = vec![Node::Array { len: 0, count: 0 }];
        let mut len = 0;
        for item in items {
            nodes.extend(item.nodes);
            len += 1;
        }
        nodes[0] = Node::Array { len, count: nodes.len() - 1 };
        self.value(&nodes)
    }

    /// Views a value from a rule or schema as part of a document.
    pub fn import<'a>(&'a self, json: &'a Json) -> Value<'a> {
        match json {
            Json::Null => Value::NULL,
            Json::Bool(flag) => self.scalar(Node::Static(StaticNode::Bool(*flag))),
            Json::Number(number) => self.scalar(Node::Static(match number.as_i64() {
                Some(integer) => StaticNode::I64(integer),
                None => StaticNode::F64(number.as_f64().unwrap_or_default()),
            })),
            Json::String(text) => self.string(text),
            Json::Array(items) => self.list(items.iter().map(|item| self.import(item))),
            Json::Object(members) => {
                self.map(members.iter().map(|(key, value)| (key.as_str(), self.import(value))))
            }
        }
    }

    pub(super) fn value<'a>(&'a self, nodes: &[Node<'a>]) -> Value<'a> {
        Value { nodes: self.bump.alloc_slice_copy(nodes) }
    }

    fn scalar<'a>(&'a self, node: Node<'a>) -> Value<'a> {
        Value { nodes: std::slice::from_ref(self.alloc(node)) }
    }
}
