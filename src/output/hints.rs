//! Advice for the reader: what limits a result, and what would settle it.

use crate::compare::{Delta, Doubt, Drift, Finding, Pair};
use crate::report::Reason;

const GET_EVIDENCE: &str = "read live with `kubectl get --show-managed-fields`";

pub(super) fn for_change(drift: &Drift) -> Option<String> {
    let owner = drift.owner.unwrap_or("its owner");
    Some(match drift.doubt? {
        Doubt::NoEvidence => format!("nothing says who set this; {GET_EVIDENCE}"),
        Doubt::OtherVersion => {
            "its owner was recorded for another API version; read live at that version".to_owned()
        }
        Doubt::UnknownManager => {
            format!("{owner} may be a person's script; if it is a controller, say so in a rule")
        }
        Doubt::MayBeDefault => "this may be a default; pass the CRD as rules to tell".to_owned(),
        Doubt::WholeList => format!("{owner} wrote the list last, and so owns all of it"),
        Doubt::Contested => {
            format!("{owner} also writes this; if it should, drop the field from git")
        }
        Doubt::Conflict => "this conflicts with a field that desired sets".to_owned(),
        Doubt::UnknownField => {
            "the schema has no such field, so the server may be dropping it".to_owned()
        }
        Doubt::Reordered => {
            "the order differs; if it means nothing here, say so in a rule".to_owned()
        }
    })
}

pub(super) fn for_object(pair: &Pair, delta: Option<&Delta>) -> Vec<String> {
    let Pair { desired, live, managers, .. } = pair;
    let mut hints = Vec::new();
    let Some(live) = live else { return hints };
    if desired.api_version != live.api_version {
        let (wanted, read) = (desired.api_version, live.api_version);
        hints.push(format!(
            "desired is {wanted} and live is {read}: fields were compared by name, and no patch is given; \
             read live at {wanted} to be sure"
        ));
    }
    let is_blind =
        |leaf: &Finding| matches!(leaf, Finding::Excused(it) if it.reason == Reason::NotApplied);
    let lacks_evidence = managers.get().is_some_and(|managers| !managers.are_recorded());
    if lacks_evidence
        && delta.is_some_and(|delta| !delta.finding.all_leaves(&mut |leaf| !is_blind(leaf)))
    {
        hints.push(format!(
            "fields added by hand cannot be told from those of controllers; {GET_EVIDENCE}"
        ));
    }
    if live.metadata("deletionTimestamp").is_some() {
        hints.push("live is being deleted".to_owned());
    }
    hints
}
