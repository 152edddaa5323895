//! The decision table for a value that only live has. `docs/verdicts.md` gives it in words.

use std::borrow::Cow;

use super::delta::{Carry, Doubt, Excuse, Finding, RuleId};
use super::place::Place;
use super::{compare, drift, inside, maps};
use crate::document::Value;
use crate::ownership::{Grip, Owner};
use crate::report::{ChangeKind, Reason};
use crate::rules::{Filled, Role};

/// These stand in for a rule's id where evidence decides.
static CONTROLLER: RuleId = Cow::Borrowed("ownership/controller");
static OTHER_MANAGER: RuleId = Cow::Borrowed("ownership/other-manager");
static UNOWNED: RuleId = Cow::Borrowed("ownership/unowned");
static LAST_APPLIED: RuleId = Cow::Borrowed("ownership/last-applied");

/// Only so many finalizers can vouch for a key, which keeps the search linear.
const MOST_FINALIZERS: usize = 16;

pub(super) fn decide<'a>(place: &Place<'_, 'a>, live: Value<'a>) -> Finding<'a> {
    let mut finding = decide_value(place, live);
    if let Finding::Excused(excuse) = &mut finding {
        excuse.carry = carry(place);
    }
    finding
}

fn carry(place: &Place) -> Carry {
    let mut carry = Carry::No;
    for rule in place.ancestry().take_while(|place| place.desired.is_none()).flat_map(Place::rules)
    {
        if rule.words.is_filled_for_good() || rule.words.keep && !place.is_secret() {
            return Carry::Always;
        }
        if rule.words.keep {
            carry = Carry::UnderAdmission;
        }
    }
    carry
}

fn decide_value<'a>(place: &Place<'_, 'a>, live: Value<'a>) -> Finding<'a> {
    if !place.is_item()
        && let Some(excuse) = equal_to_absent(place, live)
    {
        return excuse;
    }
    if conflicts_with_desired(place) {
        return drift(place, ChangeKind::Added, Some(Doubt::Conflict));
    }
    let filled = place.filled().map(|(rule, filled)| (&rule.id, filled));
    if let Some((rule, Filled::Always)) = filled {
        return Finding::excused(Reason::Bookkeeping, rule);
    }
    if place.is_item() {
        return decide_item(place, live, filled);
    }
    match inside(place, live) {
        Some(inner) if inner.is_equivalence() => maps::vanishes(place, live, &inner)
            .unwrap_or_else(|| {
                // With no schema, rules that give defaults inside a map imply that the map is one.
                let implied = maps::first_default(&inner).filter(|_| place.field.is_none());
                by_evidence(place, filled.or(implied.map(|rule| (rule, Filled::Unclaimed))))
            }),
        Some(inner) => inner,
        None => by_evidence(place, filled),
    }
}

/// An item is decided as a whole, unless a person has changed a field of someone else's item.
fn decide_item<'a>(place: &Place<'_, 'a>, live: Value<'a>, filled: Fill<'a>) -> Finding<'a> {
    let whole = by_evidence(place, filled);
    if whole.has_drift() || !place.is_touched_by_hand() {
        return whole;
    }
    inside(place, live).filter(Finding::has_drift).unwrap_or(whole)
}

/// The excuse for a value that means the same as none: an empty one, or the default.
/// Maps with members are left to the walk, which looks at each.
pub(super) fn equal_to_absent<'a>(place: &Place<'_, 'a>, value: Value<'a>) -> Option<Finding<'a>> {
    if value.is_empty()
        && let Some(source) = place.omits_empty()
    {
        return Some(Finding::excused(Reason::Empty, source));
    }
    if value.is_map() && value.has_children() {
        return None;
    }
    let default = place.default()?;
    let is_default = default.value.is_identical(value)
        || if value.is_list() && default.value.is_list() {
            compare(&place.with_default(Some(default.value), Some(value)))
                .is_none_or(|it| it.is_equivalence())
        } else {
            place.respelled(default.value, value).is_some()
        };
    is_default.then(|| Finding::excused(Reason::Default, default.source))
}

/// The excuse of a `filled` rule, where desired has a value that the server takes for none.
pub(super) fn filled_over_unset<'a>(place: &Place<'_, 'a>) -> Option<Finding<'a>> {
    let (rule, filled) = place.filled()?;
    excuse_by_rule(place, &rule.id, filled)
}

fn conflicts_with_desired(place: &Place) -> bool {
    let (Some(key), Some(holder)) = (place.key(), place.parent.and_then(|parent| parent.desired))
    else {
        return false;
    };
    let rules = place.rules().filter(|rule| !rule.words.conflicts_with.is_empty());
    let mut conflicting = rules.flat_map(|rule| rule.conflicting_keys(key));
    conflicting.any(|other| holder.get(&other).is_some_and(|value| !value.is_empty()))
}

type Fill<'a> = Option<(&'a RuleId, Filled)>;

fn excuse_by_rule<'a>(
    place: &Place<'_, 'a>,
    rule: &'a RuleId,
    filled: Filled,
) -> Option<Finding<'a>> {
    let holds = match filled {
        Filled::Always => true,
        Filled::UnlessByHand => !place.is_by_hand(),
        Filled::Unclaimed => false,
    };
    holds.then(|| owned(Reason::Filled, rule, place.owner()))
}

fn by_evidence<'a>(place: &Place<'_, 'a>, filled: Fill<'a>) -> Finding<'a> {
    if let Some(excuse) = filled.and_then(|(rule, filled)| excuse_by_rule(place, rule, filled)) {
        return excuse;
    }
    let finding = match place.owner() {
        _ if place.is_in_current_last_applied() => drift(place, ChangeKind::Removed, None),
        Some(owner) => by_owner(place, owner),
        None => unowned(place),
    };
    let (Some((rule, Filled::Unclaimed)), true) = (filled, is_unclaimed(&finding)) else {
        return finding;
    };
    owned(Reason::Filled, rule, place.owner())
}

fn is_unclaimed(finding: &Finding) -> bool {
    if let Finding::Drift(drift) = finding { !drift.is_certain() } else { true }
}

fn by_owner<'a>(place: &Place<'_, 'a>, owner: Owner<'a>) -> Finding<'a> {
    let through_list = owner.grip == Grip::WholeList;
    let added = |doubt| drift(place, ChangeKind::Added, doubt);
    match owner.role {
        Role::Person => added(through_list.then_some(Doubt::WholeList)),
        Role::Applier => by_applier(place, owner),
        Role::Controller if through_list && is_extra_item(place) => added(Some(Doubt::WholeList)),
        Role::Controller => {
            owned(Reason::Controller, owner.rule.unwrap_or(&CONTROLLER), Some(owner))
        }
        Role::Unknown if place.is_label_or_annotation() => {
            owned(Reason::OtherManager, &OTHER_MANAGER, Some(owner))
        }
        Role::Unknown => added(Some(Doubt::UnknownManager)),
    }
}

/// An update owns the defaults that the server added to it, and an atomic list's owner owns the
/// defaults and webhook additions in it. Only the applier's own last-applied tells those apart.
fn by_applier<'a>(place: &Place<'_, 'a>, owner: Owner<'a>) -> Finding<'a> {
    let through_list = owner.grip == Grip::WholeList;
    let defaults_unknown = place.field.is_none();
    if owner.wrote_last_applied && (defaults_unknown || through_list) && !place.is_in_last_applied()
    {
        return Finding::excused(Reason::Unowned, &LAST_APPLIED);
    }
    let may_be_default =
        defaults_unknown && !is_extra_item(place) && (owner.grip != Grip::Exact || !owner.applies);
    drift(
        place,
        ChangeKind::Removed,
        (may_be_default && !owner.wrote_last_applied).then_some(Doubt::MayBeDefault),
    )
}

fn unowned<'a>(place: &Place<'_, 'a>) -> Finding<'a> {
    let managers = place.managers();
    let added = |doubt| drift(place, ChangeKind::Added, doubt);
    if managers.describe_another_version {
        return added(Some(Doubt::OtherVersion));
    }
    // An apply replaces an atomic list whole, so it would take the item out, whoever put it there.
    let list = place.parent.and_then(|list| list.body);
    let would_be_replaced = is_extra_item(place) && !list.is_some_and(|it| it.is_associative());
    if managers.are_recorded() {
        // A list with no schema may be keyed, and then a webhook's item has no owner.
        if would_be_replaced && list.is_some() {
            return added(None);
        }
        return Finding::excused(Reason::Unowned, &UNOWNED);
    }
    if managers.last_applied().is_none() {
        if is_untracked_controller_mark(place) {
            return Finding::excused(Reason::Controller, &CONTROLLER);
        }
        return added(Some(Doubt::NoEvidence));
    }
    if would_be_replaced {
        return added(None);
    }
    Finding::excused(Reason::NotApplied, &LAST_APPLIED)
}

/// The server never tracks the managers of an object that was applied with nothing but its name.
/// There a finalizer is the only trace of a controller, and vouches for the keys of its domain.
fn is_untracked_controller_mark(place: &Place) -> bool {
    fn domain(name: &str) -> Option<&str> {
        name.split_once('/').map(|(domain, _)| domain)
    }
    if !is_only_a_name(place.pair.desired.value) {
        return false;
    }
    let holder = place.parent.and_then(Place::key);
    let finalizers = place.pair.live.and_then(|live| live.value.at(&["metadata", "finalizers"]));
    let mut finalizers = finalizers.into_iter().flat_map(Value::items).take(MOST_FINALIZERS);
    match place.key().and_then(domain) {
        Some(prefix) if place.is_label_or_annotation() => {
            finalizers.any(|it| it.as_str().and_then(domain) == Some(prefix))
        }
        _ => holder == Some("finalizers") && place.is_item(),
    }
}

fn is_only_a_name(object: Value) -> bool {
    object.members().all(|(key, value)| match key {
        "apiVersion" | "kind" => true,
        "metadata" => {
            value.members().all(|(key, it)| matches!(key, "name" | "namespace") || it.is_null())
        }
        _ => value.is_null(),
    })
}

/// Whether this is an item of a list that desired sets.
fn is_extra_item(place: &Place) -> bool {
    place.is_item()
        && place.parent.is_some_and(|list| list.desired.is_some_and(|items| !list.is_unset(items)))
}

fn owned<'a>(reason: Reason, rule: &'a RuleId, owner: Option<Owner<'a>>) -> Finding<'a> {
    Finding::Excused(Excuse { owner: owner.map(|owner| owner.name), ..Excuse::new(reason, rule) })
}
