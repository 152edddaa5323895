//! What the rules and the schema together say about a place. A rule overrides the schema.

use std::borrow::Cow;

use super::delta::{Finding, RuleId};
use super::place::Place;
use crate::document::Value;
use crate::equivalence::Equivalence;
use crate::report::Reason;
use crate::rules::{DefaultValue, FieldChain, Filled, Immutable, Ranked, Rule};

/// Stands in for a rule where one side has `null` and the other nothing.
pub(super) static NULL_IS_ABSENT: RuleId = Cow::Borrowed("json/null");

/// A default list is walked, and may hold the very field that it is the default of.
const NESTED_DEFAULT_LISTS: u8 = 2;

/// The value that an absent field has, and who says so.
#[derive(Clone, Copy)]
pub(super) struct Fallback<'a> {
    pub value: Value<'a>,
    pub source: &'a RuleId,
}

/// How a list's items are told apart.
pub(crate) struct ListKind<'a> {
    pub keys: &'a [FieldChain],
    /// Who says that order means nothing, if anyone does.
    pub unordered: Option<&'a RuleId>,
}

impl<'a> Place<'_, 'a> {
    /// The excuse of an `ignore` rule.
    #[inline]
    pub(super) fn ignored(&self) -> Option<Finding<'a>> {
        let (rule, _) = self.word(|words| words.ignore).filter(|(_, ignore)| *ignore)?;
        Some(Finding::excused(
            if rule.builtin { Reason::Bookkeeping } else { Reason::Ignored },
            &rule.id,
        ))
    }

    pub(super) fn default(&self) -> Option<Fallback<'a>> {
        // Not `get_or_init`, which is compiled as a rare case.
        if let Some(known) = self.default.get() {
            return *known;
        }
        let default = self.inherited_default().or_else(|| self.own_default());
        let default =
            default.filter(|it| self.inside_defaults < NESTED_DEFAULT_LISTS || !it.value.is_list());
        let _ = self.default.set(default);
        default
    }

    /// Where one side lacks the whole map, that map's default gives those of its keys.
    fn inherited_default(&self) -> Option<Fallback<'a>> {
        let parent = self.parent.filter(|parent| {
            parent.desired.is_none_or(|map| parent.is_unset(map)) || parent.live.is_none()
        })?;
        let Fallback { value, source } = parent.default()?;
        Some(Fallback { value: value.get(self.key()?)?, source })
    }

    fn own_default(&self) -> Option<Fallback<'a>> {
        let arena = self.pair.arena;
        let by_rule = self.ranked_rules().find_map(|Ranked { rule, path, .. }| {
            let value = match rule.words.default.as_ref()? {
                DefaultValue::Constant(json) => arena.import(json),
                DefaultValue::ByPath(values) => arena.import(values.get(*path)?),
                DefaultValue::At(operand) => operand.first(self)?,
                DefaultValue::SameKeyIn(operand) => operand.first(self)?.get(self.key()?)?,
            };
            Some(Fallback { value, source: &rule.id })
        });
        by_rule.or_else(|| {
            let field = self.field?;
            Some(Fallback {
                value: arena.import(field.default.as_ref()?),
                source: field.defaults_id(),
            })
        })
    }

    /// Who says that an empty value here is the same as none.
    pub(super) fn omits_empty(&self) -> Option<&'a RuleId> {
        match self.word(|words| words.omit_empty) {
            Some((rule, omit)) => omit.then_some(&rule.id),
            None => self.field.filter(|field| field.omit_empty).map(|field| field.id()),
        }
    }

    /// Whether a rule says that an empty value here means something, even a `null` in live.
    pub(super) fn keeps_empty(&self) -> bool {
        self.word(|words| words.omit_empty).is_some_and(|(_, omit)| !omit)
    }

    /// Whether the server itself cannot tell this value from an absent one.
    pub(crate) fn is_unset(&self, value: Value) -> bool {
        value.is_null() || value.is_empty() && self.field.is_some_and(|field| field.omit_empty)
    }

    /// The spellings that are equal here. A rule on a map or list speaks for the values in it.
    fn equivalences(&self) -> Option<(&'a RuleId, &'a [Equivalence])> {
        let by_rule = self.ancestry().find_map(|place| place.word(|words| words.equal.as_deref()));
        by_rule.map(|(rule, equal)| (&rule.id, equal)).or_else(|| {
            let shape = [self.field, self.body]
                .into_iter()
                .flatten()
                .find(|shape| shape.equal.is_some())?;
            Some((shape.id(), shape.equal.as_slice()))
        })
    }

    /// The one spelling that all equal spellings of a scalar share.
    pub(super) fn canonical(&self, value: Value<'a>) -> Value<'a> {
        let equivalences = self.equivalences().map_or(&[][..], |(_, equivalences)| equivalences);
        equivalences
            .iter()
            .fold(value, |value, equivalence| equivalence.canonical(value, self.pair.arena))
    }

    /// Who says that two scalars which are written differently are equal.
    pub(super) fn respelled(&self, a: Value<'a>, b: Value<'a>) -> Option<&'a RuleId> {
        let (source, _) = self.equivalences()?;
        self.canonical(a).is_identical(self.canonical(b)).then_some(source)
    }

    /// The most lenient `filled` rule here, or on a value around it that desired lacks too.
    pub(super) fn filled(&self) -> Option<(&'a Rule, Filled)> {
        let unset = self
            .ancestry()
            .enumerate()
            .take_while(|(up, place)| *up == 0 || place.desired.is_none());
        let rules = unset.flat_map(|(_, place)| place.rules());
        rules
            .filter_map(|rule| Some((rule, rule.words.filled?)))
            .min_by_key(|(_, filled)| std::cmp::Reverse(*filled))
    }

    pub(super) fn placeholder(&self, desired: Value<'a>) -> Option<&'a Rule> {
        let arena = self.pair.arena;
        self.rules().find(|rule| {
            rule.words.placeholders.iter().any(|it| arena.import(it).equals(desired, arena))
        })
    }

    /// Whether the server refuses to change this place.
    pub(super) fn is_immutable(&self) -> bool {
        let verdict = self.ancestry().find_map(|place| {
            let in_live = place.live.is_some_and(|live| !place.is_unset(live));
            let in_both = in_live && (place.desired.is_some() || place.default().is_some());
            let by_schema =
                place.field.filter(|field| field.fixed_while_set).map(|_| Immutable::WhileSet);
            match place
                .word(|words| words.immutable)
                .map(|(_, immutable)| immutable)
                .or(by_schema)?
            {
                Immutable::Never => Some(false),
                Immutable::Always => Some(true),
                Immutable::OnceSet => in_live.then_some(true),
                Immutable::WhileSet => in_both.then_some(true),
            }
        });
        verdict.unwrap_or(false)
    }

    pub(crate) fn is_secret(&self) -> bool {
        let nearest = self.ancestry().find_map(|place| place.word(|words| words.secret));
        nearest.is_some_and(|(_, secret)| secret)
    }

    /// Whether a `secret` rule could apply at or below this place.
    pub(crate) fn may_hold_secrets(&self) -> bool {
        self.pair.rules.has_typed_secrets
            || self.pair.desired.record.is_some_and(|record| !record.secrets.is_empty())
            || self.states.iter().any(|state| state.leads_to_secret)
            || self.is_secret()
    }

    /// Whether a `secret` rule could start to apply at or below a member of this map.
    pub(crate) fn leads_to_secret(&self, key: &str, member: Value) -> bool {
        let (key, mut may) = (key.into(), self.pair.rules.has_typed_secrets);
        for state in self.states.iter().filter(|state| state.leads_to_secret) {
            state.after_key(&key, |next| {
                may |=
                    if member.has_children() { next.leads_to_secret } else { next.ends_in_secret }
            });
        }
        may
    }

    pub(crate) fn list_kind(&self) -> ListKind<'a> {
        let schema = self.body.filter(|body| body.is_associative());
        let keys = match self.word(|words| words.keys.as_deref()) {
            Some((_, keys)) => keys,
            None => schema.map_or(&[][..], |schema| &schema.keys),
        };
        let unordered =
            match self.word(|words| words.unordered.or(words.keys.as_ref().map(|_| true))) {
                Some((rule, unordered)) => unordered.then_some(&rule.id),
                None => schema.map(|schema| schema.id()),
            };
        ListKind { keys, unordered }
    }

    /// Whether the schema lists the fields of the map around this place, and not this one.
    pub(super) fn is_unknown_field(&self) -> bool {
        let holder = self.parent.and_then(|parent| parent.body);
        self.field.is_none()
            && holder.is_some_and(|holder| !holder.open && !holder.fields.is_empty())
    }

    /// Whether this is a label or an annotation.
    pub(super) fn is_label_or_annotation(&self) -> bool {
        let mut keys = self.ancestry().skip(1).map(Place::key);
        matches!(keys.next(), Some(Some("labels" | "annotations")))
            && keys.next() == Some(Some("metadata"))
    }
}
