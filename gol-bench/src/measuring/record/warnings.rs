//! Reasons to doubt a table, each with something better to try.

use super::stats::FEWEST_FOR_INTERVAL;
use super::{Kind, Record, Row, Status, Sweep, Timing};
use crate::machine::Build;

/// A job shorter than this measures how fast threads start.
const TOO_SHORT_SECONDS: f64 = 0.005;
/// An interval wider than this share of its median is noise.
const NOISY_WIDTH: f64 = 0.2;

pub(super) fn all(record: &Record) -> Vec<String> {
    let mut warnings = about_the_run(record);
    for row in &record.rows {
        let new = about_a_program(row).map(|warning| format!("{} {warning}", row.engine));
        warnings.extend(new.filter(|warning| !warnings.contains(warning)));
    }
    warnings
}

fn about_the_run(record: &Record) -> Vec<String> {
    let any = |test: &dyn Fn(&Row) -> bool| record.rows.iter().any(test);
    let has_programs = any(&|row| row.command.is_some());
    let command = if record.sweep == Sweep::Compare { "compare" } else { "scale" };
    let retry = |flags: &str| {
        if has_programs {
            format!("try again with `{flags}`")
        } else {
            format!("try `gol-bench {command} {flags}`")
        }
    };

    let too_short = |row: &Row| {
        let baseline = row.baseline.and_then(|index| record.rows[index].median);
        row.threads > 1 && baseline.is_some_and(|seconds| seconds < TOO_SHORT_SECONDS)
    };
    let noisy = |row: &Row| {
        let width =
            row.median_interval.zip(row.median).map(|([low, high], median)| (high - low) / median);
        !row.oversubscribed && width.is_some_and(|width| width > NOISY_WIDTH)
    };
    let crowded = record
        .allowance
        .as_ref()
        .and_then(|allowance| allowance.efficiency)
        .is_some_and(|share| share < 0.85);
    let timed = any(&|row| row.median.is_some());

    [
        (record.interrupted, format!("the run was interrupted, and shows its {} finished round(s)", record.rounds)),
        (
            record.machine.build == Build::Debug && any(&|row| row.kernel.is_some()),
            format!("this is a debug build, whose times mean little; try `cargo run --release -p gol-bench -- {command}`"),
        ),
        (
            any(&too_short),
            format!(
                "the job is too small to split: one thread does it in under {} ms, so this mostly times starting \
                 threads; {}",
                1e3 * TOO_SHORT_SECONDS,
                retry(if has_programs { "--size 512 -g 50" } else { "--size 4096" })
            ),
        ),
        (
            timed && (any(&noisy) || crowded),
            format!("the machine is noisy or busy; close other programs, and {}", retry(&format!("--pin --rounds {}", 2 * record.rounds.max(15) + 1))),
        ),
        (
            timed && record.rounds < FEWEST_FOR_INTERVAL,
            format!("a 95% interval needs {FEWEST_FOR_INTERVAL} rounds; try `--rounds {FEWEST_FOR_INTERVAL}` or more"),
        ),
        (
            record.machine.affinity.is_none() && has_programs,
            "only on Linux can a program be confined to some CPUs; here each could use them all".into(),
        ),
    ]
    .into_iter()
    .filter_map(|(applies, warning)| applies.then_some(warning))
    .collect()
}

fn about_a_program(row: &Row) -> Option<&'static str> {
    let reported = row.timing == Timing::Reported;
    if row.status == Status::Unmeasurable {
        Some(
            "takes a time that is lost in its start-up; raise -g, or have it print `seconds: X` on standard error",
        )
    } else if row.kind == Kind::Parallel && row.baseline.is_none() && !row.status.is_failure() {
        Some(
            "has no baseline, and so no efficiency or verdict; name its sequential version with --baseline NAME, or put {threads} in its command",
        )
    } else if reported && row.median > row.process_seconds.map(|whole| 1.1 * whole) {
        Some("reports more seconds than it ran for; it may be reporting CPU time, as clock() does")
    } else if reported
        && row.threads > 1
        && row.speedup > Some(1.3)
        && row.cpu_over_wall.is_some_and(|busy| busy < 1.05)
    {
        Some(
            "reports a speedup, but kept only one CPU busy; raise -g, and check what it reports as its seconds",
        )
    } else {
        None
    }
}
