//! `truedrift rules import`

use std::path::PathBuf;

use crate::files::Files;
use crate::{Outcome, Result, terminal};

const EXAMPLES: &str = "\
Examples:
  # Start a project's rules from an Application and Argo CD's settings
  truedrift rules import application.yaml argocd-cm.yaml >> .truedrift.yaml

  # See what a HelmRelease ignores
  kubectl get helmrelease web -o yaml | truedrift rules import -

There is no need to import: --rules takes the same files as they are.";

/// Prints the ignore rules of Argo CD or Flux as a rule file
#[derive(clap::Args)]
#[command(after_help = EXAMPLES)]
pub struct Args {
    /// Applications, ApplicationSets, argocd-cm, HelmReleases or Kustomizations: a file, a folder,
    /// or - for standard input
    #[arg(required = true, value_name = "PATH")]
    paths: Vec<PathBuf>,
}

pub fn run(args: &Args) -> Result<Outcome> {
    let files = args.paths.iter().map(|path| Files::read(path)).collect::<Result<Vec<_>>>()?;
    let rules = truedrift::import(&files.iter().flat_map(Files::sources).collect::<Vec<_>>())?;
    terminal::print(|out| write!(out, "---\n{rules}"))?;
    Ok(Outcome::InSync)
}
