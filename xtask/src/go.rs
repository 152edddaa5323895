//! Tests and lints the Go modules.

use anyhow::{Result, ensure};
use xshell::{Shell, cmd};

use crate::component;
use crate::tools::Tool;

pub const GO: Tool = Tool::new("go", &["go=1.26"]);

pub fn test(sh: &Shell) -> Result<()> {
    let go = GO.provide(sh)?;
    component::build(sh)?;
    // Go's test cache does not watch files outside the module, such as the component.
    cmd!(sh, "{go} test -C go -count=1 -race .").run()?;
    // Each example compiles the component, which is slow under the race detector.
    Ok(cmd!(sh, "{go} test -C go -count=1 ./examples/...").run()?)
}

pub fn lint(sh: &Shell) -> Result<()> {
    let go = GO.provide(sh)?;
    for module in ["go", "bench/go", "cluster-tests"] {
        let unformatted = cmd!(sh, "gofmt -l {module}").read()?;
        ensure!(unformatted.is_empty(), "gofmt would change {unformatted}");
        cmd!(sh, "{go} vet -C {module} ./...").run()?;
    }
    Ok(())
}
