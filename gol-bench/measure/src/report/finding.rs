//! What stands under a record's table: notes, warnings and reasons, and last of all the finding.

use gol_exec::Kind;
use gol_sheet::numbers::{counted, digits, percent, seconds};
use gol_sheet::{Remark, Tone, distinct, grouped};

use super::options::TableOptions;
use super::survey::{Survey, greatest, is_a_baseline, needs_kernels, pace};
use crate::analysis::{Cause, Note, Row, contradiction, times_as_fast};

/// With more engines' reasons than this, a brief table gives only the two that tell most.
const MOST_REASONS: usize = 4;
/// A smaller serial fraction is taken as this, so that its limit is a number.
const LEAST_SERIAL: f64 = 1e-6;

/// The lines between the legends and the finding.
pub(super) fn notes(survey: &Survey<'_>, options: &TableOptions) -> Vec<String> {
    let record = survey.record;
    let mut notes = Vec::new();
    let left_out = record.rows_in_reading_order().len() - survey.rows.len();
    if left_out > 0 && !survey.is_overview && record.spec.break_even.is_none() {
        let rows = counted(left_out as u64, "more row");
        notes.push(format!("A verbose table has {rows}, of one thread or more threads than CPUs."));
    }
    if options.is_verbose {
        notes.extend(distinct(record.rows().iter().filter_map(amdahl_fit)));
    }
    let worded = |note: &Note| options.advised(&note.text, note.advice);
    notes.extend(record.warnings().iter().map(|warning| format!("Warning: {}", worded(warning))));

    // The table of a break-even is itself the reason.
    if record.spec.break_even.is_some() && !options.has_losses {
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
    // That little is lost, the table says itself.
    let has_a_loss = |reason: &&Note| {
        let loses = |row: &Row| row.threads > 1 && row.cause.is_some_and(|it| it != Cause::None);
        !survey.is_brief || survey.any(|row| loses(row) && reason.contenders.contains(&row.label))
    };
    notes.extend(
        record
            .reasons()
            .iter()
            .filter(is_shown)
            .filter(has_a_loss)
            .map(|reason| worded(reason) + "."),
    );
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
    let ends = ends.into_iter().filter(|_| record.spec.break_even.is_none());
    let mut remarks: Vec<_> =
        ends.filter_map(|it| headline(survey, it)).map(Remark::plain).collect();
    remarks.extend(shares_of_the_gain(survey).map(Remark::plain));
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
    let winners = winners(survey, fastest);
    sentence += &names(survey, &winners);

    let mut rivals = rivals(survey, fastest);
    rivals.retain(|rival| winners.iter().all(|it| !it.is(rival) && pace(it) >= pace(rival)));
    let leads: Vec<String> = rivals.iter().filter_map(|it| lead(survey, fastest, it)).collect();
    sentence += &match (winners.len() > 1, leads.join(", and ")) {
        (false, leads) if leads.is_empty() => format!(" takes {}", seconds(fastest.median?)),
        (false, leads) => format!(" is fastest: {leads}"),
        (true, leads) if leads.is_empty() => " tie: no difference is beyond the noise".into(),
        (true, leads) => format!(" tie as fastest: {leads}"),
    };
    if rivals.into_iter().chain(winners).any(|row| contradiction(row).is_some()) {
        sentence += ", by times that cannot be trusted";
    }
    Some(sentence + ".")
}

/// The `fastest`, and the best row of each other contender that ties with it, in the table's order.
/// One that is its own baseline may tie with that.
fn winners<'a>(survey: &Survey<'a>, fastest: &Row) -> Vec<&'a Row> {
    let tied = survey
        .rows
        .iter()
        .copied()
        .filter(|it| it.workload == fastest.workload && survey.is_best(it));
    let contenders = grouped(tied, |&row| (row.contender(), is_a_baseline(survey.record, row)));
    contenders.iter().filter_map(|rows| greatest(rows, pace)).collect()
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
    let ratio = digits(times_as_fast(fastest, rival)?.value);
    Some(format!("{ratio} times as fast as {}", names(survey, &[rival])))
}

/// Where several kernels ran, how the gain divides between the best of them and the threads.
fn shares_of_the_gain(survey: &Survey<'_>) -> Option<String> {
    let record = survey.record;
    let kernels: Vec<&Row> = record.kernels_alone().collect();
    let best = greatest(&kernels, pace)?;
    let worst = greatest(&kernels, |row| Some(-pace(row)?)).filter(|row| !row.is(best))?;
    let fastest =
        (*survey.fastest.last()?).filter(|it| it.threads > 1 && it.kernel == best.kernel)?;
    let (kernel, threads) = (digits(times_as_fast(best, worst)?.value), digits(fastest.speedup?));
    (record.spec.overview || survey.fastest.len() == 1)
        .then(|| format!("The kernel gives {kernel} times, and the threads {threads}."))
}

/// Rows of one workload in words, with no more than tells them from its others.
fn names(survey: &Survey<'_>, rows: &[&Row]) -> String {
    let mut others = survey.rows.clone();
    others.retain(|other| other.workload == rows[0].workload);
    let threads = |row: &Row| (row.kind == Kind::Parallel).then(|| row.threads_in_words());

    let mut text = String::new();
    for (index, row) in rows.iter().enumerate() {
        text += &row.engine;
        if let Some(kernel) = row.chosen_kernel().filter(|_| needs_kernels(&others)) {
            text += &format!(" / {kernel}");
        }
        if let Some(tuning) = row.tuning.suffix().strip_prefix(", ") {
            text += &format!(" at {tuning}");
        }
        // Neighbours that had the same threads say so once.
        let next = rows.get(index + 1).and_then(|next| threads(next));
        if let Some(count) = threads(row).filter(|count| Some(count) != next.as_ref()) {
            text += &format!(" on {count}");
        }
        text += match rows.len() - index {
            1 => "",
            2 => " and ",
            _ => ", ",
        };
    }
    text
}
