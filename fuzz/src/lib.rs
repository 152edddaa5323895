//! What the fuzz targets share.

use truedrift::{Diff, Engine, Options, Source};

/// Compares with every output switched on. `None` if an input is refused, which is no finding.
pub fn diff(engine: &Engine, desired: &[u8], live: &[u8], show_secrets: bool) -> Option<Diff> {
    let options = Options { show_secrets, normalized: true, aligned: true, ..Options::default() };
    engine.diff(&[Source::new("desired", desired)], &[Source::new("live", live)], &options).ok()
}

/// An engine with these rules, if they are accepted.
pub fn engine(rules: &str) -> Option<Engine> {
    Engine::new(&[Source::new("rules", rules.as_bytes())]).ok()
}
