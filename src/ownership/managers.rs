//! The field managers of a live object, and its last-applied annotation.

use std::cell::OnceCell;

use super::inference;
use crate::document::{self, Arena, Value};
use crate::input::Object;
use crate::rules::{Role, Rule};

pub(super) const LAST_APPLIED: &str = "kubectl.kubernetes.io/last-applied-configuration";
const LAST_APPLIED_FIELD: &str = "f:kubectl.kubernetes.io/last-applied-configuration";

/// A larger map holds data, which is laid out alike in every version.
const LARGEST_STRUCT: usize = 256;

/// One entry of managedFields.
pub(super) struct Manager<'a> {
    pub name: &'a str,
    pub subresource: &'a str,
    pub time: &'a str,
    pub fields: Value<'a>,
    /// Whether it used server-side apply.
    pub applies: bool,
    pub wrote_last_applied: bool,
    /// Its place among the entries.
    index: usize,
    /// Its role where no rule with a path says otherwise, and the rule that gave it.
    pub role: OnceCell<(Role, Option<&'a Rule>)>,
}

pub(crate) struct Managers<'a> {
    pub(super) entries: Vec<Manager<'a>>,
    /// Whether an entry names fields of an API version that is laid out unlike live's.
    pub describe_another_version: bool,
    pub(super) last_applied_is_current: OnceCell<bool>,
    inferred_roles: OnceCell<Vec<Role>>,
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
            inferred_roles: OnceCell::new(),
            last_applied: OnceCell::new(),
            live,
            arena,
        };
        let Some(live) = live else { return managers };
        for entry in live.metadata("managedFields").into_iter().flat_map(Value::items) {
            let [fields, name, subresource, time, operation, version] = entry.pick([
                "fieldsV1",
                "manager",
                "subresource",
                "time",
                "operation",
                "apiVersion",
            ]);
            let Some(fields) = fields else { continue };
            let [name, subresource, time, operation, version] =
                [name, subresource, time, operation, version]
                    .map(|it| it.and_then(Value::as_str).unwrap_or_default());
            let is_other_version =
                subresource.is_empty() && !version.is_empty() && version != live.api_version;
            managers.describe_another_version |= is_other_version && !fits(fields, live.value);
            let applies = operation == "Apply";
            let wrote_last_applied = !applies
                && fields.at(&["f:metadata", "f:annotations", LAST_APPLIED_FIELD]).is_some();
            let (index, role) = (managers.entries.len(), OnceCell::new());
            managers.entries.push(Manager {
                name,
                subresource,
                time,
                fields,
                applies,
                wrote_last_applied,
                index,
                role,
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

    /// The role of a manager that no rule names.
    pub(super) fn infer_role(&self, manager: &Manager<'a>, desired: Value<'a>) -> Role {
        self.inferred_roles.get_or_init(|| inference::roles(&self.entries, desired, self.arena))
            [manager.index]
    }
}

/// Whether every field that a tree names, outside lists and status, is in the value.
fn fits(fields: Value, value: Value) -> bool {
    value.members().nth(LARGEST_STRUCT).is_some()
        || fields.members().all(|(entry, inner)| match entry.strip_prefix("f:") {
            Some("status") | None => true,
            Some(name) => value.get(name).is_some_and(|member| fits(inner, member)),
        })
}
