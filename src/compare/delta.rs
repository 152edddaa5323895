//! The result of the walk: a tree with a node wherever the two sides differ.
//!
//! The report, the patch and the aligned manifest are each a function of this tree.

use std::borrow::Cow;

use crate::document::Value;
use crate::report::{ChangeKind, Reason};
use crate::rules::FieldChain;

/// The id of a rule, or the name that stands in for one.
pub(crate) type RuleId = Cow<'static, str>;

#[derive(Debug, Clone, Copy)]
pub(crate) struct Delta<'a> {
    pub step: Step<'a>,
    pub desired: Option<Value<'a>>,
    pub live: Option<Value<'a>>,
    pub finding: Finding<'a>,
}

/// The way from a map or list to one of its children.
#[derive(Debug, Clone, Copy, PartialEq, Eq)]
pub(crate) enum Step<'a> {
    Root,
    Key(&'a str),
    /// The item's index on each side that has it.
    Item {
        desired: Option<u32>,
        live: Option<u32>,
    },
}

#[derive(Debug, Clone, Copy)]
pub(crate) enum Finding<'a> {
    Drift(Drift<'a>),
    Excused(Excuse<'a>),
    Map(MapDelta<'a>),
    List(&'a ListDelta<'a>),
}

#[derive(Debug, Clone, Copy, PartialEq)]
pub(crate) struct Drift<'a> {
    pub kind: ChangeKind,
    pub owner: Option<&'a str>,
    pub immutable: bool,
    pub doubt: Option<Doubt>,
}

/// What a reader should know before acting on a change.
#[derive(Debug, Clone, Copy, PartialEq, Eq)]
pub(crate) enum Doubt {
    /// Live has no managedFields, so the patch leaves the field alone.
    NoEvidence,
    /// The managedFields describe another API version, so the patch leaves the field alone.
    OtherVersion,
    UnknownManager,
    /// The applier owns it, but so it would a default, and this kind's are not known.
    MayBeDefault,
    /// The owner holds the whole list, and need not have written this part.
    WholeList,
    /// A controller writes a field that desired sets.
    Contested,
    Conflict,
    /// The schema has no such field.
    UnknownField,
    Reordered,
}

#[derive(Debug, Clone, Copy)]
pub(crate) struct Excuse<'a> {
    pub reason: Reason,
    pub rule: &'a RuleId,
    pub owner: Option<&'a str>,
    pub carry: Carry,
    /// The field is stored under another, where it is compared.
    pub moved: bool,
    /// The field derives from one that has drifted, so a patch must clear it.
    pub stale: bool,
}

/// Whether an update must keep a field that desired lacks.
#[derive(Debug, Clone, Copy, PartialEq, Eq)]
pub(crate) enum Carry {
    No,
    /// It is a secret that the update can do without, and so stays out of manifests.
    UnderAdmission,
    Always,
}

#[derive(Debug, Clone, Copy)]
pub(crate) struct MapDelta<'a> {
    /// The members that differ, in order of key.
    pub members: &'a [Delta<'a>],
    /// Whether the keys are data, as those of labels are.
    pub free_form: bool,
    pub has_drift: bool,
}

#[derive(Debug)]
pub(crate) struct ListDelta<'a> {
    /// The items that differ: desired's in its order, then those that only live has.
    pub items: &'a [Delta<'a>],
    /// For each desired item, the index of its partner in live.
    pub partners: &'a [Option<u32>],
    /// Drift or an excuse, if partners stand in another order.
    pub order: Option<Finding<'a>>,
    /// The fields that name an item. Empty if there are none.
    pub keys: &'a [FieldChain],
    pub unordered: bool,
    /// Whether naming an item could give a secret away.
    pub may_hold_secrets: bool,
    pub has_drift: bool,
}

impl<'a> Finding<'a> {
    pub fn excused(reason: Reason, rule: &'a RuleId) -> Self {
        Self::Excused(Excuse::new(reason, rule))
    }

    pub fn has_drift(&self) -> bool {
        match self {
            Self::Drift(_) => true,
            Self::Excused(_) => false,
            Self::Map(map) => map.has_drift,
            Self::List(list) => list.has_drift,
        }
    }

    /// Whether both sides mean the same, by true equivalences alone.
    pub fn is_equivalence(&self) -> bool {
        self.all_leaves(
            &mut |leaf| matches!(leaf, Self::Excused(excuse) if excuse.reason.is_equivalence()),
        )
    }

    /// Whether every drift and excuse at or below this node passes the test.
    pub fn all_leaves(&self, test: &mut impl FnMut(&Self) -> bool) -> bool {
        match self {
            Self::Drift(_) | Self::Excused(_) => test(self),
            Self::Map(map) => map.members.iter().all(|member| member.finding.all_leaves(test)),
            Self::List(list) => {
                list.order.iter().all(&mut *test)
                    && list.items.iter().all(|item| item.finding.all_leaves(test))
            }
        }
    }

    /// The deltas one level down.
    pub fn children(&self) -> &'a [Delta<'a>] {
        match self {
            Self::Drift(_) | Self::Excused(_) => &[],
            Self::Map(map) => map.members,
            Self::List(list) => list.items,
        }
    }
}

impl<'a> Excuse<'a> {
    pub fn new(reason: Reason, rule: &'a RuleId) -> Self {
        Self { reason, rule, owner: None, carry: Carry::No, moved: false, stale: false }
    }
}

impl Drift<'_> {
    /// Whether there is evidence enough to act on.
    pub fn is_certain(&self) -> bool {
        !matches!(self.doubt, Some(Doubt::NoEvidence | Doubt::OtherVersion))
    }
}

impl<'a> Delta<'a> {
    /// The delta of a map's member, if that member differs.
    pub fn member(&self, key: &str) -> Option<&'a Delta<'a>> {
        let Finding::Map(map) = self.finding else { return None };
        map.members
            .binary_search_by_key(&key, |member| member.key())
            .ok()
            .map(|index| &map.members[index])
    }

    /// The key that this delta stands under, or `""`.
    pub fn key(&self) -> &'a str {
        if let Step::Key(key) = self.step { key } else { "" }
    }

    /// The item's index in live.
    pub fn live_index(&self) -> Option<usize> {
        let Step::Item { live, .. } = self.step else { return None };
        live.map(|index| index as usize)
    }

    /// The item's index in desired.
    pub fn desired_index(&self) -> Option<usize> {
        let Step::Item { desired, .. } = self.step else { return None };
        desired.map(|index| index as usize)
    }
}
