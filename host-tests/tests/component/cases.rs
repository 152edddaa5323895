//! Runs the case files that every host shares.

use std::fs;
use std::path::Path;

use serde_json::Value as Json;
use truedrift_host_tests::{Answer, Host, api, diff_json, error_json, source};

use crate::MEMORY_LIMIT;

#[test]
fn the_engine_resource_passes_every_case() {
    let mut host = Host::new(MEMORY_LIMIT).unwrap();
    for case in cases() {
        let answer = host.compile(text(&case, "rules")).unwrap().and_then(|engine| {
            let [desired, live] = ["desired", "live"].map(|side| source(side, text(&case, side)));
            let answer = host.diff(engine, &desired, &live, &options(&case["options"])).unwrap();
            engine.resource_drop(&mut host.store).unwrap();
            answer
        });
        check(&case, &answer);
    }
}

#[test]
fn normalize_passes_every_case_that_has_no_options() {
    let mut host = Host::new(MEMORY_LIMIT).unwrap();
    for case in cases().iter().filter(|case| case["options"].is_null()) {
        let [desired, live, rules] = ["desired", "live", "rules"].map(|key| text(case, key));
        check(case, &host.normalize(desired, live, rules).unwrap());
    }
}

fn check(case: &Json, answer: &Answer<api::Diff>) {
    match answer {
        Ok(diff) => assert_eq!(diff_json(diff), case["expect"], "{}", case["name"]),
        Err(error) => assert_eq!(error_json(error), case["error"], "{}", case["name"]),
    }
}

fn text<'a>(case: &'a Json, key: &str) -> &'a str {
    case[key].as_str().unwrap_or_default()
}

fn options(options: &Json) -> api::Options {
    api::Options {
        namespace: options["namespace"].as_str().map(String::from),
        show_secrets: options["showSecrets"] == true,
        original: options["original"] == true,
        brief: options["brief"] == true,
        normalized: options["normalized"] == true,
        aligned: options["aligned"] == true,
    }
}

fn cases() -> Vec<Json> {
    let cases = cases_in(&Path::new(env!("CARGO_MANIFEST_DIR")).join("../tests/cases"));
    assert!(!cases.is_empty(), "tests/cases holds no case");
    cases
}

fn cases_in(path: &Path) -> Vec<Json> {
    if path.is_dir() {
        let entries = fs::read_dir(path).expect("a readable folder").flatten();
        entries.flat_map(|entry| cases_in(&entry.path())).collect()
    } else if path.extension().is_some_and(|extension| extension == "json") {
        let bytes = fs::read(path).expect("a readable file");
        let file: Json = serde_json::from_slice(&bytes).expect("a JSON file");
        file["cases"].as_array().expect("a list of cases").clone()
    } else {
        Vec::new()
    }
}
