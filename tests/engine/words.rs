//! The words, paths and conditions of the rule format.

use truedrift::{Action, Verdict, normalize};

use crate::invariants::everything;
use crate::scenario::{Scenario, hint, object, widget};

fn by_hand(desired: &str, live: &str) -> Scenario {
    widget(desired, live).updated_by("person", "{spec: {}}")
}

#[test]
fn values_are_compared_exactly() {
    widget("{a: 1.0, b: 1e3, c: null}", "{a: 1, b: 1000}").gives(&["(empty) spec.c"]);
    widget("{a: 9007199254740993}", "{a: 9007199254740992}").gives(&["changed spec.a"]);
    widget("{a: 80, b: 'x ', c: 0.1}", "{a: '80', b: x, c: 0.10000000000000002}").gives(&[
        "changed spec.a",
        "changed spec.b",
        "changed spec.c",
    ]);
    widget("{a: [], b: {}, c: false, d: ''}", "{}").gives(&[
        "missing spec.a",
        "missing spec.b",
        "missing spec.c",
        "missing spec.d",
    ]);
    widget("{a: {}}", "{a: []}").gives(&["changed spec.a"]);
}

#[test]
fn a_default_holds_for_either_side() {
    let rule = "path: spec.a, default: 1m, equal: duration";
    by_hand("{}", "{a: 60s}").rule(rule).gives(&["(default) spec.a"]);
    by_hand("{a: 1m}", "{}").rule(rule).gives(&["(default) spec.a"]);
    by_hand("{}", "{a: 2m}").rule(rule).gives(&["added spec.a by person"]);
    by_hand("{a: 2m}", "{a: 1m}").rule(rule).gives(&["changed spec.a by person"]);
}

#[test]
fn one_rule_can_give_each_of_its_paths_a_default() {
    let rule = "defaults: {spec.size: 1, 'spec.l[*].weight': 2}";
    let pair = |live| by_hand("{l: [{id: a}]}", live).rule(rule);
    pair("{size: 1, l: [{id: a, weight: 2}]}")
        .gives(&["(default) spec.l[0].weight", "(default) spec.size"]);
    pair("{size: 2, l: [{id: a, weight: 1}]}")
        .gives(&["added spec.l[0].weight by person", "added spec.size by person"]);
}

#[test]
fn a_default_can_be_a_map_or_a_list() {
    let map = "path: spec.m, default: {a: 1, b: {c: 2}}";
    by_hand("{}", "{m: {a: 1, b: {c: 2}}}").rule(map).gives(&["(default) spec.m"]);
    by_hand("{m: {a: 1, b: {c: 2}}}", "{}").rule(map).gives(&["(default) spec.m"]);
    by_hand("{}", "{m: {a: 1}}").rule(map).gives(&["added spec.m by person"]);
    by_hand("{m: {}}", "{m: {a: 1}}").rule(map).gives(&["added spec.m.a by person"]);

    let list = |live| {
        by_hand("{}", live)
            .rule("path: spec.l, default: [{a: 1}]")
            .rule("path: 'spec.l[*].b', default: 2")
    };
    list("{l: [{a: 1, b: 2}]}").gives(&["(default) spec.l"]);
    list("{l: [{a: 1, b: 3}]}").gives(&["added spec.l by person"]);
}

#[test]
fn a_map_of_defaults_still_counts_for_being_there() {
    let rule = "path: spec.automated.prune, default: false";
    by_hand("{}", "{automated: {prune: false}}")
        .rule(rule)
        .gives(&["added spec.automated by person"]);
    widget("{automated: {prune: false}}", "{}").rule(rule).gives(&["missing spec.automated"]);
    widget("{}", "{automated: {prune: false}}").rule(rule).gives(&["(filled) spec.automated"]);
    by_hand("{}", "{automated: {prune: false}}")
        .rule(rule)
        .rule("path: spec.automated, omitEmpty: true")
        .gives(&["(default) spec.automated"]);
}

#[test]
fn a_default_can_be_computed_from_live() {
    let rule = "path: spec.target, defaultFrom: port";
    by_hand("{port: 80}", "{port: 80, target: 80}").rule(rule).gives(&["(default) spec.target"]);
    by_hand("{port: 80}", "{port: 80, target: 81}")
        .rule(rule)
        .gives(&["added spec.target by person"]);
    by_hand("{port: 81}", "{port: 80, target: 80}")
        .rule(rule)
        .gives(&["changed spec.port by person", "(default) spec.target"]);

    by_hand(
        "{limits: {a: 1, b: 2}, requests: {}}",
        "{limits: {a: 1, b: 2}, requests: {a: 1, b: 1}}",
    )
    .rule("path: 'spec.requests.*', defaultFrom: '^.limits.*'")
    .gives(&["added spec.requests.b by person", "(default) spec.requests.a"]);
    by_hand("{}", "{id: example}")
        .rule("path: spec.id, defaultFrom: $.metadata.name")
        .gives(&["(default) spec.id"]);
}

#[test]
fn an_omitted_empty_value_is_still_a_value_that_desired_sets() {
    let rule = "path: spec.a, omitEmpty: true, filled: true";
    widget("{a: false}", "{}").rule(rule).gives(&["(empty) spec.a"]);
    widget("{a: false}", "{a: true}").rule(rule).gives(&["changed spec.a"]);
    widget("{a: false}", "{}")
        .rule(rule)
        .rule("path: spec.a, omitEmpty: false")
        .gives(&["missing spec.a"]);
}

#[test]
fn the_server_takes_a_zero_for_unset() {
    let pod =
        |desired: &str, live: &str| widget(desired, live).rule("path: spec, type: core/v1/PodSpec");
    pod("{dnsPolicy: '', hostPID: false}", "{dnsPolicy: ClusterFirst}")
        .gives(&["(default) spec.dnsPolicy", "(empty) spec.hostPID"]);
    pod("{hostPID: false}", "{hostPID: true}")
        .updated_by("operator", "{spec: {hostPID: {}}}")
        .gives(&["changed spec.hostPID by operator"]);
    pod("{hostname: ''}", "{hostname: a}")
        .rule("path: spec.hostname, filled: true")
        .gives(&["(filled) spec.hostname"]);
    pod("{automountServiceAccountToken: false}", "{}")
        .gives(&["missing spec.automountServiceAccountToken"]);
    assert!(
        hint(&pod("{hostPid: true}", "{}").gives(&["missing spec.hostPid"]))
            .contains("no such field")
    );

    object("v1", "ConfigMap", "data: {a: null, b: ''}", "data: {a: ''}")
        .gives(&["missing data.b", "(empty) data.a"]);
    object("v1", "ConfigMap", "data: {a: null}", "data: {a: b}").gives(&["added data.a"]);
    widget("{a: null}", "{a: ''}").gives(&["added spec.a"]);
}

#[test]
fn equivalences_chain_and_cover_what_is_inside() {
    let rule = "path: spec.m, equal: [case, {aliases: [[tcp, '6']]}, {pattern: '^https://[^/]+/', to: ''}]";
    widget("{m: {a: TCP, b: ['https://host/x/y']}}", "{m: {a: '6', b: [x/y]}}")
        .rule(rule)
        .gives(&["(spelling) spec.m.a", "(spelling) spec.m.b[0]"]);
    widget("{m: {a: TCP, b: ['https://host/x/y']}}", "{m: {a: 6, b: [y]}}")
        .rule(rule)
        .gives(&["changed spec.m.a", "changed spec.m.b[0]"]);
}

#[test]
fn a_field_can_be_stored_under_another() {
    let alias =
        |desired, live| widget(desired, live).rule("path: spec.old, storedAs: {field: new}");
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
fn a_list_of_one_map_can_equal_that_map() {
    let pair = |desired, live| widget(desired, live).rule("path: 'spec.**', singletonList: true");
    let (list, map) = ("{a: [{b: [{c: 1}]}]}", "{a: {b: {c: 1}}}");
    for scenario in [pair(list, map), pair(map, list)] {
        let result = scenario.run_with(&everything());
        assert_eq!((result.verdict, result.aligned), (Verdict::InSync, Some(scenario.desired)));
    }
    pair("{a: [{b: 1}]}", "{a: {b: 2}}").gives(&["changed spec.a.b"]);
    pair("{a: {b: 1}}", "{a: [{b: 2}]}").gives(&["changed spec.a[0].b"]);
    pair("{a: [{b: 1}, {b: 1}]}", "{a: {b: 1}}").gives(&["changed spec.a"]);
    pair("{a: {b: 1}}", "{a: [{b: 1}, {b: 1}]}").gives(&["changed spec.a"]);
}

#[test]
fn a_placeholder_stands_for_whatever_is_filled_in_but_not_by_hand() {
    let rule = "path: spec.ca, placeholder: [Cg==]";
    widget("{ca: Cg==}", "{ca: real}").rule(rule).gives(&["(placeholder) spec.ca"]);
    widget("{ca: Cg==}", "{}").rule(rule).gives(&["(placeholder) spec.ca"]);
    by_hand("{ca: Cg==}", "{ca: real}").rule(rule).gives(&["changed spec.ca by person"]);
    widget("{ca: mine}", "{ca: real}").rule(rule).gives(&["changed spec.ca"]);
}

#[test]
fn satisfaction_goes_one_way_and_excuses_no_person() {
    let rule = "path: spec.v, satisfiedBy: [version-prefix, {pattern: '^arn:.*/', to: ''}]";
    widget("{v: '8.0'}", "{v: 8.0.35}").rule(rule).gives(&["(satisfied) spec.v"]);
    by_hand("{v: '8.0'}", "{v: 8.0.35}").rule(rule).gives(&["changed spec.v by person"]);
    widget("{v: key}", "{v: 'arn:a/key'}").rule(rule).gives(&["(satisfied) spec.v"]);
    widget("{v: 'arn:a/key'}", "{v: key}").rule(rule).gives(&["changed spec.v"]);
}

#[test]
fn a_trusted_manager_may_change_values_but_not_add_or_remove_them() {
    let scenario = widget("{a: 1, b: 1, c: 1, l: [1]}", "{a: 2, b: 2, d: 1, l: [2, 3]}")
        .rule("ignoreChangesBy: 'scaler-*'")
        .updated_by("scaler-1", "{spec: {a: {}, d: {}, l: {}}}");
    scenario.gives(&[
        "changed spec.b",
        "missing spec.c",
        "added spec.d by scaler-1",
        "(ignored) spec.a",
        "(ignored) spec.l",
    ]);
}

#[test]
fn ignore_hides_everything_below_it() {
    widget("{m: {a: 1}, n: {a: 1}}", "{m: {a: 2, b: 3}}")
        .rule("path: [spec.m, spec.n.a], ignore: true")
        .gives(&["(ignored) spec.m", "(ignored) spec.n.a"]);
    widget("{a: 1}", "{a: 2}")
        .rule("path: spec.a, ignore: true")
        .rule("path: spec.a, ignore: false")
        .gives(&["changed spec.a"]);
}

#[test]
fn immutability_depends_on_which_sides_have_the_field() {
    for (word, expected) in [
        ("true", [true, true, true]),
        ("once-set", [true, false, true]),
        ("while-set", [true, false, false]),
    ] {
        let pairs = [("{m: {a: 1}}", "{m: {a: 2}}"), ("{m: {a: 1}}", "{}"), ("{}", "{m: {a: 1}}")];
        let recreates = pairs.map(|(desired, live)| {
            by_hand(desired, live).rule(&format!("path: spec.m, immutable: {word}")).run().action
                == Action::Recreate
        });
        assert_eq!(recreates, expected, "{word}");
    }
    let excepted = widget("{a: 1, b: 1}", "{a: 1, b: 2}")
        .rule("path: spec, immutable: true")
        .rule("path: spec.b, immutable: false");
    assert_eq!(excepted.run().action, Action::Update);
}

#[test]
fn paths_pick_what_they_say() {
    let scenario = widget(
        "{a: 1, b.c: 1, '*': 1, m: {fooRef: 1, t: {a: 1}}, l: [{k: x, a: 1}, {k: y, a: 1}]}",
        "{a: 2, b.c: 2, '*': 2, m: {fooRef: 2, t: {a: 2}}, l: [{k: x, a: 2}, {k: y, a: 2}]}",
    );
    let ignored_by = |path: &str| {
        let result = scenario.clone().rule(&format!("path: '{path}', ignore: true")).run();
        result.ignored.into_iter().map(|ignored| ignored.path).collect::<Vec<_>>().join(" ")
    };
    assert_eq!(ignored_by("spec.**.a"), "spec.a spec.l[0].a spec.l[1].a spec.m.t.a");
    assert_eq!(ignored_by("spec.**.**.t"), "spec.m.t");
    assert_eq!(ignored_by("spec.l.**"), "spec.l[0].a spec.l[1].a");
    assert_eq!(ignored_by(".spec.*.*Ref"), "spec.m.fooRef");
    assert_eq!(ignored_by("spec.l[*].a"), "spec.l[0].a spec.l[1].a");
    assert_eq!(ignored_by("spec.l[k=y].a"), "spec.l[1].a");
    assert_eq!(ignored_by("spec.m[?fooRef > 0].t"), "spec.m.t");
    assert_eq!(ignored_by("spec.m[?fooRef=3].t"), "");
    for change in scenario.run().changes {
        assert_eq!(ignored_by(&change.path), change.path, "a reported path is a rule path");
    }
}

#[test]
fn conditions_hold_when_they_say() {
    let scenario = widget(
        "{x: 1, only: here}",
        "{x: 2, n: 0, s: 'a:b', q: 1Gi, off: false, l: [{v: 1}, {v: 5}], same: 2}",
    );
    let holds = |condition: &str| {
        let result = scenario
            .clone()
            .rule(&format!("path: spec.x, ignore: true, when: '{condition}'"))
            .run();
        result.ignored.iter().any(|ignored| ignored.path == "spec.x")
    };
    for condition in [
        "n=0",
        "s = a:b",
        r#"s == "a:b""#,
        "s != c",
        "gone != c",
        r#"s ~ "a*""#,
        r#"s =~ ":b$""#,
        "q > 1G",
        "q < 2Gi",
        "n",
        "has(off)",
        "not off",
        "l[*].v = 5",
        "l[v > 4]",
        "l[v = ^.n or v = 1]",
        "$.kind = Widget",
        "$desired.spec.only",
        "@ = 1 and @ = 2",
        "same = @",
        "n < $.spec.same",
        "^.metadata.name = example",
        "off or (n=0, not gone)",
        "$.**.v = 5",
    ] {
        assert!(holds(condition), "{condition}");
    }
    for condition in [
        r#"n = "0""#,
        "s ~ b*",
        "q > 1Gi",
        "s > 0",
        "off",
        "has(gone)",
        "only",
        "l[0].v = 5",
        "n=0, gone",
        "notes",
    ] {
        assert!(!holds(condition), "{condition}");
    }
}

#[test]
fn rules_select_objects() {
    let mut scenario = widget("{a: 1}", "{a: 2}");
    scenario.desired["metadata"]["labels"]["tier"] = "gold".into();
    scenario.live["metadata"]["namespace"] = "shop".into();
    scenario.live["metadata"]["annotations"]["note"] = "kept".into();
    let selects = |selector: &str| {
        let result = scenario
            .clone()
            .rule(&format!("match: {{{selector}}}, path: spec.a, ignore: true"))
            .run();
        result.ignored.iter().any(|ignored| ignored.path == "spec.a")
    };
    for selector in [
        "group: '*.com', version: v1",
        "kind: [Gadget, Widget]",
        "name: '/ex.*e/', namespace: shop",
        "labels: {tier: 'g*'}",
        "annotations: {note: kept}",
    ] {
        assert!(selects(selector), "{selector}");
    }
    for selector in [
        "group: ''",
        "version: v2",
        "kind: widget",
        "name: '/ex/'",
        "namespace: other",
        "labels: {tier: tin}",
        "annotations: {gone: '*'}",
    ] {
        assert!(!selects(selector), "{selector}");
    }
}

#[test]
fn a_rule_for_a_type_applies_wherever_the_type_does() {
    widget(
        "{sidecar: {image: a:1}, other: {image: a:1}}",
        "{sidecar: {image: A:1}, other: {image: A:1}}",
    )
    .rule("match: {type: core/v1/Container}, path: image, equal: case")
    .rule("path: spec.sidecar, type: core/v1/Container")
    .gives(&["changed spec.other.image", "(spelling) spec.sidecar.image"]);
}

#[test]
fn for_a_providers_plain_documents_unset_means_any() {
    let rules = "{version: 1, rules: [{path: '**', filled: true}]}";
    let observed = "{engine: postgres, networkType: IPV4, status: available, tags: [a]}";
    let verdict = |parameters| normalize(parameters, observed, rules).unwrap().resources[0].verdict;
    assert_eq!(verdict("engine: postgres"), Verdict::InSync);
    assert_eq!(verdict("networkType: DUAL"), Verdict::Drift);
    assert_eq!(verdict("status: stopped"), Verdict::Drift, "built-in rules do not apply");
    assert_eq!(verdict("tags: []"), Verdict::Drift, "an extra item is no unset field");
}

#[test]
fn a_null_in_live_is_a_value_only_where_a_rule_keeps_empty_values() {
    let scenario = by_hand("{a: 1}", "{a: 1, b: null}");
    scenario.gives(&["(empty) spec.b"]);
    scenario.rule("path: spec.*, omitEmpty: false").gives(&["added spec.b by person"]);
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
        let result = widget(desired, live).rule("path: spec.old, storedAs: {field: new}").run();
        result.changes.into_iter().map(|change| change.path).collect::<Vec<_>>()
    };
    assert!(paths("{old: a, new: ''}", "{new: a}").is_empty());
    assert!(paths("{old: a, new: b}", "{new: b}").is_empty());
    assert_eq!(paths("{old: a, new: b}", "{new: a}"), ["spec.new"]);
}

#[test]
fn a_trusted_manager_is_named_and_may_rewrite_an_atomic_list_but_not_drop_a_keyed_item() {
    let rule = "path: spec, ignoreChangesBy: tuner";
    let atomic =
        widget("{sizes: [1, 2]}", "{sizes: [1]}").updated_by("tuner", "{spec: {sizes: {}}}");
    let result = atomic.rule(rule).gives(&["(ignored) spec.sizes"]);
    assert_eq!(result.ignored.last().unwrap().owner.as_deref(), Some("tuner"));

    let ports = ["spec: {ports: [{port: 80}, {port: 81}]}", "spec: {ports: [{port: 80}]}"];
    let keyed =
        object("v1", "Service", ports[0], ports[1]).updated_by("tuner", "{spec: {ports: {}}}");
    assert_eq!(keyed.rule(rule).run().changes.len(), 1);
}

#[test]
fn a_default_list_does_not_excuse_another_list() {
    let rule = "path: spec.zones, default: [a]";
    by_hand("{}", "{zones: [a]}").rule(rule).gives(&["(default) spec.zones"]);
    assert_eq!(by_hand("{}", "{zones: a}").rule(rule).run().changes.len(), 1);
    let scalar = by_hand("{}", "{zones: [a]}").rule("path: spec.zones, default: a");
    assert_eq!(scalar.run().changes.len(), 1);
}

#[test]
fn only_a_built_in_map_of_strings_stores_null_as_an_empty_string() {
    let config = object("v1", "ConfigMap", "data: {a: null}", "data: {a: ''}");
    config.gives(&["(empty) data.a"]);
    let account = ["{metadata: {labels: {a: null}}}", "{metadata: {labels: {a: b}}}"];
    object("v1", "ServiceAccount", account[0], account[1]).gives(&["added metadata.labels.a"]);
}

#[test]
fn a_field_moves_only_where_its_rule_holds() {
    let rule = "path: spec.old, when: moves, storedAs: {field: new}";
    let verdict = |desired, live| widget(desired, live).rule(rule).run().verdict;
    assert_eq!(verdict("{moves: true, old: a}", "{moves: true, new: a}"), Verdict::InSync);
    assert_eq!(verdict("{old: a}", "{new: a}"), Verdict::Drift);
}

#[test]
fn a_trusted_manager_may_not_add_a_whole_list() {
    widget("{}", "{sizes: [1]}")
        .updated_by("tuner", "{spec: {sizes: {}}}")
        .rule("path: spec, ignoreChangesBy: tuner")
        .gives(&["added spec.sizes by tuner"]);
}

#[test]
fn a_moved_value_of_another_shape_or_of_none_leaves_the_stored_one() {
    let verdict = |desired, live| {
        widget(desired, live).rule("path: spec.old, storedAs: {field: new}").run().verdict
    };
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
    widget("{old: a, size: 1}", "{old: a, new: a, size: 2}")
        .rule("path: spec.old, storedAs: {field: new}")
        .gives(&["changed spec.size"]);
}

#[test]
fn a_map_that_holds_only_defaults_names_the_rule_that_gave_them() {
    let result = widget("{}", "{box: {lid: true}}")
        .rule("path: spec.box.lid, default: true")
        .rule("path: spec.box, omitEmpty: true")
        .gives(&["(default) spec.box"]);
    assert_eq!(result.ignored[0].rule, "test/1");
}

#[test]
fn the_ends_of_a_glob_do_not_overlap_and_its_middle_parts_keep_their_order() {
    let matches = |glob: &str, key: &str| {
        let scenario = widget(&format!("{{{key}: 1}}"), &format!("{{{key}: 2}}"));
        let rule = format!(r#"path: 'spec["{glob}"]', ignore: true"#);
        scenario.rule(&rule).run().verdict == Verdict::InSync
    };
    assert!(matches("ab*ba", "abba") && !matches("ab*ba", "aba"));
    assert!(matches("a*b*c*d", "aXbXcXd") && !matches("a*b*c*d", "aXcXbXd"));
    assert!(matches("a*a*a", "aaa") && !matches("a*a*a", "aa"));
    assert!(matches("é*ü", "éöü") && !matches("e*", "é"));
}

#[test]
fn a_rule_for_a_type_can_be_narrowed_to_a_group_or_kind() {
    let verdict = |narrowed: &str| {
        let [desired, live] = ["a", "b"].map(|node| format!("spec: {{nodeName: {node}}}"));
        let selector = format!("{{type: core/v1/PodSpec, {narrowed}}}");
        let rule = format!("match: {selector}, path: nodeName, ignore: true");
        object("v1", "Pod", &desired, &live).rule(&rule).run().verdict
    };
    assert_eq!([verdict("kind: Pod"), verdict("group: ''")], [Verdict::InSync; 2]);
    assert_eq!([verdict("kind: Job"), verdict("group: apps")], [Verdict::Drift; 2]);
}

#[test]
fn item_filters_that_differ_only_in_a_field_stay_apart() {
    widget("{items: [{a: x, m: 1, o: 1}]}", "{items: [{a: x, m: 2, o: 2}]}")
        .rule("path: 'spec.items[a=x].m', ignore: true")
        .rule("path: 'spec.items[b=x].o', ignore: true")
        .gives(&["changed spec.items[0].o", "(ignored) spec.items[0].m"]);
}
