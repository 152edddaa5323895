//! The role of a manager that no rule names, from what it has written.

use foldhash::HashSet;

use super::fields::{Branch, Child, Claim, Resolver, sort_claims};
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
    let roots = entries.iter().enumerate().map(|(index, entry)| Claim::root(index, entry.fields));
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

/// Walks desired once for all entries together, however many there are.
fn tally<'a>(claims: &[Claim<'a>], value: Value<'a>, shares: &mut [Share], arena: &'a Arena) {
    let mut scalars = None;
    let mut resolver = Resolver::new(value, arena);
    let mut below = arena.vec(0);
    for &Claim { manager, branch: Branch { fields, key, .. } } in claims {
        if !fields.has_children() {
            shares[manager].values += *scalars.get_or_insert_with(|| count_scalars(value));
        }
        resolver.branches(fields, |branch| match branch.child {
            Child::Key(name) if key.is_some_and(|key| key.get(name).is_some()) => {
                shares[manager].keys += 1
            }
            _ => below.push(Claim { manager, branch }),
        });
    }
    if below.is_empty() {
        return;
    }
    sort_claims(&mut below);
    let (members, items) = (value.sorted_members(arena), value.item_slice(arena));
    for group in below.chunk_by(|a, b| a.branch.child == b.branch.child) {
        if let Some(child) = group[0].branch.child.among(members, items) {
            tally(group, child, shares, arena);
        }
    }
}

fn count_scalars(value: Value) -> usize {
    if value.is_map() || value.is_list() { value.children().map(count_scalars).sum() } else { 1 }
}
