//! The project's tasks, run as `cargo xtask`.

mod bench;
mod component;
mod go;
mod lint;
mod steps;
mod test;
mod tools;
mod wasm;

use std::path::Path;
use std::process::ExitCode;

use anyhow::Result;
use clap::Parser;
use xshell::Shell;

use crate::steps::Step;

/// Builds, tests, lints and benchmarks truedrift. Missing tools are installed under target/tools.
#[derive(Parser)]
#[command(bin_name = "cargo xtask")]
enum Task {
    /// Build the artifacts into dist/
    #[command(after_help = steps::help(ARTIFACTS))]
    Dist(steps::Selection),
    /// Run the test suites
    #[command(after_help = steps::help(test::SUITES))]
    Test(steps::Selection),
    /// Check formatting and lints in every language
    #[command(after_help = steps::help(lint::LINTS))]
    Lint(steps::Selection),
    /// Time each interface beside its peers
    Bench(bench::Options),
}

const ARTIFACTS: &[Step] =
    &[Step { name: "component", about: "dist/truedrift.wasm", run: component::build }];

fn main() -> ExitCode {
    match run(Task::parse()) {
        Ok(()) => ExitCode::SUCCESS,
        Err(error) => {
            eprintln!("error: {error:#}");
            ExitCode::FAILURE
        }
    }
}

fn run(task: Task) -> Result<()> {
    let sh = Shell::new()?;
    sh.change_dir(root());
    match task {
        Task::Dist(selection) => selection.run_all(&sh, ARTIFACTS),
        Task::Test(selection) => selection.run_available(&sh, test::SUITES),
        Task::Lint(selection) => selection.run_available(&sh, lint::LINTS),
        Task::Bench(options) => bench::run(&sh, &options),
    }
}

/// The top of the checkout.
fn root() -> &'static Path {
    Path::new(env!("CARGO_MANIFEST_DIR")).parent().expect("xtask is a folder of the checkout")
}
