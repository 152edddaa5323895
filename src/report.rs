//! What a comparison returns. Serialised, these types are the JSON output of every host.

use std::borrow::Cow;

use serde::{Deserialize, Serialize};
use serde_json::Value as Json;

/// The result of comparing two inputs.
#[derive(Debug, Clone, Default, PartialEq, Serialize)]
#[cfg_attr(feature = "typescript", derive(ts_rs::TS))]
pub struct Diff {
    /// One entry for each desired object, in the order given.
    pub resources: Vec<Resource>,
    /// Live objects that desired lacks. They are not drift.
    pub unmanaged: Vec<Identity>,
    /// Names of the sources from a folder that hold no manifest.
    pub skipped: Vec<String>,
}

impl Diff {
    /// Whether any object has drifted.
    pub fn has_drift(&self) -> bool {
        self.resources.iter().any(|resource| resource.verdict == Verdict::Drift)
    }
}

/// Names an object. All four fields are empty for a plain document.
#[derive(Debug, Clone, Default, PartialEq, Eq, Serialize)]
#[cfg_attr(feature = "typescript", derive(ts_rs::TS))]
#[serde(rename_all = "camelCase")]
pub struct Identity {
    /// The group and version, as in the manifest.
    pub api_version: String,
    /// The kind.
    pub kind: String,
    /// Empty for a cluster-scoped object.
    pub namespace: String,
    /// The name.
    pub name: String,
}

/// The result for one desired object.
#[derive(Debug, Clone, PartialEq, Serialize)]
#[cfg_attr(feature = "typescript", derive(ts_rs::TS), ts(optional_fields))]
pub struct Resource {
    /// Which object this is.
    #[serde(flatten)]
    pub identity: Identity,
    /// `Drift` exactly when there is a change.
    pub verdict: Verdict,
    /// What would bring live in line.
    pub action: Action,
    /// The real differences.
    pub changes: Vec<Change>,
    /// The other differences, each with its reason.
    pub ignored: Vec<Ignored>,
    /// How many differences were ignored, even if `Options::brief` leaves them out.
    #[serde(skip)]
    pub ignored_count: usize,
    /// What limits this result, and what would settle it.
    #[serde(skip_serializing_if = "Vec::is_empty")]
    #[cfg_attr(feature = "typescript", ts(optional, as = "Option<_>"))]
    pub hints: Vec<String>,
    /// An RFC 6902 patch from live to desired. Empty when there is nothing to send.
    pub patch: Vec<Json>,
    /// Both sides as they were given, but for secrets, if `Options::original` asks.
    #[serde(skip_serializing_if = "Option::is_none")]
    pub original: Option<Sides>,
    /// Both sides without their noise, if `Options::normalized` asks. A text diff of the two shows
    /// real drift only.
    #[serde(skip_serializing_if = "Option::is_none")]
    pub normalized: Option<Sides>,
    /// Desired in live's order and spelling, if `Options::aligned` asks.
    #[serde(skip_serializing_if = "Option::is_none")]
    pub aligned: Option<Json>,
}

/// Whether live is what desired asks for.
#[derive(Debug, Clone, Copy, PartialEq, Eq, Serialize)]
#[cfg_attr(feature = "typescript", derive(ts_rs::TS))]
#[serde(rename_all = "kebab-case")]
pub enum Verdict {
    /// No real difference.
    InSync,
    /// At least one real difference.
    Drift,
}

/// What would bring live in line with desired.
#[derive(Debug, Clone, Copy, PartialEq, Eq, Serialize)]
#[cfg_attr(feature = "typescript", derive(ts_rs::TS))]
#[serde(rename_all = "kebab-case")]
pub enum Action {
    /// Nothing.
    None,
    /// Live lacks the object.
    Create,
    /// The object can be changed in place.
    Update,
    /// An immutable field differs.
    Recreate,
}

/// One real difference.
#[derive(Debug, Clone, PartialEq, Serialize)]
#[cfg_attr(feature = "typescript", derive(ts_rs::TS), ts(optional_fields))]
pub struct Change {
    /// How the two sides differ.
    pub kind: ChangeKind,
    /// Where, with list items named by key. Empty for the whole object.
    pub path: String,
    /// Where, as an RFC 6901 pointer into live. For a missing item it ends in `-`.
    pub pointer: String,
    /// Desired's value, if it has one.
    #[serde(skip_serializing_if = "Option::is_none")]
    pub desired: Option<Json>,
    /// Live's value, if it has one.
    #[serde(skip_serializing_if = "Option::is_none")]
    pub live: Option<Json>,
    /// The field manager that owns live's value.
    #[serde(skip_serializing_if = "Option::is_none")]
    pub owner: Option<String>,
    /// Whether the server refuses this change in place.
    #[serde(skip_serializing_if = "std::ops::Not::not")]
    #[cfg_attr(feature = "typescript", ts(optional, as = "Option<_>"))]
    pub immutable: bool,
    /// Advice, or what would settle a doubt.
    #[serde(skip_serializing_if = "Option::is_none")]
    pub hint: Option<String>,
}

/// How desired and live differ at one place.
#[derive(Debug, Clone, Copy, PartialEq, Eq, Serialize)]
#[cfg_attr(feature = "typescript", derive(ts_rs::TS))]
#[serde(rename_all = "kebab-case")]
pub enum ChangeKind {
    /// Both have a value, and the values differ.
    Changed,
    /// Desired sets a value that live lacks.
    Missing,
    /// The applier set it, desired has dropped it, and it is still live.
    Removed,
    /// Only live has it, and a person put it there or may have.
    Added,
}

/// One difference that is not drift. It holds no value, so it cannot leak one.
#[derive(Debug, Clone, PartialEq, Eq, Serialize)]
#[cfg_attr(feature = "typescript", derive(ts_rs::TS), ts(optional_fields))]
pub struct Ignored {
    /// Where, with list items named by key.
    pub path: String,
    /// Why it is not drift.
    pub reason: Reason,
    /// The id of the rule or table that decided. Ids under `ownership/` name the evidence.
    pub rule: Cow<'static, str>,
    /// The field manager that owns live's value, where ownership decided.
    #[serde(skip_serializing_if = "Option::is_none")]
    pub owner: Option<String>,
}

/// Why a difference is not drift.
#[derive(Debug, Clone, Copy, PartialEq, Eq, Serialize, Deserialize)]
#[cfg_attr(feature = "typescript", derive(ts_rs::TS))]
#[serde(rename_all = "kebab-case")]
pub enum Reason {
    /// One side leaves out what the other sets to its default.
    Default,
    /// One side leaves out what the other sets to an empty value.
    Empty,
    /// Two spellings of one value.
    Spelling,
    /// Another order, in a list where order means nothing.
    Order,
    /// A rule says that live may fill this in.
    Filled,
    /// Status or bookkeeping.
    Bookkeeping,
    /// A controller owns it.
    Controller,
    /// An unknown manager owns this label or annotation.
    OtherManager,
    /// No manager set it, so it is a default or a webhook's.
    Unowned,
    /// It is not in last-applied, which is the only evidence.
    NotApplied,
    /// Desired holds a placeholder.
    Placeholder,
    /// Live's value satisfies desired's.
    Satisfied,
    /// An ignore rule covers it.
    Ignored,
    /// The object need not exist.
    Transient,
}

impl Reason {
    /// Whether both sides mean the same, so that either may be written for the other.
    pub fn is_equivalence(self) -> bool {
        matches!(self, Self::Default | Self::Empty | Self::Spelling | Self::Order)
    }

    /// The reason in words.
    pub fn describe(self) -> &'static str {
        match self {
            Self::Default => "equals its default",
            Self::Empty => "empty is the same as absent",
            Self::Spelling => "another spelling of the same value",
            Self::Order => "order means nothing here",
            Self::Filled => "filled in by the server or an operator",
            Self::Bookkeeping => "status or bookkeeping",
            Self::Controller => "written by a controller",
            Self::OtherManager => "metadata of another manager",
            Self::Unowned => "set by no manager: a default or a webhook",
            Self::NotApplied => "never applied",
            Self::Placeholder => "desired holds a placeholder",
            Self::Satisfied => "live satisfies desired",
            Self::Ignored => "ignored by a rule",
            Self::Transient => "need not exist",
        }
    }
}

/// One view of both objects.
#[derive(Debug, Clone, PartialEq, Serialize)]
#[cfg_attr(feature = "typescript", derive(ts_rs::TS))]
pub struct Sides {
    /// What live should be.
    pub desired: Json,
    /// What live is. Null if the object is missing.
    pub live: Json,
}
