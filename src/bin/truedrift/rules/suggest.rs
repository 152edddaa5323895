//! `truedrift rules suggest`

use std::io::{self, Write};
use std::path::PathBuf;

use truedrift::{Options, Suggestion};

use crate::files::{Files, RuleArgs};
use crate::text::count;
use crate::{Outcome, Result, terminal};

const EXAMPLES: &str = "\
Examples:
  # See what would explain a false diff
  truedrift rules suggest firewall.yaml live.yaml

  # Add it to this project's rules
  truedrift rules suggest firewall.yaml live.yaml >> .truedrift.yaml

Only you can know that the order of a list, or letter case, means nothing: read each rule.";

/// Proposes rules for drift that is only another order or spelling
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
}

pub fn run(args: &Args) -> Result<Outcome> {
    let engine = args.rules.engine()?;
    let (desired, live) = Files::read_pair(&args.desired, &args.live)?;
    let options = Options { namespace: args.namespace.clone(), ..Options::default() };
    let Suggestion { rules, before, after } =
        engine.suggest(&desired.sources(), &live.sources(), &options)?;

    let changes = count(before, "change");
    let summary = if before == 0 {
        "No rule is needed: there is no drift.".to_owned()
    } else if rules.is_empty() {
        format!("No rule to suggest for {changes}: none is only a reorder or a respelling.")
    } else {
        // The marker lets the output be appended to a rule file.
        terminal::print(|out| write!(out, "---\n{rules}"))?;
        format!("With these rules, {after} of {changes} would remain.")
    };
    writeln!(io::stderr(), "{summary}")?;
    Ok(Outcome::InSync)
}
