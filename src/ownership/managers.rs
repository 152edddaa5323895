//! The field managers of a live object, and its last-applied annotation.

use std::cell::OnceCell;

use super::fields::{Child, Resolver};
use crate::document::{self, Arena, Value};
use crate::input::Object;
use crate::rules::{Role, Rule};

pub(super) const LAST_APPLIED: &str = "kubectl.kubernetes.io/last-applied-configuration";
const LAST_APPLIED_FIELD: &str = "f:kubectl.kubernetes.io/last-applied-configuration";

/// One entry of managedFields.
pub(super) struct Manager<'a> {
    pub name: &'a str,
    pub subresource: &'a str,
    pub time: &'a str,
    pub fields: Value<'a>,
    /// Whether it used server-side apply.
    pub applies: bool,
    /// Its role where no rule with a path says otherwise, and the rule that gave it.
    pub role: OnceCell<(Role, Option<&'a Rule>)>,
}

impl Manager<'_> {
    pub fn wrote_last_applied(&self) -> bool {
        !self.applies
            && self.fields.at(&["f:metadata", "f:annotations", LAST_APPLIED_FIELD]).is_some()
    }
}

pub(crate) struct Managers<'a> {
    pub(super) entries: Vec<Manager<'a>>,
    /// Whether an entry names fields of an API version that is laid out unlike live's.
    pub describe_another_version: bool,
    pub(super) last_applied_is_current: OnceCell<bool>,
    last_applied: OnceCell<Option<Value<'a>>>,
    live: Option<Object<'a>>,
    arena: &'a Arena,
}

impl<'a> Managers<'a> {
    pub(super) fn read(live: Option<Object<'a>>, arena: &'a Arena) -> Self {
        let mut managers = Self {
            entries: Vec::new(),
            describe_another_version: false,
            last_applied_is_current: OnceCell::new(),
            last_applied: OnceCell::new(),
            live,
            arena,
        };
        let Some(live) = live else { return managers };
        for entry in live.metadata("managedFields").into_iter().flat_map(Value::items) {
            let Some(fields) = entry.get("fieldsV1") else { continue };
            let subresource = entry.text("subresource");
            managers.describe_another_version |= subresource.is_empty()
                && entry
                    .get("apiVersion")
                    .is_some_and(|version| version.as_str() != Some(live.api_version))
                && !fits(fields, live.value, arena);
            managers.entries.push(Manager {
                name: entry.text("manager"),
                subresource,
                time: entry.text("time"),
                fields,
                applies: entry.text("operation") == "Apply",
                role: OnceCell::new(),
            });
        }
        managers
    }

    /// Whether "nobody owns it" means anything. Entries for status alone say nothing of the rest.
    pub fn are_recorded(&self) -> bool {
        self.entries.iter().any(|manager| manager.subresource != "status")
    }

    pub fn last_applied(&self) -> Option<Value<'a>> {
        *self.last_applied.get_or_init(|| {
            if let Some(record) = self.live?.record {
                return Some(record.last_applied);
            }
            let text = self.live?.metadata("annotations")?.get(LAST_APPLIED)?.as_str()?;
            document::parse_json(text, self.arena).filter(|applied| applied.is_map())
        })
    }

    /// The role of a manager that no rule names, from what it has written.
    pub(super) fn infer_role(&self, manager: &Manager<'a>, desired: Value<'a>) -> Role {
        if manager.wrote_last_applied() {
            return Role::Applier;
        }
        let share = Share::of(manager.fields, desired, None, self.arena);
        let names =
            [&["apiVersion"][..], &["kind"], &["metadata", "name"], &["metadata", "namespace"]];
        let unownable = names.iter().filter_map(|keys| desired.at(keys)).count();
        let wrote_most =
            share.values + share.keys > count_scalars(desired).saturating_sub(unownable) / 2;
        let mut own_entries = self.entries.iter().filter(|entry| entry.name == manager.name);
        let is_controller = own_entries.any(|entry| self.reconciles(entry, desired));
        match (manager.applies, is_controller) {
            (true, _) | (_, false) if wrote_most => Role::Applier,
            (_, true) => Role::Controller,
            (true, false) if share.values > 0 => Role::Applier,
            _ => Role::Unknown,
        }
    }

    /// Whether an entry holds status or a finalizer that did not come from desired.
    fn reconciles(&self, entry: &Manager<'a>, desired: Value<'a>) -> bool {
        let writes_status =
            entry.fields.get("f:status").is_some() && desired.get("status").is_none();
        let writes_finalizer =
            entry.fields.at(&["f:metadata", "f:finalizers"]).is_some_and(|owned| {
                let wanted = desired.at(&["metadata", "finalizers"]).unwrap_or(Value::NULL);
                let mut from_desired = 0;
                Resolver::new(wanted, self.arena).branches(owned, |_| from_desired += 1);
                owned.members().filter(|(name, _)| *name != ".").count() > from_desired
            });
        entry.subresource == "status" || writes_status || writes_finalizer
    }
}

/// How many of desired's scalars a manager owns.
#[derive(Default)]
struct Share {
    values: usize,
    /// The keys of list items, which anyone who applies inside an item must send too.
    keys: usize,
}

impl Share {
    fn of<'a>(
        fields: Value<'a>,
        value: Value<'a>,
        key: Option<Value<'a>>,
        arena: &'a Arena,
    ) -> Self {
        if !fields.has_children() {
            return Self { values: count_scalars(value), keys: 0 };
        }
        let (members, items) = (value.sorted_members(arena), arena.slice(value.items()));
        let mut total = Self::default();
        Resolver::new(value, arena).branches(fields, |branch| {
            let child = match branch.child {
                Child::Key(name) if key.is_some_and(|key| key.get(name).is_some()) => {
                    return total.keys += 1;
                }
                Child::Key(name) => document::find_member(members, name),
                Child::Item(index) => items.get(index).copied(),
            };
            if let Some(child) = child {
                let share = Self::of(branch.fields, child, branch.key, arena);
                total.values += share.values;
                total.keys += share.keys;
            }
        });
        total
    }
}

fn count_scalars(value: Value) -> usize {
    let children = value.items().chain(value.members().map(|(_, member)| member));
    if value.is_map() || value.is_list() { children.map(count_scalars).sum() } else { 1 }
}

/// Whether every field that a tree names, outside lists and status, is in the value.
fn fits<'a>(fields: Value<'a>, value: Value<'a>, arena: &'a Arena) -> bool {
    let members = value.sorted_members(arena);
    fields.members().all(|(entry, inner)| match entry.strip_prefix("f:") {
        Some("status") | None => true,
        Some(name) => {
            document::find_member(members, name).is_some_and(|member| fits(inner, member, arena))
        }
    })
}
