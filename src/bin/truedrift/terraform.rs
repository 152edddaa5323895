//! `truedrift terraform`

use std::collections::HashSet;
use std::io::{self, Write};
use std::path::PathBuf;

use truedrift::{Action, Options, Phantom, PlanDiff, PlannedResource, Verdict};

use crate::files::{Files, RuleArgs};
use crate::terminal::{BOLD, DIM, GREEN, Plain, RED, YELLOW};
use crate::text::{count, title, write_change};
use crate::{Outcome, Result, markdown, terminal};

const EXAMPLES: &str = "\
Examples:
  terraform plan -out=plan && terraform show -json plan | truedrift terraform -
  tofu show -json plan > plan.json && truedrift terraform plan.json --output json

Exit code: 0 nothing real to change, 1 drift, 2 error. Only kubernetes_manifest is read.";

/// Sorts a Terraform or OpenTofu plan into real and phantom changes, and finds what it hides
#[derive(clap::Args)]
#[command(after_help = EXAMPLES)]
pub struct Args {
    /// The output of `show -json` for a saved plan, or - for standard input
    plan: PathBuf,
    #[command(flatten)]
    rules: RuleArgs,
    /// How to print the result
    #[arg(long, short, value_enum, default_value_t = Format::Text)]
    output: Format,
    /// Print secret and sensitive values instead of masks
    #[arg(long)]
    show_secrets: bool,
}

#[derive(Clone, Copy, clap::ValueEnum)]
enum Format {
    Text,
    Json,
    Markdown,
}

pub fn run(args: &Args) -> Result<Outcome> {
    let engine = args.rules.engine()?;
    let files = Files::read(&args.plan)?;
    let (false, &[plan]) = (args.plan.is_dir(), files.sources().as_slice()) else {
        return Err(format!("{} is a folder, not a plan", args.plan.display()).into());
    };
    let options = Options { show_secrets: args.show_secrets, ..Options::default() };
    let diff = engine.terraform(plan, &options)?;
    match args.output {
        Format::Text => terminal::print_styled(|out| write(out, &diff))?,
        Format::Json => terminal::print_json(&diff)?,
        Format::Markdown => terminal::print(|out| markdown::write(out, |out| write(out, &diff)))?,
    }
    Ok(if diff.has_drift() { Outcome::Drift } else { Outcome::InSync })
}

fn write(out: &mut dyn Write, diff: &PlanDiff) -> io::Result<()> {
    for planned in &diff.resources {
        if planned.resource.verdict == Verdict::Drift || planned.planned != ["no-op"] {
            write_resource(out, planned)?;
        }
    }
    for address in &diff.deleted {
        writeln!(out, "{BOLD}{}{BOLD:#}  {RED}real: delete{RED:#}\n", Plain(address))?;
    }
    for address in &diff.unread {
        writeln!(out, "{BOLD}{}{BOLD:#}  {YELLOW}not read{YELLOW:#}\n", Plain(address))?;
    }
    let hints = diff.resources.iter().flat_map(|planned| &planned.resource.hints);
    let mut said = HashSet::new();
    for hint in hints.filter(|hint| said.insert(*hint)) {
        writeln!(out, "{DIM}hint: {}{DIM:#}", Plain(hint))?;
    }
    write_summary(out, diff)
}

fn write_resource(out: &mut dyn Write, planned: &PlannedResource) -> io::Result<()> {
    let PlannedResource { address, resource, .. } = planned;
    let actions = planned.planned.join(", ");
    let title = title(&resource.identity);
    writeln!(
        out,
        "{BOLD}{}{BOLD:#}  {}  plan: {}",
        Plain(address),
        Plain(&title),
        Plain(&actions)
    )?;

    let hidden: HashSet<_> = planned.hidden.iter().collect();
    let changes = resource.changes.iter().filter(|_| resource.action != Action::Create);
    let (hidden, real): (Vec<_>, _) = changes.partition(|change| hidden.contains(&change.path));
    for (heading, changes) in [("real", real), ("hidden from the plan", hidden)] {
        if !changes.is_empty() {
            writeln!(out, " {YELLOW}{heading}:{YELLOW:#}")?;
            changes.into_iter().try_for_each(|change| write_change(out, change))?;
        }
    }
    if !planned.phantom.is_empty() {
        writeln!(out, " {GREEN}phantom:{GREEN:#}")?;
    }
    for Phantom { path, reason, .. } in &planned.phantom {
        let why = reason.map_or("live is as the manifest says", |reason| reason.describe());
        writeln!(out, "  {}  {DIM}{why}{DIM:#}", Plain(path))?;
    }
    writeln!(out)
}

fn write_summary(out: &mut dyn Write, diff: &PlanDiff) -> io::Result<()> {
    let total =
        |each: fn(&PlannedResource) -> usize| diff.resources.iter().map(each).sum::<usize>();
    let hidden = total(|planned| planned.hidden.len());
    let real = total(|planned| planned.resource.changes.len()) - hidden + diff.deleted.len();
    let phantom = total(|planned| planned.phantom.len());
    let (style, verdict) = if diff.has_drift() { (RED, "Drift") } else { (GREEN, "In sync") };
    let unread = match diff.unread.len() {
        0 => String::new(),
        unread => format!("; {} to other resource types not read", count(unread, "change")),
    };
    writeln!(
        out,
        "{style}{BOLD}{verdict}:{BOLD:#} {}, {hidden} hidden and {phantom} phantom in {}{unread}",
        count(real, "real change"),
        count(diff.resources.len(), "manifest"),
    )
}
