//! The words under the charts: all that is needed to judge a picture that has left its table.

use std::collections::HashSet;

use gol_exec::Status;
use gol_sheet::grouped;
use gol_sheet::numbers::counted;

use super::runs;
use super::runs::Runs;
use crate::Record;
use crate::record::{Sweep, WorkloadFacts};

/// The paragraphs of the caption. What two runs have in common is said once.
pub(super) fn paragraphs(runs: Runs<'_>) -> Vec<String> {
    let after = describe(runs.new);
    let Some(old) = runs.old else { return after };
    let before = describe(old);
    let in_before: HashSet<&String> = before.iter().collect();
    let in_after: HashSet<&String> = after.iter().collect();

    let mut paragraphs: Vec<String> =
        after.iter().filter(|it| in_before.contains(it)).cloned().collect();
    for paragraph in before.iter().filter(|it| !in_after.contains(it)) {
        paragraphs.push(format!("Before: {paragraph}"));
    }
    for paragraph in after.iter().filter(|it| !in_before.contains(it)) {
        paragraphs.push(format!("After: {paragraph}"));
    }
    paragraphs.extend(runs.new.differences_from(old));
    paragraphs
}

fn describe(record: &Record) -> Vec<String> {
    let mut paragraphs = Vec::new();
    if record.rows.is_empty() {
        paragraphs.push("Nothing was timed.".into());
    } else {
        paragraphs.push(record.machine.describe());
        paragraphs.extend(workloads(record));
        paragraphs.extend(record.checks_of_a_variant());
        let repeats = counted(record.rounds as u64, "repeat");
        paragraphs.push(format!("{repeats}: {}", record.statistic()));
    }
    paragraphs.extend(missing_rows(record));
    if let Some(requirement) = record.requirement {
        for verdict in &record.verdicts {
            let contender = runs::shortened(&verdict.contender);
            let reason = without_command(&verdict.reason);
            paragraphs.push(format!("{requirement} {}: {contender}: {reason}", verdict.grade));
        }
    }
    for warning in &record.warnings {
        paragraphs.push(format!("Warning: {}", without_command(warning)));
    }
    paragraphs
}

/// A sentence of the form `problem; advice`, without the advice if that is a command to run.
/// Nobody can paste one from a picture, and its paths mean nothing to the reader of a report.
fn without_command(sentence: &str) -> &str {
    let Some((before, _)) = sentence.split_once("`gol-bench ") else { return sentence };
    before.rsplit_once("; ").map_or(sentence, |(problem, _)| problem)
}

/// Every workload. Those that differ only in size share a paragraph.
fn workloads(record: &Record) -> Vec<String> {
    let mut paragraphs = Vec::new();
    let with_counts = record.workloads.iter().zip(record.generations_by_workload());
    for group in grouped(with_counts, |(workload, _)| kind_of(workload)) {
        let kind = kind_of(group[0].0);
        let mut sizes = Vec::new();
        for (workload, counts) in group {
            sizes.push(size_and_generations(record, workload, counts));
        }
        paragraphs.push(format!("{kind}: {}", sizes.join("; ")));
    }
    paragraphs
}

fn kind_of(workload: &WorkloadFacts) -> String {
    format!("{}, {}", workload.source, workload.rule_and_edges())
}

fn size_and_generations(record: &Record, workload: &WorkloadFacts, mut counts: Vec<u64>) -> String {
    let WorkloadFacts { width, height, .. } = workload;
    let growth = if record.sweep == Sweep::Weak { " for each thread (weak scaling)" } else { "" };
    counts.sort_unstable();
    let generations = match counts[..] {
        [] => "no generations".into(),
        [count] => counted(count, "generation"),
        [fewest, .., most] => format!("{fewest} to {most} generations"),
    };
    format!("{width}x{height}{growth}, {generations}")
}

/// Why rows are not drawn.
fn missing_rows(record: &Record) -> Vec<String> {
    let mut paragraphs = Vec::new();
    for row in record.rows.iter().filter(|row| row.status != Status::Ok) {
        let contender = runs::shortened(&record.label(row));
        let threads = row.threads_in_words();
        paragraphs.push(format!("Not drawn: {contender} on {threads}: {}", row.status));
    }
    paragraphs
}
