//! The admission decision. A scenario's desired is the incoming object; live is the stored one.

use base64::Engine as _;
use base64::prelude::BASE64_STANDARD;
use serde_json::{Value as Json, json};
use truedrift::{AdmissionLog, Engine};

use crate::scenario::{LAST_APPLIED, Scenario, widget, yaml};

const UNORDERED: &str = "path: spec.zones, unordered: true";
const SET_ONCE: &str = "path: ['**.id', spec.network], filled: true, immutable: true";

pub fn review(scenario: &Scenario, manager: &str) -> Json {
    json!({"request": {
        "uid": "7", "operation": "UPDATE", "options": {"fieldManager": manager},
        "object": scenario.desired, "oldObject": scenario.live,
    }})
}

/// The object that the server goes on to store.
#[track_caller]
pub fn stored(engine: &Engine, review: &Json) -> Json {
    let admission = engine.admit(review.to_string().as_bytes());
    let response = &serde_json::from_str::<Json>(&admission.response()).unwrap()["response"];
    assert_eq!((&response["uid"], &response["allowed"]), (&json!("7"), &json!(true)));
    let mut object = review["request"]["object"].clone();
    assert_eq!(admission.log.is_some(), response["patch"].is_string());
    if let Some(patch) = response["patch"].as_str() {
        let patch: json_patch::Patch =
            serde_json::from_slice(&BASE64_STANDARD.decode(patch).unwrap()).unwrap();
        json_patch::patch(&mut object, &patch).unwrap();
        assert_ne!(object, review["request"]["object"]);
    }
    object
}

impl Scenario {
    #[track_caller]
    fn written_by(&self, manager: &str) -> Json {
        stored(&self.engine(), &review(self, manager))
    }

    #[track_caller]
    fn passes_for(&self, manager: &str) {
        assert_eq!(self.written_by(manager), self.desired, "{manager}");
    }

    /// Gives the incoming object the managedFields that `record` adds.
    fn recorded(mut self, record: impl FnOnce(Scenario) -> Scenario) -> Self {
        let entries = &record(widget("{}", "{}")).live["metadata"]["managedFields"];
        self.desired["metadata"]["managedFields"] = entries.clone();
        self
    }

    fn with_finalizers(mut self, incoming: &str, stored: &str) -> Self {
        self.desired["metadata"]["finalizers"] = yaml(incoming);
        self.live["metadata"]["finalizers"] = yaml(stored);
        self
    }
}

fn reordering() -> Scenario {
    widget("{size: 1, zones: [b, a]}", "{size: 1, zones: [a, b]}").rule(UNORDERED)
}

fn finalizer(name: &str) -> String {
    format!(r#"{{metadata: {{finalizers: {{'v:"{name}"': {{}}}}}}}}"#)
}

#[test]
fn a_reorder_by_anyone_but_the_applier_changes_nothing_not_even_the_owner() {
    for writer in ["operator", "person", "stranger"] {
        let scenario =
            reordering().applied_by("applier", "{spec: {size: {}, zones: {}}}").recorded(|it| {
                it.applied_by("applier", "{spec: {size: {}}}")
                    .updated_by(writer, "{spec: {zones: {}}}")
            });
        assert_eq!(scenario.written_by(writer), scenario.live, "{writer}");
        assert_eq!(scenario.written_by(""), scenario.live, "{writer}, known from managedFields");
    }
}

#[test]
fn a_real_change_beside_a_reorder_is_stored_and_owned() {
    let mut scenario = reordering()
        .applied_by("applier", "{spec: {size: {}, zones: {}}}")
        .recorded(|it| it.updated_by("operator", "{spec: {size: {}, zones: {}}}"));
    scenario.desired["spec"]["size"] = 2.into();
    let expected = widget("{}", "{size: 2, zones: [a, b]}")
        .applied_by("applier", "{spec: {zones: {}}}")
        .updated_by("operator", "{spec: {size: {}}}");
    assert_eq!(scenario.written_by("operator"), expected.live);
}

#[test]
fn a_respelling_inside_a_keyed_item_keeps_its_owner() {
    let owned = |fields| format!(r#"{{spec: {{pools: {{'k:{{"name":"a"}}': {{{fields}}}}}}}}}"#);
    let scenario = widget("{pools: [{name: a, cpu: '1'}]}", "{pools: [{name: a, cpu: 1000m}]}")
        .rule("path: 'spec.pools[*].cpu', equal: quantity")
        .applied_by("applier", &owned(".: {}, cpu: {}, name: {}"))
        .recorded(|it| {
            it.applied_by("applier", &owned(".: {}, name: {}"))
                .updated_by("operator", &owned("cpu: {}"))
        });
    assert_eq!(scenario.written_by("operator"), scenario.live);
}

#[test]
fn the_appliers_spelling_wins_however_it_is_known() {
    reordering().passes_for("applier");
    reordering().recorded(|it| it.updated_by("applier", "{spec: {zones: {}}}")).passes_for("");
    reordering()
        .recorded(|it| it.applied_by("pipeline", "{spec: {size: {}, zones: {}}}"))
        .passes_for("pipeline");
    reordering().updated_by("script", "{spec: {size: {}, zones: {}}}").passes_for("script");

    let mut client_side = reordering().last_applied("{spec: {zones: [a, b]}}");
    client_side.desired["metadata"]["annotations"][LAST_APPLIED] =
        r#"{"spec":{"zones":["b","a"]}}"#.into();
    client_side.passes_for("pipeline");

    let mut replace = reordering();
    replace.live["metadata"]["creationTimestamp"] = "2026-01-01T00:00:00Z".into();
    replace.passes_for("");
}

#[test]
fn only_true_equivalences_are_held_back() {
    let versions = || widget("{version: '8.0'}", "{version: 8.0.35}");
    versions().rule("path: spec.version, ignore: true").passes_for("operator");
    versions().rule("path: spec.version, placeholder: ['8.0']").passes_for("operator");
    versions().rule("path: spec.version, satisfiedBy: version-prefix").passes_for("operator");
    widget("{a: 1}", "{a: 1, b: 2}").rule("path: spec.b, filled: true").passes_for("operator");
    widget("{zones: [b, a]}", "{zones: [a, b]}").passes_for("operator");
    widget("{zones: [c, b, a]}", "{zones: [a, b]}").rule(UNORDERED).passes_for("operator");
    widget("{zones: [{id: b, note: new}, {id: a}]}", "{zones: [{id: a}, {id: b, note: old}]}")
        .rule("path: spec.zones, keys: id")
        .rule("path: 'spec.zones[*].note', ignore: true")
        .passes_for("operator");
}

#[test]
fn a_default_is_not_held_back_when_the_write_changes_what_it_derives_from() {
    let derived = "path: spec.request, defaultFrom: limit";
    widget("{limit: 2, request: 1}", "{limit: 1}").rule(derived).passes_for("operator");
    widget("{limit: 2}", "{limit: 1, request: 1}").rule(derived).passes_for("operator");
    let spelled_out = widget("{limit: 1, request: 1}", "{limit: 1}").rule(derived);
    assert_eq!(spelled_out.written_by("operator"), spelled_out.live);
}

#[test]
fn the_applier_strips_nothing_that_must_survive_but_may_remove_the_rest() {
    let scenario = widget(
        "{size: 2, disks: [{name: a}]}",
        "{size: 1, id: 7, note: x, network: {vpc: v}, backup: {id: 8, daily: true}, \
         disks: [{name: a, id: 1}, {name: b, id: 2}]}",
    );
    let scenario = scenario
        .rule(SET_ONCE)
        .rule("path: spec.disks, keys: name")
        .rule("path: spec.note, filled: true");
    let expected =
        "{size: 2, id: 7, network: {vpc: v}, backup: {id: 8}, disks: [{name: a, id: 1}]}";
    assert_eq!(scenario.written_by("applier")["spec"], yaml(expected));
    scenario.passes_for("operator");
    scenario.passes_for("person");
    widget("{id: 8}", "{id: 7}").rule(SET_ONCE).passes_for("applier");
}

#[test]
fn a_replace_that_changes_nothing_stores_nothing() {
    let operators =
        r#"{metadata: {finalizers: {.: {}, 'v:"a/b"': {}}, annotations: {.: {}, id: {}}}}"#;
    let mut scenario = widget("{size: 1}", "{size: 1}")
        .rule(SET_ONCE)
        .updated_by("operator", operators)
        .updated_by("applier", "{spec: {.: {}, size: {}}}")
        .recorded(|it| it.updated_by("applier", "{spec: {.: {}, size: {}}}"));
    scenario.live["metadata"]["finalizers"] = json!(["a/b"]);
    scenario.live["metadata"]["annotations"] = json!({"id": "7"});
    assert_eq!(scenario.written_by("applier"), scenario.live);
}

#[test]
fn only_an_operators_finalizer_is_carried_and_only_past_the_applier() {
    let scenario = widget("{size: 1}", "{size: 1}")
        .with_finalizers("[kept]", "[operators, gits, kept, persons, webhooks, once-applied]")
        .last_applied("{metadata: {finalizers: [once-applied]}}")
        .updated_by("operator", &finalizer("operators"))
        .applied_by("applier", &finalizer("gits"))
        .updated_by("person", &finalizer("persons"));
    let finalizers = &scenario.written_by("applier")["metadata"]["finalizers"];
    assert_eq!(finalizers, &json!(["operators", "kept", "webhooks"]));
    ["operator", "person", ""].into_iter().for_each(|writer| scenario.passes_for(writer));
}

#[test]
fn an_applier_that_no_rule_names_can_remove_its_own_finalizer() {
    let owned = r#"{metadata: {finalizers: {'v:"own"': {}}}, spec: {size: {}}}"#;
    let scenario = widget("{size: 1}", "{size: 1}").with_finalizers("[]", "[own]");
    scenario.clone().applied_by("pipeline", owned).passes_for("pipeline");
    let mut replace = scenario.updated_by("pipeline", owned);
    replace.live["metadata"]["creationTimestamp"] = "2026-01-01T00:00:00Z".into();
    replace.passes_for("pipeline");
}

#[test]
fn other_operations_status_writes_and_deletions_pass() {
    let scenario = reordering();
    for exception in [
        json!({"operation": "CREATE", "oldObject": null}),
        json!({"subResource": "status"}),
        json!({"oldObject": {"metadata": {"deletionTimestamp": "2026-01-01T00:00:00Z"}}}),
    ] {
        let mut review = review(&scenario, "operator");
        json_patch::merge(&mut review["request"], &exception);
        assert_eq!(stored(&scenario.engine(), &review), scenario.desired, "{exception}");
    }
}

#[test]
fn a_review_that_cannot_be_read_is_allowed_and_logged() {
    let deep = format!(
        r#"{{"request": {{"uid": "7", "object": {}{}}}}}"#,
        "[".repeat(9999),
        "]".repeat(9999)
    );
    let no_objects = br#"{"request": {"uid": "7", "operation": "UPDATE", "object": 3}}"#;
    for (review, uid) in
        [(&b""[..], ""), (b"\xff", ""), (b"[]", ""), (deep.as_bytes(), "7"), (no_objects, "7")]
    {
        let admission = Engine::builtin().admit(review);
        assert!(matches!(admission.log, Some(AdmissionLog::Failed { .. })));
        let response: Json = serde_json::from_str(&admission.response()).unwrap();
        assert_eq!(response["response"], json!({"uid": uid, "allowed": true}));
    }
}

#[test]
fn the_log_names_places_and_no_values() {
    let scenario = reordering();
    let admission = scenario.engine().admit(review(&scenario, "operator").to_string().as_bytes());
    let expected = "{apiVersion: example.com/v1, kind: Widget, namespace: '', name: example, \
                    manager: operator, kept: [/spec/zones], dryRun: false}";
    assert_eq!(json!(admission.log), yaml(expected));
}
