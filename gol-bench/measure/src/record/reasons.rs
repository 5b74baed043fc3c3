//! One plain sentence for each parallel contender: what it lost most to, and what to try.
//!
//! Where the signs cannot tell two causes apart, the sentence says both.

use super::losses::WORTH_NAMING;
use super::warnings::NOTICEABLE;
use super::{Cause, Profile, Record, Remedy, Row, Sight, Spelling};

/// A second cause is named if it is at least this share of the first.
const NEARLY_AS_MUCH: f64 = 0.7;
/// Ghost rows are worth naming when they are this share of a band's own.
const MANY_GHOSTS: f64 = 0.1;
/// How many times greater or smaller a suggested depth, side or count is.
const BOLD_STEP: usize = 4;

pub(super) fn all(record: &Record, spell: Spelling<'_>) -> Vec<String> {
    let mut reasons = Vec::new();
    for series in record.parallel_series() {
        if let Some(row) = record.leading_row(&series).filter(|row| row.threads > 1) {
            reasons.extend(record.reason(row, spell));
        }
    }
    reasons
}

impl Record {
    /// The sentence for one row, if its losses are known.
    fn reason(&self, row: &Row, spell: Spelling<'_>) -> Option<String> {
        let who = format!("{} on {}", self.label(row), row.threads_in_words());
        let cause = row.cause?;
        if cause == Cause::None {
            return Some(format!(
                "{who} loses under {}, so there is little to mend.",
                points(WORTH_NAMING)
            ));
        }

        let ranked = row.losses?.ranked();
        let share = row.losses?.to(cause);
        let &(second, second_share) = ranked.iter().find(|(other, _)| *other != cause)?;
        let profile = row.profile.unwrap_or_default();
        let mut sentence =
            format!("{who} loses {} to {}", points(share), name(cause, row, &profile));
        if cause != Cause::Machine && self.busy_cpu(row.threads).is_some() {
            sentence += ", unless other programs, which had one of its CPUs, are to blame";
        }
        if second_share >= NEARLY_AS_MUCH * share {
            sentence +=
                &format!(", and {} to {}", points(second_share), name(second, row, &profile));
        }
        Some(format!("{sentence}; {}.", cure(cause, row, &profile, spell)))
    }
}

fn points(share: f64) -> String {
    format!("{:.0}%", 100.0 * share)
}

fn name(cause: Cause, row: &Row, profile: &Profile) -> &'static str {
    match (cause, profile.sight) {
        (Cause::None, _) => "nothing",
        (Cause::Machine, _) if row.oversubscribed => "having more threads than CPUs",
        (Cause::Machine, _) => {
            "the machine (its cores were slower, unequal or busy, or short of memory bandwidth)"
        }
        (Cause::OneThread, _) => "running on one thread",
        (Cause::Serial, _) => "a long serial stretch on one thread",
        (Cause::Imbalance, _) => {
            "imbalance (unequal shares, or a step that one thread does alone each time)"
        }
        (Cause::Waiting, Sight::Totals) => "idle CPUs (waiting, unequal shares or a serial part)",
        (Cause::Waiting, _) => "waiting at barriers, locks or messages",
        (Cause::ThreadStart, _) => "starting and joining threads",
        (Cause::ExtraWork, Sight::Bands) if has_many_ghosts(row) => "extra work on ghost rows",
        (Cause::ExtraWork, Sight::Bands) => {
            "extra work (exchanging ghosts, or contention for caches)"
        }
        (Cause::ExtraWork, _) => {
            "extra CPU time (repeated work, contention, or spinning while it waits)"
        }
    }
}

fn cure(cause: Cause, row: &Row, profile: &Profile, spell: Spelling<'_>) -> String {
    let depth = row.depth.unwrap_or(1);
    let larger_board = || spell(Remedy::Side(BOLD_STEP * row.width.max(row.height)));
    match cause {
        Cause::None => "there is little to mend".into(),
        Cause::Machine if row.oversubscribed => "try a machine with a core for each".into(),
        Cause::Machine => match (row.adjusted_efficiency, row.efficiency) {
            (Some(adjusted), Some(raw)) if adjusted - raw > NOTICEABLE => {
                format!("quote the adjusted {}, or try a quiet machine", points(adjusted))
            }
            _ => "try a quiet machine".into(),
        },
        Cause::OneThread if profile.threads_started > 1 && profile.sight == Sight::Bands => {
            format!("one thread took every band, so try {}", larger_board())
        }
        Cause::OneThread => {
            "start all the threads before joining any, and give each its rows".into()
        }
        Cause::Serial => "share that work out too".into(),
        Cause::Imbalance if profile.sight == Sight::Bands => {
            let pin = spell(Remedy::Pin);
            format!("its bands are equal, so unless a thread has more of them, try {pin}")
        }
        Cause::Imbalance => "give every thread an equal share".into(),
        Cause::ThreadStart if profile.replaces_threads() => {
            format!(
                "it starts about {}, so keep one team for the whole run",
                profile.threads_started
            )
        }
        Cause::ThreadStart => {
            let longer = spell(Remedy::Generations(row.generations.max(1).saturating_mul(100)));
            format!("the run is too short to repay them, so try {longer}")
        }
        Cause::Waiting if profile.sight != Sight::Bands => {
            "hold no lock while computing, and meet only once a generation".into()
        }
        Cause::Waiting if has_many_ghosts(row) => {
            format!("its rounds are short, so try {}", larger_board())
        }
        Cause::Waiting => {
            format!("its rounds are short, so try {}", spell(Remedy::Depth(BOLD_STEP * depth)))
        }
        Cause::ExtraWork if profile.sight != Sight::Bands => {
            "compute each cell once, and keep threads from writing to the same cache lines".into()
        }
        Cause::ExtraWork if has_many_ghosts(row) && row.depth_asked.is_some() && depth > 1 => {
            format!("try {}", spell(Remedy::Depth(depth.div_ceil(BOLD_STEP * BOLD_STEP))))
        }
        Cause::ExtraWork => format!("try {}", larger_board()),
    }
}

fn has_many_ghosts(row: &Row) -> bool {
    let ghost_rows = 2.0 * row.depth.unwrap_or(0) as f64;
    ghost_rows * row.threads as f64 >= MANY_GHOSTS * row.height as f64
}
