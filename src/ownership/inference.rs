//! The role of a manager that no rule names, from what it has written.

use foldhash::HashSet;

use super::fields::{Child, Resolver};
use super::managers::Manager;
use crate::document::{Arena, Value};
use crate::rules::Role;

/// One role for each entry.
pub(super) fn roles<'a>(
    entries: &[Manager<'a>],
    desired: Value<'a>,
    arena: &'a Arena,
) -> Vec<Role> {
    let mut shares = vec![Share::default(); entries.len()];
    let roots =
        entries.iter().enumerate().map(|(entry, it)| Node { entry, fields: it.fields, key: None });
    tally(arena.slice(roots), desired, &mut shares, arena);

    let names = [&["apiVersion"][..], &["kind"], &["metadata", "name"], &["metadata", "namespace"]];
    let unownable = names.iter().filter_map(|keys| desired.at(keys)).count();
    let half = count_scalars(desired).saturating_sub(unownable) / 2;
    let controllers = controllers(entries, desired, arena);

    let role = |(manager, share): (&Manager, Share)| {
        let wrote_most = share.values + share.keys > half;
        match (manager.applies, controllers.contains(manager.name)) {
            _ if manager.wrote_last_applied => Role::Applier,
            (true, _) | (_, false) if wrote_most => Role::Applier,
            (_, true) => Role::Controller,
            (true, false) if share.values > 0 => Role::Applier,
            _ => Role::Unknown,
        }
    };
    entries.iter().zip(shares).map(role).collect()
}

/// The managers that hold status, or a finalizer, that did not come from desired.
fn controllers<'a>(
    entries: &[Manager<'a>],
    desired: Value<'a>,
    arena: &'a Arena,
) -> HashSet<&'a str> {
    let desired_has_status = desired.get("status").is_some();
    let mut finalizers =
        Resolver::new(desired.at(&["metadata", "finalizers"]).unwrap_or(Value::NULL), arena);
    let mut has_own_finalizer = |owned: Value<'a>| {
        let mut from_desired = 0;
        finalizers.branches(owned, |_| from_desired += 1);
        owned.members().filter(|(name, _)| *name != ".").count() > from_desired
    };
    let reconciling = entries.iter().filter(|entry| {
        entry.subresource == "status"
            || entry.fields.get("f:status").is_some() && !desired_has_status
            || entry.fields.at(&["f:metadata", "f:finalizers"]).is_some_and(&mut has_own_finalizer)
    });
    reconciling.map(|entry| entry.name).collect()
}

/// How many of desired's scalars a manager owns.
#[derive(Clone, Copy, Default)]
struct Share {
    values: usize,
    /// The keys of list items, which anyone who applies inside an item must send too.
    keys: usize,
}

/// One entry's `fieldsV1` node for a value, and the key that named the value if it is an item.
#[derive(Clone, Copy)]
struct Node<'a> {
    entry: usize,
    fields: Value<'a>,
    key: Option<Value<'a>>,
}

/// Walks desired once for all entries together, however many there are.
fn tally<'a>(nodes: &[Node<'a>], value: Value<'a>, shares: &mut [Share], arena: &'a Arena) {
    let mut scalars = None;
    let mut resolver = Resolver::new(value, arena);
    let mut below = arena.vec(0);
    for &Node { entry, fields, key } in nodes {
        if !fields.has_children() {
            shares[entry].values += *scalars.get_or_insert_with(|| count_scalars(value));
        }
        resolver.branches(fields, |branch| match branch.child {
            Child::Key(name) if key.is_some_and(|key| key.get(name).is_some()) => {
                shares[entry].keys += 1
            }
            child => below.push((child, Node { entry, fields: branch.fields, key: branch.key })),
        });
    }
    if below.is_empty() {
        return;
    }
    below.sort_by_key(|(child, _)| *child);
    let (members, items) = (value.sorted_members(arena), arena.slice(value.items()));
    for group in below.chunk_by(|a, b| a.0 == b.0) {
        if let Some(child) = group[0].0.among(members, items) {
            tally(arena.slice(group.iter().map(|(_, node)| *node)), child, shares, arena);
        }
    }
}

fn count_scalars(value: Value) -> usize {
    let children = value.items().chain(value.members().map(|(_, member)| member));
    if value.is_map() || value.is_list() { children.map(count_scalars).sum() } else { 1 }
}
