//! `truedrift align`

use std::path::PathBuf;

use truedrift::{Options, to_yaml};

use crate::files::{Files, RuleArgs};
use crate::{Outcome, Result, terminal};

const EXAMPLES: &str = "\
Examples:
  # Replace an object without stripping the annotations that its operator needs
  truedrift align record.yaml live.yaml --show-secrets | kubectl replace -f -

A manifest that holds a masked secret gets an apiVersion that no server accepts.";

/// Prints desired in live's order and spelling, with live's immutable annotations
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
    /// Print secret values, so that the output can be applied
    #[arg(long)]
    show_secrets: bool,
}

pub fn run(args: &Args) -> Result<Outcome> {
    let engine = args.rules.engine()?;
    let (desired, live) = Files::read_pair(&args.desired, &args.live)?;
    let options = Options {
        namespace: args.namespace.clone(),
        show_secrets: args.show_secrets,
        aligned: true,
        ..Options::default()
    };
    let diff = engine.diff(&desired.sources(), &live.sources(), &options)?;
    terminal::print(|out| {
        let mut manifests = diff.resources.iter().filter_map(|resource| resource.aligned.as_ref());
        manifests.try_for_each(|manifest| write!(out, "---\n{}", to_yaml(manifest)))
    })?;
    Ok(Outcome::InSync)
}
