//! The table of what changed between two runs.

use crate::measuring::record::stats::{FEWEST_FOR_INTERVAL, Figure, Interval};
use crate::measuring::record::{Change, Kind, Record, Row, Trend};
use crate::text::{Column, Format, Table, digits, distinct};

type ChangeColumn<'a> = Column<'a, Change<'a>>;

impl Record {
    /// A table of what changed from `old` to this run. [`Self::changes_from`] has its figures.
    pub fn render_changes(&self, old: &Self, format: Format) -> String {
        let changes = self.changes_from(old);
        let mut notes = Vec::new();
        let table = if format.is_for_programs() {
            notes.extend(self.differences_from(old));
            Table::new(&changes, for_programs())
        } else {
            notes.extend(legend(&changes));
            notes.extend(self.differences_from(old));
            notes.push(conclusion(&changes));
            Table::new(&changes, for_people(&changes)).without_blank_columns()
        };
        let heading = [old.describe_as("Before:"), self.describe_as("After: ")].concat();
        table.with_heading(heading).with_notes(notes).render(format)
    }

    /// Warnings that the two runs may differ for other reasons than their code.
    pub(crate) fn differences_from(&self, old: &Self) -> Vec<String> {
        let changes = self.changes_from(old);
        let pairs: Vec<(&Row, &Row)> =
            changes.iter().filter_map(|change| change.old.zip(change.new)).collect();

        let mut warnings = Vec::new();
        if !self.had_the_machine_of(old) {
            warnings.push("the machines, builds or pinning differ, which may explain any change");
        }
        if pairs.iter().any(|(before, after)| old.job_of(before) != self.job_of(after)) {
            warnings.push("the workloads differ, which may explain any change");
        }
        if pairs.iter().any(|(before, after)| old.held_against(before) != self.held_against(after))
        {
            warnings.push("the baselines differ, so the efficiencies cannot be compared");
        }
        warnings.iter().map(|warning| format!("Warning: {warning}")).collect()
    }

    fn had_the_machine_of(&self, old: &Self) -> bool {
        self.machine.describe() == old.machine.describe()
            && self.machine.build == old.machine.build
            && self.pinned == old.pinned
    }

    fn job_of(&self, row: &Row) -> Task<'_> {
        let workload = &self.workloads[row.workload];
        Task {
            digest: &workload.digest,
            rule: &workload.rule,
            edges: &workload.edges,
            width: row.width,
            generations: row.generations,
        }
    }

    /// The engine and kernel of a row's baseline.
    fn held_against(&self, row: &Row) -> Option<(&String, &Option<String>)> {
        let baseline = self.baseline_of(row)?;
        Some((&baseline.engine, &baseline.kernel))
    }

    /// The lines of the heading for one of the runs, the first of which starts with `title`.
    fn describe_as(&self, title: &str) -> Vec<String> {
        let mut facts = Vec::new();
        facts.extend(self.provenance.date.clone());
        facts.push(self.machine.processor.clone());
        facts.extend(self.provenance.load_average.map(|load| format!("load {load:.1}")));
        facts.push(format!("{} repeat(s)", self.rounds));

        let mut lines = vec![format!("{title} {}", facts.join(", "))];
        for index in 0..self.workloads.len() {
            lines.push(format!("        {}", self.describe_workload(index)));
        }
        lines
    }
}

/// The work that a row did.
#[derive(PartialEq)]
struct Task<'a> {
    digest: &'a str,
    rule: &'a str,
    edges: &'a str,
    /// In a weak sweep, the digest is only that of the board for one thread.
    width: usize,
    generations: u64,
}

/// The columns that say whose row it is.
fn naming_columns<'a>() -> Vec<ChangeColumn<'a>> {
    vec![
        Column::text("engine", |change: &Change<'_>| change.row().engine.clone()),
        Column::text("kernel", |change: &Change<'_>| {
            change.row().kernel.clone().unwrap_or_default()
        }),
        Column::exact("threads", |change: &Change<'_>| Some(change.row().threads)),
    ]
}

/// Their names and order never change. New ones go at the end.
fn for_programs<'a>() -> Vec<ChangeColumn<'a>> {
    let mut columns = naming_columns();
    columns.push(Column::exact("depth", |change: &Change<'_>| change.row().depth));
    columns.push(Column::text("size", sizes));
    columns.extend(Column::with_ends("rate_before", |change: &Change<'_>| rate(change.old)));
    columns.extend(Column::with_ends("rate_after", |change: &Change<'_>| rate(change.new)));
    columns.extend([
        Column::exact("ratio", |change: &Change<'_>| change.ratio),
        Column::text("finding", finding),
        Column::exact("ratio_low", |change: &Change<'_>| Some(change.ratio_interval?[0])),
        Column::exact("ratio_high", |change: &Change<'_>| Some(change.ratio_interval?[1])),
        Column::exact("efficiency_before", |change: &Change<'_>| change.old?.efficiency),
        Column::exact("efficiency_after", |change: &Change<'_>| change.new?.efficiency),
    ]);
    columns.extend(Column::with_ends("efficiency_change", |change: &Change<'_>| {
        (change.efficiency_change, change.efficiency_change_interval)
    }));
    columns.extend(Column::with_ends("adjusted_efficiency_change", |change: &Change<'_>| {
        Figure::split(change.adjusted_change())
    }));
    columns
}

fn for_people<'a>(changes: &[Change<'_>]) -> Vec<ChangeColumn<'a>> {
    let mut columns = naming_columns();
    columns.push(Column::exact("depth", |change: &Change<'_>| change.row().depth_asked));
    if distinct(changes.iter().map(sizes)).len() > 1 {
        columns.push(Column::text("size", sizes));
    }
    columns.extend([
        Column::numbers("G updates/s", |change: &Change<'_>| {
            before_and_after(change, |row| Some(digits(row.rate? / 1e9)))
        }),
        Column::numbers("change, %", |change: &Change<'_>| {
            let ratio = Figure::join(change.ratio, change.ratio_interval);
            ratio.map(|ratio| signed(ratio, 1.0)).unwrap_or_default()
        }),
        Column::numbers("efficiency, %", |change: &Change<'_>| {
            before_and_after(change, |row| Some(format!("{:.0}", 100.0 * efficiency(row)?)))
        }),
        Column::numbers("points", |change: &Change<'_>| {
            points(change).map(|points| signed(points, 0.0)).unwrap_or_default()
        }),
        Column::text("finding", finding),
    ]);
    columns
}

fn rate(row: Option<&Row>) -> (Option<f64>, Option<Interval>) {
    (row.and_then(|row| row.rate), row.and_then(Row::rate_interval))
}

/// A row's efficiency, if it has threads to be efficient with.
fn efficiency(row: &Row) -> Option<f64> {
    if row.kind == Kind::Parallel && row.threads > 1 { row.efficiency } else { None }
}

/// The change in that efficiency.
fn points(change: &Change<'_>) -> Option<Figure> {
    efficiency(change.row())?;
    Figure::join(change.efficiency_change, change.efficiency_change_interval)
}

fn sizes(change: &Change<'_>) -> String {
    let rows = change.old.into_iter().chain(change.new);
    distinct(rows.map(|row| format!("{}x{}", row.width, row.height))).join(", then ")
}

/// `80 to 91`, or just the one figure that there is.
fn before_and_after(change: &Change<'_>, show: fn(&Row) -> Option<String>) -> String {
    let rows = change.old.into_iter().chain(change.new);
    rows.filter_map(show).collect::<Vec<String>>().join(" to ")
}

/// How far `figure` is from `level`, in hundredths: `+25.0 [+21.3, +28.1]`.
fn signed(figure: Figure, level: f64) -> String {
    let show = |number: f64| format!("{:+.1}", 100.0 * (number - level));
    match figure.interval {
        Some([low, high]) => format!("{} [{}, {}]", show(figure.value), show(low), show(high)),
        None => show(figure.value),
    }
}

fn finding(change: &Change<'_>) -> String {
    let status = change.row().status;
    let Some(old) = change.old else { return format!("{status}, only in the new run") };
    let Some(new) = change.new else { return format!("{status}, only in the old run") };
    match change.trend {
        Trend::Faster => "faster, beyond noise".into(),
        Trend::Slower => "slower, beyond noise".into(),
        Trend::WithinNoise => "within noise".into(),
        Trend::TooFewRepeats => "too few rounds to tell".into(),
        Trend::NotComparable => format!("{}, then {}", old.status, new.status),
    }
}

fn legend(changes: &[Change<'_>]) -> Vec<String> {
    let mut lines = Vec::new();
    if changes.iter().any(|change| change.ratio_interval.is_some()) {
        lines.push("change: in the rate; in brackets, what the two 95% intervals allow".into());
    }
    if changes.iter().any(|change| points(change).is_some()) {
        lines.push("points: the new efficiency less the old".into());
    }
    lines
}

/// The finding of the whole table, in a sentence.
fn conclusion(changes: &[Change<'_>]) -> String {
    let count = |trend: Trend| changes.iter().filter(|change| change.trend == trend).count();
    let faster = count(Trend::Faster);
    let slower = count(Trend::Slower);
    let judged = faster + slower + count(Trend::WithinNoise);
    if faster + slower > 0 {
        format!("Beyond noise, {faster} of {judged} row(s) got faster, and {slower} got slower.")
    } else if judged > 0 {
        "No row changed beyond noise.".into()
    } else if count(Trend::TooFewRepeats) > 0 {
        format!("To tell a change from noise, each run needs {FEWEST_FOR_INTERVAL} repeats.")
    } else {
        "No row has a time in both runs, so there is nothing to compare.".into()
    }
}

#[cfg(test)]
mod tests;
