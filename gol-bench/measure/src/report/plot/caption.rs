//! The words under the charts: all that is needed to judge a picture that has left its table.
//! Advice is left to the table, since the reader of a report cannot follow it.

use std::collections::HashSet;

use gol_exec::Status;

use super::runs;
use super::runs::Runs;
use crate::Record;
use crate::report::heading;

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
    paragraphs.extend(runs.new.differences_from(old).iter().map(|it| format!("Warning: {it}")));
    paragraphs
}

fn describe(record: &Record) -> Vec<String> {
    let mut paragraphs = Vec::new();
    if record.rows().is_empty() {
        paragraphs.push("Nothing was timed.".into());
    } else {
        paragraphs.push(record.samples.machine.describe());
        paragraphs.extend(heading::workloads(record));
        paragraphs.extend(heading::checks_of_a_variant(record));
        paragraphs.push(heading::method(record));
    }
    paragraphs.extend(missing_rows(record));
    if let Some(requirement) = record.spec.requirement {
        for verdict in record.verdicts() {
            let contender = runs::shortened(&verdict.contender);
            let reason = &verdict.reason;
            paragraphs.push(format!("{requirement} {}: {contender}: {reason}", verdict.grade));
        }
    }
    for warning in record.warnings() {
        paragraphs.push(format!("Warning: {}", warning.text));
    }
    paragraphs
}

/// Why rows are not drawn.
fn missing_rows(record: &Record) -> Vec<String> {
    let mut paragraphs = Vec::new();
    for row in record.rows().iter().filter(|row| row.status != Status::Ok) {
        let contender = runs::shortened(&row.label);
        let threads = row.threads_in_words();
        paragraphs.push(format!("Not drawn: {contender} on {threads}: {}", row.status));
    }
    paragraphs
}
