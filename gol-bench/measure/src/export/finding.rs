//! What stands under a record's table: notes, warnings and reasons, and last of all the finding.

use gol_exec::Kind;
use gol_sheet::numbers::{digits, percent, seconds};
use gol_sheet::{Remark, Tone, distinct};

use super::options::{TableLayout, TableOptions};
use super::survey::{Podium, Survey, is_a_baseline, pace, times_as_fast};
use crate::record::{Grade, Record, Row, contradiction};

/// With more engines' reasons than this, a brief table gives only the two that tell most.
const MOST_REASONS: usize = 4;
/// A smaller serial fraction is taken as this, so that its limit is a number.
const LEAST_SERIAL: f64 = 1e-6;

impl Grade {
    pub fn tone(self) -> Tone {
        match self {
            Self::Pass => Tone::Good,
            Self::Inconclusive => Tone::Doubtful,
            Self::Fail => Tone::Bad,
        }
    }
}

/// The lines between the legends and the finding.
pub(super) fn notes(survey: &Survey<'_>, options: &TableOptions) -> Vec<String> {
    let record = survey.record;
    let mut notes = Vec::new();
    let left_out = record.rows.len().saturating_sub(survey.rows.len());
    if left_out > 0 && options.layout == TableLayout::Rows {
        notes.push(format!(
            "A verbose table has {left_out} more rows: the slow kernels on threads."
        ));
    }
    if options.is_verbose {
        notes.extend(distinct(record.rows.iter().filter_map(|row| amdahl_fit(record, row))));
    }
    notes.extend(record.warnings.iter().map(|warning| format!("Warning: {warning}")));
    if options.is_verbose || options.has_losses {
        notes.extend_from_slice(record.reasons());
    } else {
        notes.extend(telling_reasons(survey));
    }
    notes
}

fn amdahl_fit(record: &Record, row: &Row) -> Option<String> {
    let fraction = row.amdahl?;
    Some(format!(
        "Amdahl fit: {} is {} serial, so at most {:.0} times as fast",
        record.label(row),
        percent(fraction),
        1.0 / fraction.max(LEAST_SERIAL)
    ))
}

/// All the reasons, unless a sweep of our engines has so many that they would bury the finding.
/// Then those of the fastest contender and of the least efficient.
fn telling_reasons(survey: &Survey<'_>) -> Vec<String> {
    let record = survey.record;
    if record.reasons().len() <= MOST_REASONS || survey.any(|row| row.command.is_some()) {
        return record.reasons().to_vec();
    }
    let mut leaders: Vec<&Row> =
        survey.rows.iter().copied().filter(|row| row.threads > 1 && row.cause.is_some()).collect();
    if leaders.iter().any(|row| !row.oversubscribed) {
        leaders.retain(|row| !row.oversubscribed);
    }
    let fastest = extreme(&leaders, |row| row.rate);
    let least_efficient = extreme(&leaders, |row| Some(-row.efficiency?));
    let openings: Vec<String> =
        fastest.into_iter().chain(least_efficient).map(|row| record.label(row) + " on ").collect();
    let is_telling = |reason: &&String| openings.iter().any(|opening| reason.starts_with(opening));
    record.reasons().iter().filter(is_telling).cloned().collect()
}

/// The row with the greatest `figure`, among those that have one.
fn extreme<'a>(rows: &[&'a Row], figure: impl Fn(&Row) -> Option<f64>) -> Option<&'a Row> {
    let figures = rows.iter().filter_map(|&row| Some((row, figure(row)?)));
    figures.max_by(|(_, a), (_, b)| a.total_cmp(b)).map(|(row, _)| row)
}

/// The finding: what was fastest, what failed, and the verdicts.
pub(super) fn remarks(survey: &Survey<'_>) -> Vec<Remark> {
    let record = survey.record;
    // In a sweep of sizes, the two ends tell the story.
    let last = record.workloads.len().saturating_sub(1);
    let mut remarks = Vec::new();
    for workload in distinct([0, last]) {
        remarks.extend(headline(survey, workload).map(Remark::plain));
    }
    for row in &record.rows {
        if let Some(failure) = &row.failure {
            let who = format!("{} on {}", record.label(row), row.threads_in_words());
            let text = format!("{}: {who}: {failure}", row.status);
            remarks.push(Remark::marking(text, row.status, Tone::Bad));
        }
    }
    if let Some(requirement) = record.requirement {
        for verdict in record.verdicts() {
            let grade = verdict.grade;
            let text = format!("{requirement} {grade}: {}: {}", verdict.contender, verdict.reason);
            remarks.push(Remark::marking(text, grade, grade.tone()));
        }
    }
    remarks
}

/// A sentence on the fastest row of a workload, if any row of it has a time.
fn headline(survey: &Survey<'_>, workload: usize) -> Option<String> {
    let podium = survey.podiums.get(workload)?;
    let fastest = podium.fastest?;
    let mut sentence = String::new();
    if survey.podiums.len() > 1 {
        let facts = &survey.record.workloads[workload];
        sentence += &format!("At {}x{}", facts.width, facts.height);
        if survey.workloads_differ() {
            sentence += &format!(" ({})", survey.workload_names[workload]);
        }
        sentence += ", ";
    }
    sentence += &name(survey, fastest);

    let rivals = rivals(survey, podium);
    let leads: Vec<String> = rivals.iter().filter_map(|it| lead(survey, fastest, it)).collect();
    if leads.is_empty() {
        sentence += &format!(" takes {}", seconds(fastest.median?));
    } else {
        sentence += &format!(" is fastest: {}", leads.join(", and "));
    }
    if survey.is_ladder {
        sentence += &shares_of_the_gain(survey, fastest).unwrap_or_default();
    }
    if rivals.into_iter().chain([fastest]).any(|row| contradiction(row).is_some()) {
        sentence += ", by times that cannot be trusted";
    }
    Some(sentence + ".")
}

/// The rows to hold the fastest against: the yardstick, and the next best contender where that is
/// an outside program, or where the yardstick itself is the fastest.
fn rivals<'a>(survey: &Survey<'a>, podium: &Podium<'a>) -> Vec<&'a Row> {
    let Some(fastest) = podium.fastest else { return Vec::new() };
    let mut rivals: Vec<&Row> = podium.yardstick.into_iter().collect();
    rivals.retain(|yardstick| !std::ptr::eq(*yardstick, fastest));

    let mut others = survey.rows.clone();
    others.retain(|row| row.workload == fastest.workload && row.series() != fastest.series());
    if let Some(next) = extreme(&others, pace)
        && (rivals.is_empty() || next.command.is_some())
        && !rivals.iter().any(|rival| std::ptr::eq(*rival, next))
    {
        rivals.push(next);
    }
    rivals
}

fn lead(survey: &Survey<'_>, fastest: &Row, rival: &Row) -> Option<String> {
    let ratio = times_as_fast(fastest, rival)?;
    let is_noise = ratio.interval.is_some_and(|[low, _]| low <= 1.0);
    let doubt = if is_noise { " (within the noise)" } else { "" };
    Some(format!("{} times as fast as {}{doubt}", digits(ratio.value), name(survey, rival)))
}

/// How the gain at the top of the ladder divides between the kernel and the threads.
fn shares_of_the_gain(survey: &Survey<'_>, fastest: &Row) -> Option<String> {
    if fastest.threads == 1 {
        return None;
    }
    let kernel = survey.ratio(survey.record.baseline_of(fastest)?)?.value;
    let threads = fastest.speedup?;
    Some(format!(
        ". The kernel gives {} times, and the threads {}",
        digits(kernel),
        digits(threads)
    ))
}

/// A row in words, with no more than tells it from the others of its workload.
fn name(survey: &Survey<'_>, row: &Row) -> String {
    let mut name = match row.chosen_kernel() {
        Some(kernel) if survey.is_ladder && is_a_baseline(survey.record, row) => kernel.into(),
        Some(kernel) if survey.kernels_differ => format!("{} / {kernel}", row.engine),
        _ => row.engine.clone(),
    };
    if let Some(depth) = row.depth_asked {
        name += &format!(" at depth {depth}");
    }
    if row.kind == Kind::Parallel {
        name += &format!(" on {}", row.threads_in_words());
    }
    name
}
