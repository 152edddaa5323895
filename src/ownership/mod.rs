//! Who wrote a live value, from managedFields and the last-applied annotation.
//!
//! Nothing is decoded until a field needs an owner, and then only along that field's path.

mod fields;
mod inference;
mod managers;
mod restore;
mod writer;

use std::borrow::Cow;
use std::cell::OnceCell;

use smallvec::SmallVec;

use self::fields::{Branch, Child, Claim, Resolver, owns_itself, sort_claims};
use self::managers::Manager;
pub(crate) use self::managers::Managers;
pub(crate) use self::restore::{Versions, restore};
use crate::compare::{Place, Step, fold_moved_fields, pair_items};
use crate::document::Value;
use crate::rules::{Role, Rule};
use crate::schema::Shape;

#[derive(Debug, Clone, Copy)]
pub(crate) struct Owner<'a> {
    pub name: &'a str,
    pub role: Role,
    /// The rule that gave the role.
    pub rule: Option<&'a Cow<'static, str>>,
    pub grip: Grip,
    /// Whether it used server-side apply.
    pub applies: bool,
    pub wrote_last_applied: bool,
}

/// How a manager comes to own a value.
#[derive(Debug, Clone, Copy, PartialEq, Eq)]
pub(crate) enum Grip {
    Exact,
    /// It owns an atomic list around the value.
    WholeList,
    /// It owns an atomic map around the value.
    WholeMap,
}

/// The evidence about one place's children, each sorted by child.
#[derive(Default)]
pub(crate) struct Trail<'a> {
    claims: OnceCell<&'a [Claim<'a>]>,
    last_applied: OnceCell<&'a [(Child<'a>, Value<'a>)]>,
}

impl<'p, 'a> Place<'p, 'a> {
    pub fn managers(&self) -> &'p Managers<'a> {
        self.pair.managers.get_or_init(|| Managers::read(self.pair.live, self.pair.arena))
    }

    /// The owner that the decision table meets first. Among appliers, that is one whose
    /// last-applied cannot speak for the field.
    pub fn owner(&self) -> Option<Owner<'a>> {
        self.owners().into_iter().min_by_key(|owner| (owner.role, owner.wrote_last_applied))
    }

    pub fn owners(&self) -> SmallVec<[Owner<'a>; 2]> {
        let nearest = self
            .ancestry()
            .map(|place| (place, place.claims()))
            .find(|(_, claims)| !claims.is_empty());
        let Some((holder, claims)) = nearest else { return SmallVec::new() };
        let is_exact = std::ptr::eq(holder, self);
        let grip = if is_exact { Some(Grip::Exact) } else { holder.atomic_grip(claims) };
        let Some(grip) = grip else { return SmallVec::new() };

        // Server-side apply records a map's fields, and not the map.
        let anyone_owns_it = claims.iter().any(|claim| owns_itself(claim.branch.fields));
        let owning =
            claims.iter().filter(|claim| owns_itself(claim.branch.fields) || !anyone_owns_it);
        owning.map(|claim| self.as_owner(&self.managers().entries[claim.manager], grip)).collect()
    }

    /// Whether a person wrote this value, and so meant it as it is.
    pub fn is_by_hand(&self) -> bool {
        self.owner().is_some_and(|owner| owner.role == Role::Person)
    }

    /// Whether a person owns anything inside this value.
    pub fn is_touched_by_hand(&self) -> bool {
        let mut managers =
            self.claims().iter().map(|claim| &self.managers().entries[claim.manager]);
        managers.any(|manager| self.role_of(manager).0 == Role::Person)
    }

    /// A node with no children owns everything in an atomic value. But an empty map or list that
    /// was applied leaves the same node, and owns nothing that others put there later.
    fn atomic_grip(&self, claims: &[Claim]) -> Option<Grip> {
        if self.parent.is_none() || claims.iter().any(|claim| claim.branch.fields.has_children()) {
            return None;
        }
        let applied_empty = self.desired.is_some_and(|desired| !desired.has_children());
        if self.live?.is_list() {
            let is_associative = self.body.is_some_and(|body| body.is_associative());
            return (!(is_associative && applied_empty)).then_some(Grip::WholeList);
        }
        let applies = |claim: &Claim| self.managers().entries[claim.manager].applies;
        let is_atomic = match self.body.filter(|body| !body.open) {
            // An item is recorded with no children when its key is not unique.
            _ if self.is_item() => true,
            Some(body) => {
                body.atomic || self.field.is_some_and(|field| field.atomic) || is_opaque(body)
            }
            // With no schema it may be either, and the safer guess is that a key was dropped.
            None => !(applied_empty && self.key() == Some("spec") && claims.iter().all(applies)),
        };
        is_atomic.then_some(Grip::WholeMap)
    }

    fn as_owner(&self, manager: &Manager<'a>, grip: Grip) -> Owner<'a> {
        let (role, rule) = self.role_of(manager);
        Owner {
            name: manager.name,
            role,
            rule: rule.map(|rule| &rule.id),
            grip,
            applies: manager.applies,
            wrote_last_applied: role == Role::Applier && manager.wrote_last_applied,
        }
    }

    fn role_of(&self, manager: &Manager<'a>) -> (Role, Option<&'a Rule>) {
        let role_by = |rule: &'a Rule| {
            let claim = rule
                .words
                .role
                .as_ref()
                .filter(|claim| claim.covers(manager.name, manager.subresource))?;
            Some((claim.role, Some(rule)))
        };
        self.ancestry().flat_map(Place::rules).find_map(role_by).unwrap_or_else(|| {
            *manager.role.get_or_init(|| {
                let root = self.ancestry().last().unwrap_or(self);
                let mut rules = self.pair.plan.role_rules();
                let named = rules.find_map(|rule| role_by(rule).filter(|_| root.meets(rule)));
                named.unwrap_or_else(|| {
                    (self.managers().infer_role(manager, self.pair.desired.value), None)
                })
            })
        })
    }

    fn trail(&self) -> &'a Trail<'a> {
        self.trail.get_or_init(|| self.pair.arena.alloc(Trail::default()))
    }

    fn as_child(&self) -> Option<Child<'a>> {
        match self.step {
            Step::Key(key) => Some(Child::Key(key)),
            Step::Item { live, .. } => live.map(|index| Child::Item(index as usize)),
            Step::Root => None,
        }
    }

    /// The nodes that managers have for this very place.
    fn claims(&self) -> &'a [Claim<'a>] {
        let Some(parent) = self.parent else {
            let entries = self.managers().entries.iter().enumerate();
            let claims = entries.map(|(manager, entry)| Claim::root(manager, entry.fields));
            return self.pair.arena.slice(claims);
        };
        let Some(child) = self.as_child() else { return &[] };
        let claims = parent.trail().claims.get_or_init(|| parent.claims_of_children());
        let claims = &claims[claims.partition_point(|claim| claim.branch.child < child)..];
        &claims[..claims.partition_point(|claim| claim.branch.child == child)]
    }

    fn claims_of_children(&self) -> &'a [Claim<'a>] {
        let Some(live) = self.live else { return &[] };
        let mut resolver = Resolver::new(live, self.pair.arena);
        let mut claims = self.pair.arena.vec(16);
        for &Claim { manager, branch } in self.claims() {
            resolver.branches(branch.fields, |branch| {
                let child = match branch.child {
                    Child::Key(key) => Child::Key(self.stored_key(key)),
                    item => item,
                };
                claims.push(Claim { manager, branch: Branch { child, ..branch } });
            });
        }
        sort_claims(&mut claims);
        claims.into_bump_slice()
    }

    /// Whether the last-applied annotation sets this field, and no server-side applier has
    /// taken over since it was written.
    pub fn is_in_current_last_applied(&self) -> bool {
        let managers = self.managers();
        self.is_in_last_applied()
            && *managers.last_applied_is_current.get_or_init(|| {
                let root = self.ancestry().last().unwrap_or(self);
                let writers = managers.entries.iter().filter(|manager| manager.wrote_last_applied);
                let written = writers.map(|writer| writer.time).max();
                !managers.entries.iter().any(|manager| {
                    manager.applies
                        && Some(manager.time) >= written
                        && root.role_of(manager).0 == Role::Applier
                })
            })
    }

    pub fn is_in_last_applied(&self) -> bool {
        self.last_applied().is_some_and(|applied| !self.is_unset(applied))
    }

    fn last_applied(&self) -> Option<Value<'a>> {
        let Some(parent) = self.parent else { return self.managers().last_applied() };
        let children = parent.trail().last_applied.get_or_init(|| parent.last_applied_children());
        let found = children.binary_search_by_key(&self.as_child()?, |(child, _)| *child);
        found.ok().map(|index| children[index].1)
    }

    fn last_applied_children(&self) -> &'a [(Child<'a>, Value<'a>)] {
        let (Some(applied), Some(live)) = (self.last_applied(), self.live) else { return &[] };
        let arena = self.pair.arena;
        if applied.is_map() {
            return arena.slice(
                fold_moved_fields(self, applied)
                    .iter()
                    .map(|(key, value)| (Child::Key(key), *value)),
            );
        }
        let [applied, live] = [applied, live].map(|list| list.item_slice(arena));
        let by_live_index = arena.slice(live.iter().map(|_| None));
        let partners = pair_items(self, &self.list_kind(), applied, live);
        for (partner, item) in partners.iter().zip(applied) {
            if let Some(index) = partner {
                by_live_index[*index as usize] = Some(*item);
            }
        }
        let items = by_live_index.iter().enumerate();
        arena.slice(items.filter_map(|(index, item)| Some((Child::Item(index), (*item)?))))
    }
}

/// Whether the schema takes any JSON here, which the server then records as one value.
fn is_opaque(shape: &Shape) -> bool {
    !shape.from_crd && shape.fields.is_empty() && shape.values.is_none()
}
