//! Terraform plans. Those in `tests/plans` come from OpenTofu 1.11.5 and its provider 3.1.0.

use serde_json::{Value as Json, json};
use truedrift::{Action, Engine, Error, Options, PlanDiff, Source};

use crate::scenario::{engine, widget, yaml};

fn recorded(name: &str) -> Json {
    let path = format!("{}/tests/plans/{name}.json", env!("CARGO_MANIFEST_DIR"));
    serde_json::from_slice(&std::fs::read(path).unwrap()).unwrap()
}

/// An update of a Widget, from the `spec` of its manifest and object, before and after.
fn update(manifests: [&str; 2], objects: [&str; 2]) -> Json {
    let widget = |spec| widget(spec, "{}").desired;
    let state =
        |at: usize| json!({"manifest": widget(manifests[at]), "object": widget(objects[at])});
    let change = json!({"actions": ["update"], "before": state(0), "after": state(1)});
    json!({"format_version": "1.2", "resource_changes": [
        {"address": "aws_vpc.main", "type": "aws_vpc", "change": {"actions": ["delete"]}},
        {"address": "kubernetes_manifest.w", "type": "kubernetes_manifest", "change": change},
    ]})
}

/// Merges more into the change of a plan that `update` made.
fn with(mut plan: Json, more: &str) -> Json {
    json_patch::merge(&mut plan["resource_changes"][1]["change"], &yaml(more));
    plan
}

fn read(engine: &Engine, plan: &str) -> Result<PlanDiff, Error> {
    engine.terraform(Source::new("plan.json", plan.as_bytes()), &Options::default())
}

/// Asserts every change, as `real`, `hidden` or `phantom` and its path.
#[track_caller]
fn gives(engine: &Engine, plan: &Json, expected: &[&str]) -> PlanDiff {
    let diff = read(engine, &plan.to_string()).unwrap();
    let mut lines = Vec::new();
    for planned in &diff.resources {
        for change in &planned.resource.changes {
            let sort = if planned.hidden.contains(&change.path) { "hidden" } else { "real" };
            lines.push(format!("{sort} {}", change.path));
        }
        lines.extend(planned.phantom.iter().map(|phantom| format!("phantom {}", phantom.path)));
    }
    let shortened = lines
        .iter()
        .map(|line| line.replace("metadata.annotations", "").replace("ingress.kubernetes.io/", ""));
    assert_eq!(shortened.collect::<Vec<_>>(), expected);
    diff
}

#[test]
fn the_recorded_ingress_plans_are_sorted_into_real_hidden_and_phantom() {
    let check = |name, expected: &[&str]| gives(Engine::builtin(), &recorded(name), expected);
    let (backends, url_map) = (r#"phantom ["backends"]"#, r#"phantom ["url-map"]"#);
    let limit = r#"real ["limit-rps"]"#;

    assert!(!check("ingress-phantom", &[backends, url_map]).has_drift());
    assert!(check("ingress-hidden-drift", &[r#"hidden ["limit-rps"]"#]).has_drift());
    check(
        "ingress-real-amid-noise",
        &[limit, "real spec.defaultBackend.service.port.number", backends, url_map],
    );
    let unchanged = r#"phantom ["ingress.gcp.kubernetes.io/pre-shared-cert"]"#;
    check("ingress-unknown-annotations", &[limit, unchanged, backends, url_map]);
    assert_eq!(check("ingress-create", &["real "]).resources[0].resource.action, Action::Create);
}

#[test]
fn a_reordered_list_is_phantom_once_a_rule_says_so() {
    let plan = recorded("reordered-list");
    gives(Engine::builtin(), &plan, &["real spec.entries"]);
    let keyed = engine(&["{version: 1, rules: [{path: spec.entries, keys: 'n'}]}"]).unwrap();
    gives(&keyed, &plan, &["phantom spec.entries"]);

    let (old, new) =
        ("{entries: [{'n': 1, a: x}, {'n': 2}]}", "{entries: [{'n': 1, a: z}, {'n': 2}]}");
    let both = update([old, new], ["{entries: [{'n': 2}, {'n': 1, a: x}]}", new]);
    gives(&keyed, &both, &["real spec.entries[n=1].a", "phantom spec.entries"]);
}

#[test]
fn the_previous_manifest_tells_a_removal_from_what_others_added() {
    let plan = update(
        ["{a: 1, mine: 2}", "{a: 1}"],
        ["{a: 1, mine: 2, theirs: 3}", "{a: 1, mine: null, theirs: null}"],
    );
    gives(Engine::builtin(), &plan, &["real spec.mine", "phantom spec.theirs"]);
}

#[test]
fn the_providers_types_and_padding_are_no_change_and_hide_none() {
    let padded = "{port: 80, note: '5', sync: {prune: null}}";
    let manifest = "{port: '80', note: 5}";
    gives(Engine::builtin(), &update([manifest; 2], [padded; 2]), &[]);
    let with_empty_map = "{port: '80', note: 5, sync: {}}";
    gives(Engine::builtin(), &update([with_empty_map; 2], [padded; 2]), &[]);
    gives(Engine::builtin(), &update([manifest, with_empty_map], [padded; 2]), &["real spec.sync"]);
}

#[test]
fn an_unknown_value_is_a_real_change_that_may_turn_out_the_same() {
    let (known, unknown) = ("{ip: a, zones: [b, c]}", "{zones: [b, null]}");
    let marks = "{spec: {ip: true, zones: [false, true]}}";
    let plan = with(
        update([known, unknown], [known, unknown]),
        &format!("after_unknown: {{manifest: {marks}, object: {marks}}}"),
    );
    let diff = gives(Engine::builtin(), &plan, &["real spec.ip", "real spec.zones[1]"]);
    assert_eq!(diff.resources[0].resource.changes[0].desired, Some(json!("(known after apply)")));

    let plan = with(
        update([known; 2], [known; 2]),
        "{after: {manifest: null, object: null}, after_unknown: {manifest: true, object: true}}",
    );
    let error = read(Engine::builtin(), &plan.to_string()).unwrap_err();
    assert!(error.message.contains("kubernetes_manifest.w is unknown"), "{error}");
}

#[test]
fn sensitive_values_are_masked_in_the_object_too() {
    let shown = json!(gives(
        Engine::builtin(),
        &recorded("sensitive"),
        &["real data.dsn", "real data.password"]
    ));
    assert!(
        ["fake-", "ZmFrZS"].iter().all(|secret| !shown.to_string().contains(secret)),
        "{shown}"
    );

    let manifests = ["{set: [hush-old, open-old]}", "{set: [hush-new, open-new]}"];
    let plan = update(manifests, ["{set: [open-old, hush-by-hand]}", manifests[1]]);
    let unordered = engine(&["{version: 1, rules: [{path: spec.set, unordered: true}]}"]).unwrap();
    for (marks, is_open) in [
        ("{manifest: {spec: {set: [true, false]}}}", true),
        ("{manifest: true}", false),
        ("true", false),
    ] {
        let plan =
            with(plan.clone(), &format!("{{before_sensitive: {marks}, after_sensitive: {marks}}}"));
        let shown = json!(read(&unordered, &plan.to_string()).unwrap()).to_string();
        assert!(!shown.contains("hush") && shown.contains("open-new") == is_open, "{shown}");
    }
}

#[test]
fn deleting_renaming_and_replacing_are_real_but_forgetting_is_not() {
    let outcome = |more| {
        let diff =
            read(Engine::builtin(), &with(update(["{a: 1}"; 2], ["{a: 1}"; 2]), more).to_string())
                .unwrap();
        (diff.deleted.len(), diff.resources.first().map(|it| it.resource.action), diff.has_drift())
    };
    assert_eq!(outcome("{actions: [delete], after: null}"), (1, None, true));
    assert_eq!(outcome("{actions: [forget], after: null}"), (0, None, false));
    assert_eq!(outcome("{actions: [delete, create]}"), (1, Some(Action::None), true));
    let renamed = "{actions: [delete, create], after: {manifest: {metadata: {name: v}}}}";
    assert_eq!(outcome(renamed), (1, Some(Action::Create), true));
}

#[test]
fn changes_to_other_resource_types_are_named() {
    let mut plan = update(["{a: 1}"; 2], ["{a: 1}"; 2]);
    let unread = |plan: &Json| read(Engine::builtin(), &plan.to_string()).unwrap().unread;
    assert_eq!(unread(&plan), ["aws_vpc.main"]);
    plan["resource_changes"][0]["change"]["actions"] = json!(["no-op"]);
    assert!(unread(&plan).is_empty());
}

#[test]
fn anything_but_a_complete_plan_is_an_error_that_quotes_nothing() {
    for (text, message) in [
        ("", "plan.json:1:1: this is not a plan in JSON"),
        ("{\n\"resource_changes\": \"hush\"}", "plan.json:2:26: this is not a plan in JSON"),
        (r#"{"format_version": "1.0", "values": {}}"#, "plan.json: this is not a plan"),
        (
            r#"{"format_version": "2.0", "planned_values": {}}"#,
            "plan.json: the plan's format_version is not 1.x",
        ),
        (
            r#"{"errored": true, "planned_values": {}}"#,
            "plan.json: planning failed, so this plan is incomplete",
        ),
    ] {
        assert_eq!(read(Engine::builtin(), text).unwrap_err().to_string(), message);
    }
}
