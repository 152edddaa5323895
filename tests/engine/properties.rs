//! Properties of random objects, from fixed seeds.

use std::collections::BTreeSet;

use base64::Engine as _;
use base64::prelude::BASE64_STANDARD;
use fastrand::Rng;
use serde_json::{Value as Json, json};
use truedrift::{Engine, Options, Source, Verdict, to_yaml};

use crate::invariants::{self, compare, everything};
use crate::scenario::{Scenario, widget};

const SEEDS: std::ops::Range<u64> = 0..600;

/// Each of these keys has one meaning at any depth.
const RULES: &str = "
version: 1
rules:
  - {path: 'spec.**.set', unordered: true}
  - {path: 'spec.**.keyed', keys: id}
  - {path: 'spec.**.steps', keys: id, unordered: false}
  - {path: 'spec.**.amount', equal: quantity}
  - {path: 'spec.**.preset', default: 7}
  - {path: 'spec.**.optional', omitEmpty: true}
  - {path: 'spec.**.filled', filled: true}
  - {path: 'spec.**.token', secret: true}
";

fn scalar(rng: &mut Rng) -> Json {
    let choices = json!([0, 1, 7, 2.5, true, false, "", "a", "b", "1", "yes", "x: y\n", "é\u{1b}"]);
    rng.choice(choices.as_array().unwrap()).unwrap().clone()
}

fn member(rng: &mut Rng, depth: u32) -> (&'static str, Json) {
    let keys = [
        "a", "b.c", "d/e", "amount", "preset", "optional", "filled", "token", "map", "list", "set",
        "keyed", "steps",
    ];
    let key = keys[rng.usize(..if depth == 0 { 8 } else { keys.len() })];
    let value = match key {
        "amount" => rng.choice(["1", "1000m", "2", "1Ki", "1024"]).into(),
        "token" => format!("hush-{}", rng.u32(100..110)).into(),
        "map" => map(rng, depth - 1),
        "list" | "set" if rng.bool() => (0..rng.usize(..5)).map(|_| scalar(rng)).collect(),
        "list" | "set" => (0..rng.usize(..4)).map(|_| map(rng, depth - 1)).collect(),
        "keyed" | "steps" => {
            (0..rng.usize(..4)).map(|id| with(map(rng, depth - 1), "id", id.into())).collect()
        }
        _ => scalar(rng),
    };
    (key, value)
}

fn with(mut map: Json, key: &str, value: Json) -> Json {
    map[key] = value;
    map
}

fn map(rng: &mut Rng, depth: u32) -> Json {
    (0..rng.usize(..6)).map(|_| member(rng, depth)).collect()
}

fn pointers(value: &Json, at: &str, all: &mut Vec<String>) {
    all.push(at.to_owned());
    for (key, member) in value.as_object().into_iter().flatten() {
        pointers(member, &format!("{at}/{}", key.replace('/', "~1")), all);
    }
    for (index, item) in value.as_array().into_iter().flatten().enumerate() {
        pointers(item, &format!("{at}/{index}"), all);
    }
}

fn all_pointers(value: &Json) -> Vec<String> {
    let mut all = Vec::new();
    pointers(value, "", &mut all);
    all
}

fn edit(rng: &mut Rng, spec: &mut Json) {
    let pointer = rng.choice(all_pointers(spec)).unwrap();
    match spec.pointer_mut(&pointer).unwrap() {
        Json::Object(members) if rng.bool() => {
            members.retain(|key, _| key == "id" || rng.u8(..3) > 0)
        }
        Json::Object(members) => {
            let (key, value) = member(rng, 1);
            members.insert(key.to_owned(), value);
        }
        Json::Array(items) if rng.bool() => rng.shuffle(items),
        Json::Array(items) => items.retain(|_| rng.bool()),
        _ if pointer.ends_with("/id") || pointer.ends_with("/token") => {}
        other => *other = scalar(rng),
    }
}

/// Two edits of one random object, of which one manager owns the live one.
pub fn for_each_pair(mut check: impl FnMut(&Engine, &Scenario, &mut Rng)) {
    let blank = widget("{}", "{}").source(RULES);
    let engine = blank.engine();
    for seed in SEEDS {
        let mut rng = Rng::with_seed(seed);
        let owner = rng.choice(["person", "applier", "operator"]).unwrap();
        let mut scenario = blank.clone().updated_by(owner, "{spec: {}}");
        let spec = with(map(&mut rng, 3), "anchor", 1.into());
        for side in [&mut scenario.desired, &mut scenario.live] {
            side["spec"] = spec.clone();
            (0..rng.usize(..4)).for_each(|_| edit(&mut rng, &mut side["spec"]));
            side["spec"]["anchor"] = 1.into();
        }
        check(&engine, &scenario, &mut rng);
    }
}

fn shuffled_json(value: &Json, rng: &mut Rng) -> String {
    match value {
        Json::Object(map) => {
            let mut members: Vec<_> = map
                .iter()
                .map(|(key, it)| format!("{}:{}", json!(key), shuffled_json(it, rng)))
                .collect();
            rng.shuffle(&mut members);
            format!("{{{}}}", members.join(","))
        }
        Json::Array(items) => format!(
            "[{}]",
            items.iter().map(|it| shuffled_json(it, rng)).collect::<Vec<_>>().join(",")
        ),
        scalar => scalar.to_string(),
    }
}

#[test]
fn an_object_is_in_sync_with_itself() {
    for_each_pair(|engine, Scenario { live, .. }, rng| {
        let texts = [shuffled_json(live, rng), to_yaml(live)];
        let [desired, live] = texts.each_ref().map(|text| [Source::new("input", text.as_bytes())]);
        let result = engine.diff(&desired, &live, &Options::default()).unwrap().resources.remove(0);
        assert_eq!((result.changes, result.ignored), (vec![], vec![]), "{}", texts[0]);
    });
}

#[test]
fn key_order_and_syntax_never_change_the_result() {
    let options = Options { show_secrets: false, ..everything() };
    for_each_pair(|engine, Scenario { desired, live, .. }, rng| {
        let expected = compare(engine, desired, live, &options);
        for texts in [
            [to_yaml(desired), shuffled_json(live, rng)],
            [shuffled_json(desired, rng), to_yaml(live)],
        ] {
            let [desired, live] =
                texts.each_ref().map(|text| [Source::new("input", text.as_bytes())]);
            assert_eq!(
                engine.diff(&desired, &live, &options).unwrap().resources[0],
                expected,
                "{texts:?}"
            );
        }
    });
}

#[test]
fn changing_a_value_that_desired_sets_is_always_reported() {
    for_each_pair(|engine, Scenario { live, .. }, rng| {
        let is_scalar = |pointer: &String| {
            live["spec"].pointer(pointer).is_some_and(|it| !it.is_object() && !it.is_array())
        };
        let scalars: Vec<_> = all_pointers(&live["spec"]).into_iter().filter(is_scalar).collect();
        let mut desired = live.clone();
        *desired["spec"].pointer_mut(&rng.choice(scalars).unwrap()).unwrap() =
            "unlike any other".into();
        assert_eq!(
            compare(engine, &desired, live, &Options::default()).verdict,
            Verdict::Drift,
            "{desired}\n{live}"
        );
    });
}

#[test]
fn the_patch_ends_the_drift_and_aligning_changes_nothing_that_matters() {
    for_each_pair(|engine, scenario, _| {
        invariants::check(engine, &scenario.desired, &scenario.live)
    });
}

/// The paths at which two values differ, down to the first list.
fn differences(desired: &Json, live: &Json, path: &str, found: &mut Vec<String>) {
    let (Json::Object(ours), Json::Object(theirs)) = (desired, live) else {
        return found.extend((desired != live).then(|| path.to_owned()));
    };
    for key in ours.keys().chain(theirs.keys()).collect::<BTreeSet<_>>() {
        let step =
            if key.contains(['.', '/']) { format!("[{}]", json!(key)) } else { format!(".{key}") };
        differences(&desired[key], &live[key], &format!("{path}{step}"), found);
    }
}

#[test]
fn every_difference_is_a_change_or_has_a_reason() {
    for_each_pair(|engine, Scenario { desired, live, .. }, _| {
        let result = compare(engine, desired, live, &Options::default());
        let paths = result
            .changes
            .iter()
            .map(|it| &it.path)
            .chain(result.ignored.iter().map(|it| &it.path));
        let mut found = Vec::new();
        differences(&desired["spec"], &live["spec"], "spec", &mut found);
        for difference in found {
            assert!(
                paths.clone().any(|path| path.starts_with(&difference)),
                "{difference}\n{desired}\n{live}"
            );
        }
    });
}

#[test]
fn no_secret_appears_unless_asked_for() {
    let options = Options { show_secrets: false, ..everything() };
    let encoded_start = BASE64_STANDARD.encode("hush-1");
    for_each_pair(|engine, Scenario { desired, live, .. }, rng| {
        let mut live = live.clone();
        let tokens: Vec<_> =
            all_pointers(&live).into_iter().filter(|pointer| pointer.ends_with("/token")).collect();
        if let Some(token) = rng
            .choice(tokens)
            .and_then(|pointer| Some(live.pointer(&pointer)?.as_str()?.to_owned()))
        {
            live["metadata"]["annotations"] =
                json!({"plain": format!("was {token}"), "encoded": BASE64_STANDARD.encode(token)});
            live["metadata"]["managedFields"] = json!([]);
        }
        let output = json!(compare(engine, desired, &live, &options)).to_string();
        assert!(!output.contains("hush-") && !output.contains(&encoded_start), "{output}");
    });
}
