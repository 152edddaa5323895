//! Lists a delta's changes and ignored differences. Paths are built here, and only here.

use super::{Masker, hints, push_token};
use crate::compare::{Delta, Drift, Excuse, Finding, ListDelta};
use crate::document::Value;
use crate::report::{Change, Ignored};
use crate::rules::{is_bare_key, push_key, push_term};

/// A `brief` list has the changes alone.
pub(super) fn list<'a>(
    delta: &Delta<'a>,
    masker: &Masker<'_, 'a>,
    brief: bool,
) -> (Vec<Change>, Vec<Ignored>) {
    let has_drift = delta.finding.has_drift();
    let room = |is_needed, capacity| if is_needed { capacity } else { 0 };
    let mut listing = Listing {
        masker,
        brief,
        path: String::with_capacity(room(has_drift || !brief, 128)),
        pointer: String::with_capacity(room(has_drift, 128)),
        changes: Vec::new(),
        ignored: Vec::with_capacity(room(!brief, 24)),
    };
    listing.visit(delta);
    (listing.changes, listing.ignored)
}

/// How many changes [`list`] would give.
pub(crate) fn count_changes(delta: &Delta) -> usize {
    count(delta, |entry| matches!(entry, Finding::Drift(_)))
}

/// How many ignored differences [`list`] would give.
pub(super) fn count_ignored(delta: &Delta) -> usize {
    count(delta, |entry| matches!(entry, Finding::Excused(_)))
}

fn count(delta: &Delta, counts: fn(&Finding) -> bool) -> usize {
    if let Some(whole) = as_one_change(delta) {
        return counts(&Finding::Drift(whole)).into();
    }
    let inner: usize = delta.finding.children().iter().map(|child| count(child, counts)).sum();
    usize::from(own_entry(delta).is_some_and(counts)) + inner
}

/// What is listed under a delta's own path, which for a list is its order.
fn own_entry<'d, 'a>(delta: &'d Delta<'a>) -> Option<&'d Finding<'a>> {
    match &delta.finding {
        Finding::List(list) => list.order.as_ref(),
        finding => Some(finding),
    }
}

struct Listing<'l, 'p, 'a> {
    masker: &'l Masker<'p, 'a>,
    brief: bool,
    path: String,
    /// Kept up only on the way to drift.
    pointer: String,
    changes: Vec<Change>,
    ignored: Vec<Ignored>,
}

impl<'a> Listing<'_, '_, 'a> {
    fn visit(&mut self, delta: &Delta<'a>) {
        if let Some(whole) = as_one_change(delta) {
            return self.change(delta, &whole);
        }
        let finding = &delta.finding;
        let list = if let Finding::List(list) = finding { Some(list) } else { None };
        match own_entry(delta) {
            Some(Finding::Drift(drift)) => self.change(delta, drift),
            Some(Finding::Excused(excuse)) if !self.brief => self.ignore(excuse),
            _ => {}
        }
        let brief = self.brief;
        for child in finding.children().iter().filter(|child| !brief || child.finding.has_drift()) {
            let lengths = (self.path.len(), self.pointer.len());
            match list {
                Some(list) => self.enter_item(list, child),
                None => self.enter_member(child),
            }
            self.visit(child);
            self.path.truncate(lengths.0);
            self.pointer.truncate(lengths.1);
        }
    }

    fn enter_member(&mut self, member: &Delta) {
        push_key(&mut self.path, member.key());
        if member.finding.has_drift() {
            push_token(&mut self.pointer, member.key());
        }
    }

    fn enter_item(&mut self, list: &ListDelta<'a>, item: &Delta<'a>) {
        self.path.push('[');
        let start = self.path.len();
        if !self.name_item(list, item) {
            self.path.truncate(start);
            let index = item.live_index().or(item.desired_index()).unwrap_or_default();
            self.path.push_str(itoa::Buffer::new().format(index));
        }
        self.path.push(']');
        if item.finding.has_drift() {
            let mut digits = itoa::Buffer::new();
            push_token(&mut self.pointer, item.live_index().map_or("-", |at| digits.format(at)));
        }
    }

    /// Names an item by its keys or, in a set, by itself. False if it has no name fit to show.
    fn name_item(&mut self, list: &ListDelta<'a>, item: &Delta<'a>) -> bool {
        let Some(value) = item.live.or(item.desired) else { return false };
        let masker = self.masker;
        let is_fit =
            |name: Value<'a>| name.is_scalar() && !(list.may_hold_secrets && masker.hides(name));
        if !value.is_map() {
            self.path.push_str("@=");
            push_term(&mut self.path, value);
            return list.unordered && is_fit(value);
        }
        let mut separator = "";
        for (chain, key) in list.keys.iter().filter_map(|chain| Some((chain, value.at(chain)?))) {
            if !is_fit(key) {
                return false;
            }
            self.path.push_str(separator);
            push_field_chain(&mut self.path, chain);
            self.path.push('=');
            push_term(&mut self.path, key);
            separator = ",";
        }
        !separator.is_empty()
    }

    fn change(&mut self, delta: &Delta<'a>, drift: &Drift) {
        // A missing object is the whole of desired, which the reader has.
        let show = |value: Option<Value<'a>>| {
            value.filter(|_| !self.path.is_empty()).map(|it| self.masker.show(it))
        };
        self.changes.push(Change {
            kind: drift.kind,
            path: self.path.clone(),
            pointer: self.pointer.clone(),
            desired: show(delta.desired),
            live: show(delta.live),
            owner: drift.owner.map(str::to_owned),
            immutable: drift.immutable,
            hint: hints::for_change(drift),
        });
    }

    fn ignore(&mut self, excuse: &Excuse) {
        self.ignored.push(Ignored {
            path: self.path.as_str().into(),
            reason: excuse.reason,
            rule: excuse.rule.clone(),
            owner: excuse.owner.map(str::to_owned),
        });
    }
}

/// Names a field of an item, as a condition does.
fn push_field_chain(path: &mut String, chain: &[String]) {
    let rest = match chain {
        [first, rest @ ..] if is_bare_key(first) => {
            path.push_str(first);
            rest
        }
        _ => {
            path.push('@');
            chain
        }
    };
    rest.iter().for_each(|key| push_key(path, key));
}

/// A probe that only one side has is one change, not one for each of its fields.
/// Labels and named items stay apart, since each is a thing of its own.
#[inline]
fn as_one_change<'a>(delta: &Delta<'a>) -> Option<Drift<'a>> {
    if delta.desired.is_some() && delta.live.is_some() || !delta.finding.has_drift() {
        return None;
    }
    let fewest = match delta.finding {
        Finding::Map(map) if !map.free_form => 2,
        Finding::List(list) if list.keys.is_empty() && !list.unordered => 1,
        _ => return None,
    };
    let (mut whole, mut count) = (None, 0);
    let is_uniform = delta.finding.all_leaves(&mut |leaf| match leaf {
        Finding::Drift(drift) => {
            count += 1;
            whole.get_or_insert(*drift) == drift
        }
        other => other.is_equivalence(),
    });
    whole.filter(|_| is_uniform && count >= fewest)
}
