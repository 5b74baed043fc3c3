//! What one exchange costs a contender, and the smallest board that repays it.
//!
//! The second is Task Bench's minimum effective task granularity, as a size of board. It is always
//! one of the boards that were timed: nothing is interpolated.

use gol_exec::{Kind, Status};
use gol_sheet::grouped;
use serde::Serialize;

use super::row::Row;
use super::stats::{self, Figure};
use crate::samples::Samples;
use crate::spec::{JudgedOn, Spec};

/// A board's width and height.
type Board = (usize, usize);

/// One parallel contender at one thread count, across the boards. Each field is a key of the JSON.
#[derive(Clone, Debug, PartialEq, Serialize)]
pub(crate) struct BreakEven {
    /// The indices of its rows, from the smallest board.
    pub rows: Vec<usize>,
    /// On the smallest board that has a time, where the work hides it least.
    pub exchange_seconds: Option<Figure>,
    /// The smallest board whose interval reaches the efficiency that is asked.
    pub possibly_from: Option<Board>,
    /// The smallest whose whole interval does.
    pub surely_from: Option<Board>,
}

pub(super) fn all(rows: &[Row], spec: &Spec, samples: &Samples) -> Vec<BreakEven> {
    let Some(wanted) = spec.break_even else { return Vec::new() };
    // A board of few rows may have run fewer threads than were asked for.
    let takes_part = |&index: &usize| {
        let row = &rows[index];
        row.kind == Kind::Parallel && row.threads > 1 && spec.threads.contains(&row.threads)
    };
    let across_boards = |&index: &usize| {
        let row = &rows[index];
        (&row.engine, &row.kernel, &row.variant, &row.tuning, row.threads)
    };
    let mut all = Vec::new();
    for mut indices in grouped((0..rows.len()).filter(takes_part), across_boards) {
        indices.sort_by_key(|&index| rows[index].width as u64 * rows[index].height as u64);
        // Nothing is said of a contender that lacked CPUs, or was ever wrong.
        let mut own: Vec<&Row> = indices.iter().map(|&index| &rows[index]).collect();
        if own.iter().any(|row| row.oversubscribed || row.status == Status::Wrong) {
            own.clear();
        }
        let first_where = |end: usize| {
            let reaches = |it: Figure| it.interval.map_or(it.value, |ends| ends[end]) >= wanted;
            let row = own.iter().find(|row| row.judged(spec.judged_on).is_some_and(reaches))?;
            Some((row.width, row.height))
        };
        all.push(BreakEven {
            exchange_seconds: own.iter().find_map(|row| exchange_seconds(row, samples)),
            surely_from: first_where(0),
            possibly_from: first_where(1),
            rows: indices,
        });
    }
    all
}

/// The time of a run, less its share of the baseline's in the same round, for each exchange.
fn exchange_seconds(row: &Row, samples: &Samples) -> Option<Figure> {
    let baseline = samples.baseline_of(row).filter(|_| row.generations > 0)?;
    let lost = |(own, alone): (&f64, &f64)| own - alone / row.threads as f64;
    let losses: Vec<f64> = row.times().iter().zip(baseline.times()).map(lost).collect();
    Some(stats::estimate(&losses)?.over(row.exchanges() as f64))
}

impl Row {
    /// The efficiency that is held to a requirement.
    pub(crate) fn judged(&self, on: JudgedOn) -> Option<Figure> {
        match on {
            JudgedOn::Raw => self.raw(),
            JudgedOn::Adjusted => self.adjusted(),
        }
    }
}
