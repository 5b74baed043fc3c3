//! The table of a break-even: a line for each contender, with the boards across.

use gol_sheet::numbers::percent;
use gol_sheet::{Column, Priority, Table, distinct};

use super::columns::{cut_for_programs, legends, status, threads, tuning, warnings_on};
use super::heading;
use super::options::TableOptions;
use super::survey::Survey;
use crate::analysis::{BreakEven, Figure, Row};
use crate::record::Record;
use crate::spec::{JudgedOn, WorkloadFacts};

struct Line<'a> {
    found: &'a BreakEven,
    /// From the smallest board.
    rows: Vec<&'a Row>,
    judged_on: JudgedOn,
}

/// `None` if the record is of no break-even.
pub(super) fn table(survey: &Survey<'_>, options: &TableOptions) -> Option<Table> {
    let record = survey.record;
    let wanted = percent(record.spec.break_even?).replace(".0", "");
    let lines: Vec<_> = record.analysis.break_evens.iter().map(|it| Line::of(it, record)).collect();
    if options.sheet.format.is_for_programs() {
        return Some(Table::new(&lines, for_programs(record)));
    }
    let table = Table::new(&lines, for_people(survey, &wanted))
        .without_blank_columns()
        .with_caption("break-even", heading::caption(record, &format!("Break-even at {wanted}")));
    Some(if options.is_verbose { table } else { table.with_heading(heading::in_brief(record)) })
}

impl<'a> Line<'a> {
    fn of(found: &'a BreakEven, record: &'a Record) -> Self {
        let rows = found.rows.iter().map(|&index| &record.rows()[index]).collect();
        Self { found, rows, judged_on: record.spec.judged_on }
    }

    fn efficiency(&self, board: (usize, usize)) -> Option<Figure> {
        self.rows.iter().find(|row| size(row) == board)?.judged(self.judged_on)
    }

    /// The smallest board, or as much as is known of it.
    fn finding(&self) -> String {
        let BreakEven { exchange_seconds, possibly_from, surely_from, .. } = *self.found;
        let mut timed = self.rows.iter().map(|row| size(row));
        let has_a_figure = |&board: &(usize, usize)| self.efficiency(board).is_some();
        let (Some(smallest), Some(largest), Some(_)) =
            (timed.clone().find(has_a_figure), timed.rfind(has_a_figure), exchange_seconds)
        else {
            let failed = self.rows.iter().find(|row| row.median.is_none());
            return failed.map_or("unknown".into(), |row| status(row));
        };
        match (possibly_from, surely_from) {
            (None, _) => format!("not by {}", name(largest)),
            (Some(low), None) if low == smallest => "unknown".into(),
            (Some(low), None) => format!("{} or more", name(low)),
            (Some(low), Some(high)) if low == smallest => format!("{} or less", name(high)),
            (Some(low), Some(high)) if low == high => name(high),
            (Some(low), Some(high)) => format!("{} to {}", name(low), name(high)),
        }
    }
}

fn size(row: &Row) -> (usize, usize) {
    (row.width, row.height)
}

/// A square is called by its side.
fn name((width, height): (usize, usize)) -> String {
    if width == height { width.to_string() } else { format!("{width}x{height}") }
}

/// From the smallest.
fn boards(record: &Record) -> Vec<(usize, usize)> {
    let mut boards = distinct(record.spec.workloads.iter().map(WorkloadFacts::size));
    boards.sort_by_key(|&(width, height)| width as u64 * height as u64);
    boards
}

fn kernel<'a>() -> Column<'a, Line<'a>> {
    Column::words("kernel", |line: &Line<'_>| line.rows[0].kernel.clone())
}

fn for_people<'a>(survey: &Survey<'a>, wanted: &str) -> Vec<Column<'a, Line<'a>>> {
    let (who, unit) = survey.words_for_contenders();
    let mut keys = vec![Column::text(who, |line: &Line<'_>| line.rows[0].engine.clone())];
    keys.extend(survey.needs_kernels.then(kernel));
    keys.extend(tuning(|line: &Line<'_>| &line.rows[0].tuning));
    let mut count = Column::numbers(unit, |line: &Line<'_>| threads(line.rows[0]));
    if survey.any(|row| row.oversubscribed) {
        count = count.with_legend(legends::OVERSUBSCRIBED);
    }
    keys.push(count);
    let mut columns: Vec<_> = keys.into_iter().map(|it| it.with_priority(Priority::Key)).collect();

    let cost = |line: &Line<'_>| Some(line.found.exchange_seconds?.times(1e6).in_digits());
    let mut exchange = Column::exact("exchange, µs", cost)
        .with_legend("exchange: the time lost at each swap of ghost rows, on the smallest board");
    if survey.any(|row| row.is_program()) {
        exchange = exchange.with_legend("A program is taken to exchange once in a generation");
    }
    let adjusted = if survey.record.spec.judged_on == JudgedOn::Raw { "" } else { "adjusted " };
    columns.push(exchange);
    columns.push(Column::text("break-even", Line::finding).with_legend(format!(
        "break-even: the smallest board that is {wanted} efficient; a range if noise hides it"
    )));
    for board in boards(survey.record) {
        let cell =
            move |line: &Line<'_>| Some(format!("{:.0}", 100.0 * line.efficiency(board)?.value));
        let legend = format!("Under each side of board: the {adjusted}efficiency, in %");
        columns.push(Column::exact(&name(board), cell).with_legend(legend));
    }
    columns
}

fn for_programs(record: &Record) -> Vec<Column<'_, Line<'_>>> {
    let mut columns = vec![
        Column::text("engine", |line: &Line<'_>| line.rows[0].engine.clone()),
        kernel(),
        Column::exact("threads", |line: &Line<'_>| Some(line.rows[0].threads)),
        Column::exact("depth", |line: &Line<'_>| line.rows[0].tuning.depth),
    ];
    columns.extend(cut_for_programs(|line: &Line<'_>| &line.rows[0].tuning));
    columns.extend(Column::with_ends("exchange_seconds", |line: &Line<'_>| {
        line.found.exchange_seconds
    }));
    columns.extend([
        Column::text("break_even", Line::finding),
        Column::exact("possibly_from", |line: &Line<'_>| line.found.possibly_from.map(name)),
        Column::exact("surely_from", |line: &Line<'_>| line.found.surely_from.map(name)),
        Column::text("warnings", |line: &Line<'_>| warnings_on(line.rows[0], record)),
    ]);
    for board in boards(record) {
        let figure = move |line: &Line<'_>| line.efficiency(board);
        columns.extend(Column::with_ends(&format!("efficiency_{}", name(board)), figure));
    }
    columns
}
