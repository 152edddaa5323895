//! Builds a pair of objects from a few lines, and sums the result up in a few more.

use serde_json::{Value as Json, json};
use truedrift::{Engine, Error, Options, Reason, Resource, Source};

use crate::invariants;

const ROLES: &str = "
version: 1
rules:
  - {id: test/person, managers: person, role: person}
  - {id: test/applier, managers: [applier, old-applier], role: applier}
  - {id: test/operator, managers: operator, role: controller}
";

pub fn yaml(text: &str) -> Json {
    yaml_serde::from_str(text).unwrap_or_else(|error| panic!("{error}: {text}"))
}

pub fn engine(sources: &[&str]) -> Result<Engine, Error> {
    Engine::new(
        &sources.iter().map(|text| Source::new("rules", text.as_bytes())).collect::<Vec<_>>(),
    )
}

#[derive(Clone)]
pub struct Scenario {
    pub desired: Json,
    pub live: Json,
    rules: Vec<String>,
}

/// A custom resource with no schema, from the `spec` of each side.
pub fn widget(desired: &str, live: &str) -> Scenario {
    object("example.com/v1", "Widget", &format!("spec: {desired}"), &format!("spec: {live}"))
}

pub fn object(api_version: &str, kind: &str, desired: &str, live: &str) -> Scenario {
    let [desired, live] = [desired, live].map(|body| {
        let mut object = yaml(body);
        object["apiVersion"] = api_version.into();
        object["kind"] = kind.into();
        object["metadata"]["name"] = "example".into();
        object
    });
    Scenario { desired, live, rules: vec![ROLES.to_owned()] }
}

impl Scenario {
    /// Adds one rule, written as the inside of a flow map.
    pub fn rule(self, rule: &str) -> Self {
        let number = self.rules.len();
        self.source(&format!("{{version: 1, rules: [{{id: test/{number}, {rule}}}]}}"))
    }

    pub fn source(mut self, text: &str) -> Self {
        self.rules.push(text.to_owned());
        self
    }

    /// Adds a managedFields entry, from an outline such as `{spec: {size: {}}}`.
    pub fn entry(mut self, manager: &str, operation: &str, outline: &str, more: Json) -> Self {
        let mut entry =
            json!({"manager": manager, "operation": operation, "fieldsV1": fields(&yaml(outline))});
        entry.as_object_mut().unwrap().extend(more.as_object().cloned().unwrap_or_default());
        let entries = &mut self.live["metadata"]["managedFields"];
        *entries = entries.as_array().into_iter().flatten().cloned().chain([entry]).collect();
        self
    }

    pub fn applied_by(self, manager: &str, outline: &str) -> Self {
        self.entry(manager, "Apply", outline, Json::Null)
    }

    pub fn updated_by(self, manager: &str, outline: &str) -> Self {
        self.entry(manager, "Update", outline, Json::Null)
    }

    pub fn last_applied(mut self, body: &str) -> Self {
        self.live["metadata"]["annotations"][LAST_APPLIED] = yaml(body).to_string().into();
        self
    }

    pub fn engine(&self) -> Engine {
        engine(&self.rules.iter().map(String::as_str).collect::<Vec<_>>()).unwrap()
    }

    #[track_caller]
    pub fn run_with(&self, options: &Options) -> Resource {
        let engine = self.engine();
        invariants::check(&engine, &self.desired, &self.live);
        invariants::compare(&engine, &self.desired, &self.live, options)
    }

    #[track_caller]
    pub fn run(&self) -> Resource {
        self.run_with(&Options::default())
    }

    /// Asserts every change, as `KIND PATH by OWNER`, and then every ignored difference that is not
    /// bookkeeping, as `(REASON) PATH`.
    #[track_caller]
    pub fn gives(&self, expected: &[&str]) -> Resource {
        let result = self.run();
        let changes = result.changes.iter().map(|change| {
            let owner =
                change.owner.as_ref().map(|owner| format!(" by {owner}")).unwrap_or_default();
            format!("{} {}{owner}", name(change.kind), change.path)
        });
        let ignored = result.ignored.iter().filter(|ignored| ignored.reason != Reason::Bookkeeping);
        let ignored = ignored.map(|ignored| format!("({}) {}", name(ignored.reason), ignored.path));
        assert_eq!(changes.chain(ignored).collect::<Vec<_>>(), expected);
        result
    }
}

pub const LAST_APPLIED: &str = "kubectl.kubernetes.io/last-applied-configuration";

fn name(variant: impl serde::Serialize) -> String {
    json!(variant).as_str().unwrap().to_owned()
}

fn fields(outline: &Json) -> Json {
    let members = outline.as_object().into_iter().flatten().map(|(key, inner)| {
        let is_encoded =
            key == "." || ["k:", "v:", "i:"].iter().any(|prefix| key.starts_with(prefix));
        (if is_encoded { key.clone() } else { format!("f:{key}") }, fields(inner))
    });
    members.collect()
}

/// The hint of the first change.
pub fn hint(result: &Resource) -> &str {
    result.changes[0].hint.as_deref().unwrap_or_default()
}
