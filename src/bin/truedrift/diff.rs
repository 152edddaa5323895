//! `truedrift diff`

use std::path::PathBuf;

use truedrift::Options;

use crate::files::{Files, RuleArgs};
use crate::{Outcome, Result, terminal, text};

const EXAMPLES: &str = "\
Examples:
  # Compare a manifest with what the cluster has
  kubectl get -f web.yaml -o json --show-managed-fields | truedrift diff web.yaml -

  # Compare a folder with a saved dump, and see what was ignored and why
  truedrift diff manifests/ live.yaml --explain

  # Use a CRD's defaults and your own rules, and print JSON
  truedrift diff route.yaml live.yaml --rules crds/ --rules rules.yaml --output json

Exit code: 0 in sync, 1 drift, 2 error.";

/// Reports the real differences between desired and live objects
#[derive(clap::Args)]
#[command(after_help = EXAMPLES)]
pub struct Args {
    /// The manifests: a file, a folder, or - for standard input
    desired: PathBuf,
    /// The live objects, likewise
    live: PathBuf,
    #[command(flatten)]
    rules: RuleArgs,
    /// The namespace of manifests that name none
    #[arg(long, short)]
    namespace: Option<String>,
    /// How to print the result
    #[arg(long, short, value_enum, default_value_t = Format::Text)]
    output: Format,
    /// List each ignored difference, with its reason and rule
    #[arg(long)]
    explain: bool,
    /// Add both sides without their noise to the JSON output
    #[arg(long)]
    normalized: bool,
    /// Print secret values instead of masks
    #[arg(long)]
    show_secrets: bool,
}

#[derive(Clone, Copy, clap::ValueEnum)]
enum Format {
    Text,
    Json,
}

pub fn run(args: &Args) -> Result<Outcome> {
    let engine = args.rules.engine()?;
    let (desired, live) = Files::read_pair(&args.desired, &args.live)?;
    let options = Options {
        namespace: args.namespace.clone(),
        show_secrets: args.show_secrets,
        normalized: args.normalized,
        ..Options::default()
    };
    let mut diff = engine.diff(&desired.sources(), &live.sources(), &options)?;
    diff.skipped.extend(desired.skipped.into_iter().chain(live.skipped));

    match args.output {
        Format::Text => {
            terminal::print_styled(|out| text::write(out, &diff, args.explain.then_some(&engine)))?
        }
        Format::Json => terminal::print(|out| {
            serde_json::to_writer_pretty(&mut *out, &diff)?;
            writeln!(out)
        })?,
    }
    Ok(if diff.has_drift() { Outcome::Drift } else { Outcome::InSync })
}
