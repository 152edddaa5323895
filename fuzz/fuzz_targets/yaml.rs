//! Any input is in sync with itself, and with the YAML that is written for it.

#![no_main]

use truedrift::{Engine, to_yaml};
use truedrift_fuzz::diff;

libfuzzer_sys::fuzz_target!(|text: &[u8]| {
    let Some(first) = diff(Engine::builtin(), text, text, true) else { return };
    let named = first.resources.iter().filter(|it| it.action != truedrift::Action::Create);
    assert!(named.clone().all(|resource| resource.changes.is_empty()));

    for manifest in named.filter_map(|resource| resource.aligned.as_ref()) {
        let written = to_yaml(manifest);
        let again = diff(Engine::builtin(), written.as_bytes(), written.as_bytes(), true);
        let reread = again.and_then(|mut again| again.resources.remove(0).aligned);
        assert_eq!(reread.as_ref(), Some(manifest), "{written}");
    }
});
