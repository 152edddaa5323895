//! Times dist/truedrift.wasm in wasmtime, with the copies in and out of the sandbox.

use truedrift_bench::{Pass, Result, Workload, each, serve};
use truedrift_host_tests::{DEFAULT_OPTIONS, Host, api, source};

const MEMORY_LIMIT: usize = 256 << 20;

fn main() -> Result<()> {
    serve(prepare)
}

fn prepare(job: &str, Workload { rules, pairs }: Workload) -> Result<Pass> {
    let mut host = Host::new(MEMORY_LIMIT)?;
    Ok(match job {
        "diff" | "brief" => {
            let options = api::Options { brief: job == "brief", ..DEFAULT_OPTIONS };
            let engine = host.compile(&rules)??;
            let sources = |(desired, live)| (source("desired", desired), source("live", live));
            each(pairs.into_iter().map(sources).collect(), move |desired, live| {
                Ok(drifted(&host.diff(engine, desired, live, &options)??))
            })
        }
        "normalize" => {
            each(pairs, move |desired, live| Ok(drifted(&host.normalize(desired, live, &rules)??)))
        }
        _ => return Err(format!("no job is named {job}").into()),
    })
}

fn drifted(diff: &api::Diff) -> usize {
    diff.resources.iter().filter(|resource| resource.verdict == api::Verdict::Drift).count()
}
