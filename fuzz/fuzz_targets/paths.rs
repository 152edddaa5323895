//! Any text, as a path, a condition, a pattern, a jq expression and a JSON pointer.

#![no_main]

use serde_json::json;
use truedrift_fuzz::{diff, engine};

const DESIRED: &[u8] = br#"{"apiVersion": "a.io/v1", "kind": "A", "metadata": {"name": "a"},
    "a": 1, "b": {"a": "x", "b.c": [1, [2]]}, "c": [{"a": "x", "b": 1}, {"a": "y", "c": {"a": null}}]}"#;
const LIVE: &[u8] = br#"{"apiVersion": "a.io/v1", "kind": "A", "metadata": {"name": "a"},
    "a": "1Gi", "b": {"b.c": [[3], 1], "c": true}, "c": [{"a": "y", "b": 2}, {"a": "z"}, {"a": "x"}]}"#;

libfuzzer_sys::fuzz_target!(|text: &str| {
    let rules = [
        json!({"path": text, "ignore": true, "secret": true}),
        json!({"path": "**", "when": text, "unordered": true}),
        json!({"path": "**", "defaultFrom": text}),
        json!({"path": "c", "keys": text, "match": {"name": ["a", text]}}),
    ];
    let imported = ["jqPathExpressions", "jsonPointers"].map(|form| {
        let entry = json!({"group": "a.io", "kind": "A", form: [text]});
        json!({"apiVersion": "argoproj.io/v1alpha1", "kind": "Application",
               "metadata": {"name": "a"}, "spec": {"ignoreDifferences": [entry]}})
    });
    let files =
        rules.into_iter().map(|rule| json!({"version": 1, "rules": [rule]})).chain(imported);
    for engine in files.filter_map(|file| engine(&file.to_string())) {
        assert!(diff(&engine, DESIRED, LIVE, false).is_some());
    }
});
