//! The engine: rules compiled once, and the comparison of one pair of objects.

use std::cell::OnceCell;
use std::sync::{Arc, LazyLock};

use serde::Deserialize;

use crate::compare::{Delta, Pair, Place, compare_objects};
use crate::document::Arena;
use crate::error::Error;
use crate::input::{Object, Source};
use crate::report::Diff;
use crate::rules::{RuleInfo, RuleSet, UserRule, UserRules};
use crate::schema::{Crds, Shape};

/// Compares objects by the built-in rules and, if it was given any, the user's.
///
/// Build it once and share it: it is `Send` and `Sync`, and gets faster as it meets each kind.
pub struct Engine {
    pub(crate) rules: RuleSet,
    crds: Arc<Crds>,
}

/// What to assume, and what to return beyond the report and the patch.
#[derive(Debug, Clone, Default, PartialEq, Eq, Deserialize)]
#[cfg_attr(feature = "typescript", derive(ts_rs::TS), ts(optional_fields))]
#[serde(default, deny_unknown_fields, rename_all = "camelCase")]
pub struct Options {
    /// The namespace of desired objects that name none, as with `kubectl -n`. Without it, that is
    /// the one namespace of all live objects if they share one, and otherwise `default`.
    pub namespace: Option<String>,
    /// Leaves secrets unmasked, in every output.
    pub show_secrets: bool,
    /// Also returns both sides as they were given, with secrets masked as in any other output.
    pub original: bool,
    /// Also returns both sides without their noise.
    pub normalized: bool,
    /// Also returns desired in live's order and spelling.
    pub aligned: bool,
    /// Leaves `ignored` empty, which is quicker for a caller that only acts on drift.
    pub brief: bool,
}

static BUILTIN: LazyLock<Engine> = LazyLock::new(|| Engine::with(UserRules::default()));
static UNKNOWN_KIND: LazyLock<Shape> = LazyLock::new(Shape::unknown_kind);

impl Engine {
    /// The engine that has the built-in rules alone.
    pub fn builtin() -> &'static Self {
        &BUILTIN
    }

    /// Compiles rule files, CRDs and the ignore rules of Argo CD and Flux, on top of the built-in
    /// rules.
    ///
    /// # Errors
    /// If a source cannot be read, or a rule in it is wrong.
    pub fn new(rules: &[Source]) -> Result<Self, Error> {
        UserRules::read_all(rules).map(Self::with)
    }

    fn with(UserRules { rules, disabled, crds, .. }: UserRules) -> Self {
        Self { rules: RuleSet::new(rules, &disabled), crds: Arc::new(crds) }
    }

    /// An engine for asking "what if": with the rules whose ids are kept, and then some more.
    pub(crate) fn derive(&self, keep: impl Fn(&str) -> bool, more: Vec<UserRule>) -> Self {
        Self { rules: self.rules.derive(keep, more), crds: self.crds.clone() }
    }

    /// Pairs the objects of the two inputs, and compares each pair.
    ///
    /// # Errors
    /// If any part of an input cannot be read. There is no partial result.
    pub fn diff(
        &self,
        desired: &[Source],
        live: &[Source],
        options: &Options,
    ) -> Result<Diff, Error> {
        let compared = self.compare_inputs(desired, live, options, |root, delta| {
            crate::output::resource(root, delta, options)
        })?;
        let mut resources = compared.results;
        for (index, hint) in compared.hints {
            resources[index].hints.push(hint);
        }
        Ok(Diff { resources, unmanaged: compared.unmanaged, skipped: compared.skipped })
    }

    /// The rules in force, the built-in ones first.
    pub fn rules(&self) -> impl Iterator<Item = RuleInfo> {
        self.rules.describe()
    }

    /// The entries of `disable` that match no rule's id.
    pub fn unmatched_disables(&self) -> &[String] {
        &self.rules.unmatched_disables
    }

    /// Walks one pair, and hands the root and the delta to `then`. There is no delta if the two are
    /// one JSON value. A `crd` from among the inputs goes before one that came as a rule.
    pub(crate) fn compare<T>(
        &self,
        desired: Object,
        live: Option<Object>,
        crd: Option<&Shape>,
        arena: &Arena,
        then: impl for<'a> FnOnce(&Place<'_, 'a>, Option<&Delta<'a>>) -> T,
    ) -> T {
        let plan = self.rules.plan(&desired);
        let named_type = desired.named_type();
        let shape = (!desired.is_plain())
            .then(|| crd.or_else(|| self.crds.shape(&desired)).unwrap_or(&UNKNOWN_KIND));
        let managers = OnceCell::new();
        let pair = Pair {
            arena,
            rules: &self.rules,
            plan: &plan,
            shape,
            named_type,
            desired,
            live,
            managers,
        };
        let root = Place::root(&pair);
        then(&root, compare_objects(&root).as_ref())
    }

    pub(crate) fn has_crd_for(&self, object: &Object) -> bool {
        self.crds.shape(object).is_some()
    }
}
