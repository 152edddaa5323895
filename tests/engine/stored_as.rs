//! Fields that the server stores under another.

use truedrift::Verdict;

use crate::scenario::{Scenario, object, widget};

fn alias(desired: &str, live: &str) -> Scenario {
    widget(desired, live).rule("path: spec.old, storedAs: {field: new}")
}

#[test]
fn a_field_can_be_stored_under_another() {
    alias("{old: a}", "{old: a, new: a}").gives(&[]);
    alias("{new: a}", "{old: a, new: a}").gives(&["(spelling) spec.old"]);
    alias("{old: b, new: a}", "{old: a, new: a}").gives(&["(spelling) spec.old"]);
    alias("{old: b, new: ''}", "{old: a, new: a}")
        .gives(&["changed spec.new", "(spelling) spec.old"]);
    alias("{}", "{old: a, new: a}")
        .applied_by("applier", "{spec: {old: {}}}")
        .gives(&["removed spec.new by applier", "(spelling) spec.old"]);
    alias("{}", "{new: a}").last_applied("spec: {old: a}").gives(&["removed spec.new"]);
}

#[test]
fn a_moved_map_is_laid_over_the_stored_one() {
    let secret = |desired, live| object("v1", "Secret", desired, live);
    let both = "{data: {a: YQ==, b: YQ==}, stringData: {b: b}}";
    secret(both, "data: {a: YQ==, b: Yg==}").gives(&["(spelling) stringData"]);
    assert_eq!(secret(both, "data: {a: YQ==, b: YQ==}").run().changes[0].path, "data.b");
    secret("{data: {a: YQ==}, stringData: {}}", "data: {a: YQ==}")
        .gives(&["(spelling) stringData"]);
}

#[test]
fn a_moved_scalar_counts_only_if_the_stored_one_is_empty() {
    let paths = |desired, live| {
        let result = alias(desired, live).run();
        result.changes.into_iter().map(|change| change.path).collect::<Vec<_>>()
    };
    assert!(paths("{old: a, new: ''}", "{new: a}").is_empty());
    assert!(paths("{old: a, new: b}", "{new: b}").is_empty());
    assert_eq!(paths("{old: a, new: b}", "{new: a}"), ["spec.new"]);
}

#[test]
fn a_field_moves_only_where_its_rule_holds() {
    let rule = "path: spec.old, when: moves, storedAs: {field: new}";
    let verdict = |desired, live| widget(desired, live).rule(rule).run().verdict;
    assert_eq!(verdict("{moves: true, old: a}", "{moves: true, new: a}"), Verdict::InSync);
    assert_eq!(verdict("{old: a}", "{new: a}"), Verdict::Drift);
}

#[test]
fn a_moved_value_of_another_shape_or_of_none_leaves_the_stored_one() {
    let verdict = |desired, live| alias(desired, live).run().verdict;
    assert_eq!(verdict("{old: ''}", "{}"), Verdict::InSync);
    assert_eq!(verdict("{old: a, new: {b: 1}}", "{new: {b: 1}}"), Verdict::InSync);
    assert_eq!(verdict("{old: {b: 1}, new: a}", "{new: a}"), Verdict::InSync);
    assert_eq!(verdict("{old: {b: 1}, new: a}", "{new: {b: 1}}"), Verdict::Drift);
}

#[test]
fn only_text_is_encoded_when_it_moves() {
    let rule = "path: spec.old, storedAs: {field: new, encoding: base64}";
    let verdict = |desired, live| widget(desired, live).rule(rule).run().verdict;
    assert_eq!(verdict("{old: {a: a, b: 1}}", "{new: {a: YQ==, b: 1}}"), Verdict::InSync);
    assert_eq!(verdict("{old: {b: 1}}", "{new: {b: {}}}"), Verdict::Drift);
}

#[test]
fn drift_in_another_field_leaves_a_moved_one_alone() {
    alias("{old: a, size: 1}", "{old: a, new: a, size: 2}").gives(&["changed spec.size"]);
}
