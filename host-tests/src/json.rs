//! Writes the component's typed results as the JSON that the CLI prints and the case files expect.

use std::fmt::Debug;

use serde_json::{Value as Json, json};

use crate::api;

/// A result as JSON.
pub fn diff_json(diff: &api::Diff) -> Json {
    let unmanaged = diff.unmanaged.iter().map(|api::Identity { api_version, kind, namespace, name }| {
        json!({"apiVersion": api_version, "kind": kind, "namespace": namespace, "name": name})
    });
    json!({
        "resources": diff.resources.iter().map(resource).collect::<Json>(),
        "unmanaged": unmanaged.collect::<Json>(),
        "skipped": diff.skipped,
    })
}

/// An error as JSON.
pub fn error_json(error: &api::Error) -> Json {
    object([
        ("kind", case(error.kind)),
        ("message", Some(json!(error.message))),
        ("input", case(error.input)),
        ("file", Some(json!(error.file))),
        ("line", error.line.map(Json::from)),
        ("column", error.column.map(Json::from)),
        ("help", error.help.as_deref().map(Json::from)),
    ])
}

fn resource(resource: &api::ResourceDiff) -> Json {
    object([
        ("apiVersion", Some(json!(resource.api_version))),
        ("kind", Some(json!(resource.kind))),
        ("namespace", Some(json!(resource.namespace))),
        ("name", Some(json!(resource.name))),
        ("verdict", case(resource.verdict)),
        ("action", case(resource.action)),
        ("changes", Some(resource.changes.iter().map(change).collect())),
        ("ignored", Some(resource.ignored.iter().map(ignored).collect())),
        ("hints", (!resource.hints.is_empty()).then(|| json!(resource.hints))),
        ("patch", Some(parse(&resource.patch))),
        ("original", resource.original.as_ref().map(sides)),
        ("normalized", resource.normalized.as_ref().map(sides)),
        ("aligned", resource.aligned.as_deref().map(parse)),
    ])
}

fn change(change: &api::Change) -> Json {
    object([
        ("kind", case(change.kind)),
        ("path", Some(json!(change.path))),
        ("pointer", Some(json!(change.pointer))),
        ("desired", change.desired.as_deref().map(parse)),
        ("live", change.live.as_deref().map(parse)),
        ("owner", change.owner.as_deref().map(Json::from)),
        ("immutable", change.immutable.then_some(json!(true))),
        ("hint", change.hint.as_deref().map(Json::from)),
    ])
}

fn ignored(ignored: &api::Ignored) -> Json {
    object([
        ("path", Some(json!(ignored.path))),
        ("reason", case(ignored.reason)),
        ("rule", Some(json!(ignored.rule))),
        ("owner", ignored.owner.as_deref().map(Json::from)),
    ])
}

fn sides(sides: &api::Sides) -> Json {
    json!({"desired": parse(&sides.desired), "live": parse(&sides.live)})
}

/// An object of the members that have a value.
fn object<const N: usize>(members: [(&str, Option<Json>); N]) -> Json {
    members.into_iter().filter_map(|(key, value)| Some((key, value?))).collect()
}

fn parse(text: &str) -> Json {
    serde_json::from_str(text).expect("the component writes valid JSON")
}

/// An enum's case as the WIT spells it: `Verdict::InSync` is `in-sync`.
fn case(value: impl Debug) -> Option<Json> {
    let debug = format!("{value:?}");
    let mut name = String::new();
    for letter in debug.rsplit("::").next()?.chars() {
        if letter.is_ascii_uppercase() && !name.is_empty() {
            name.push('-');
        }
        name.push(letter.to_ascii_lowercase());
    }
    Some(name.into())
}
