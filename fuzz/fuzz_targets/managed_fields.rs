//! No managedFields can excuse a value that desired sets.

#![no_main]

use serde_json::{Value as Json, json};
use truedrift::Engine;
use truedrift_fuzz::diff;

fn pod(image: &str) -> Json {
    json!({"apiVersion": "v1", "kind": "Pod", "metadata": {"name": "a"},
           "spec": {"containers": [{"name": "web", "image": image}]}})
}

libfuzzer_sys::fuzz_target!(|text: &[u8]| {
    let Ok(managed_fields) = serde_json::from_slice::<Json>(text) else { return };
    let mut live = pod("web:2");
    live["metadata"] = json!({"name": "a", "labels": {"a": "b"}, "finalizers": ["f"], "managedFields": managed_fields});
    live["spec"]["tolerations"] = json!([{"key": "a"}]);
    live["spec"]["containers"][0]["env"] = json!([{"name": "A"}, {"name": "A", "value": "b"}]);
    live["spec"]["containers"][0]["ports"] = json!([{"containerPort": 80, "protocol": "TCP"}]);

    let [desired, live] = [pod("web:1"), live].map(|object| object.to_string());
    let result = diff(Engine::builtin(), desired.as_bytes(), live.as_bytes(), false);
    let changes = result.expect("the input is valid").resources.remove(0).changes;
    assert!(changes.iter().any(|change| change.pointer == "/spec/containers/0/image"));
});
