//! Findings as text: a row for each contender and, on a terminal, each counterexample in full.

use gol_exec::Status;
use gol_measure::Grade;
use gol_sheet::{Column, Format, Table, printable};

use super::finding::{Contender, Extent, Finding};
use super::group::Group;
use super::test::Counterexample;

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
        for found in finding.failures.iter().chain(&finding.unconfirmed) {
            text += "\n";
            if extent == Extent::EveryGroup && found.depends_on_the_board() {
                text += &format!("[{}] ", found.test.group.name());
            }
            for line in details(finding, found, commands) {
                text += &printable(&line);
                text += "\n";
            }
        }
    }
    text
}

/// How it failed first, or that it is right. `None` if that cannot be told.
fn status(finding: &Finding) -> Option<Status> {
    match finding.failures.first() {
        Some(found) => Some(found.fault.status),
        None => (finding.grade() == Grade::Pass).then_some(Status::Ok),
    }
}

/// The table for a terminal, where the details follow it.
fn brief_table(findings: &[Finding], extent: Extent) -> Table {
    let mut columns = vec![
        Column::text("name", |finding: &Finding| finding.contender.name.clone()),
        Column::text("status", |finding: &Finding| {
            status(finding).map_or(Grade::Inconclusive.to_string(), |it| it.to_string())
        }),
        Column::exact("runs", |finding: &Finding| Some(finding.runs)),
    ];
    if extent == Extent::EveryGroup {
        columns.push(Column::text("groups passed", |finding: &Finding| {
            format!("{} of {}", finding.passed_groups().len(), finding.groups.len())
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
        Column::text("status", |finding: &Finding| {
            status(finding).map_or("inconclusive".into(), Status::key)
        }),
        Column::exact("runs", |finding: &Finding| Some(finding.runs)),
        of_first_failure("failure", |_, found| Some(found.summary())),
        of_first_failure("repeat", |finding, found| {
            Some((commands.replay)(&finding.contender, found))
        }),
        Column::text("note", |finding: &Finding| finding.notes.join("; ")),
        of_first_failure("view", commands.view),
    ];
    if extent == Extent::EveryGroup {
        columns.extend([
            Column::exact("groups", |finding: &Finding| Some(finding.groups.len())),
            Column::text("passed_groups", |finding: &Finding| names(&finding.passed_groups())),
            Column::text("failed_groups", |finding: &Finding| {
                let mut failed = finding.groups.clone();
                failed.retain(|&group| finding.failure_in(group).is_some());
                names(&failed)
            }),
        ]);
    }
    Table::new(findings, columns)
}

fn of_first_failure<'a>(
    title: &str,
    cell: impl Fn(&Finding, &Counterexample) -> Option<String> + 'a,
) -> Column<'a, Finding> {
    Column::text(title, move |finding: &Finding| {
        finding.first_failure().and_then(|found| cell(finding, found)).unwrap_or_default()
    })
}

fn names(groups: &[Group]) -> String {
    groups.iter().map(|group| group.name()).collect::<Vec<_>>().join("; ")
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
