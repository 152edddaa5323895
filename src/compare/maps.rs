//! Compares two maps, key by key.

use std::cmp::Ordering;

use base64::Engine as _;
use base64::prelude::BASE64_STANDARD;
use bumpalo::collections::Vec as BumpVec;

use super::delta::{Delta, Excuse, Finding, MapDelta, RuleId, Step};
use super::facts::NULL_IS_ABSENT;
use super::place::Place;
use crate::document::{Arena, Member, Value, key_order, sort_members};
use crate::report::Reason;
use crate::rules::{Ranked, Rule, StoredAs};

/// Either side may lack the map. `None` if no member differs.
pub(super) fn compare<'a>(place: &Place<'_, 'a>) -> Option<Finding<'a>> {
    let [desired, live] = [place.desired, place.live]
        .map(|map| map.map_or(&[][..], |map| fold_moved_fields(place, map)));
    let mut members = place.pair.arena.vec(live.len().min(16));
    for (key, desired, live) in by_key(desired, live) {
        if desired.zip(live).is_some_and(|(desired, live)| desired.is_identical(live)) {
            continue;
        }
        let member = place.member(key, desired, live);
        if let Some(delta) = compare_singleton(&member) {
            members.push(delta);
            continue;
        }
        let finding = match (desired, live) {
            (Some(null), Some(live)) if null.is_null() && is_stored_null(place, live) => {
                Some(Finding::excused(Reason::Empty, &NULL_IS_ABSENT))
            }
            (None, Some(null)) if null.is_null() && member.keeps_empty() => {
                let member = member.with(None, live);
                members.extend(super::compare(&member).map(|finding| member.delta(finding)));
                continue;
            }
            _ => super::compare(&member),
        };
        if let Some(finding) = finding {
            members.push(member.delta(finding));
        }
    }

    let has_drift = members.iter().any(|member| member.finding.has_drift());
    if has_drift {
        mark_stale_defaults(place, &mut members);
    }
    if has_moved_fields(place) {
        excuse_moved_fields(place, &mut members);
    }
    let free_form = place.body.is_some_and(|body| body.values.is_some());
    let members = members.into_bump_slice();
    (!members.is_empty()).then_some(Finding::Map(MapDelta { members, free_form, has_drift }))
}

/// Compares a map with a list of one map, if a rule equates them, by giving desired live's shape.
fn compare_singleton<'a>(place: &Place<'_, 'a>) -> Option<Delta<'a>> {
    let (desired, live) =
        place.desired.zip(place.live).filter(|(a, b)| a.is_map() != b.is_map())?;
    let (rule, _) = place.word(|words| words.singleton_list).filter(|(_, holds)| *holds)?;
    let list = if live.is_map() { desired } else { live };
    let item = list.items().next().filter(|item| item.is_map() && list.items().nth(1).is_none())?;
    let reshaped = if live.is_map() { item } else { place.pair.arena.list([desired]) };
    let place = place.with(Some(reshaped), Some(live));
    let finding = super::compare(&place).unwrap_or(Finding::excused(Reason::Spelling, &rule.id));
    Some(place.delta(finding))
}

/// In a built-in map of strings, the server stores `null` as `""`.
fn is_stored_null(map: &Place, live: Value) -> bool {
    live.as_str() == Some("")
        && map.body.is_some_and(|body| body.values.is_some() && !body.from_crd)
}

/// Joins two sorted runs of members.
pub(crate) fn by_key<'a>(
    mut left: &[Member<'a>],
    mut right: &[Member<'a>],
) -> impl Iterator<Item = (&'a str, Option<Value<'a>>, Option<Value<'a>>)> {
    std::iter::from_fn(move || {
        let order = match (left.first(), right.first()) {
            (Some(left), Some(right)) => key_order(left.0, right.0),
            (Some(_), None) => Ordering::Less,
            (None, _) => Ordering::Greater,
        };
        let from_left = if order.is_le() { left.split_off_first() } else { None };
        let from_right = if order.is_ge() { right.split_off_first() } else { None };
        let (key, _) = from_left.or(from_right)?;
        Some((*key, from_left.map(|member| member.1), from_right.map(|member| member.1)))
    })
}

/// The excuse for a map that one side lacks and whose members all mean the same as none.
/// Often the map counts even so: `emptyDir: {}` is a volume, and `automated: {}` turns sync on.
pub(super) fn vanishes<'a>(
    place: &Place<'_, 'a>,
    map: Value<'a>,
    members: &Finding<'a>,
) -> Option<Finding<'a>> {
    let has_all_of = |default: Value| {
        default.members().all(|(key, value)| value.is_null() || map.get(key).is_some())
    };
    if let Some(default) =
        place.default().filter(|default| default.value.is_map() && has_all_of(default.value))
    {
        return Some(Finding::excused(Reason::Default, default.source));
    }
    let source = place.omits_empty()?;
    Some(match first_default(members) {
        Some(rule) => Finding::excused(Reason::Default, rule),
        None => Finding::excused(Reason::Empty, source),
    })
}

pub(super) fn first_default<'a>(members: &Finding<'a>) -> Option<&'a RuleId> {
    members.children().iter().find_map(|member| match member.finding {
        Finding::Excused(Excuse { reason: Reason::Default, rule, .. }) => Some(rule),
        _ => None,
    })
}

/// A default that was computed from a field that has drifted may not be desired's default.
fn mark_stale_defaults<'a>(place: &Place<'_, 'a>, members: &mut [Delta<'a>]) {
    let Some(desired) = place.desired else { return };
    let as_applied = place.with(Some(desired), Some(desired));
    for member in members.iter_mut().filter(|member| member.desired.is_none()) {
        let key = member.key();
        // Only a rule can compute a default, so those of the schema need no second look.
        if let Finding::Excused(excuse) = &mut member.finding
            && excuse.reason == Reason::Default
            && place
                .body
                .and_then(|body| body.member(&key.into()))
                .is_none_or(|field| field.default.is_none())
        {
            let after = as_applied.member(key, None, member.live);
            let differs = super::compare(&after).is_some_and(|it| !it.is_equivalence());
            excuse.stale = differs && !after.is_immutable();
        }
    }
}

fn has_moved_fields(place: &Place) -> bool {
    place.states.iter().any(|state| !state.moved_fields.is_empty())
}

fn moved_fields<'a>(
    place: &Place<'_, 'a>,
) -> impl Iterator<Item = (&'a str, &'a Rule, &'a StoredAs)> {
    let fields = place.states.iter().flat_map(|state| &state.moved_fields);
    fields.filter_map(|(key, Ranked { rule, always_applies, .. })| {
        let applies = *always_applies || place.member(key, None, None).meets(rule);
        Some((key.as_str(), rule.as_ref(), rule.words.stored_as.as_ref().filter(|_| applies)?))
    })
}

impl<'a> Place<'_, 'a> {
    /// The key that a member of this map is stored under.
    pub(crate) fn stored_key(&self, key: &'a str) -> &'a str {
        moved_fields(self)
            .find(|(moved, ..)| *moved == key)
            .map_or(key, |(.., stored_as)| &stored_as.field)
    }
}

/// A map's sorted members, with each `storedAs` field where the server stores it.
pub(crate) fn fold_moved_fields<'a>(place: &Place<'_, 'a>, map: Value<'a>) -> &'a [Member<'a>] {
    let arena = place.pair.arena;
    let mut members = map.sorted_members(arena);
    if !has_moved_fields(place) {
        return members;
    }
    for (key, _, stored_as) in moved_fields(place) {
        let find =
            |wanted: &str| members.iter().find(|(key, _)| *key == wanted).map(|(_, value)| *value);
        let Some(moved) = find(key) else { continue };
        let moved = if stored_as.base64 { encoded(moved, arena) } else { moved };
        let stored = match find(&stored_as.field) {
            stored if moved.is_empty() => stored,
            Some(stored) if stored.is_map() && moved.is_map() => {
                Some(arena.map(stored.members().chain(moved.members())))
            }
            Some(stored) if !stored.is_empty() => Some(stored),
            _ => Some(moved),
        };
        let others =
            members.iter().copied().filter(|(other, _)| *other != key && *other != stored_as.field);
        let stored = stored.map(|stored| (stored_as.field.as_str(), stored));
        let folded = arena.slice(others.chain(stored));
        sort_members(folded);
        members = folded;
    }
    members
}

fn encoded<'a>(value: Value<'a>, arena: &'a Arena) -> Value<'a> {
    match value.as_str() {
        Some(text) => arena.string(arena.str(&BASE64_STANDARD.encode(text))),
        None if value.is_map() => {
            arena.map(value.members().map(|(key, value)| (key, encoded(value, arena))))
        }
        None => value,
    }
}

/// Accounts for the `storedAs` fields themselves, which the walk did not see.
fn excuse_moved_fields<'a>(place: &Place<'_, 'a>, members: &mut BumpVec<'a, Delta<'a>>) {
    for (key, rule, stored_as) in moved_fields(place) {
        let [desired, live] = [place.desired, place.live].map(|map| map?.get(key));
        let stale = members
            .iter()
            .any(|member| member.key() == stored_as.field && member.finding.has_drift());
        let differs = match (desired, live) {
            (Some(desired), Some(live)) => stale || !desired.equals(live, place.pair.arena),
            (desired, live) => desired.or(live).is_some(),
        };
        if let (true, Err(at)) = (differs, members.binary_search_by_key(&key, Delta::key)) {
            let excuse = Excuse { moved: true, stale, ..Excuse::new(Reason::Spelling, &rule.id) };
            members.insert(
                at,
                Delta { step: Step::Key(key), desired, live, finding: Finding::Excused(excuse) },
            );
        }
    }
}
