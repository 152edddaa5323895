//! Formatting and lints, for source and tests alike.

use anyhow::Result;
use xshell::{Shell, cmd};

use crate::steps::Step;
use crate::tools::Tool;
use crate::{go, js};

pub const LINTS: &[Step] = &[
    Step { name: "rust", about: "rustfmt and clippy", run: rust },
    Step { name: "go", about: "gofmt and go vet", run: go::lint },
    Step { name: "shell", about: "ShellCheck", run: shell },
    Step { name: "js", about: "tsc, ESLint and Prettier", run: js::lint },
];

fn rust(sh: &Shell) -> Result<()> {
    cmd!(sh, "cargo fmt --all --check").run()?;
    Ok(cmd!(sh, "cargo clippy --workspace --all-targets --keep-going -- -D warnings").run()?)
}

fn shell(sh: &Shell) -> Result<()> {
    let shellcheck = Tool::new("shellcheck", &["shellcheck"]).provide(sh)?;
    let scripts = cmd!(sh, "git ls-files .ci/run *.sh").read()?;
    Ok(cmd!(sh, "{shellcheck}").args(scripts.lines()).run()?)
}
