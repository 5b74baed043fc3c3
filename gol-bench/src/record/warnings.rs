//! Reasons to doubt a table, each with something better to try.

use super::stats::FEWEST_FOR_INTERVAL;
use super::{Record, Row, Status, Sweep, Timing};
use crate::engines::Kind;
use crate::machine::Build;

/// A job shorter than this measures how fast threads start.
const TOO_SHORT_SECONDS: f64 = 0.005;
/// An interval wider than this share of its median is noise.
const NOISY_WIDTH: f64 = 0.2;

pub(super) fn all(record: &Record) -> Vec<String> {
    let command = if record.sweep == Sweep::Compare { "compare" } else { "scale" };
    let any = |test: &dyn Fn(&Row) -> bool| record.rows.iter().any(test);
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
        .is_some_and(|e| e < 0.85);
    let overstated = |row: &Row| {
        row.timing == Timing::Reported
            && row.median.zip(row.process_seconds).is_some_and(|(own, whole)| own > 1.1 * whole)
    };
    let more_rounds = (2 * record.rounds + 1).max(31);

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
                 threads; try `gol-bench {command} --size 4096`, or a slower kernel with `-k naive`",
                1e3 * TOO_SHORT_SECONDS
            ),
        ),
        (
            any(&noisy) || crowded,
            format!("the machine is noisy or busy; close other programs, and try `gol-bench {command} --pin --rounds {more_rounds}`"),
        ),
        (
            record.rounds < FEWEST_FOR_INTERVAL,
            format!("a 95% interval needs {FEWEST_FOR_INTERVAL} rounds; try `--rounds {FEWEST_FOR_INTERVAL}` or more"),
        ),
        (
            any(&|row| row.status == Status::Unmeasurable),
            "a program's time is lost in its start-up; raise -g, or have it print `seconds: X` on standard error".into(),
        ),
        (
            any(&overstated),
            "a program reports more seconds than it ran for; it may be reporting CPU time, as clock() does".into(),
        ),
        (
            any(&|row| row.kind == Kind::Parallel && row.baseline.is_none() && !row.status.is_failure()),
            "a program has no baseline, and so no efficiency or verdict; name its sequential version with \
             --baseline NAME, or put {threads} in its command"
                .into(),
        ),
        (
            record.machine.affinity.is_none() && any(&|row| row.command.is_some()),
            "only on Linux can a program be confined to some CPUs; here each could use them all".into(),
        ),
    ]
    .into_iter()
    .filter_map(|(applies, warning)| applies.then_some(warning))
    .collect()
}
