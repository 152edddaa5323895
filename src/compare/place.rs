//! One position in both documents, with the schema and the rules that apply there.

use std::cell::OnceCell;

use smallvec::SmallVec;

use super::delta::{Delta, Finding, Step};
use super::facts::Fallback;
use crate::document::{Arena, Key, Value};
use crate::input::Object;
use crate::ownership::{Managers, Trail};
use crate::rules::{Node, Plan, Ranked, Rule, RuleSet, Scope, Start, States, Words};
use crate::schema::{Shape, TypeId};

/// One pair of objects, and all that is known about their kind.
pub(crate) struct Pair<'a> {
    pub arena: &'a Arena,
    pub rules: &'a RuleSet,
    pub plan: &'a Plan,
    pub shape: Option<&'a Shape>,
    pub named_type: Option<TypeId>,
    pub desired: Object<'a>,
    pub live: Option<Object<'a>>,
    /// Decoded when a field first needs an owner.
    pub managers: OnceCell<Managers<'a>>,
}

/// Places live on the stack and link to their parents, so a path costs nothing until it is asked for.
pub(crate) struct Place<'p, 'a> {
    pub pair: &'p Pair<'a>,
    pub parent: Option<&'p Place<'p, 'a>>,
    pub step: Step<'a>,
    /// Each side's value. A field that is `null` has none.
    pub desired: Option<Value<'a>>,
    pub live: Option<Value<'a>>,
    /// What the schema says of the field, and of the value in it.
    pub field: Option<&'a Shape>,
    pub body: Option<&'a Shape>,
    pub states: States<'a>,
    /// The rules that apply here, the winning one last.
    rules: SmallVec<[&'a Ranked; 2]>,
    pub(super) default: OnceCell<Option<Fallback<'a>>>,
    /// Who owns the children, decoded when one of them needs it.
    pub trail: OnceCell<&'a Trail<'a>>,
}

/// An item and its index.
pub(crate) type Indexed<'a> = Option<(usize, Value<'a>)>;

impl<'p, 'a> Place<'p, 'a> {
    pub fn root(pair: &'p Pair<'a>) -> Self {
        let (desired, live) = (Some(pair.desired.value), pair.live.map(|live| live.value));
        let mut place = Self::unresolved(pair, None, Step::Root, [desired, live], pair.shape);
        let mut states = States::new();
        pair.plan.root.enter(&mut states, place.value(), &place);
        place.resolve(states, pair.named_type);
        place
    }

    pub fn member<'c>(
        &'c self,
        key: &'a str,
        desired: Option<Value<'a>>,
        live: Option<Value<'a>>,
    ) -> Place<'c, 'a> {
        let values = [desired.and_then(Value::non_null), live.and_then(Value::non_null)];
        let hashed = Key::from(key);
        let field = self.body.and_then(|body| body.member(hashed));
        let mut place = Place::unresolved(self.pair, Some(self), Step::Key(key), values, field);
        let mut states = States::new();
        for state in &self.states {
            state.after_key(hashed, |next| next.enter(&mut states, place.value(), &place));
        }
        place.resolve(states, field.and_then(|field| field.named));
        place
    }

    pub fn item<'c>(&'c self, desired: Indexed<'a>, live: Indexed<'a>) -> Place<'c, 'a> {
        let [desired_index, live_index] =
            [desired, live].map(|side| side.map(|(index, _)| index as u32));
        let step = Step::Item { desired: desired_index, live: live_index };
        let values = [desired, live].map(|side| side.map(|(_, value)| value));
        let field = self.body.and_then(|body| body.items.as_deref());
        let mut place = Place::unresolved(self.pair, Some(self), step, values, field);
        let mut states = States::new();
        if let Some((index, item)) = live.or(desired) {
            for state in &self.states {
                state.after_item(
                    |test| test.accepts(index, item, &place),
                    |next| next.enter(&mut states, Some(item), &place),
                );
            }
        }
        place.resolve(states, field.and_then(|field| field.named));
        place
    }

    /// The same position and rules with other values, to ask "what if".
    pub fn with(&self, desired: Option<Value<'a>>, live: Option<Value<'a>>) -> Self {
        Self {
            body: self.body,
            states: self.states.clone(),
            rules: self.rules.clone(),
            ..Self::unresolved(self.pair, self.parent, self.step, [desired, live], self.field)
        }
    }

    #[inline]
    fn unresolved(
        pair: &'p Pair<'a>,
        parent: Option<&'p Self>,
        step: Step<'a>,
        [desired, live]: [Option<Value<'a>>; 2],
        field: Option<&'a Shape>,
    ) -> Self {
        let (states, rules) = (States::new(), SmallVec::new());
        let (default, trail) = (OnceCell::new(), OnceCell::new());
        Self {
            pair,
            parent,
            step,
            desired,
            live,
            field,
            body: field,
            states,
            rules,
            default,
            trail,
        }
    }

    /// Collects the rules of the current nodes, and then those of the value's type.
    #[inline]
    fn resolve(&mut self, mut states: States<'a>, schema_type: Option<TypeId>) {
        self.collect_rules(&states);
        if let Some(named) =
            self.word(|words| words.named_type).map(|(_, named)| named).or(schema_type)
        {
            self.body = Some(named.shape());
            if let Some(node) = self.pair.rules.for_type(named) {
                let known = states.len();
                node.enter(&mut states, self.value(), self);
                self.collect_rules(&states[known..]);
            }
        }
        self.states = states;
    }

    #[inline]
    fn collect_rules(&mut self, states: &[&'a Node]) {
        for ranked in states.iter().flat_map(|state| &state.rules) {
            if self.meets(&ranked.rule) {
                self.rules.push(ranked);
            }
        }
        if self.rules.len() > 1 {
            self.rules.sort_by_key(|ranked| ranked.rank);
        }
    }

    /// Whether a rule's `match` and `when` hold here.
    pub fn meets(&self, rule: &Rule) -> bool {
        rule.selector.selects(&self.pair.desired, self.pair.live.as_ref())
            && rule.when.as_ref().is_none_or(|condition| condition.holds(self))
    }

    /// The rules that apply here, the winning one first.
    #[inline]
    pub fn rules(&self) -> impl Iterator<Item = &'a Rule> {
        self.ranked_rules().map(|ranked| ranked.rule.as_ref())
    }

    /// The same, each with the path that led here.
    #[inline]
    pub fn ranked_rules(&self) -> impl Iterator<Item = &'a Ranked> {
        self.rules.iter().rev().copied()
    }

    /// The winning rule among those that say a word, and what it says.
    #[inline]
    pub fn word<T>(&self, pick: impl Fn(&'a Words) -> Option<T>) -> Option<(&'a Rule, T)> {
        self.rules().find_map(|rule| Some((rule, pick(&rule.words)?)))
    }

    /// This place, then each one around it up to the root.
    pub fn ancestry(&self) -> impl Iterator<Item = &Self> {
        std::iter::successors(Some(self), |place| place.parent)
    }

    /// Live's value, or else desired's.
    #[inline]
    pub fn value(&self) -> Option<Value<'a>> {
        self.live.or(self.desired)
    }

    pub fn key(&self) -> Option<&'a str> {
        if let Step::Key(key) = self.step { Some(key) } else { None }
    }

    pub fn is_item(&self) -> bool {
        matches!(self.step, Step::Item { .. })
    }

    pub fn delta(&self, finding: Finding<'a>) -> Delta<'a> {
        Delta { step: self.step, desired: self.desired, live: self.live, finding }
    }
}

impl<'a> Scope<'a> for Place<'_, 'a> {
    fn start(&self, start: Start) -> [Option<Value<'a>>; 2] {
        let value = match start {
            Start::Subject => return [self.live, self.desired],
            Start::Live => self.pair.live.map(|live| live.value),
            Start::Desired => Some(self.pair.desired.value),
            Start::Holder(_) if self.parent.is_none() => self.value(),
            Start::Holder(levels) => {
                let around = self.ancestry().skip(1).filter_map(Place::value);
                around.filter(|value| value.is_map()).nth(levels)
            }
        };
        [value, None]
    }
}
