//! What a student is told: a section for each thing that carries points.
//!
//! The same sections make `feedback.md` and Gradescope's results. A student's names and output are
//! only ever shown as text.

use gol_measure::{Grade, Record, Row};
use gol_sheet::{markdown_code, markdown_text, printable, seconds};

use super::scorecard::{
    GroupCard, GroupVerdict, PartCard, PartOutcome, Score, Scorecard, TimingState,
};
use super::workshop::SUBMISSION;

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

pub(super) fn sections(card: &Scorecard) -> Vec<Section> {
    let mut sections = Vec::new();
    for part in &card.parts {
        let title = format!("{}, right answers", part.name);
        sections.push(Section { title, score: part.answers_score(), blocks: answers(part) });
        if let Some(score) = part.efficiency_score() {
            let title = format!("{}, efficiency", part.name);
            sections.push(Section { title, score, blocks: efficiency(part) });
        }
    }
    sections
}

/// What undecided points mean, if there are any.
pub(super) fn review_notice(score: Score) -> Option<String> {
    if score.undecided == 0.0 {
        return None;
    }
    Some(format!(
        "This score is not final: {} points are held for review by the teaching staff.",
        score.undecided
    ))
}

/// The whole of `feedback.md`.
pub(super) fn markdown(card: &Scorecard) -> String {
    let mut blocks = vec![format!("# {}: {}", markdown_text(&card.name), card.score())];
    blocks.extend(review_notice(card.score()));
    for section in sections(card) {
        blocks.push(format!("## {}: {}", markdown_text(&section.title), section.score));
        blocks.extend(section.blocks.iter().map(Block::markdown));
    }
    blocks.join("\n\n") + "\n"
}

impl Section {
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

fn answers(part: &PartCard) -> Vec<Block> {
    let mut blocks = Vec::new();
    if let Some(file) = &part.file {
        let mut text = format!("The file that was graded is {file}");
        if !part.passed_over.is_empty() {
            text += &format!(", and not {}", part.passed_over.join(" or "));
        }
        blocks.push(sentence(&text));
    }
    if let Some(command) = &part.build_command
        && !part.is_right()
    {
        let lead = format!("The command that builds it, with your files in a folder {SUBMISSION}:");
        blocks.push(Block::Paragraph(lead));
        blocks.push(Block::Code(command.clone()));
    }
    match &part.outcome {
        PartOutcome::Missing { why } | PartOutcome::Undecided { why } => blocks.push(sentence(why)),
        PartOutcome::Unbuilt { why, output } => {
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
    let result = match group.result {
        GroupVerdict::Passed => "passed",
        GroupVerdict::Failed { .. } => "FAILED",
        GroupVerdict::Untried => "not tried, as the program did not start or did not end",
    };
    format!("{}: {result}", group.name)
}

fn failure(group: &GroupCard) -> Vec<Block> {
    let GroupVerdict::Failed { summary, drawing, replay } = &group.result else {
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

fn efficiency(part: &PartCard) -> Vec<Block> {
    let Some(efficiency) = &part.efficiency else { return Vec::new() };
    if part.is_undecided() {
        return vec![sentence("It will be timed if it passes every check")];
    }
    if !part.is_right() {
        return vec![sentence("Only a program that passes every check is timed")];
    }
    match &efficiency.state {
        TimingState::Waiting => vec![sentence("It has not been timed yet")],
        TimingState::Hindered { why } => vec![sentence(&format!("It could not be timed: {why}"))],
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

#[cfg(test)]
mod tests {
    use super::super::scorecard::tests::part;
    use super::*;

    fn feedback(name: &str, part: PartCard) -> String {
        markdown(&Scorecard { name: name.into(), fingerprint: String::new(), parts: vec![part] })
    }

    #[test]
    fn a_shortfall_has_its_interval_and_its_reason() {
        let text = feedback("ada", program_of_threads(4, [5.8, 5.9, 6.0, 6.0, 6.1, 6.2]));
        assert!(text.contains("It falls short: 33.3% ["), "{text}");
        assert!(text.contains("to waiting (at barriers, locks or messages)"), "{text}");
    }

    /// A right part that starts `threads` on four CPUs, and takes `seconds`.
    fn program_of_threads(threads: usize, seconds: [f64; 6]) -> PartCard {
        let mut part = part(3, seconds);
        let old = part.record().unwrap();
        let mut samples = old.samples().clone();
        samples.rows[1].profile.as_mut().unwrap().threads_working = threads;
        let record = Record::new(old.spec().clone(), samples);
        let state = TimingState::Timed { alone_because: None, record: Box::new(record) };
        part.set_timing(state, String::new());
        part
    }

    #[test]
    fn a_student_is_warned_of_the_program_and_given_no_advice_for_staff() {
        let part = program_of_threads(8, [2.1, 2.2, 2.6, 2.7, 3.4, 3.5]);
        assert!(part.review().unwrap().contains("the interval holds the requirement"));
        assert!(part.record().unwrap().warnings()[0].text.contains("times vary"));

        let text = feedback("ada", part);
        assert!(text.contains(": the interval holds the requirement.\n"), "{text}");
        assert!(text.contains("(8 on 4 CPUs)"), "{text}");
        assert!(!text.contains("try ") && !text.contains("vary"), "{text}");
    }

    #[test]
    fn names_and_output_stay_text() {
        let mut part = part(0, [1.0; 6]);
        let output = "```\n# <b>\u{1b}[31m".into();
        part.outcome = PartOutcome::Unbuilt { why: "it does not build".into(), output };
        let text = feedback("<i>[a](b)\n# c", part);
        assert!(text.starts_with("# \\<i\\>[a\\](b)\\\\n\\# c: 0 of 30\n"), "{text}");
        assert!(text.contains("````text\n```\n# <b>\\u{1b}[31m\n````\n"), "{text}");
    }
}
