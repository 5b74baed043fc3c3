//! `--print`: what a finished run puts on standard output.

use gol_core::{Board, Kernel};
use gol_io::{Format, WriteOptions};
use serde::Serialize;

use super::args::{Print, RunArgs};
use crate::cli::console::{note, print};
use crate::running::{Backend, RunReport};
use crate::terminal::print_with;

/// `--print json`. Scripts rely on these keys.
#[derive(Serialize)]
struct RunSummary<'a> {
    width: usize,
    height: usize,
    generations: u64,
    engine: &'a str,
    kernel: &'a str,
    threads: usize,
    depth: usize,
    population: u64,
    digest: String,
    seconds: f64,
    rule: String,
    edges: String,
    period: Option<u64>,
    /// The generations that a checkpoint had already done. `seconds` is for the rest.
    resumed_after: Option<u64>,
}

/// What was asked for, or else what suits the board.
pub(super) fn choose(args: &RunArgs, backend: &dyn Backend) -> Print {
    if let Some(asked) = args.print {
        return asked;
    }
    if args.board.soup_size().is_some() || args.output.is_some() {
        return Print::Count;
    }
    if backend.would_flood() {
        let size = backend.facts().size;
        note(format_args!(
            "a {size} board is too large to print unasked; use --print board or -o FILE"
        ));
        return Print::Count;
    }
    Print::Board
}

pub(super) fn result(
    wanted: Print,
    backend: &dyn Backend,
    report: &RunReport,
    args: &RunArgs,
) -> anyhow::Result<()> {
    // JSON has a key for the period.
    if wanted != Print::Json
        && let Some(period) = report.outcome.period
    {
        note(format_args!("the board repeats with period {period}"));
    }
    match wanted {
        Print::None => Ok(()),
        Print::Count => print(&format!("Number of live cells = {}\n", backend.population())),
        Print::Board => backend.with_board(&mut print_board),
        Print::Json => print_json(backend, report, args),
    }
}

fn print_board(board: &Board) -> anyhow::Result<()> {
    print_with(|out| gol_io::write(out, board, Format::Grid, &WriteOptions::default()))
}

fn print_json(backend: &dyn Backend, report: &RunReport, args: &RunArgs) -> anyhow::Result<()> {
    let board = backend.facts();
    let summary = RunSummary {
        width: board.size.width(),
        height: board.size.height(),
        generations: report.generations,
        engine: args.engine.name(),
        kernel: args.tuning.kernel.name(),
        threads: report.outcome.workers,
        depth: report.outcome.depth,
        population: backend.population(),
        digest: backend.digest().to_string(),
        seconds: report.seconds,
        rule: board.rule.to_string(),
        edges: board.edges.to_string(),
        period: report.outcome.period,
        resumed_after: report.resumed_after,
    };
    let json = serde_json::to_string(&summary)?;
    print(&format!("{json}\n"))
}
