//! Findings as text: a row for each contender and, on a terminal, each counterexample in full.

use gol_core::Board;

use super::Contender;
use super::finding::{Counterexample, Finding};
use crate::Format;
use crate::text::{Column, Table, printable};

/// An input with a longer side would not fit a terminal, so it is not drawn.
const MAX_DRAWN_SIDE: usize = 24;

/// Words the command that shows a contender's failure again.
type ReplayCommand<'a> = &'a dyn Fn(&Contender, &Counterexample) -> String;

/// The findings in `format`, each failure with the command that `replay` gives for it.
pub(crate) fn render_findings(
    findings: &[Finding],
    format: Format,
    replay: ReplayCommand<'_>,
) -> String {
    if format != Format::Table {
        return full_table(findings, replay).render(format);
    }
    let mut text = brief_table(findings).render(format);
    for finding in findings {
        if let Some(found) = &finding.counterexample {
            text += "\n";
            for line in details(&finding.contender, found, replay) {
                text += &printable(&line);
                text += "\n";
            }
        }
    }
    text
}

/// The table for a terminal, where the details follow it.
fn brief_table(findings: &[Finding]) -> Table {
    let columns = vec![
        Column::text("name", |finding: &Finding| finding.contender.name.clone()),
        Column::text("status", |finding: &Finding| finding.status().to_string()),
        Column::exact("runs", |finding: &Finding| Some(finding.runs)),
    ];
    let mut notes = Vec::new();
    for finding in findings {
        if let Some(note) = finding.note {
            notes.push(format!("note: {}: {note}", finding.contender.name));
        }
    }
    Table::new(findings, columns).with_notes(notes)
}

/// The table that stands alone.
fn full_table(findings: &[Finding], replay: ReplayCommand<'_>) -> Table {
    let columns = vec![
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
        Column::text("note", |finding: &Finding| finding.note.unwrap_or_default().into()),
    ];
    Table::new(findings, columns)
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
    let picture = match &found.picture {
        Some(picture) => picture.clone(),
        None => draw_input(&found.trial.case.board),
    };
    for line in picture.lines() {
        lines.push(format!("  {line}"));
    }
    if let Some(path) = &found.saved {
        lines.push(format!("  saved:  {}", path.display()));
    }
    lines.push(format!("  repeat: {}", replay(contender, found)));
    lines
}

/// The board alone, spaced as it would be beside the answers. Nothing, if it is too large.
fn draw_input(board: &Board) -> String {
    if board.width() > MAX_DRAWN_SIDE || board.height() > MAX_DRAWN_SIDE {
        return String::new();
    }
    let mut picture = String::from(" input\n");
    for row in board.to_rows() {
        let cells: Vec<String> = row.iter().map(u8::to_string).collect();
        picture += &format!(" {}\n", cells.join("  "));
    }
    picture
}
