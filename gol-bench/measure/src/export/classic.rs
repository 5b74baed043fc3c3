//! The classic efficiency table: threads across, and engines or sizes down.

use std::collections::{BTreeMap, BTreeSet};

use gol_exec::Kind;
use gol_sheet::{Column, Priority, Table, distinct, grouped, with_interval};

use super::columns::{
    ADJUSTED_LEGEND, EFFICIENCY_LEGEND, ESTIMATE_LEGEND, OVERSUBSCRIBED_LEGEND, kernel, status,
};
use super::options::TableOptions;
use super::survey::Survey;
use crate::record::stats::Figure;
use crate::record::{JudgedOn, Record, Row, Status};

/// A line of the table: one parallel contender, measured or else estimated.
struct GridLine<'a> {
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
    Measure { title: "Efficiency", key: "efficiency", legend: EFFICIENCY_LEGEND, of: Row::raw };
const ADJUSTED: Measure = Measure {
    title: "Adjusted efficiency",
    key: "adjusted_efficiency",
    legend: ADJUSTED_LEGEND,
    of: Row::adjusted,
};

pub(super) fn table(survey: &Survey<'_>, options: &TableOptions) -> Table {
    let record = survey.record;
    let is_adjusted = options.is_adjusted || record.judged_on == JudgedOn::Adjusted;
    let measure = if is_adjusted { &ADJUSTED } else { &RAW };
    let lines = grid_lines(record);
    let counts: BTreeSet<usize> =
        lines.iter().flat_map(|line| line.by_threads.keys().copied()).collect();

    let columns = if options.sheet.format.is_for_programs() {
        for_programs(record, &counts, measure)
    } else {
        for_people(survey, &counts, measure)
    };
    let unit = if survey.any(|row| row.command.is_none()) { "threads" } else { "CPUs" };
    let title = format!("{} in % on p {unit}", measure.title);
    let mut table = Table::new(&lines, columns).with_caption("efficiency", record.caption(&title));

    let has_figures = lines
        .iter()
        .flat_map(|line| line.by_threads.values())
        .any(|row| (measure.of)(row).is_some());
    if !has_figures {
        table = table.with_notes(vec![format!("No row has an {}.", measure.title.to_lowercase())]);
    }
    if options.sheet.format.is_for_programs() {
        return table.with_heading(record.heading());
    }
    if options.is_verbose {
        return table.with_heading([record.heading(), vec![title]].concat());
    }
    let first_line = format!("{title}; {}", record.machine.in_brief());
    let mut heading = vec![first_line, record.workloads_in_brief()];
    heading.extend(record.checks_of_a_variant());
    table.with_heading(heading)
}

fn grid_lines(record: &Record) -> Vec<GridLine<'_>> {
    let rows = record.rows_in_reading_order().into_iter().chain(&record.estimates);
    let parallel = rows.filter(|row| row.kind == Kind::Parallel);
    let mut lines = Vec::new();
    for rows in grouped(parallel, |&row| (row.series(), row.status == Status::Estimate)) {
        let by_threads = rows.iter().map(|&row| (row.threads, row)).collect();
        lines.push(GridLine { first: rows[0], by_threads });
    }
    lines
}

impl GridLine<'_> {
    fn name(&self) -> String {
        let kind = if self.first.status == Status::Estimate { " (estimate)" } else { "" };
        format!("{}{kind}", self.first.engine)
    }

    /// Its figure, or else why it has none.
    fn cell(&self, threads: usize, measure: &Measure) -> String {
        let Some(row) = self.by_threads.get(&threads) else { return String::new() };
        match (measure.of)(row) {
            Some(figure) => with_interval(Some(figure.value), figure.interval, 100.0),
            None if row.status == Status::Ok => "-".into(),
            None => status(row),
        }
    }

    /// That of its first row that is not ok, if there is one.
    fn status(&self) -> Status {
        let mut statuses = self.by_threads.values().map(|row| row.status);
        statuses.find(|status| *status != Status::Ok).unwrap_or(Status::Ok)
    }

    fn warnings(&self) -> String {
        let all = self.by_threads.values().flat_map(|row| &row.warnings);
        distinct(all.map(String::as_str)).join(" | ")
    }
}

fn for_people<'a>(
    survey: &'a Survey<'_>,
    counts: &BTreeSet<usize>,
    measure: &'static Measure,
) -> Vec<Column<'a, GridLine<'a>>> {
    let record = survey.record;
    let title = if survey.any(|row| row.command.is_none()) { "engine" } else { "program" };
    let mut name = Column::text(title, GridLine::name).with_legend(measure.legend);
    if !record.estimates.is_empty() {
        name = name.with_legend(ESTIMATE_LEGEND);
    }
    let mut keys = vec![name];
    if survey.kernels_differ {
        keys.push(Column::text("kernel", |line: &GridLine<'_>| kernel(line.first)));
    }
    if survey.workloads_differ() {
        keys.push(Column::text("workload", |line: &GridLine<'_>| {
            survey.workload_names[line.first.workload].clone()
        }));
    }
    if record.workloads.len() > 1 {
        keys.push(Column::numbers("size", |line: &GridLine<'_>| {
            let workload = &record.workloads[line.first.workload];
            format!("{}x{}", workload.width, workload.height)
        }));
    }
    if survey.any(|row| row.depth_asked.is_some()) {
        keys.push(Column::exact("depth", |line: &GridLine<'_>| line.first.depth_asked));
    }

    let mut columns: Vec<_> = keys.into_iter().map(|it| it.with_priority(Priority::Key)).collect();
    for &threads in counts {
        let cell = move |line: &GridLine<'_>| line.cell(threads, measure);
        columns.push(if threads > record.machine.usable_cpus {
            Column::numbers(&format!("p={threads}*"), cell).with_legend(OVERSUBSCRIBED_LEGEND)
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
) -> Vec<Column<'a, GridLine<'a>>> {
    let workload = |line: &GridLine<'_>| &record.workloads[line.first.workload];
    let mut columns = vec![
        Column::text("engine", |line: &GridLine<'_>| line.first.engine.clone()),
        Column::text("kernel", |line: &GridLine<'_>| kernel(line.first)),
        Column::exact("depth", |line: &GridLine<'_>| line.first.depth_asked),
        Column::exact("width", move |line| Some(workload(line).width)),
        Column::exact("height", move |line| Some(workload(line).height)),
        Column::text("status", |line: &GridLine<'_>| line.status().key()),
    ];
    for &threads in counts {
        let title = format!("{}_{threads}", measure.key);
        columns.push(Column::exact(&title, move |line: &GridLine<'_>| {
            Some((measure.of)(line.by_threads.get(&threads)?)?.value)
        }));
    }
    columns.push(Column::text("warnings", GridLine::warnings));
    columns.push(Column::text("variant", |line: &GridLine<'_>| {
        line.first.variant.clone().unwrap_or_default()
    }));
    columns
}
