//! Runs named steps (artifacts, suites or lints) and says how each one ended.

use std::env;
use std::time::Instant;

use anyhow::{Result, bail, ensure};
use xshell::Shell;

use crate::tools::Unavailable;

/// One thing that can be run by name.
pub struct Step {
    pub name: &'static str,
    pub about: &'static str,
    /// Gets a shell of its own, at the top of the checkout.
    pub run: fn(&Shell) -> Result<()>,
}

/// Which steps to run.
#[derive(clap::Args)]
pub struct Selection {
    /// Run only these (default: all)
    names: Vec<String>,
}

/// Lists the steps for `--help`.
pub fn help(steps: &[Step]) -> String {
    let lines = steps.iter().map(|step| format!("\n  {:<12} {}", step.name, step.about));
    format!("Names:{}", lines.collect::<String>())
}

impl Selection {
    /// Runs the steps. One whose tools cannot be had fails.
    pub fn run_all(&self, sh: &Shell, steps: &[Step]) -> Result<()> {
        self.run(sh, steps, false)
    }

    /// Runs the steps. One whose tools cannot be had is skipped by name, except in CI.
    pub fn run_available(&self, sh: &Shell, steps: &[Step]) -> Result<()> {
        self.run(sh, steps, !env::var("CI").is_ok_and(|ci| ci == "true"))
    }

    fn run(&self, sh: &Shell, steps: &[Step], may_skip: bool) -> Result<()> {
        let mut summary = Vec::new();
        let mut failed = Vec::new();
        for step in self.pick(steps)? {
            eprintln!("\n== {}: {}", step.name, step.about);
            let start = Instant::now();
            let outcome = match (step.run)(&sh.clone()) {
                Ok(()) => format!("ok in {} s", start.elapsed().as_secs()),
                Err(error) if may_skip && error.is::<Unavailable>() => {
                    format!("SKIPPED: {error:#}")
                }
                Err(error) => {
                    failed.push(step.name);
                    format!("FAILED: {error:#}")
                }
            };
            summary.push(format!("{:<12} {outcome}", step.name));
        }
        eprintln!("\n{}", summary.join("\n"));
        ensure!(failed.is_empty(), "failed: {}", failed.join(", "));
        Ok(())
    }

    fn pick<'a>(&self, steps: &'a [Step]) -> Result<Vec<&'a Step>> {
        if self.names.is_empty() {
            return Ok(steps.iter().collect());
        }
        let find = |name: &String| match steps.iter().find(|step| step.name == name) {
            Some(step) => Ok(step),
            None => bail!("nothing is named `{name}`\n\n{}", help(steps)),
        };
        self.names.iter().map(find).collect()
    }
}
