//! Whether a row's clocks agree with each other, and whether the machine gave it a fair chance.

use std::fmt;

use gol_sheet::numbers::{counted, seconds};

use super::stats::median;
use crate::samples::{Detail, RESOLUTION, RowSamples, Samples, Timing};

/// A reported time may be this share of what the process's own times leave for the work...
const LEAST_REPORTED: f64 = 0.85;
/// ...less this share of its start-up and this many seconds, for noise.
const START_UP_NOISE: f64 = 0.5;
const CLOCK_NOISE: f64 = 0.002;
/// And it may be this many times the process's whole wall time.
const MOST_REPORTED: f64 = 1.1;
/// One thread cannot keep more CPUs busy than this, with all the noise in measuring it.
pub(super) const MORE_THAN_ONE_CPU: f64 = 1.1;

/// How a process's own times contradict its row, if they do.
pub(crate) fn contradiction(row: &RowSamples) -> Option<String> {
    if row.times().is_empty() {
        return None;
    }
    Report::of(row).and_then(Report::contradiction).or_else(|| too_many_cpus(row))
}

fn too_many_cpus(row: &RowSamples) -> Option<String> {
    // Without its start-up the figure is keener but noisier, so that needs a reason to suspect it.
    let busy = row.busy_cpus.filter(|_| row.left_its_cpus).or(row.cpu_over_wall)?;
    (busy > MORE_THAN_ONE_CPU * row.threads as f64)
        .then(|| format!("kept {busy:.1} CPUs busy, but was given {}", row.threads))
}

/// Where a program cannot be kept to its CPUs, why `row` is not known to have kept to them itself.
pub(super) fn disobedience(row: &RowSamples, samples: &Samples) -> Option<String> {
    if samples.machine.affinity.is_some() || !row.is_program() || row.times().is_empty() {
        return None;
    }
    let Some(busy) = busy_cpus(row) else {
        return Some("has no CPU time to show that it did".into());
    };
    let asked = counted(row.threads as u64, "thread");
    (busy > MORE_THAN_ONE_CPU * row.threads as f64)
        .then(|| format!("kept {busy:.1} CPUs busy when it was asked for {asked}"))
}

/// The share of its gain that a program's wall time confirms, and those times in words. `None` if
/// it reports no time of its own.
///
/// A long or unknown start-up hides a false report from [`contradiction`]. So the row is given the
/// least time that its wall time makes likely, and its run on one CPU no more than that one leaves.
pub(super) fn confirmed_share(
    row: &RowSamples,
    on_one_cpu: Option<&RowSamples>,
) -> Option<(f64, String)> {
    let report = Report::of(row)?;
    let share = report.reported / (LEAST_REPORTED * report.working());
    Some(match on_one_cpu.and_then(Report::of).filter(|alone| alone.reported > alone.working()) {
        Some(alone) => {
            (share * alone.working() / alone.reported, format!("{report}, and on one CPU {alone}"))
        }
        None => (share, report.to_string()),
    })
}

/// The seconds that a program says it took, beside those of its process.
#[derive(Clone, Copy)]
struct Report {
    reported: f64,
    wall: f64,
    start_up: Option<f64>,
}

impl Report {
    fn of(row: &RowSamples) -> Option<Self> {
        let reported = median(row.times()).filter(|_| row.timing == Timing::Reported)?;
        Some(Self { reported, wall: row.process_seconds?, start_up: row.start_up_seconds })
    }

    /// What its generations add to its wall time. A start-up that was not timed counts as none.
    fn working(self) -> f64 {
        (self.wall - self.start_up.unwrap_or(0.0)).max(RESOLUTION)
    }

    fn contradiction(self) -> Option<String> {
        let reported = seconds(self.reported);
        if self.reported > MOST_REPORTED * self.wall {
            return Some(format!(
                "reports {reported}, but ran for only {}; it may be CPU time, as clock() gives",
                seconds(self.wall)
            ));
        }
        let least = LEAST_REPORTED * self.working() - START_UP_NOISE * self.start_up? - CLOCK_NOISE;
        let working = seconds(self.working());
        (self.reported < least).then(|| {
            format!("reports {reported}, but its generations add {working} to its wall time")
        })
    }
}

impl fmt::Display for Report {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        write!(f, "{} of a run of {} ", seconds(self.reported), seconds(self.wall))?;
        match self.start_up {
            Some(start_up) => write!(f, "with {} of start-up", seconds(start_up)),
            None => write!(f, "whose start-up could not be timed"),
        }
    }
}

/// A program's start-up over its work, if the one was taken off its wall time to give the other.
/// Any error in the start-up is so many times as great in the work.
pub(super) fn start_up_weight(row: &RowSamples) -> f64 {
    match (row.timing, row.start_up_seconds, median(row.times())) {
        (Timing::Wall, Some(start_up), Some(working)) => start_up / working,
        _ => 0.0,
    }
}

/// The CPUs that a row kept busy: by the system's count, or else by that of its own bands.
pub(super) fn busy_cpus(row: &RowSamples) -> Option<f64> {
    let by_bands = row.profile.filter(|profile| profile.detail == Detail::Bands);
    row.busy_cpus.or(row.cpu_over_wall).or(by_bands.map(|it| it.busy * row.threads as f64))
}

/// The threads that a row had at work together, if they were seen. Those that it starts anew for
/// each exchange may be too brief to be seen, or be seen beside their successors, so are counted.
pub(super) fn threads_that_worked(row: &RowSamples) -> Option<usize> {
    let profile = row.profile?;
    let anew = profile.threads_started as u64 / row.exchanges().max(1);
    let counted = if row.replaces_threads() { anew as usize } else { 0 };
    Some(if counted >= row.threads { counted } else { profile.threads_working })
        .filter(|&threads| threads > 0)
}

/// The same, if they are a program's and outnumbered its CPUs.
pub(super) fn excess_threads(row: &RowSamples) -> Option<usize> {
    threads_that_worked(row).filter(|&threads| row.is_program() && threads > row.threads)
}

/// What about the machine may have cost `row` any share of its efficiency, however great.
pub(super) fn unfair_to(row: &RowSamples, samples: &Samples) -> Option<String> {
    let (threads, cores) = (row.threads, samples.machine.physical_cores);
    if cores < threads {
        return Some(format!(
            "{threads} threads had to share {cores} physical core(s) of this machine"
        ));
    }
    // Workers in lockstep lose more to another program than independent probes do.
    if let Some(busy) = samples.busy_cpu(threads) {
        return Some(busy);
    }
    if row.is_program() && samples.machine.affinity.is_none() {
        return Some("this system cannot keep a program to the CPUs that it is given".into());
    }
    let visible = row.visible_cpus.filter(|&visible| visible > threads)?;
    excess_threads(row)
        .map(|_| format!("it could see {visible} CPUs, and may have counted on them all"))
}

/// The greatest share of a run that CPUs may have cost which were slow to wake, or taken by the
/// host of a virtual machine. While any one is gone, workers that must meet all wait.
///
/// Only a worker that sleeps must be woken. But the wait for a CPU that was taken away need not
/// look like waiting: a worker may spin, or the one that was robbed may seem to have more to do.
pub(super) fn most_lost_to_absent_cpus(row: &RowSamples) -> f64 {
    let waking =
        median(row.times()).map_or(0.0, |run| row.waking_delay * row.exchanges() as f64 / run);
    let asleep = row.profile.map_or(0.0, |it| (1.0 - it.busy - it.serial - it.imbalance).max(0.0));
    waking.min(asleep) + row.stolen_cpus
}
