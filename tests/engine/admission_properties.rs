//! Admission never alters a real change. What is real is decided here, without the engine.

use fastrand::Rng;
use serde_json::{Value as Json, json};

use crate::admission::{review, stored};
use crate::properties::for_each_pair;

const SAME_AMOUNTS: [&[&str]; 2] = [&["1", "1000m"], &["1Ki", "1024"]];

fn same_amounts(value: &Json) -> Option<&'static [&'static str]> {
    let text = value.as_str().map_or(value.to_string(), str::to_owned);
    SAME_AMOUNTS.into_iter().find(|same| same.contains(&text.as_str()))
}

/// One form for all the spellings that the rules of `for_each_pair` make equal.
fn meaning(key: &str, value: &Json) -> Json {
    match value {
        Json::Object(members) => {
            let is_as_if_absent = |key: &str, value: &Json| match key {
                "preset" => value == 7,
                "optional" => [json!(0), json!(false), json!("")].contains(value),
                _ => false,
            };
            let members = members.iter().filter(|(key, value)| !is_as_if_absent(key, value));
            members.map(|(key, value)| (key, meaning(key, value))).collect()
        }
        Json::Array(items) => {
            let mut items: Vec<_> = items.iter().map(|item| meaning("", item)).collect();
            if matches!(key, "set" | "keyed") {
                items.sort_by_key(Json::to_string);
            }
            items.into()
        }
        _ => same_amounts(value)
            .filter(|_| key == "amount")
            .map_or(value.clone(), |same| same[0].into()),
    }
}

fn respell(key: &str, value: &mut Json, rng: &mut Rng) {
    match value {
        Json::Object(members) => {
            members.iter_mut().for_each(|(key, value)| respell(key, value, rng));
            for (key, as_if_absent) in [("preset", json!(7)), ("optional", json!(false))] {
                if rng.u8(..4) == 0 {
                    members.entry(key).or_insert(as_if_absent);
                }
            }
        }
        Json::Array(items) => {
            items.iter_mut().for_each(|item| respell("", item, rng));
            if matches!(key, "set" | "keyed") {
                rng.shuffle(items);
            }
        }
        _ => {
            if let Some(same) = same_amounts(value).filter(|_| key == "amount") {
                *value = rng.choice(same).copied().into();
            }
        }
    }
}

#[test]
fn what_is_stored_always_means_what_was_written() {
    let (mut real, mut amended) = (0, 0);
    for_each_pair(|engine, scenario, rng| {
        let mut scenario = scenario.clone();
        respell("spec", &mut scenario.desired["spec"], rng);
        let written = meaning("spec", &scenario.desired["spec"]);
        let is_real = written != meaning("spec", &scenario.live["spec"]);
        for writer in ["operator", "person", ""] {
            let result = stored(engine, &review(&scenario, writer));
            assert_eq!(
                meaning("spec", &result["spec"]),
                written,
                "{}\n{}",
                scenario.desired,
                scenario.live
            );
            real += usize::from(is_real);
            amended += usize::from(is_real && result != scenario.desired);
        }
        assert_eq!(stored(engine, &review(&scenario, "applier")), scenario.desired);
    });
    assert!(amended > 100 && real > amended, "the seeds test too little: {amended} of {real}");
}

#[test]
fn a_mere_respelling_always_leaves_the_stored_object() {
    for_each_pair(|engine, scenario, rng| {
        let mut scenario = scenario.clone();
        scenario.desired = scenario.live.clone();
        respell("spec", &mut scenario.desired["spec"], rng);
        respell("spec", &mut scenario.live["spec"], rng);
        assert_eq!(
            stored(engine, &review(&scenario, "operator")),
            scenario.live,
            "{}",
            scenario.desired
        );
    });
}
