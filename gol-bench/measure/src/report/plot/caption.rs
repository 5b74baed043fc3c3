//! The words under the charts: all that is needed to judge a picture that has left its table.

use gol_exec::Status;

use super::runs;
use super::runs::Runs;
use crate::Record;
use crate::report::changes::warning_lines;
use crate::report::heading;

/// The paragraphs of the caption. What two runs have in common is said once.
pub(super) fn paragraphs(runs: Runs<'_>) -> Vec<String> {
    runs.old.map_or_else(|| describe(runs.new), |old| runs.new.lines_on_changes(old, describe))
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
    paragraphs.extend(warning_lines(record));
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
