//! The classic efficiency table: threads across, and engines or sizes down.

use std::collections::{BTreeSet, HashMap};

use super::columns::{
    ADJUSTED_LEGEND, EFFICIENCY_LEGEND, ESTIMATE_LEGEND, OVERSUBSCRIBED_LEGEND, status,
};
use super::options::TableOptions;
use super::survey::Survey;
use crate::measuring::record::stats::Figure;
use crate::measuring::record::{JudgedOn, Kind, Record, Row, Status};
use crate::text::{Column, Priority, Table, distinct, with_interval};

/// A line of the table: one parallel contender, measured or else estimated.
struct GridLine<'a> {
    first: &'a Row,
    by_threads: HashMap<usize, &'a Row>,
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
    table.with_summary(vec![first_line, record.workloads_in_brief()])
}

fn grid_lines(record: &Record) -> Vec<GridLine<'_>> {
    let mut places = HashMap::new();
    let mut lines = Vec::new();
    let rows = record.rows.iter().chain(&record.estimates);
    for row in rows.filter(|row| row.kind == Kind::Parallel) {
        let key = (row.series(), row.status == Status::Estimate);
        let place = *places.entry(key).or_insert(lines.len());
        if place == lines.len() {
            lines.push(GridLine { first: row, by_threads: HashMap::new() });
        }
        lines[place].by_threads.insert(row.threads, row);
    }
    lines
}

impl GridLine<'_> {
    fn name(&self) -> String {
        let kind = if self.first.status == Status::Estimate { " (estimate)" } else { "" };
        format!("{}{kind}", self.first.engine)
    }

    fn kernel(&self) -> String {
        self.first.kernel.clone().unwrap_or_default()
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

    /// Its rows, from the fewest threads to the most.
    fn rows(&self) -> Vec<&Row> {
        let mut rows: Vec<&Row> = self.by_threads.values().copied().collect();
        rows.sort_by_key(|row| row.threads);
        rows
    }

    /// That of its first row that is not ok, if there is one.
    fn status(&self) -> Status {
        let mut statuses = self.rows().into_iter().map(|row| row.status);
        statuses.find(|status| *status != Status::Ok).unwrap_or(Status::Ok)
    }

    fn warnings(&self) -> String {
        let all = self.rows().into_iter().flat_map(|row| &row.warnings);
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
        keys.push(Column::text("kernel", GridLine::kernel));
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
        Column::text("kernel", GridLine::kernel),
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
    columns
}
