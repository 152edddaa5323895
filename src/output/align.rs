//! The aligned manifest: desired, in live's order and spelling.
//!
//! It gets applied, so only true equivalences may shape it.

use super::rebuild::{Slot, slots};
use crate::compare::{Carry, Delta, Finding, ListDelta};
use crate::document::{Arena, Member, Value};
use crate::report::Reason;

pub(super) fn manifest<'a>(desired: Value<'a>, delta: &Delta<'a>, arena: &'a Arena) -> Value<'a> {
    let aligned = align(desired, delta, arena).unwrap_or(desired);
    let annotations = delta.member("metadata").and_then(|metadata| metadata.member("annotations"));
    let carried: Vec<Member> = annotations
        .into_iter()
        .flat_map(|annotations| annotations.finding.children())
        .filter(|annotation| matches!(annotation.finding, Finding::Excused(excuse) if excuse.carry == Carry::Always))
        .filter_map(|annotation| Some((annotation.key(), annotation.live?)))
        .collect();
    if carried.is_empty() {
        aligned
    } else {
        arena.extended(aligned, &["metadata", "annotations"], &carried)
    }
}

/// `None` if the value is better left out, as live leaves it out.
fn align<'a>(desired: Value<'a>, delta: &Delta<'a>, arena: &'a Arena) -> Option<Value<'a>> {
    // After `storedAs`, the walk may have seen another value here than the manifest has.
    let was_compared = delta.desired.is_some_and(|compared| compared.is_identical(desired));
    match delta.finding {
        Finding::Excused(excuse) if excuse.moved || !excuse.reason.is_equivalence() => {
            Some(desired)
        }
        Finding::Excused(_) if was_compared => delta.live,
        Finding::Excused(_) if desired.is_null() && delta.live.is_none() => None,
        Finding::Map(_) if desired.is_map() && delta.live.is_some() => {
            Some(arena.map(desired.sorted_members(arena).iter().filter_map(|&(key, value)| {
                Some((
                    key,
                    delta.member(key).map_or(Some(value), |member| align(value, member, arena))?,
                ))
            })))
        }
        Finding::List(list) if was_compared => Some(align_list(desired, list, delta.live, arena)),
        _ => Some(desired),
    }
}

fn align_list<'a>(
    desired: Value<'a>,
    list: &ListDelta<'a>,
    live: Option<Value>,
    arena: &'a Arena,
) -> Value<'a> {
    let mut items: Vec<_> = desired.items().collect();
    for item in list.items {
        if let Some(index) = item.desired_index() {
            items[index] = align(items[index], item, arena).unwrap_or(items[index]);
        }
    }
    if !matches!(list.order, Some(Finding::Excused(excuse)) if excuse.reason == Reason::Order) {
        return arena.list(items);
    }
    let mut in_desired = vec![None; live.map_or(0, |live| live.items().count())];
    for (index, partner) in list.partners.iter().enumerate() {
        if let Some(partner) = partner {
            in_desired[*partner as usize] = Some(index);
        }
    }
    let order = slots(list, in_desired.len(), false).into_iter().filter_map(|slot| match slot {
        Slot::Same(index) => in_desired[index],
        Slot::Differs(item) => item.desired_index(),
    });
    arena.list(order.map(|index| items[index]))
}
