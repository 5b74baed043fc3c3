//! Reasons to doubt a table. Each is given once, and names all the contenders that it is about.

use gol_exec::machine::Build;
use gol_exec::{Kind, Status};
use gol_sheet::{distinct, grouped};

use super::advice::{Advice, Note};
use super::row::Row;
use super::stats::{FEWEST_FOR_INTERVAL, median};
use super::trust;
use crate::samples::{RowSamples, Samples, Timing, WIDEST_PROGRAM_PROBE};
use crate::spec::Spec;

/// A job shorter than this measures how fast threads start.
const TOO_SHORT_SECONDS: f64 = 0.005;
/// An interval wider than this share of its median is noise.
const NOISY_WIDTH: f64 = 0.2;
/// A smaller difference between two efficiencies is not worth a word.
pub(crate) const NOTICEABLE: f64 = 0.05;
/// A reported speedup above this needs more than one CPU.
const CLEAR_SPEEDUP: f64 = 1.3;

pub(super) fn all(rows: &[Row], estimates: &[Row], spec: &Spec, samples: &Samples) -> Vec<Note> {
    let mut warnings = about_the_run(rows, estimates, spec, samples);
    warnings.extend(about_contenders(rows, samples));
    warnings
}

fn about_the_run(rows: &[Row], estimates: &[Row], spec: &Spec, samples: &Samples) -> Vec<Note> {
    let mut warnings = Vec::new();
    let mut warn = |text: &str, advice| {
        warnings.push(Note { text: text.into(), advice, contenders: Vec::new() });
    };
    let rounds = samples.rounds;
    if samples.interrupted {
        warn(&format!("the run was interrupted, and shows its {rounds} finished round(s)"), None);
    }
    if samples.machine.build == Build::Debug && rows.iter().any(|row| !row.is_program()) {
        warn("this is a debug build, whose times mean little; use a release build", None);
    }
    // A break-even and an overview have small boards on purpose, and a trial has sized their runs.
    let is_sized = (spec.break_even.is_some() || spec.overview) && spec.generations.is_none();
    if let Some(row) = rows.iter().find(|row| !is_sized && is_too_short(row, samples)) {
        let limit = 1e3 * TOO_SHORT_SECONDS;
        let text =
            format!("one thread does the job in under {limit} ms, which is too short to share");
        warn(&text, Some(Advice::longer_runs(row, 100)));
    }
    if rounds < FEWEST_FOR_INTERVAL && rows.iter().any(|row| row.median.is_some()) {
        let text = format!("a 95% interval needs {FEWEST_FOR_INTERVAL} rounds");
        warn(&text, Some(Advice::Rounds(FEWEST_FOR_INTERVAL)));
    }

    let most_threads = rows.iter().map(|row| row.threads).max().unwrap_or(1);
    if let Some(busy) = samples.busy_cpu(most_threads) {
        warn(&busy, None);
    } else if rows.iter().any(lacks_steady_runs) {
        let text = "the cores were seldom equal and steady, so even an adjusted efficiency may \
                    include waiting for a slow one";
        warn(text, None);
    } else if rows.iter().any(is_noisy) {
        warn("the times vary widely from run to run", Some(Advice::more_rounds(rounds)));
    }
    let used = &samples.cpus[..most_threads.min(samples.cpus.len())];
    let slow = used.iter().filter(|cpu| cpu.is_slow_kind()).count();
    if 0 < slow && slow < used.len() {
        let fast = used.len() - slow;
        warn(&format!("the cores are of two kinds: {fast} fast and {slow} slow were used"), None);
    }

    if spec.requirement.is_some() && rows.iter().all(|row| row.kind != Kind::Parallel) {
        warn("the requirement has no verdict, since no parallel contender was timed", None);
    }
    if estimates.iter().any(|row| row.efficiency.is_none()) {
        warn("an estimate is refused: the machine is too noisy or busy for it", None);
    }
    if samples.machine.affinity.is_none() && rows.iter().any(|row| row.is_program()) {
        warn("this system cannot keep a program to some CPUs, so each could use them all", None);
    }
    warnings
}

fn is_too_short(row: &Row, samples: &Samples) -> bool {
    let baseline = samples.baseline_of(row).and_then(|baseline| median(baseline.times()));
    row.threads > 1 && baseline.is_some_and(|seconds| seconds < TOO_SHORT_SECONDS)
}

fn is_noisy(row: &Row) -> bool {
    let time = row.time_figure().filter(|_| !row.oversubscribed);
    time.is_some_and(|time| time.width() > Some(NOISY_WIDTH * time.value))
}

fn lacks_steady_runs(row: &Row) -> bool {
    let steady = row.probes.iter().filter(|probes| probes.are_steady()).count();
    let both = row.slowest_core_efficiency.zip(row.adjusted_efficiency);
    // Shared cores are unequal beside the others, however quiet the machine is.
    !row.shares_cores
        && steady < FEWEST_FOR_INTERVAL
        && both.is_some_and(|(slowest, all)| slowest.value - all > NOTICEABLE)
}

/// A warning that may apply to any row.
struct Check {
    /// What the names of the contenders follow.
    opening: &'static str,
    advice: fn(&Row) -> Option<Advice>,
    /// `None` if the row is clear of it, and else any details to put after its name.
    finds: fn(&Row, &Samples) -> Option<String>,
}

const CHECKS: [Check; 8] = [
    Check {
        opening: "the work is lost in the start-up, unless a program prints `seconds: X` on \
                  standard error",
        advice: |row| Some(Advice::longer_runs(row, 100)),
        finds: |row, _| (row.status == Status::Unmeasurable).then(String::new),
    },
    Check {
        opening: "a program with no baseline, and no {threads} in its command, has no efficiency",
        advice: |_| Some(Advice::NameBaseline),
        finds: |row, _| (row.baseline.is_none() && !row.status.is_failure()).then(String::new),
    },
    Check {
        opening: "these times cannot be trusted",
        advice: |_| None,
        finds: |row, samples| {
            let alone =
                || Some(format!("on one CPU, {}", trust::contradiction(samples.on_one_cpu(row)?)?));
            trust::contradiction(row).or_else(alone).or_else(|| gains_on_one_cpu(row))
        },
    },
    Check {
        opening: "a run on one CPU, to hold the others against, failed",
        advice: |_| None,
        finds: |row, samples| {
            let alone = samples.one_cpu_rows.iter().find(|it| it.contender() == row.contender())?;
            let failure = alone.failure.as_ref().filter(|_| row.status != alone.status)?;
            Some(format!("{}: {failure}", alone.status))
        },
    },
    Check {
        opening: "a baseline that is slower even on one CPU inflates the efficiency",
        advice: |_| None,
        finds: |row, _| {
            row.gain_from_a_slow_baseline().filter(|_| !row.oversubscribed)?;
            let (raw, own) = (100.0 * row.efficiency?, 100.0 * row.self_efficiency?);
            Some(format!("on {}, {raw:.0}%, but {own:.0}% against itself", row.threads_in_words()))
        },
    },
    Check {
        opening: "threads take turns where they outnumber the CPUs",
        advice: |_| None,
        finds: |row, _| {
            Some(format!("{} on {}", trust::excess_threads(row)?, row.threads_in_words()))
        },
    },
    Check {
        opening: "`Outcome::new` was given the same threads when different counts were asked for",
        advice: |_| None,
        finds: |row, samples| {
            let is_own = row.kernel.as_deref() == Some(RowSamples::OWN_KERNEL);
            (is_own && samples.rows.iter().filter(|other| other.is(row)).count() > 1)
                .then(String::new)
        },
    },
    Check {
        opening: "there is no adjusted efficiency where the baseline cannot run on all the CPUs at \
                  once; it may lack memory, use a file of a fixed name, or choose its own CPUs, as \
                  mpirun does without --bind-to none",
        advice: |_| None,
        finds: |row, samples| {
            let is_too_wide =
                row.threads > WIDEST_PROGRAM_PROBE && samples.baseline_of(row)?.is_program();
            let wants_probes =
                row.threads > 1 && !row.oversubscribed && !is_too_wide && row.efficiency.is_some();
            (wants_probes && row.slowest_core_efficiency.is_none()).then(String::new)
        },
    },
];

fn gains_on_one_cpu(row: &Row) -> Option<String> {
    let is_threadless =
        row.timing == Timing::Reported && trust::busy_cpus(row)? < trust::MORE_THAN_ONE_CPU;
    let without_threads = row.gain_from_a_slow_baseline().map_or(1.0, |gain| gain.value);
    (is_threadless && row.threads > 1 && row.speedup? / without_threads > CLEAR_SPEEDUP)
        .then(|| "reports a speedup, but kept only one CPU busy".into())
}

fn about_contenders(rows: &[Row], samples: &Samples) -> Vec<Note> {
    let contenders = grouped(rows, |&row| row.contender());
    let mut warnings = Vec::new();
    for check in CHECKS {
        // Of a contender's rows, the last that it applies to speaks for all.
        let finds = |row: &'_ &Row| (check.finds)(row, samples);
        let last_of = |rows: &Vec<&Row>| {
            rows.iter()
                .rev()
                .find_map(|row| Some((row.label.clone(), finds(row)?, (check.advice)(row))))
        };
        let found: Vec<_> = contenders.iter().filter_map(last_of).collect();
        let Some(&(_, _, advice)) = found.first() else { continue };
        let names = found.iter().map(|(label, details, _)| match details.as_str() {
            "" => label.clone(),
            details => format!("{label} ({details})"),
        });
        let text = format!("{}: {}", check.opening, distinct(names).join("; "));
        warnings.push(Note {
            text,
            advice,
            contenders: found.into_iter().map(|it| it.0).collect(),
        });
    }
    warnings
}
