//! Formatting and lints, for source and tests alike.

use anyhow::Result;
use xshell::{Shell, cmd};

use crate::steps::Step;

pub const LINTS: &[Step] = &[Step { name: "rust", about: "rustfmt and clippy", run: rust }];

fn rust(sh: &Shell) -> Result<()> {
    cmd!(sh, "cargo fmt --all --check").run()?;
    Ok(cmd!(sh, "cargo clippy --workspace --all-targets -- -D warnings").run()?)
}
