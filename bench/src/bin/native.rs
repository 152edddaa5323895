//! Times the library on one thread, and the parsers that it is measured against.

use std::hint::black_box;

use serde_json::Value as Json;
use truedrift::{Diff, Engine, Options, Source, Verdict};
use truedrift_bench::{Pass, Result, Workload, each, serve};

fn main() -> Result<()> {
    serve(prepare)
}

fn prepare(job: &str, Workload { rules, pairs }: Workload) -> Result<Pass> {
    let engine = Engine::new(&source(&rules))?;
    let defaults = Options::default();
    Ok(match job {
        "diff" => each(pairs, diff(engine, defaults)),
        "align" => each(pairs, diff(engine, Options { aligned: true, ..defaults })),
        "normalized" => each(pairs, diff(engine, Options { normalized: true, ..defaults })),
        "normalize" => each(pairs, move |desired, live| {
            Ok(drifted(truedrift::normalize(desired, live, &rules)?))
        }),
        "parse-json" => each(pairs, |desired, live| {
            let parse = |text| serde_json::from_str::<Json>(text).map(black_box);
            Ok(usize::from(parse(desired)?.is_object() && parse(live)?.is_object()))
        }),
        "scan-yaml" => each(pairs, |desired, live| Ok(events(desired)? + events(live)?)),
        _ => return Err(format!("no job is named {job}").into()),
    })
}

fn diff(engine: Engine, options: Options) -> impl Fn(&String, &String) -> Result<usize> {
    move |desired, live| Ok(drifted(engine.diff(&source(desired), &source(live), &options)?))
}

fn source(text: &str) -> [Source<'_>; 1] {
    [Source::new("input", text.as_bytes())]
}

fn drifted(diff: Diff) -> usize {
    black_box(diff).resources.iter().filter(|resource| resource.verdict == Verdict::Drift).count()
}

fn events(yaml: &str) -> Result<usize> {
    let mut events = granit_parser::Parser::new_from_str(yaml);
    Ok(events.try_fold(0, |count, event| black_box(event).map(|_| count + 1))?)
}
