//! The paths of many rules merged into one tree, so that a field finds its rules in one step.

use std::sync::Arc;

use smallvec::SmallVec;

use super::condition::{Condition, ItemTest, Scope, Step};
use super::{Pattern, Rule};
use crate::document::{Key, KeyMap, Value};

/// A rule and its place among all rules. The higher rank wins.
#[derive(Debug, Clone)]
pub(crate) struct Ranked {
    pub rank: usize,
    pub rule: Arc<Rule>,
    /// Which of the rule's paths led here.
    pub path: usize,
}

impl Ranked {
    pub fn new(rank: usize, rule: &Arc<Rule>) -> Self {
        Self { rank, rule: rule.clone(), path: 0 }
    }
}

#[derive(Debug, Default)]
pub(crate) struct Node {
    /// The rules whose path ends here.
    pub rules: Vec<Ranked>,
    /// The `storedAs` rules of this map's fields, by key.
    pub moved_fields: Vec<(String, Arc<Rule>)>,
    /// Whether a `secret` rule ends here or further on.
    pub leads_to_secret: bool,
    keys: KeyMap<Node>,
    key_patterns: Vec<(Pattern, Node)>,
    items: Vec<(ItemTest, Node)>,
    guards: Vec<(Condition, Node)>,
    children: Option<Box<Node>>,
    deep: Option<Box<Node>>,
    /// Whether `**` led here, so that the node stays current at every level below.
    repeats: bool,
}

/// The nodes that are current at one place in a document.
pub(crate) type States<'a> = SmallVec<[&'a Node; 4]>;

/// How far back to look for an equal branch. Sharing one only saves time, and an unbounded search
/// would make loading many rules quadratic.
const SHARING_WINDOW: usize = 16;

impl Node {
    pub fn insert(&mut self, ranked: &Ranked) {
        for (path, steps) in ranked.rule.paths.iter().enumerate() {
            self.insert_at(steps, &Ranked { path, ..ranked.clone() });
        }
    }

    fn insert_at(&mut self, path: &[Step], ranked: &Ranked) {
        let words = &ranked.rule.words;
        self.leads_to_secret |= words.secret.is_some();
        let Some((step, rest)) = path.split_first() else { return self.rules.push(ranked.clone()) };
        let next = match step {
            Step::Key(Pattern::Exact(key)) => {
                if rest.is_empty() && words.stored_as.is_some() {
                    self.moved_fields.push((key.clone(), ranked.rule.clone()));
                }
                self.keys.get_or_default(key)
            }
            Step::Key(pattern) => branch(&mut self.key_patterns, pattern),
            Step::Items(test) => branch(&mut self.items, test),
            Step::Children => self.children.get_or_insert_default(),
            Step::Guard(condition) => branch(&mut self.guards, condition),
            Step::Deep => {
                self.deep.get_or_insert_with(|| Box::new(Self { repeats: true, ..Self::default() }))
            }
        };
        next.insert_at(rest, ranked);
    }

    /// Makes this node current for a value, with all that it leads to without a step.
    pub fn enter<'a>(
        &'a self,
        states: &mut States<'a>,
        value: Option<Value<'a>>,
        scope: &dyn Scope<'a>,
    ) {
        // Only `**` can reach one node by two routes.
        if self.repeats && states.iter().any(|state| std::ptr::eq(*state, self)) {
            return;
        }
        states.push(self);
        if let Some(deep) = &self.deep {
            deep.enter(states, value, scope);
        }
        for (condition, next) in &self.guards {
            if value.is_some_and(|value| condition.admits(value, scope)) {
                next.enter(states, value, scope);
            }
        }
    }

    /// The nodes that a key leads to.
    #[inline]
    pub fn after_key<'a>(&'a self, key: Key, mut visit: impl FnMut(&'a Node)) {
        if let Some(next) = self.keys.get(key) {
            visit(next);
        }
        for (_, next) in self.key_patterns.iter().filter(|(pattern, _)| pattern.matches(key.text)) {
            visit(next);
        }
        // As in a JSON pointer, an index also picks the key that is spelled so.
        for (test, next) in &self.items {
            if matches!(test, ItemTest::Index(index) if index.to_string() == key.text) {
                visit(next);
            }
        }
        self.after_any_child(visit);
    }

    /// The nodes that an item leads to.
    #[inline]
    pub fn after_item<'a>(
        &'a self,
        accepts: impl Fn(&ItemTest) -> bool,
        mut visit: impl FnMut(&'a Node),
    ) {
        for (_, next) in self.items.iter().filter(|(test, _)| accepts(test)) {
            visit(next);
        }
        self.after_any_child(visit);
    }

    #[inline]
    fn after_any_child<'a>(&'a self, mut visit: impl FnMut(&'a Node)) {
        if let Some(next) = &self.children {
            visit(next);
        }
        if self.repeats {
            visit(self);
        }
    }
}

fn branch<'n, T: PartialEq + Clone>(branches: &'n mut Vec<(T, Node)>, test: &T) -> &'n mut Node {
    let mut recent = (0..branches.len()).rev().take(SHARING_WINDOW);
    let index = recent.find(|index| branches[*index].0 == *test).unwrap_or_else(|| {
        branches.push((test.clone(), Node::default()));
        branches.len() - 1
    });
    &mut branches[index].1
}
