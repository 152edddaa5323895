//! Turns the delta of one pair of objects into its [`Resource`].

mod align;
mod findings;
mod hints;
mod mask;
mod patch;
mod rebuild;

use serde_json::Value as Json;

pub(crate) use self::findings::count_changes;
pub(crate) use self::mask::Masker;
use self::rebuild::{Noise, Side};
use crate::Options;
use crate::compare::{Delta, Place};
use crate::report::{Action, Resource, Sides, Verdict};

/// Makes an aligned manifest that holds masks one that no server accepts.
const MASKED_API_VERSION: &str = "secrets-are-masked.invalid/v1";

pub(crate) fn resource<'a>(
    root: &Place<'_, 'a>,
    delta: Option<&Delta<'a>>,
    options: &Options,
) -> Resource {
    let (desired, live) = (root.pair.desired, root.pair.live);
    let masker = Masker::new(root, options.show_secrets);
    let (mut changes, ignored) =
        delta.map(|delta| findings::list(delta, &masker, options.brief)).unwrap_or_default();

    // Fields may be laid out differently in another version, so nothing there is safe to act on.
    let same_version = live.is_some_and(|live| live.api_version == desired.api_version);
    if !same_version {
        changes.iter_mut().for_each(|change| change.immutable = false);
    }
    let action = match live {
        _ if changes.is_empty() => Action::None,
        None => Action::Create,
        Some(_) if changes.iter().any(|change| change.immutable) => Action::Recreate,
        Some(_) => Action::Update,
    };

    let namespace = match live {
        Some(live) => live.namespace,
        None if desired.namespace.is_empty() && !desired.is_plain() => {
            options.namespace.as_deref().unwrap_or_default()
        }
        None => desired.namespace,
    };
    Resource {
        identity: desired.identity_in(namespace),
        verdict: if changes.is_empty() { Verdict::InSync } else { Verdict::Drift },
        action,
        hints: hints::for_object(root.pair, delta),
        changes,
        ignored_count: match delta {
            Some(delta) if options.brief => findings::count_ignored(delta),
            _ => ignored.len(),
        },
        ignored,
        patch: delta
            .zip(live)
            .filter(|_| same_version)
            .map(|(delta, live)| patch::build(delta, &live, &masker))
            .unwrap_or_default(),
        original: options.original.then(|| original(root, &masker)),
        normalized: options.normalized.then(|| normalized(root, delta, &masker)),
        aligned: options.aligned.then(|| aligned(root, delta.filter(|_| same_version), &masker)),
    }
}

fn original<'a>(root: &Place<'_, 'a>, masker: &Masker<'_, 'a>) -> Sides {
    let live = root.pair.live.map_or(Json::Null, |live| masker.show(live.value));
    Sides { desired: masker.show(root.pair.desired.value), live }
}

fn normalized<'a>(
    root: &Place<'_, 'a>,
    delta: Option<&Delta<'a>>,
    masker: &Masker<'_, 'a>,
) -> Sides {
    let side = |side| {
        let value = delta
            .map_or(root.live, |delta| rebuild::side(delta, side, Noise::Drop, root.pair.arena));
        value.map_or(Json::Null, |value| masker.show(value))
    };
    Sides { desired: side(Side::Desired), live: side(Side::Live) }
}

fn aligned<'a>(root: &Place<'_, 'a>, delta: Option<&Delta<'a>>, masker: &Masker<'_, 'a>) -> Json {
    let desired = root.pair.desired.value;
    let manifest = delta.map_or(desired, |delta| align::manifest(desired, delta, root.pair.arena));
    let (mut shown, masked) = masker.watch(|| masker.show(manifest));
    if masked {
        shown["apiVersion"] = MASKED_API_VERSION.into();
    }
    shown
}

/// Runs `visit` with one more token on an RFC 6901 pointer.
pub(crate) fn with_token<T>(
    pointer: &mut String,
    token: &str,
    visit: impl FnOnce(&mut String) -> T,
) -> T {
    let length = pointer.len();
    push_token(pointer, token);
    let result = visit(pointer);
    pointer.truncate(length);
    result
}

fn push_token(pointer: &mut String, token: &str) {
    pointer.push('/');
    if token.contains(['~', '/']) {
        pointer.push_str(&token.replace('~', "~0").replace('/', "~1"));
    } else {
        pointer.push_str(token);
    }
}
