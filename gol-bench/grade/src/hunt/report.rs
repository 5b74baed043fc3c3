//! Findings as text: a row for each contender and, on a terminal, each counterexample in full.

use gol_sheet::{Column, Format, Table, printable};

use super::finding::{Counterexample, Finding, GroupOutcome};
use super::{Contender, Extent};

/// What words the commands that are printed with a failure.
#[derive(Clone, Copy)]
pub struct Commands<'a> {
    /// The one that shows it again.
    pub replay: &'a dyn Fn(&Contender, &Counterexample) -> String,
    /// The one that opens it in the viewer, where that can be done.
    pub view: &'a dyn Fn(&Finding, &Counterexample) -> Option<String>,
}

/// The findings in `format`, each failure with its `commands`.
pub fn render_findings(
    findings: &[Finding],
    extent: Extent,
    format: Format,
    commands: Commands<'_>,
) -> String {
    if format != Format::Table {
        return full_table(findings, extent, commands).render(format);
    }
    let mut text = brief_table(findings, extent).render(format);
    for finding in findings {
        for found in finding.failures() {
            text += "\n";
            if extent == Extent::EveryGroup && found.depends_on_the_board() {
                text += &format!("[{}] ", found.trial.group.name());
            }
            for line in details(finding, found, commands) {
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
fn full_table(findings: &[Finding], extent: Extent, commands: Commands<'_>) -> Table {
    let mut columns = vec![
        Column::text("name", |finding: &Finding| finding.contender.name.clone()),
        Column::text("status", |finding: &Finding| finding.status().key()),
        Column::exact("runs", |finding: &Finding| Some(finding.runs)),
        Column::text("failure", |finding: &Finding| match &finding.counterexample {
            Some(found) => found.summary(),
            None => String::new(),
        }),
        Column::text("repeat", |finding: &Finding| match &finding.counterexample {
            Some(found) => (commands.replay)(&finding.contender, found),
            None => String::new(),
        }),
        Column::text("note", |finding: &Finding| finding.notes.join("; ")),
        Column::text("view", |finding: &Finding| match &finding.counterexample {
            Some(found) => (commands.view)(finding, found).unwrap_or_default(),
            None => String::new(),
        }),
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
fn details(finding: &Finding, found: &Counterexample, commands: Commands<'_>) -> Vec<String> {
    let contender = &finding.contender;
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
    lines.push(format!("  repeat: {}", (commands.replay)(contender, found)));
    if let Some(command) = (commands.view)(finding, found) {
        lines.push(format!("  view:   {command}"));
    }
    lines
}
