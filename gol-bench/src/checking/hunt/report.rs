//! Findings as text: a row for each contender and, on a terminal, each counterexample in full.

use super::finding::{Counterexample, Finding, GroupOutcome};
use super::{Contender, Extent};
use crate::Format;
use crate::text::{Column, Table, printable};

/// Words the command that shows a contender's failure again.
type ReplayCommand<'a> = &'a dyn Fn(&Contender, &Counterexample) -> String;

/// The findings in `format`, each failure with the command that `replay` gives for it.
pub(crate) fn render_findings(
    findings: &[Finding],
    extent: Extent,
    format: Format,
    replay: ReplayCommand<'_>,
) -> String {
    if format != Format::Table {
        return full_table(findings, extent, replay).render(format);
    }
    let mut text = brief_table(findings, extent).render(format);
    for finding in findings {
        for found in finding.failures() {
            text += "\n";
            if extent == Extent::EveryGroup && found.depends_on_the_board() {
                text += &format!("[{}] ", found.trial.group.name());
            }
            for line in details(&finding.contender, found, replay) {
                text += &printable(&line);
                text += "\n";
            }
        }
    }
    text
}

/// The table for a terminal, where the details follow it.
fn brief_table(findings: &[Finding], extent: Extent) -> Table {
    let mut columns = vec![
        Column::text("name", |finding: &Finding| finding.contender.name.clone()),
        Column::text("status", |finding: &Finding| finding.status().to_string()),
        Column::exact("runs", |finding: &Finding| Some(finding.runs)),
    ];
    if extent == Extent::EveryGroup {
        columns.push(Column::text("groups passed", |finding: &Finding| {
            format!("{} of {}", passed_groups(finding).len(), finding.groups.len())
        }));
    }
    let mut notes = Vec::new();
    for finding in findings {
        for note in &finding.notes {
            notes.push(format!("note: {}: {note}", finding.contender.name));
        }
    }
    Table::new(findings, columns).with_notes(notes)
}

/// The table that stands alone.
fn full_table(findings: &[Finding], extent: Extent, replay: ReplayCommand<'_>) -> Table {
    let mut columns = vec![
        Column::text("name", |finding: &Finding| finding.contender.name.clone()),
        Column::text("status", |finding: &Finding| finding.status().key()),
        Column::exact("runs", |finding: &Finding| Some(finding.runs)),
        Column::text("failure", |finding: &Finding| match &finding.counterexample {
            Some(found) => found.summary(),
            None => String::new(),
        }),
        Column::text("repeat", |finding: &Finding| match &finding.counterexample {
            Some(found) => replay(&finding.contender, found),
            None => String::new(),
        }),
        Column::text("note", |finding: &Finding| finding.notes.join("; ")),
    ];
    if extent == Extent::EveryGroup {
        columns.extend([
            Column::exact("groups", |finding: &Finding| Some(finding.groups.len())),
            Column::text("passed_groups", |finding: &Finding| passed_groups(finding).join("; ")),
            Column::text("failed_groups", |finding: &Finding| {
                let names: Vec<&str> =
                    finding.failures().iter().map(|found| found.trial.group.name()).collect();
                names.join("; ")
            }),
        ]);
    }
    Table::new(findings, columns)
}

fn passed_groups(finding: &Finding) -> Vec<&'static str> {
    let mut names = Vec::new();
    for result in &finding.groups {
        if let GroupOutcome::Passed = result.outcome {
            names.push(result.group.name());
        }
    }
    names
}

/// The lines that tell everything about one counterexample.
fn details(
    contender: &Contender,
    found: &Counterexample,
    replay: ReplayCommand<'_>,
) -> Vec<String> {
    let mut lines = vec![format!("{}: {}", contender.name, found.summary())];
    if !found.depends_on_the_board() {
        return lines;
    }
    for line in found.drawing().lines() {
        lines.push(format!("  {line}"));
    }
    if let Some(path) = &found.saved {
        lines.push(format!("  saved:  {}", path.display()));
    }
    lines.push(format!("  repeat: {}", replay(contender, found)));
    lines
}
