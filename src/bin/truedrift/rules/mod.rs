//! `truedrift rules`

mod check;
mod import;
mod list;
mod show;
mod suggest;

use crate::{Outcome, Result};

const EXAMPLES: &str = "\
Examples:
  truedrift rules suggest firewall.yaml live.yaml >> .truedrift.yaml
  truedrift rules check --against manifests/ live.yaml
  truedrift rules import application.yaml
  truedrift rules list ack
  truedrift rules show kubernetes/string-data";

/// Suggests, imports, checks and shows rules
#[derive(clap::Args)]
#[command(after_help = EXAMPLES)]
pub struct Args {
    #[command(subcommand)]
    command: Command,
}

#[derive(clap::Subcommand)]
enum Command {
    Suggest(suggest::Args),
    Import(import::Args),
    Check(check::Args),
    List(list::Args),
    Show(show::Args),
}

pub fn run(args: &Args) -> Result<Outcome> {
    match &args.command {
        Command::Suggest(args) => suggest::run(args),
        Command::Import(args) => import::run(args),
        Command::Check(args) => check::run(args),
        Command::List(args) => list::run(args),
        Command::Show(args) => show::run(args),
    }
}
