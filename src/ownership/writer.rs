//! Tells whether a write under admission is the applier's. Desired is the incoming object here,
//! and live the stored one.

use super::managers::{LAST_APPLIED, Manager, Managers};
use crate::compare::Place;
use crate::document::Value;
use crate::input::Object;
use crate::rules::Role;

pub(crate) struct Writer<'a> {
    /// Its field manager. Empty if the review does not show it.
    pub name: &'a str,
    pub is_applier: bool,
}

impl<'a> Place<'_, 'a> {
    /// `named` is the field manager in the request's options, which many clients leave empty.
    pub fn writer(&self, named: &'a str) -> Writer<'a> {
        let (incoming, before) = (self.pair.desired, self.managers());
        let after = Managers::read(Some(incoming), self.pair.arena);
        let name = if named.is_empty() { recorded_writer(before, &after) } else { named };

        let by_record = |managers: &Managers<'a>, entry: &Manager<'a>| {
            Some(managers.infer_role(entry, self.manifest())).filter(|role| *role != Role::Unknown)
        };
        let is_own = |entry: &&Manager| entry.name == name && entry.subresource.is_empty();
        let role = self
            .named_role(name)
            .or_else(|| by_record(before, before.entries.iter().find(is_own)?))
            .or_else(|| comes_from_a_manifest(&incoming, &self.pair.live?).then_some(Role::Applier))
            .or_else(|| {
                by_record(&after, after.entries.iter().filter(is_own).find(|it| it.applies)?)
            });
        Writer { name, is_applier: role == Some(Role::Applier) }
    }

    fn named_role(&self, name: &str) -> Option<Role> {
        let rules = self.rules().chain(self.pair.plan.role_rules()).filter(|_| !name.is_empty());
        let mut claims = rules.filter_map(|rule| Some((rule, rule.words.role.as_ref()?)));
        let (_, claim) = claims.find(|(rule, claim)| claim.covers(name, "") && self.meets(rule))?;
        Some(claim.role)
    }

    /// The part of the incoming object that an applier would have sent.
    fn manifest(&self) -> Value<'a> {
        let members = self.pair.desired.value.members();
        self.pair.arena.map(members.filter(|(key, _)| !matches!(*key, "metadata" | "status")))
    }
}

/// The server has stamped the writer's entry already, unless the write only removes fields.
fn recorded_writer<'a>(before: &Managers<'a>, after: &Managers<'a>) -> &'a str {
    let has_written = |entry: &&Manager| {
        let mut earlier = before.entries.iter().filter(|it| it.name == entry.name);
        !earlier.any(|it| it.time == entry.time && includes(it.fields, entry.fields))
    };
    after.entries.iter().find(has_written).map_or("", |entry| entry.name)
}

fn includes(fields: Value, others: Value) -> bool {
    // Both are in the server's order, so one pass finds every entry.
    let mut members = fields.members();
    others.members().filter(|(entry, _)| *entry != ".").all(|(entry, inner)| {
        members.find(|(own, _)| *own == entry).is_some_and(|(_, own)| includes(own, inner))
    })
}

/// Operators and people start from the stored object, so their writes keep its creation time.
/// A replace from a manifest has none, and a client-side apply writes a new last-applied.
fn comes_from_a_manifest(incoming: &Object, stored: &Object) -> bool {
    let [has_time, had_time] =
        [incoming, stored].map(|it| it.metadata("creationTimestamp").is_some());
    let [applied, earlier] = [incoming, stored]
        .map(|it| it.metadata("annotations").map_or("", |it| it.text(LAST_APPLIED)));
    had_time && !has_time || !applied.is_empty() && applied != earlier
}
