//! The `singletonList` word, which equates a map with a list of one map.

use serde_json::{Value, json};
use truedrift::{Engine, Options, Source};

fn diff(desired: &str, live: &str) -> Value {
    let rules = br#"{version: 1, rules: [{path: "**", singletonList: true}]}"#;
    let engine = Engine::new(&[Source::new("rules", rules)]).unwrap();
    let [desired, live] = [desired, live].map(|text| [Source::new("input", text.as_bytes())]);
    let options = Options { aligned: true, ..Options::default() };
    json!(engine.diff(&desired, &live, &options).unwrap().resources[0])
}

#[test]
fn either_side_may_hold_the_list_and_aligning_keeps_desired_shape() {
    let [list, map] = [json!({"a": [{"b": [{"c": 1}]}]}), json!({"a": {"b": {"c": 1}}})];
    for (desired, live) in [(&list, &map), (&map, &list)] {
        let resource = diff(&desired.to_string(), &live.to_string());
        assert_eq!(resource["verdict"], "in-sync");
        assert_eq!(&resource["aligned"], desired);
    }
}

#[test]
fn a_change_points_into_live() {
    assert_eq!(diff("a: [{b: 1}]", "a: {b: 2}")["changes"][0]["pointer"], "/a/b");
    assert_eq!(diff("a: {b: 1}", "a: [{b: 2}]")["changes"][0]["pointer"], "/a/0/b");
}

#[test]
fn a_second_item_is_drift() {
    assert_eq!(diff("a: [{b: 1}, {b: 1}]", "a: {b: 1}")["verdict"], "drift");
    assert_eq!(diff("a: {b: 1}", "a: [{b: 1}, {b: 1}]")["verdict"], "drift");
}
