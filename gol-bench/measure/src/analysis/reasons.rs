//! One plain sentence for each parallel contender: what it lost most to.
//!
//! It says what to do only where the signs prove the cause, and the cure follows from that.

use super::advice::{Advice, Note};
use super::cause::{Cause, WORTH_NAMING};
use super::row::Row;

/// The sentence for `row`, if its losses are known.
pub(super) fn of(row: &Row) -> Option<Note> {
    let losses = row.losses?;
    let cause = losses.main_cause();
    let lost_to = |cause: Cause| format!("{:.0}% to {}", 100.0 * losses.to(cause), cause.meaning());
    let mut text = format!("{} on {} loses ", row.label, row.threads_in_words());
    if cause == Cause::None {
        text += &format!("under {:.0}%", 100.0 * WORTH_NAMING);
    } else {
        text += &lost_to(cause);
    }
    let second = losses.ranked().into_iter().find(|&(other, _)| other != cause);
    if let Some((second, WORTH_NAMING..)) = second {
        text += &format!(", and {}", lost_to(second));
    }

    let mut advice = None;
    let depth = row.depth.unwrap_or(1);
    match cause {
        Cause::ThreadStart if row.replaces_threads() => {
            let started = row.profile?.threads_started;
            text +=
                &format!("; it starts about {started}, and one team would do for the whole run");
        }
        Cause::OneThread if row.is_program() && row.profile?.threads_started == 1 => {
            text += "; it starts no other, though GOL_THREADS and OMP_NUM_THREADS ask for them";
        }
        // A cost that is paid once weighs less in a longer run.
        Cause::ThreadStart => advice = Some(Advice::longer_runs(row, 100)),
        Cause::ExtraWork
            if row.tuning.depth.is_some() && ghost_share(row) > losses.extra_work / 2.0 =>
        {
            text += "; most of the extra time is on ghost rows";
            advice = Some(Advice::Depth(depth.div_ceil(8)));
        }
        _ => {}
    }
    Some(Note { text, advice, contenders: vec![row.label.clone()] })
}

/// The share of its CPUs' time that went to rows which two bands both compute. On average a band
/// has one fewer of those than its depth.
fn ghost_share(row: &Row) -> f64 {
    let ghost_rows = row.depth.unwrap_or(1).saturating_sub(1) as f64 * row.threads as f64;
    let busy = row.profile.map_or(0.0, |profile| profile.busy);
    busy * ghost_rows / (ghost_rows + row.height as f64)
}
