//! Bringing a scorecard from a marks folder that had no version up to version 1.

use gol_exec::Status;

use super::scorecard::{GroupCard, GroupVerdict, PartOutcome, Scorecard, VERSION};
use crate::check::Group;

pub(super) fn from_unnumbered(card: &mut Scorecard) {
    card.version = VERSION;
    for part in &mut card.parts {
        part.rivals = part.passed_over.clone();
        // Its timing is told from its saved run.
        if let Some(efficiency) = &mut part.efficiency {
            efficiency.fingerprint.clear();
        }
        match &mut part.outcome {
            // It does not say what was left unused.
            PartOutcome::Missing { why, .. } => part.outcome = PartOutcome::undecided(why.clone()),
            PartOutcome::Undecided { why, .. } if why.starts_with("it failed once") => {
                let result = GroupVerdict::Unconfirmed { summary: why.clone() };
                let groups = vec![GroupCard { name: Group::Races.name().into(), result }];
                part.outcome = PartOutcome::Checked { groups, notes: Vec::new() };
            }
            PartOutcome::Checked { groups, .. } => {
                let mut race = None;
                for group in groups {
                    let GroupVerdict::Failed { status, summary, .. } = &mut group.result else {
                        continue;
                    };
                    let is_wrong = summary.starts_with(&Status::Wrong.to_string());
                    *status = if is_wrong { Status::Wrong } else { Status::Crashed };
                    if summary.ends_with("suspect a race") {
                        race = Some(summary.clone());
                    }
                }
                // It charged a race to the group that met it.
                if let Some(summary) = race {
                    part.outcome = PartOutcome::undecided(summary);
                }
            }
            PartOutcome::Undecided { .. } | PartOutcome::Unbuilt { .. } => {}
        }
    }
}
