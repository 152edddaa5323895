//! The test suites.

use anyhow::Result;
use xshell::{Shell, cmd};

use crate::steps::Step;

pub const SUITES: &[Step] =
    &[Step { name: "engine", about: "the library, the CLI and the shipped rules", run: engine }];

fn engine(sh: &Shell) -> Result<()> {
    Ok(cmd!(sh, "cargo test --package truedrift").run()?)
}
