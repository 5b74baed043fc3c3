//! Whether a high efficiency is real parallel work.
//!
//! A ratio of two times can be high for other reasons: a slow baseline, or a time that a program
//! made up. So a PASS also needs the evidence here.

use std::fmt;

use gol_sheet::seconds;

use super::stats::Figure;
use super::{RESOLUTION, Row, Timing};

/// A head start that is surely greater than this is more than noise.
const FLATTERING: f64 = 1.1;
/// A reported time may be this share of what the process's own times leave for the work...
const LEAST_REPORTED: f64 = 0.85;
/// ...less this share of its start-up and this many seconds, for noise.
const START_UP_NOISE: f64 = 0.5;
const CLOCK_NOISE: f64 = 0.002;
/// And it may be this many times the process's whole life.
const MOST_REPORTED: f64 = 1.1;
/// The share of the CPU time that an efficiency needs which must have been seen.
const SEEN_SHARE: f64 = 0.9;
/// One thread cannot keep more CPUs busy than this, with all the noise in measuring it.
const MORE_THAN_ONE_CPU: f64 = 1.1;

/// A program's start-up over its work, if the one was taken off its wall time to give the other.
/// Any error in the start-up is so many times as great in the work.
pub(super) fn start_up_weight(row: &Row) -> f64 {
    match (row.timing, row.start_up_seconds, row.median) {
        (Timing::Wall, Some(start_up), Some(working)) => start_up / working,
        _ => 0.0,
    }
}

/// The head start that a slow baseline gives `row`, if it is beyond doubt.
pub(crate) fn flattery(row: &Row) -> Option<Figure> {
    let head_start = Figure::join(row.head_start, row.head_start_interval)?;
    head_start.is_surely_at_least(FLATTERING).then_some(head_start)
}

/// How a process's own times contradict its row, if they do.
pub(crate) fn contradiction(row: &Row) -> Option<String> {
    false_report(row).or_else(|| too_many_cpus(row))
}

fn too_many_cpus(row: &Row) -> Option<String> {
    // Without its start-up the figure is keener but noisier, so that needs a reason to suspect it.
    let busy = row.busy_cpus.filter(|_| row.strayed).or(row.cpu_over_wall)?;
    (busy > MORE_THAN_ONE_CPU * row.threads as f64).then(|| {
        format!(
            "kept {busy:.1} CPUs busy, but was given {}; it must not choose its own",
            row.threads
        )
    })
}

/// Why the life of its process does not confirm that `row` is `needed` efficient, if it does not.
///
/// A long or unknown start-up hides a false report from [`contradiction`]. So the row is given the
/// least time that its life makes likely, and its run on one CPU no more than its life leaves.
pub(super) fn unconfirmed_report(
    row: &Row,
    on_one_cpu: Option<&Row>,
    judged: f64,
    needed: f64,
) -> Option<String> {
    let report = Report::of(row)?;
    let alone = on_one_cpu.and_then(Report::of).filter(|alone| alone.reported > alone.working());
    let mut confirmed = report.reported / (LEAST_REPORTED * report.working());
    if let Some(alone) = alone {
        confirmed *= alone.working() / alone.reported;
    }
    let own_gain = judged / row.head_start.unwrap_or(1.0).max(1.0);
    (own_gain * confirmed < needed).then(|| {
        let besides = alone.map_or(String::new(), |alone| format!(", and on one CPU {alone}"));
        format!("its life does not confirm the gain: it reports {report}{besides}")
    })
}

/// The seconds that a program says it took, beside those of its process.
#[derive(Clone, Copy)]
struct Report {
    reported: f64,
    life: f64,
    start_up: Option<f64>,
}

impl Report {
    fn of(row: &Row) -> Option<Self> {
        if row.timing != Timing::Reported {
            return None;
        }
        Some(Self {
            reported: row.median?,
            life: row.process_seconds?,
            start_up: row.start_up_seconds,
        })
    }

    /// What its generations add to its life. A start-up that was not timed counts as none.
    fn working(self) -> f64 {
        (self.life - self.start_up.unwrap_or(0.0)).max(RESOLUTION)
    }
}

impl fmt::Display for Report {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        write!(f, "{} of a life of {} ", seconds(self.reported), seconds(self.life))?;
        match self.start_up {
            Some(start_up) => write!(f, "with {} of start-up", seconds(start_up)),
            None => write!(f, "whose start-up could not be timed"),
        }
    }
}

fn false_report(row: &Row) -> Option<String> {
    let report = Report::of(row)?;
    let Report { reported, life, start_up } = report;
    if reported > MOST_REPORTED * life {
        return Some(format!(
            "reports {}, but ran for only {}; it may be reporting CPU time, as clock() does",
            seconds(reported),
            seconds(life)
        ));
    }
    let working = report.working();
    if reported < LEAST_REPORTED * working - START_UP_NOISE * start_up? - CLOCK_NOISE {
        return Some(format!(
            "reports {}, but its generations add {} to its life",
            seconds(reported),
            seconds(working)
        ));
    }
    None
}

/// Why `row` cannot have been `needed` efficient by its own parallel work, if it cannot.
///
/// `judged` is the efficiency that is held to the requirement. `excused` is the share of the CPUs
/// that the row can be expected to have had: 1, unless the machine is allowed for.
pub(super) fn no_real_gain(row: &Row, judged: f64, needed: f64, excused: f64) -> Option<String> {
    if row.threads == 1 {
        return None;
    }
    if row.profile.is_some_and(|profile| profile.one_thread) {
        return Some("one thread did all the work".into());
    }

    let needed_cpus = needed * row.threads as f64;
    let mut least_busy = SEEN_SHARE * needed_cpus * excused;
    if needed_cpus > 1.0 {
        least_busy = least_busy.max(MORE_THAN_ONE_CPU);
    }
    if let Some(busy) = row.busy_cpus.or(row.cpu_over_wall)
        && busy < least_busy
    {
        return Some(format!("it kept only {busy:.2} of {} CPUs busy", row.threads));
    }

    let against_itself = judged / row.head_start?;
    (against_itself < needed).then(|| {
        format!("against itself on one CPU it is {:.1}% efficient", 100.0 * against_itself)
    })
}
