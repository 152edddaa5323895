//! What must hold for every pair of objects. Every scenario and case file is checked against it.

use serde_json::Value as Json;
use truedrift::{Action, Engine, Options, Resource, Source, Verdict};

pub fn compare(engine: &Engine, desired: &Json, live: &Json, options: &Options) -> Resource {
    let [desired, live] = [desired, live].map(Json::to_string);
    let sources = [&desired, &live].map(|text| [Source::new("input", text.as_bytes())]);
    engine.diff(&sources[0], &sources[1], options).unwrap().resources.remove(0)
}

pub fn everything() -> Options {
    Options {
        show_secrets: true,
        normalized: true,
        aligned: true,
        original: true,
        ..Options::default()
    }
}

pub fn patched(live: &Json, patch: &[Json]) -> Result<Json, json_patch::PatchError> {
    let patch: json_patch::Patch = serde_json::from_value(patch.into()).unwrap();
    let mut patched = live.clone();
    json_patch::patch(&mut patched, &patch).map(|()| patched)
}

#[track_caller]
pub fn check(engine: &Engine, desired: &Json, live: &Json) {
    let context = format!("\ndesired: {desired}\nlive:    {live}");
    let run = |desired: &Json, live: &Json| compare(engine, desired, live, &everything());
    let result = run(desired, live);
    let in_sync = result.verdict == Verdict::InSync;
    assert_eq!(in_sync, result.changes.is_empty(), "{context}");
    assert_eq!(in_sync, result.action == Action::None, "{context}");

    for change in result.changes.iter().filter(|change| change.live.is_some()) {
        assert_eq!(live.pointer(&change.pointer), change.live.as_ref(), "pointer{context}");
    }

    let brief = compare(engine, desired, live, &Options { brief: true, ..everything() });
    assert_eq!(brief, Resource { ignored: Vec::new(), ..result.clone() }, "brief{context}");

    let normalized = result.normalized.as_ref().unwrap();
    assert_eq!(
        normalized.desired == normalized.live,
        in_sync,
        "normalized: {normalized:?}{context}"
    );

    let lacks_evidence = |hint: &str| hint.contains("read live");
    let hints =
        result.changes.iter().filter_map(|change| change.hint.as_ref()).chain(&result.hints);
    if in_sync {
        assert_eq!(result.patch, [] as [Json; 0], "{context}");
    } else if !hints.into_iter().any(|hint| lacks_evidence(hint)) {
        let after = patched(live, &result.patch).unwrap_or_else(|error| panic!("{error}{context}"));
        assert_eq!(
            run(desired, &after).changes,
            [],
            "after the patch {}{context}",
            Json::from(&result.patch[..])
        );
    }

    let aligned = result.aligned.as_ref().unwrap();
    let again = run(aligned, live);
    assert_eq!(again.verdict, result.verdict, "aligned: {aligned}{context}");
    assert_eq!(again.aligned.as_ref(), Some(aligned), "aligned twice{context}");
}
