//! The two tables of an overview: what the arithmetic gives, and what each strategy makes of threads.

use gol_core::Rule;
use gol_exec::Kind;
use gol_sheet::numbers::digits;
use gol_sheet::{Column, Priority, Table, distinct, grouped};

use super::columns::{legends, scaled, status, threads};
use super::heading;
use super::survey::Survey;
use crate::analysis::{Figure, Row, times_as_fast};
use crate::record::Record;

/// The rows of one contender at one thread count, on each board that it ran.
type Line<'a> = Vec<&'a Row>;

pub(super) fn tables(survey: &Survey<'_>) -> Vec<Table> {
    vec![arithmetic(survey.record), strategies(survey)]
}

fn arithmetic(record: &Record) -> Table {
    let rows: Vec<&Row> = record.kernels_alone().collect();
    let gain = |row: &Row| match times_as_fast(row, rows[0]) {
        Some(ratio) => scaled(ratio, 1.0, false),
        None => status(row),
    };
    // Cells of many states are not packed in bits, whatever the kernel is called.
    let is_life_like = record.spec.workloads[0].rule.parse().is_ok_and(Rule::is_life_like);
    let computes = |row: &Row| if is_life_like { method(kernel(row)) } else { "" }.into();
    let columns = vec![
        Column::text("kernel", |row: &Row| kernel(row).into()),
        Column::text("computes", computes),
        Column::exact("billion cells/s", |row: &Row| Some(digits(row.rate? / 1e9))),
        Column::numbers("times as fast", gain),
    ];
    let (width, height) = record.spec.workloads[0].size();
    let title = format!("The arithmetic: one thread, on {width}x{height}");
    Table::new(rows.iter().copied(), columns)
        .without_blank_columns()
        .with_caption("kernels", heading::caption(record, &title))
        .with_heading([heading::in_brief(record), vec![title]].concat())
}

fn strategies(survey: &Survey<'_>) -> Table {
    let parallel = survey.rows.iter().copied().filter(|row| row.kind == Kind::Parallel);
    let lines: Vec<Line<'_>> = grouped(parallel, |&row| (&row.engine, &row.tuning, row.threads));
    let mut title = "The strategies: efficiency in %".to_owned();
    let mut columns = vec![
        Column::text("engine", |line: &Line<'_>| line[0].engine.clone() + &line[0].tuning.suffix())
            .with_legend(legends::EFFICIENCY),
        Column::text("strategy", |line: &Line<'_>| strategy(&line[0].engine).into())
            .with_priority(Priority::Medium),
    ];
    match &distinct(lines.iter().map(|line| line[0].threads_in_words()))[..] {
        _ if survey.any(|row| row.oversubscribed) => {
            columns.push(counts().with_legend(legends::OVERSUBSCRIBED))
        }
        [count] => title += &format!(", on {count}"),
        _ => columns.push(counts()),
    }

    let has_intervals = survey.needs_intervals();
    for rows in grouped(survey.rows.iter().copied(), |row| row.workload) {
        let first = rows[0];
        let on_it = |line: &Line<'_>, show: &dyn Fn(&Row) -> String| {
            line.iter().find(|row| row.workload == first.workload).map(|row| show(row))
        };
        let raw = move |row: &Row| row.raw().map_or(status(row), |it| points(it, has_intervals));
        let size = format!("{}x{}", first.width, first.height);
        let mut legend = format!("{size}: with the {} kernel", kernel(first));
        if lines.iter().any(|line| on_it(line, &raw).is_none()) {
            legend += "; - marks an engine that cannot run it";
        }
        let cell = move |line: &Line<'_>| on_it(line, &raw).unwrap_or("-".into());
        columns.push(Column::numbers(&size, cell).with_legend(legend));
        if survey.needs_adjusted() {
            let adjusted = |row: &Row| row.adjusted().map_or(String::new(), |it| points(it, false));
            let cell = move |line: &Line<'_>| on_it(line, &adjusted);
            columns.push(Column::exact("adjusted", cell).with_legend(legends::ADJUSTED));
        }
    }
    Table::new(&lines, columns)
        .with_caption("comparison", heading::caption(survey.record, &title))
        .with_heading(vec![title])
}

fn counts<'a>() -> Column<'a, Line<'a>> {
    Column::numbers("threads", |line: &Line<'_>| threads(line[0])).with_priority(Priority::Key)
}

/// In whole percent, so that two boards fit side by side.
fn points(figure: Figure, has_interval: bool) -> String {
    figure.with_interval_if(has_interval).written(|share| format!("{:.0}", 100.0 * share))
}

pub(super) fn kernel(row: &Row) -> &str {
    row.kernel.as_deref().unwrap_or_default()
}

fn method(kernel: &str) -> &'static str {
    match kernel {
        "naive" => "a cell at a time",
        "ghost" => "a row of bytes at a time",
        _ => "a word or vector of bits at a time",
    }
}

/// Nothing is known of a user's own.
pub(super) fn strategy(engine: &str) -> &'static str {
    match engine {
        "threads" => "team and barrier",
        "rayon" => "parallel loops",
        "futures" => "fork and join",
        "channels" => "messages",
        "tasks" => "graph of tasks",
        "blocks" => "2-D blocks",
        _ => "",
    }
}
