//! Bringing a scorecard from a marks folder that had no version up to version 1.

use gol_exec::Status;

use super::scorecard::{GroupCard, GroupVerdict, PartOutcome, Scorecard, VERSION};
use crate::check::Group;

pub(super) fn from_unnumbered(card: &mut Scorecard) {
    card.version = VERSION;
    for part in &mut card.parts {
        // Its timing is told from its saved run.
        if let Some(efficiency) = &mut part.efficiency {
            efficiency.fingerprint.clear();
        }
        // A loss that may have been a race's or the machine's is checked again, and so is a
        // missing part, which does not say what was left unused.
        let mut doubt = None;
        match &mut part.outcome {
            PartOutcome::Missing { why, .. } => doubt = Some(why.clone()),
            PartOutcome::Undecided { why, .. } if why.starts_with("it failed once") => {
                let result = GroupVerdict::Unconfirmed { summary: why.clone() };
                let groups = vec![GroupCard { name: Group::Races.name().into(), result }];
                part.outcome = PartOutcome::Checked { groups, notes: Vec::new() };
            }
            PartOutcome::Checked { groups, .. } => {
                for group in groups {
                    if let GroupVerdict::Failed { status, summary, .. } = &mut group.result {
                        *status = Status::Wrong;
                        if !summary.starts_with("WRONG") || summary.ends_with("suspect a race") {
                            doubt = Some(summary.clone());
                        }
                    }
                }
            }
            PartOutcome::Undecided { .. } | PartOutcome::Unbuilt { .. } => {}
        }
        if let Some(why) = doubt {
            part.outcome = PartOutcome::undecided(why);
        }
    }
}
