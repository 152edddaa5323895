//! The one walk over both documents.

mod delta;
mod facts;
mod fingerprint;
mod lists;
mod live_only;
mod maps;
mod matching;
mod place;

pub(crate) use self::delta::{Carry, Delta, Doubt, Drift, Excuse, Finding, ListDelta, Step};
use self::facts::NULL_IS_ABSENT;
pub(crate) use self::maps::by_key;
pub(crate) use self::maps::fold_moved_fields;
pub(crate) use self::matching::pair_items;
pub(crate) use self::place::{Pair, Place};
use crate::document::Value;
use crate::report::{ChangeKind, Reason};
use crate::rules::{Role, Rule};

/// How the two objects differ. `None` if they are one JSON value.
pub(crate) fn compare_objects<'a>(root: &Place<'_, 'a>) -> Option<Delta<'a>> {
    let finding = match root.live {
        Some(_) => compare(root)?,
        None => absent_object(root),
    };
    Some(root.delta(finding))
}

fn absent_object<'a>(root: &Place<'_, 'a>) -> Finding<'a> {
    let transient = root.word(|words| words.transient).filter(|(_, transient)| *transient);
    let excuse = transient.map(|(rule, _)| Finding::excused(Reason::Transient, &rule.id));
    let missing = Drift { kind: ChangeKind::Missing, owner: None, immutable: false, doubt: None };
    excuse.or(root.ignored()).unwrap_or(Finding::Drift(missing))
}

fn compare<'a>(place: &Place<'_, 'a>) -> Option<Finding<'a>> {
    if let Some(excuse) = place.ignored() {
        let same =
            place.desired.zip(place.live).is_some_and(|(a, b)| a.equals(b, place.pair.arena));
        return (!same).then_some(excuse);
    }
    match (place.desired, place.live) {
        (Some(desired), Some(live)) => on_both_sides(place, desired, live),
        (Some(desired), None) => Some(only_in_desired(place, desired)),
        (None, Some(live)) => Some(live_only::decide(place, live)),
        (None, None) => Some(Finding::excused(Reason::Empty, &NULL_IS_ABSENT)),
    }
}

fn on_both_sides<'a>(
    place: &Place<'_, 'a>,
    desired: Value<'a>,
    live: Value<'a>,
) -> Option<Finding<'a>> {
    if let Some(rule) = place.placeholder(desired) {
        if desired.equals(live, place.pair.arena) {
            return None;
        }
        return Some(if place.is_by_hand() {
            changed(place)
        } else {
            Finding::excused(Reason::Placeholder, &rule.id)
        });
    }
    if desired.is_map() && live.is_map() {
        return maps::compare(place);
    }
    if desired.is_list() && live.is_list() {
        let unset = live.has_children().then(|| excuse_for_unset(place, desired, live));
        return unset.flatten().or_else(|| lists::compare(place));
    }
    if desired.is_identical(live) {
        return None;
    }
    Some(excuse_for_other_value(place, desired, live).unwrap_or_else(|| changed(place)))
}

fn excuse_for_other_value<'a>(
    place: &Place<'_, 'a>,
    desired: Value<'a>,
    live: Value<'a>,
) -> Option<Finding<'a>> {
    if let Some(source) = place.respelled(desired, live) {
        return Some(Finding::excused(Reason::Spelling, source));
    }
    if let Some(excuse) = excuse_for_unset(place, desired, live) {
        return Some(excuse);
    }
    let (desired, live) = (desired.scalar_text()?, live.scalar_text()?);
    let satisfies =
        |rule: &&Rule| rule.words.satisfied_by.iter().any(|it| it.holds(&desired, &live));
    let rule = place.rules().find(satisfies).filter(|_| !place.is_by_hand())?;
    Some(Finding::excused(Reason::Satisfied, &rule.id))
}

/// The server takes `dnsPolicy: ""` and `policyTypes: []` for unset, and fills them in. No other
/// writer is excused.
fn excuse_for_unset<'a>(
    place: &Place<'_, 'a>,
    desired: Value<'a>,
    live: Value<'a>,
) -> Option<Finding<'a>> {
    if !place.is_unset(desired) {
        return None;
    }
    live_only::equal_to_absent(place, live).or_else(|| live_only::filled_over_unset(place))
}

/// Both sides have a value, and no rule makes them equal.
fn changed<'a>(place: &Place<'_, 'a>) -> Finding<'a> {
    let owner = place.owner();
    let contested = owner.is_some_and(|owner| owner.role == Role::Controller);
    drift_unless_trusted(place, ChangeKind::Changed, contested.then_some(Doubt::Contested))
}

/// Drift in a value that desired sets, unless `ignoreChangesBy` trusts one of its owners.
fn drift_unless_trusted<'a>(
    place: &Place<'_, 'a>,
    kind: ChangeKind,
    doubt: Option<Doubt>,
) -> Finding<'a> {
    trusted_change(place).unwrap_or_else(|| drift(place, kind, doubt))
}

fn trusted_change<'a>(place: &Place<'_, 'a>) -> Option<Finding<'a>> {
    let rules = place.ancestry().flat_map(Place::rules);
    rules.filter(|rule| !rule.words.ignore_changes_by.is_empty()).find_map(|rule| {
        let is_trusted =
            |name| rule.words.ignore_changes_by.iter().any(|pattern| pattern.matches(name));
        let owner = place.owners().into_iter().find(|owner| is_trusted(owner.name))?;
        Some(Finding::Excused(Excuse {
            owner: Some(owner.name),
            ..Excuse::new(Reason::Ignored, &rule.id)
        }))
    })
}

fn drift<'a>(place: &Place<'_, 'a>, kind: ChangeKind, doubt: Option<Doubt>) -> Finding<'a> {
    let owner = place.live.and_then(|_| place.owner()).map(|owner| owner.name);
    let drift = Drift { kind, owner, immutable: false, doubt };
    Finding::Drift(Drift { immutable: drift.is_certain() && place.is_immutable(), ..drift })
}

fn only_in_desired<'a>(place: &Place<'_, 'a>, desired: Value<'a>) -> Finding<'a> {
    if let Some(rule) = place.placeholder(desired) {
        return Finding::excused(Reason::Placeholder, &rule.id);
    }
    let missing = || {
        drift(place, ChangeKind::Missing, place.is_unknown_field().then_some(Doubt::UnknownField))
    };
    if place.is_item() {
        return missing();
    }
    if let Some(excuse) = live_only::equal_to_absent(place, desired) {
        return excuse;
    }
    if place.is_unknown_field() {
        return missing();
    }
    match inside(place, desired) {
        Some(inner) if inner.is_equivalence() => {
            maps::vanishes(place, desired, &inner).unwrap_or_else(missing)
        }
        Some(inner) => inner,
        None => missing(),
    }
}

/// Walks into a map or list that only one side has. `None` if there is nothing inside.
fn inside<'a>(place: &Place<'_, 'a>, value: Value<'a>) -> Option<Finding<'a>> {
    match value.has_children() {
        true if value.is_map() => maps::compare(place),
        true => lists::compare(place),
        false => None,
    }
}
