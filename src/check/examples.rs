//! Runs a rule's examples, with the rule and without it.

use serde_json::{Value as Json, json};

use super::managed_fields;
use crate::document::{Arena, Value};
use crate::input::Object;
use crate::report::{Resource, Verdict};
use crate::rules::{Example, Field, RuleInfo, read_examples};
use crate::schema::{Shape, TypeId};
use crate::{Engine, Options, output};

/// The made-up kind, and its field, that holds the example of a rule about a type.
const HOLDER: (&str, &str) = ("truedrift.invalid/v1", "Example");
const HOLDER_FIELD: &str = "value";

impl Engine {
    /// Runs the examples of one of this engine's [rules](Self::rules), and says what is wrong with
    /// them. The list is empty if they pass, or if there are none.
    pub fn run_examples(&self, rule: &RuleInfo) -> Vec<String> {
        let Some(examples) = rule.entry.get("examples") else { return Vec::new() };
        let arena = Arena::default();
        let examples = match read_examples(Field { key: "examples", value: arena.import(examples) })
        {
            Ok(examples) => examples,
            Err(problem) => return vec![problem.fault.message],
        };
        let without_rule = self.derive(|id| id != rule.id, Vec::new());

        let (mut failures, mut needs_rule) = (Vec::new(), false);
        for example in &examples {
            let sample = Sample::new(example, matched_type(rule), self);
            let result = sample.compare(self);
            failures.extend(failure(example, &result));
            needs_rule |= result != sample.compare(&without_rule);
        }
        if !needs_rule {
            failures.push(
                "the examples come out the same without the rule: it misses, or another decides"
                    .to_owned(),
            );
        }
        failures
    }
}

/// The first type that a rule matches.
fn matched_type(rule: &RuleInfo) -> Option<TypeId> {
    let types = &rule.entry["match"]["type"];
    TypeId::named(types.get(0).unwrap_or(types).as_str()?)
}

/// An example, made into whole documents.
struct Sample {
    desired: Json,
    live: Option<Json>,
    shape: Option<Shape>,
}

impl Sample {
    fn new(example: &Example, matched_type: Option<TypeId>, engine: &Engine) -> Self {
        let held_type = matched_type.filter(|_| example.object.is_none());
        let object = example.object.or(held_type.map(|_| HOLDER));
        let sides = [example.desired, example.live].into_iter().flatten();
        let name = sides.filter_map(|side| side.at(&["metadata", "name"])?.as_str()).next();
        let document = |side: Option<Value>| {
            let mut document = side.map_or(json!({}), Value::to_json);
            if held_type.is_some() {
                document = json!({HOLDER_FIELD: document});
            }
            if let Some((api_version, kind)) = object {
                set_default(&mut document, &["apiVersion"], api_version.into());
                set_default(&mut document, &["kind"], kind.into());
                set_default(&mut document, &["metadata", "name"], name.unwrap_or("example").into());
            }
            document
        };
        let mut sample = Self {
            desired: document(example.desired),
            live: example.live.map(|live| document(Some(live))),
            shape: held_type.map(holder_shape),
        };
        if let Some(owner) = example.owner {
            sample.record_owner(owner, example.subresource, engine);
        }
        sample
    }

    fn record_owner(&mut self, owner: &str, subresource: Option<&str>, engine: &Engine) {
        let arena = Arena::default();
        let (desired, live) = self.objects(&arena);
        let entry = engine.compare(desired, live, self.shape.as_ref(), &arena, |root, _| {
            managed_fields::entry(root, owner, subresource)
        });
        if let Some(live) = &mut self.live {
            set_default(live, &["metadata", "managedFields"], json!([entry]));
        }
    }

    fn objects<'a>(&'a self, arena: &'a Arena) -> (Object<'a>, Option<Object<'a>>) {
        let object = |json| Object::new(arena.import(json));
        (object(&self.desired), self.live.as_ref().map(object))
    }

    /// Asks for every output, since a rule may show only in the masks or in what `align` keeps.
    fn compare(&self, engine: &Engine) -> Resource {
        let options = Options { normalized: true, aligned: true, ..Options::default() };
        let arena = Arena::default();
        let (desired, live) = self.objects(&arena);
        engine.compare(desired, live, self.shape.as_ref(), &arena, |root, delta| {
            output::resource(root, delta, &options)
        })
    }
}

fn holder_shape(held: TypeId) -> Shape {
    let mut shape = Shape::unknown_kind();
    shape.fields.get_or_default(HOLDER_FIELD).named = Some(held);
    shape
}

/// Sets a field, unless the example has put something there or in its way.
fn set_default(document: &mut Json, keys: &[&str], value: Json) {
    let slot = keys.iter().try_fold(document, |holder, key| {
        (holder.is_object() || holder.is_null()).then(|| &mut holder[key])
    });
    if let Some(slot) = slot.filter(|slot| slot.is_null()) {
        *slot = value;
    }
}

fn failure(example: &Example, result: &Resource) -> Option<String> {
    let name = example.name;
    match (example.verdict, result.verdict) {
        (Verdict::InSync, Verdict::Drift) => {
            let changes =
                result.changes.iter().map(|it| format!("{} ({})", it.path, word(it.kind)));
            Some(format!("`{name}` must be in sync, but has drift: {}", list(changes)))
        }
        (Verdict::Drift, Verdict::InSync) => {
            let ignored = result.ignored.iter().map(|it| format!("{} ({})", it.path, it.rule));
            Some(format!("`{name}` must be drift, but is in sync; ignored: {}", list(ignored)))
        }
        _ => example.action.filter(|action| *action != result.action).map(|action| {
            format!("`{name}` must need `{}`, but needs `{}`", word(action), word(result.action))
        }),
    }
}

/// The word that the JSON output has for a variant.
fn word(variant: impl serde::Serialize) -> String {
    json!(variant).as_str().unwrap_or_default().to_owned()
}

fn list(entries: impl Iterator<Item = String>) -> String {
    let entries: Vec<_> = entries.collect();
    if entries.is_empty() { "nothing".to_owned() } else { entries.join(", ") }
}
