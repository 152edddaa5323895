//! The `defaults` word, which gives each of a rule's paths its own value.
#![cfg(test)]

use truedrift::{Verdict, normalize};

const RULES: &str = r#"{version: 1, rules: [{defaults: {size: 1, "ports[*].weight": 2}}]}"#;

fn verdict(live: &str) -> Verdict {
    normalize("ports: [{name: web}]", live, RULES).unwrap().resources[0].verdict
}

#[test]
fn each_path_has_its_own_default() {
    assert_eq!(verdict("{size: 1, ports: [{name: web, weight: 2}]}"), Verdict::InSync);
    assert_eq!(verdict("{size: 2, ports: [{name: web}]}"), Verdict::Drift);
    assert_eq!(verdict("{ports: [{name: web, weight: 1}]}"), Verdict::Drift);
}

#[test]
fn a_mistake_is_named() {
    for (rule, message) in [
        ("{path: spec, defaults: {size: 1}}", "takes the place of `path`"),
        ("{defaults: {'ports[': 1}}", "bad path"),
        ("{defaults: [size]}", "a map"),
    ] {
        let error = normalize("{}", "{}", &format!("{{version: 1, rules: [{rule}]}}")).unwrap_err();
        assert!(error.message.contains(message), "{rule}: {}", error.message);
    }
}
