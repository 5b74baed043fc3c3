//! The classic efficiency table: threads across, and engines or sizes down.

use std::collections::{BTreeMap, BTreeSet};

use gol_exec::{Kind, Status};
use gol_sheet::{Column, Priority, Table, grouped};

use super::columns::{cut_for_programs, legends, status, tuning, warnings_on};
use super::heading;
use super::options::TableOptions;
use super::survey::Survey;
use crate::analysis::{Figure, Row};
use crate::record::Record;
use crate::spec::JudgedOn;

/// A line of the table: one parallel contender, measured or else estimated.
struct Line<'a> {
    first: &'a Row,
    by_threads: BTreeMap<usize, &'a Row>,
}

/// The efficiency that fills the cells.
struct Measure {
    title: &'static str,
    key: &'static str,
    legend: &'static str,
    of: fn(&Row) -> Option<Figure>,
}

const RAW: Measure =
    Measure { title: "Efficiency", key: "efficiency", legend: legends::EFFICIENCY, of: Row::raw };
const ADJUSTED: Measure = Measure {
    title: "Adjusted efficiency",
    key: "adjusted_efficiency",
    legend: legends::ADJUSTED,
    of: Row::adjusted,
};

pub(super) fn table(survey: &Survey<'_>, options: &TableOptions) -> Table {
    let record = survey.record;
    let is_adjusted = options.is_adjusted || record.spec.judged_on == JudgedOn::Adjusted;
    let measure = if is_adjusted { &ADJUSTED } else { &RAW };
    let lines = lines_of(record);
    let counts: BTreeSet<usize> =
        lines.iter().flat_map(|line| line.by_threads.keys().copied()).collect();

    let columns = if options.sheet.format.is_for_programs() {
        for_programs(record, &counts, measure)
    } else {
        for_people(survey, &counts, measure)
    };
    let (_, unit) = survey.words_for_contenders();
    let title = format!("{} in % on p {unit}", measure.title);
    let mut table =
        Table::new(&lines, columns).with_caption("efficiency", heading::caption(record, &title));

    let has_figures = lines
        .iter()
        .flat_map(|line| line.by_threads.values())
        .any(|row| (measure.of)(row).is_some());
    if !has_figures {
        table = table.with_notes(vec![format!("No row has an {}.", measure.title.to_lowercase())]);
    }
    if options.sheet.format.is_for_programs() {
        return table.with_heading(heading::in_full(record));
    }
    let table = table.without_blank_columns();
    if options.is_verbose {
        return table.with_heading([heading::in_full(record), vec![title]].concat());
    }
    let first_line = format!("{title}; {}", record.samples.machine.in_brief());
    let mut lines = vec![first_line, heading::workloads_in_brief(record)];
    lines.extend(heading::checks_of_a_variant(record));
    table.with_heading(lines)
}

fn lines_of(record: &Record) -> Vec<Line<'_>> {
    let rows = record.rows_in_reading_order().into_iter();
    let parallel = rows.filter(|row| row.kind == Kind::Parallel);
    let mut lines = Vec::new();
    for rows in grouped(parallel, |&row| (row.contender(), row.status == Status::Estimate)) {
        let by_threads = rows.iter().map(|&row| (row.threads, row)).collect();
        lines.push(Line { first: rows[0], by_threads });
    }
    lines
}

impl Line<'_> {
    fn name(&self) -> String {
        let kind = if self.first.status == Status::Estimate { " (estimate)" } else { "" };
        format!("{}{kind}", self.first.engine)
    }

    /// Its figure, or else why it has none.
    fn cell(&self, threads: usize, measure: &Measure) -> String {
        let Some(row) = self.by_threads.get(&threads) else { return String::new() };
        match (measure.of)(row) {
            Some(figure) => figure.times(100.0).in_digits(),
            None if row.status == Status::Ok => "-".into(),
            None => status(row),
        }
    }

    /// That of its first row that is not ok, if there is one.
    fn status(&self) -> Status {
        let mut statuses = self.by_threads.values().map(|row| row.status);
        statuses.find(|status| *status != Status::Ok).unwrap_or(Status::Ok)
    }
}

fn for_people<'a>(
    survey: &'a Survey<'_>,
    counts: &BTreeSet<usize>,
    measure: &'static Measure,
) -> Vec<Column<'a, Line<'a>>> {
    let record = survey.record;
    let (title, _) = survey.words_for_contenders();
    let mut name = Column::text(title, Line::name).with_legend(measure.legend);
    if !record.analysis.estimates.is_empty() {
        name = name.with_legend(legends::ESTIMATE);
    }
    let mut keys = vec![name];
    if survey.needs_kernels {
        keys.push(Column::words("kernel", |line: &Line<'_>| line.first.kernel.clone()));
    }
    if survey.workloads_differ() {
        keys.push(Column::text("workload", |line: &Line<'_>| {
            survey.workload_names[line.first.workload].clone()
        }));
    }
    if record.spec.workloads.len() > 1 {
        keys.push(Column::numbers("size", |line: &Line<'_>| {
            let workload = &record.spec.workloads[line.first.workload];
            format!("{}x{}", workload.width, workload.height)
        }));
    }
    keys.extend(tuning(|line: &Line<'_>| &line.first.tuning));

    let mut columns: Vec<_> = keys.into_iter().map(|it| it.with_priority(Priority::Key)).collect();
    for &threads in counts {
        let cell = move |line: &Line<'_>| line.cell(threads, measure);
        columns.push(if threads > record.samples.machine.usable_cpus {
            Column::numbers(&format!("p={threads}*"), cell).with_legend(legends::OVERSUBSCRIBED)
        } else if record.samples.machine.shares_cores(threads) {
            Column::numbers(&format!("p={threads}+"), cell).with_legend(legends::SHARED_CORES)
        } else {
            Column::numbers(&format!("p={threads}"), cell)
        });
    }
    columns
}

fn for_programs<'a>(
    record: &'a Record,
    counts: &BTreeSet<usize>,
    measure: &'static Measure,
) -> Vec<Column<'a, Line<'a>>> {
    let workload = |line: &Line<'_>| &record.spec.workloads[line.first.workload];
    let mut columns = vec![
        Column::text("engine", |line: &Line<'_>| line.first.engine.clone()),
        Column::words("kernel", |line: &Line<'_>| line.first.kernel.clone()),
        Column::exact("depth", |line: &Line<'_>| line.first.tuning.depth),
        Column::exact("width", move |line| Some(workload(line).width)),
        Column::exact("height", move |line| Some(workload(line).height)),
        Column::text("status", |line: &Line<'_>| line.status().key()),
    ];
    for &threads in counts {
        let title = format!("{}_{threads}", measure.key);
        columns.push(Column::exact(&title, move |line: &Line<'_>| {
            Some((measure.of)(line.by_threads.get(&threads)?)?.value)
        }));
    }
    columns.push(Column::text("warnings", |line: &Line<'_>| warnings_on(line.first, record)));
    columns.push(Column::words("variant", |line: &Line<'_>| line.first.variant.clone()));
    columns.extend(cut_for_programs(|line: &Line<'_>| &line.first.tuning));
    columns
}
