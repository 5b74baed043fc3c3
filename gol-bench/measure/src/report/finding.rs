//! What stands under a record's table: notes, warnings and reasons, and last of all the finding.

use gol_exec::Kind;
use gol_sheet::numbers::{digits, percent, seconds};
use gol_sheet::{Remark, Tone, distinct};

use super::options::{TableLayout, TableOptions};
use super::survey::{Survey, greatest, is_a_baseline, pace};
use crate::analysis::{Note, Row, contradiction, times_as_fast};

/// With more engines' reasons than this, a brief table gives only the two that tell most.
const MOST_REASONS: usize = 4;
/// A smaller serial fraction is taken as this, so that its limit is a number.
const LEAST_SERIAL: f64 = 1e-6;

/// The lines between the legends and the finding.
pub(super) fn notes(survey: &Survey<'_>, options: &TableOptions) -> Vec<String> {
    let record = survey.record;
    let mut notes = Vec::new();
    let left_out = record.rows().len().saturating_sub(survey.rows.len());
    if left_out > 0 && options.layout == TableLayout::Rows {
        notes.push(format!(
            "A verbose table has {left_out} more rows: the slow kernels on threads."
        ));
    }
    if options.is_verbose {
        notes.extend(distinct(record.rows().iter().filter_map(amdahl_fit)));
    }
    let worded = |note: &Note| options.advised(&note.text, note.advice);
    notes.extend(record.warnings().iter().map(|warning| format!("Warning: {}", worded(warning))));

    // The table of a break-even is itself the reason.
    if record.spec.break_even.is_some() && survey.is_brief && !options.has_losses {
        return notes;
    }
    let shows_all = options.is_verbose
        || options.has_losses
        || record.reasons().len() <= MOST_REASONS
        || survey.any(|row| row.is_program());
    let telling = fastest_and_least_efficient(survey);
    let is_shown = |reason: &&Note| {
        shows_all || telling.iter().any(|row| reason.contenders.contains(&row.label))
    };
    notes.extend(record.reasons().iter().filter(is_shown).map(|reason| worded(reason) + "."));
    notes
}

fn amdahl_fit(row: &Row) -> Option<String> {
    let limit = 1.0 / row.amdahl?.max(LEAST_SERIAL);
    let (label, fraction) = (&row.label, percent(row.amdahl?));
    Some(format!("Amdahl fit: {label} is {fraction} serial, so at most {limit:.0} times as fast"))
}

/// Among the rows of several threads, and if possible among those that had a CPU for each.
fn fastest_and_least_efficient<'a>(survey: &Survey<'a>) -> Vec<&'a Row> {
    let mut rows = survey.rows.clone();
    rows.retain(|row| row.threads > 1 && row.cause.is_some());
    if rows.iter().any(|row| !row.oversubscribed) {
        rows.retain(|row| !row.oversubscribed);
    }
    greatest(&rows, pace).into_iter().chain(greatest(&rows, |row| Some(-row.efficiency?))).collect()
}

/// The finding: what was fastest, what failed, and the verdicts.
pub(super) fn remarks(survey: &Survey<'_>, options: &TableOptions) -> Vec<Remark> {
    let record = survey.record;
    // In a sweep of sizes, the two ends tell the story.
    let ends = distinct([0, survey.fastest.len().saturating_sub(1)]);
    let mut remarks: Vec<_> =
        ends.into_iter().filter_map(|it| headline(survey, it)).map(Remark::plain).collect();
    for row in record.failures() {
        let failure = row.failure.as_deref().unwrap_or_default();
        let text =
            format!("{}: {} on {}: {failure}", row.status, row.label, row.threads_in_words());
        remarks.push(Remark::marking(text, row.status, Tone::Bad));
    }
    let Some(requirement) = record.spec.requirement else { return remarks };
    for verdict in record.verdicts() {
        let (grade, reason) = (verdict.grade, options.advised(&verdict.reason, verdict.advice));
        let text = format!("{requirement} {grade}: {}: {reason}", verdict.contender);
        remarks.push(Remark::marking(text, grade, grade.tone()));
    }
    remarks
}

/// A sentence on the fastest row of a workload, if any row of it has a time.
fn headline(survey: &Survey<'_>, workload: usize) -> Option<String> {
    let fastest = (*survey.fastest.get(workload)?)?;
    let (width, height) = survey.record.spec.workloads[workload].size();
    let mut sentence = match survey.workload_names[workload].as_str() {
        _ if survey.fastest.len() == 1 => String::new(),
        "" => format!("At {width}x{height}, "),
        name => format!("At {width}x{height} ({name}), "),
    };
    sentence += &name(survey, fastest);

    let rivals = rivals(survey, fastest);
    let leads: Vec<String> = rivals.iter().filter_map(|it| lead(survey, fastest, it)).collect();
    if leads.is_empty() {
        sentence += &format!(" takes {}", seconds(fastest.median?));
    } else {
        sentence += &format!(" is fastest: {}", leads.join(", and "));
    }
    if survey.is_ladder && fastest.threads > 1 {
        sentence += &shares_of_the_gain(survey, fastest).unwrap_or_default();
    }
    if rivals.into_iter().chain([fastest]).any(|row| contradiction(row).is_some()) {
        sentence += ", by times that cannot be trusted";
    }
    Some(sentence + ".")
}

/// The rows to hold the `fastest` against: the slowest baseline, and the next best contender where
/// that is an outside program, or where that baseline is itself the fastest.
fn rivals<'a>(survey: &Survey<'a>, fastest: &'a Row) -> Vec<&'a Row> {
    let slowest = survey.slowest[fastest.workload].filter(|row| !row.is(fastest));
    let is_another =
        |row: &Row| row.workload == fastest.workload && row.contender() != fastest.contender();
    let next = greatest(&survey.rows, |row| pace(row).filter(|_| is_another(row)));
    let next =
        next.filter(|next| slowest.is_none_or(|slowest| next.is_program() && !next.is(slowest)));
    slowest.into_iter().chain(next).collect()
}

fn lead(survey: &Survey<'_>, fastest: &Row, rival: &Row) -> Option<String> {
    let ratio = times_as_fast(fastest, rival)?;
    let is_noise = ratio.interval.is_some_and(|[low, _]| low <= 1.0);
    let doubt = if is_noise { " (within the noise)" } else { "" };
    Some(format!("{} times as fast as {}{doubt}", digits(ratio.value), name(survey, rival)))
}

/// How the gain at the top of the ladder divides between the kernel and the threads.
fn shares_of_the_gain(survey: &Survey<'_>, fastest: &Row) -> Option<String> {
    let kernel = digits(survey.ratio(survey.record.baseline_of(fastest)?)?.value);
    Some(format!(". The kernel gives {kernel} times, and the threads {}", digits(fastest.speedup?)))
}

/// A row in words, with no more than tells it from the others of its workload.
fn name(survey: &Survey<'_>, row: &Row) -> String {
    let has_a_namesake = survey.any(|other| other.is_program() && other.engine == row.engine);
    let mut name = match row.chosen_kernel() {
        Some(kernel) if survey.is_ladder && is_a_baseline(survey.record, row) => kernel.into(),
        Some(kernel) if survey.kernels_differ || has_a_namesake => {
            format!("{} / {kernel}", row.engine)
        }
        _ => row.engine.clone(),
    };
    if let Some(tuning) = row.tuning.suffix().strip_prefix(", ") {
        name += &format!(" at {tuning}");
    }
    if row.kind == Kind::Parallel {
        name += &format!(" on {}", row.threads_in_words());
    }
    name
}
