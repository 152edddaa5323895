//! The test suites.

use anyhow::Result;
use xshell::{Shell, cmd};

use crate::steps::Step;
use crate::{component, go};

pub const SUITES: &[Step] = &[
    Step { name: "engine", about: "the library, the CLI and the shipped rules", run: engine },
    Step { name: "component", about: "the component in wasmtime", run: component::test },
    Step { name: "go", about: "the Go package, under the race detector", run: go::test },
];

fn engine(sh: &Shell) -> Result<()> {
    Ok(cmd!(sh, "cargo test --package truedrift").run()?)
}
