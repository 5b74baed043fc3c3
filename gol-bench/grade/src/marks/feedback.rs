//! What a student is told: a section for each thing that carries points.
//!
//! The same sections make `feedback.md` and Gradescope's results. A student's names and output are
//! only ever shown as text.

use gol_measure::{Grade, Record, Row};
use gol_sheet::{markdown_code, markdown_text, printable, seconds};

use super::ruling::{Marks, PartMarks, Ruling, Score};
use super::scorecard::{GroupCard, GroupVerdict, PartOutcome, SUBMISSION, TimingState};

/// A compiler's first errors are the ones to mend, and the rest often follow from them.
const MAX_COMPILER_LINES: usize = 60;

/// One thing that carries points, and what there is to say of it.
pub(super) struct Section {
    pub title: String,
    pub score: Score,
    blocks: Vec<Block>,
}

enum Block {
    Heading(String),
    Paragraph(String),
    List(Vec<String>),
    /// Lines whose spacing matters.
    Code(String),
}

pub(super) fn sections(marks: &Marks<'_>) -> Vec<Section> {
    let mut sections = Vec::new();
    for part in &marks.parts {
        let name = &part.card.name;
        let blocks =
            part.comment.map(comment).map(Block::Paragraph).into_iter().chain(answers(part));
        sections.push(Section::new(format!("{name}, right answers"), &part.answers, blocks));
        if let Some(ruling) = &part.efficiency {
            sections.push(Section::new(format!("{name}, efficiency"), ruling, efficiency(part)));
        }
    }
    sections
}

/// What there is to say of the whole score.
pub(super) fn opening(marks: &Marks<'_>) -> Vec<String> {
    let mut lines = Vec::new();
    if marks.decided.is_some() {
        lines.push("The teaching staff gave this score, in place of the points below.".into());
    } else if !marks.reviews().is_empty() {
        lines.push(format!(
            "This score is not final: {} points are held for review by the teaching staff.",
            marks.score().undecided
        ));
    }
    lines.extend(marks.comment.map(comment));
    lines
}

fn comment(text: &str) -> String {
    format!("From the teaching staff: {}", text.split_whitespace().collect::<Vec<_>>().join(" "))
}

/// The whole of `feedback.md`.
pub(super) fn markdown(marks: &Marks<'_>) -> String {
    let mut blocks = vec![format!("# {}: {}", markdown_text(marks.name), marks.score())];
    blocks.extend(opening(marks).iter().map(|line| markdown_text(line)));
    for section in sections(marks) {
        blocks.push(format!("## {}: {}", markdown_text(&section.title), section.score));
        blocks.extend(section.blocks.iter().map(Block::markdown));
    }
    blocks.join("\n\n") + "\n"
}

impl Section {
    fn new(title: String, ruling: &Ruling, blocks: impl IntoIterator<Item = Block>) -> Self {
        let decided =
            ruling.is_the_teachers.then(|| sentence("The teaching staff gave these points"));
        Self { title, score: ruling.score, blocks: decided.into_iter().chain(blocks).collect() }
    }

    /// All but its title, with no markup.
    pub(super) fn plain_text(&self) -> String {
        let blocks: Vec<String> = self.blocks.iter().map(Block::plain_text).collect();
        blocks.join("\n\n")
    }
}

impl Block {
    fn markdown(&self) -> String {
        match self {
            Self::Heading(text) => format!("### {}", markdown_text(text)),
            Self::Paragraph(text) => markdown_text(text),
            Self::List(items) => lines(items, |item| format!("- {}", markdown_text(item))),
            Self::Code(text) => markdown_code(text),
        }
    }

    fn plain_text(&self) -> String {
        match self {
            Self::Heading(text) | Self::Paragraph(text) => printable(text),
            Self::List(items) => lines(items, |item| format!("- {}", printable(item))),
            Self::Code(text) => lines(text.lines(), |line| format!("    {}", printable(line))),
        }
    }
}

fn lines<T>(items: impl IntoIterator<Item = T>, line: impl Fn(T) -> String) -> String {
    items.into_iter().map(line).collect::<Vec<_>>().join("\n")
}

/// `text`, with a capital and a full stop.
fn sentence(text: &str) -> Block {
    let mut letters = text.trim_end_matches('.').chars();
    let first: String = letters.next().into_iter().flat_map(char::to_uppercase).collect();
    Block::Paragraph(format!("{first}{}.", letters.as_str()))
}

fn answers(marks: &PartMarks<'_>) -> Vec<Block> {
    let part = marks.card;
    let mut blocks = Vec::new();
    if let Some(file) = &part.file {
        let mut text = format!("The file that was graded is {file}");
        if !part.passed_over.is_empty() {
            text += &format!(", and not {}", part.passed_over.join(" or "));
        }
        blocks.push(sentence(&text));
    }
    if let Some(command) = &part.build_command
        && !marks.is_right()
    {
        let lead = format!("The command that builds it, with your files in a folder {SUBMISSION}:");
        blocks.push(Block::Paragraph(lead));
        blocks.push(Block::Code(command.clone()));
    }
    match &part.outcome {
        PartOutcome::Missing { why, unused } => {
            blocks.push(sentence(why));
            if !unused.is_empty() {
                blocks.push(sentence(&format!("It was not found in {}", unused.join(" or "))));
            }
        }
        PartOutcome::Unbuilt { why, output } | PartOutcome::Undecided { why, output } => {
            blocks.push(sentence(why));
            if !output.trim().is_empty() {
                blocks.push(Block::Code(first_lines(output)));
            }
        }
        PartOutcome::Checked { groups, notes } => {
            blocks.push(sentence("Each group of checks has an equal share of the points"));
            blocks.push(Block::List(groups.iter().map(group_line).collect()));
            blocks.extend(notes.iter().map(|note| sentence(&format!("Note: {note}"))));
            blocks.extend(groups.iter().flat_map(failure));
        }
    }
    blocks
}

fn first_lines(output: &str) -> String {
    let mut text =
        lines(output.lines().take(MAX_COMPILER_LINES), |line| line.replace('\t', "    "));
    if output.lines().count() > MAX_COMPILER_LINES {
        text += "\n[and more]";
    }
    text
}

fn group_line(group: &GroupCard) -> String {
    let result = match &group.result {
        GroupVerdict::Passed => "passed",
        GroupVerdict::Failed { .. } => "FAILED",
        GroupVerdict::Unconfirmed { summary } => &format!("it failed only once: {summary}"),
        GroupVerdict::Untried => "not tried, after the failures below",
    };
    format!("{}: {result}", group.name)
}

fn failure(group: &GroupCard) -> Vec<Block> {
    let GroupVerdict::Failed { summary, drawing, replay, .. } = &group.result else {
        return Vec::new();
    };
    let mut blocks = vec![Block::Heading(format!("Failed: {}", group.name)), sentence(summary)];
    if !drawing.trim().is_empty() {
        blocks.push(Block::Code(drawing.clone()));
    }
    blocks.push(Block::Paragraph("To see it again:".into()));
    blocks.push(Block::Code(replay.clone()));
    blocks
}

fn efficiency(part: &PartMarks<'_>) -> Vec<Block> {
    let Some(efficiency) = &part.card.efficiency else { return Vec::new() };
    if !part.is_right() {
        return vec![sentence("Only a program that passes every check is timed")];
    }
    match &efficiency.state {
        TimingState::Waiting => vec![sentence("It has not been timed yet")],
        TimingState::Hindered { why } => vec![sentence(&format!("It could not be timed: {why}"))],
        TimingState::Unconfirmed { summary } => {
            vec![sentence(&format!("It failed only once: {summary}"))]
        }
        TimingState::Timed { alone_because, record } => {
            let mut blocks = Vec::new();
            if let Some(why) = alone_because {
                blocks.push(sentence(&format!("It was timed against itself on one CPU, as {why}")));
            }
            blocks.extend(measurement(record));
            blocks
        }
    }
}

fn measurement(record: &Record) -> Vec<Block> {
    let mut blocks = Vec::new();
    if let (Some(verdict), Some(required)) = (record.verdicts().first(), record.spec().requirement)
    {
        let outcome = match verdict.grade {
            Grade::Pass => "It meets that",
            Grade::Fail => "It falls short",
            Grade::Inconclusive => "The measurement cannot tell",
        };
        blocks.push(sentence(&format!(
            "An efficiency of {}% on {} CPU(s) is required. {outcome}: {}",
            (1e4 * required.efficiency).round() / 100.0,
            required.threads,
            verdict.reason
        )));
    }

    blocks.push(Block::List(record.rows().iter().map(time_line).collect()));
    blocks.push(sentence(&format!(
        "Times are medians of {} runs, and brackets hold 95% confidence intervals",
        record.samples().rounds
    )));
    for reason in record.reasons() {
        blocks.push(sentence(&reason.text));
    }
    for warning in record.warnings() {
        // The others are about the machine or the job, which only the staff can change.
        if !warning.contenders.is_empty() {
            blocks.push(sentence(&format!("Note: {}", warning.text)));
        }
    }
    blocks
}

fn time_line(row: &Row) -> String {
    let result = match (&row.failure, row.median) {
        (Some(failure), _) => format!("{}: {failure}", row.status),
        (None, Some(median)) => seconds(median),
        (None, None) => row.status.to_string(),
    };
    format!(
        "{} on {}, {}x{} for {} generations: {result}",
        row.engine,
        row.threads_in_words(),
        row.width,
        row.height,
        row.generations
    )
}
