//! The tables of what changed between two runs: one for programs, or two narrow ones for people.

use gol_exec::Kind;
use gol_sheet::numbers::counted;
use gol_sheet::{Column, Priority, Remark, Sheet, Table, Tone, digits, distinct};

use super::columns::{cut_for_programs, tuning};
use super::heading;
use super::survey::needs_kernels;
use crate::analysis::stats::FEWEST_FOR_INTERVAL;
use crate::analysis::{Figure, Row};
use crate::change::{Change, Trend};
use crate::record::Record;

type ChangeColumn<'a> = Column<'a, Change<'a>>;

/// What the brackets of a change hold. That is wider than a 95% interval of its own would be.
const CAUTIOUS: &str = "the worst and the best that the two runs' 95% intervals allow";
/// Sets the later lines about a run under the first.
const INDENT: &str = "        ";

impl Record {
    /// A table of what changed from `old` to this run. [`Self::changes_from`] has its figures.
    pub fn render_changes(&self, old: &Self, sheet: impl Into<Sheet>) -> String {
        let sheet = sheet.into();
        let changes = self.changes_from(old);
        let heading = [describe(old, "Before:"), describe(self, "After: ")].concat();
        let warnings = self.warnings_on_changes(old);
        if sheet.format.is_for_programs() {
            let table = Table::new(&changes, for_programs());
            return table.with_heading(heading).with_notes(warnings).render(sheet);
        }

        let keys = || key_columns(&changes, old, self);
        let mut text = String::new();
        let mut last = Table::new(&changes, rate_columns(keys()))
            .without_blank_columns()
            .with_caption("change", caption(old, self, "Rates before and after"))
            .with_heading(heading);
        let parallel: Vec<Change<'_>> = changes.iter().copied().filter(has_efficiencies).collect();
        if !parallel.is_empty() {
            text = last.render(sheet) + "\n";
            last = Table::new(&parallel, efficiency_columns(keys()))
                .without_blank_columns()
                .with_caption(
                    "efficiency-change",
                    caption(old, self, "Efficiency before and after"),
                );
        }
        let mut finding = vec![conclusion(&changes)];
        // A row that failed has no trend, so the conclusion alone would sound as if all were well.
        if let failed @ 1.. = self.failures().count() {
            let sentence = format!("In the new run, {} failed.", counted(failed as u64, "row"));
            finding.push(Remark::marking(sentence, "failed", Tone::Bad));
        }
        text + &last.with_notes(warnings).with_finding(finding).render(sheet)
    }

    /// The lines that cast doubt on such a table: how the runs differ, and each one's own warnings.
    pub fn warnings_on_changes(&self, old: &Self) -> Vec<String> {
        self.lines_on_changes(old, warning_lines)
    }

    /// How the runs differ, and the `lines` of each. One that only one run has says which.
    pub(super) fn lines_on_changes(
        &self,
        old: &Self,
        lines: fn(&Self) -> Vec<String>,
    ) -> Vec<String> {
        let (before, after) = (lines(old), lines(self));
        let marked = |line: &String| match (before.contains(line), after.contains(line)) {
            (true, false) => format!("Before: {line}"),
            (false, true) => format!("After: {line}"),
            _ => line.clone(),
        };
        let differences = self.differences_from(old).into_iter().map(|it| format!("Warning: {it}"));
        distinct(before.iter().chain(&after).map(marked).chain(differences))
    }
}

/// A run's warnings without their advice, which only whoever measures can follow.
pub(super) fn warning_lines(record: &Record) -> Vec<String> {
    record.warnings().iter().map(|warning| format!("Warning: {}", warning.text)).collect()
}

/// That of the `new` run, with the workloads of the `old` one if they were others.
fn caption(old: &Record, new: &Record, title: &str) -> String {
    let (caption, before) = (heading::caption(new, title), heading::workloads_in_brief(old));
    if before == heading::workloads_in_brief(new) {
        caption
    } else {
        format!("{caption} Before: {before}.")
    }
}

/// The lines of the heading for one of the runs, the first of which starts with `title`.
fn describe(record: &Record, title: &str) -> Vec<String> {
    let start = heading::start(record).map_or(String::new(), |start| format!("; {start}"));
    let first = format!("{title} {}{start}", record.samples.machine.in_brief());
    let others = heading::workloads(record).into_iter().chain(heading::checks_of_a_variant(record));
    [first].into_iter().chain(others.map(|line| format!("{INDENT}{line}"))).collect()
}

fn kernel_column<'a>() -> ChangeColumn<'a> {
    Column::words("kernel", |change: &Change<'_>| change.row().kernel.clone())
}

fn engine_column<'a>() -> ChangeColumn<'a> {
    Column::text("engine", |change: &Change<'_>| change.row().engine.clone())
}

fn threads_column<'a>() -> ChangeColumn<'a> {
    Column::exact("threads", |change: &Change<'_>| Some(change.row().threads))
}

/// Their names and order never change. New ones go at the end.
fn for_programs<'a>() -> Vec<ChangeColumn<'a>> {
    let mut columns = vec![engine_column(), kernel_column(), threads_column()];
    columns.push(Column::exact("depth", |change: &Change<'_>| change.row().depth));
    columns.push(Column::text("size", sizes));
    columns
        .extend(Column::with_ends("rate_before", |change: &Change<'_>| change.old?.rate_figure()));
    columns
        .extend(Column::with_ends("rate_after", |change: &Change<'_>| change.new?.rate_figure()));
    columns.extend([
        Column::exact("ratio", |change: &Change<'_>| change.ratio),
        Column::text("finding", finding),
        Column::exact("ratio_low", |change: &Change<'_>| Some(change.ratio_interval?[0])),
        Column::exact("ratio_high", |change: &Change<'_>| Some(change.ratio_interval?[1])),
        Column::exact("efficiency_before", |change: &Change<'_>| change.old?.efficiency),
        Column::exact("efficiency_after", |change: &Change<'_>| change.new?.efficiency),
    ]);
    columns.extend(Column::with_ends("efficiency_change", Change::raw_change));
    columns.extend(Column::with_ends("adjusted_efficiency_change", Change::adjusted_change));
    columns.extend([
        Column::words("variant_before", |change: &Change<'_>| change.old?.variant.clone()),
        Column::words("variant_after", |change: &Change<'_>| change.new?.variant.clone()),
    ]);
    columns.extend(cut_for_programs(|change: &Change<'_>| &change.row().tuning));
    columns
}

/// The columns that tell the rows of `changes` apart.
fn key_columns<'a>(changes: &[Change<'_>], old: &Record, new: &Record) -> Vec<ChangeColumn<'a>> {
    let mut columns = vec![engine_column()];
    let rows: Vec<&Row> = changes.iter().map(Change::row).collect();
    if needs_kernels(&rows) {
        columns.push(kernel_column());
    }
    let old_names = heading::workload_names(old);
    let new_names = heading::workload_names(new);
    columns.push(Column::text("workload", move |change: &Change<'_>| {
        let names = if change.new.is_some() { &new_names } else { &old_names };
        names[change.row().workload].clone()
    }));
    if distinct(changes.iter().map(sizes)).len() > 1 {
        columns.push(Column::text("size", sizes));
    }
    columns.extend(tuning(|change: &Change<'_>| &change.row().tuning));
    columns.push(threads_column());
    columns.into_iter().map(|column| column.with_priority(Priority::Key)).collect()
}

fn rate_columns(keys: Vec<ChangeColumn<'_>>) -> Vec<ChangeColumn<'_>> {
    let rates = |change: &Change<'_>| before_and_after(change, |row| Some(row.rate? / 1e9));
    let percent =
        |change: &Change<'_>| signed(Figure::join(change.ratio, change.ratio_interval), 1.0);

    let mut columns = keys;
    columns.extend([
        Column::numbers("G updates/s", rates).with_priority(Priority::Low),
        Column::exact("change, %", percent)
            .with_legend("change: in the rate, so that +100% is twice as fast")
            .with_intervals(CAUTIOUS),
        Column::text("finding", finding).with_tone(tone),
    ]);
    columns
}

fn efficiency_columns(keys: Vec<ChangeColumn<'_>>) -> Vec<ChangeColumn<'_>> {
    let both = |change: &Change<'_>| before_and_after(change, |row| Some(100.0 * row.efficiency?));
    let raw = |change: &Change<'_>| signed(change.raw_change(), 0.0);
    let adjusted = |change: &Change<'_>| signed(change.adjusted_change(), 0.0);

    let mut columns = keys;
    columns.extend([
        Column::numbers("efficiency, %", both),
        Column::exact("points", raw)
            .with_legend("points: the new efficiency less the old")
            .with_intervals(CAUTIOUS),
        Column::exact("adjusted", adjusted)
            .with_legend("adjusted: the same, against what the cores could do around each run")
            .with_intervals(CAUTIOUS),
    ]);
    columns
}

/// Whether a row has threads to be efficient with, and an efficiency in both runs.
fn has_efficiencies(change: &Change<'_>) -> bool {
    let row = change.row();
    row.kind == Kind::Parallel && row.threads > 1 && change.efficiency_change.is_some()
}

fn sizes(change: &Change<'_>) -> String {
    let rows = change.old.into_iter().chain(change.new);
    distinct(rows.map(|row| format!("{}x{}", row.width, row.height))).join(", then ")
}

/// `80.0 to 91.2`, or just the one figure that there is.
fn before_and_after(change: &Change<'_>, figure: fn(&Row) -> Option<f64>) -> String {
    let rows = change.old.into_iter().chain(change.new);
    rows.filter_map(figure).map(digits).collect::<Vec<String>>().join(" to ")
}

/// How far `figure` is from `level`, in hundredths: `+25.0 [+21.3, +28.1]`.
fn signed(figure: Option<Figure>, level: f64) -> Option<String> {
    Some(figure?.written(|number| format!("{:+.1}", 100.0 * (number - level))))
}

fn finding(change: &Change<'_>) -> String {
    let status = change.row().status;
    let Some(old) = change.old else { return format!("{status}, only in the new run") };
    let Some(new) = change.new else { return format!("{status}, only in the old run") };
    match change.trend {
        Trend::Faster => "faster, beyond noise".into(),
        Trend::Slower => "slower, beyond noise".into(),
        Trend::WithinNoise => "within noise".into(),
        Trend::TooFewRounds => "too few rounds to tell".into(),
        Trend::NotComparable => format!("{}, then {}", old.status, new.status),
    }
}

fn tone(change: &Change<'_>) -> Option<Tone> {
    match change.trend {
        Trend::Faster => Some(Tone::Good),
        Trend::Slower => Some(Tone::Bad),
        Trend::WithinNoise | Trend::TooFewRounds | Trend::NotComparable => None,
    }
}

/// The finding of the whole table, in a sentence.
fn conclusion(changes: &[Change<'_>]) -> Remark {
    let count = |trend: Trend| changes.iter().filter(|change| change.trend == trend).count();
    let faster = count(Trend::Faster);
    let slower = count(Trend::Slower);
    let judged = faster + slower + count(Trend::WithinNoise);
    let sentence = if faster + slower > 0 {
        let rows = counted(judged as u64, "row");
        format!("Beyond noise, {faster} of {rows} got faster, and {slower} got slower.")
    } else if judged > 0 {
        "No row changed beyond noise.".into()
    } else if count(Trend::TooFewRounds) > 0 {
        format!("To tell a change from noise, each run needs {FEWEST_FOR_INTERVAL} rounds.")
    } else {
        "No row has a time in both runs, so there is nothing to compare.".into()
    };
    Remark::plain(sentence)
}
