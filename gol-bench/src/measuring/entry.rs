//! One row of an experiment, while it is being measured.

use gol_core::{Board, Control, Outcome};

use super::estimate;
use super::oracle::Expected;
use crate::contender::job::{Fault, Finished, Job};
use crate::contender::runner::Runner;
use crate::measuring::record::{Timing, stats};
use crate::{Error, Row, Status};

pub(super) struct Entry {
    pub row: Row,
    pub runner: Runner,
    /// The threads asked for, and the CPUs to keep to, if any.
    pub threads: usize,
    pub cpus: Vec<usize>,
    /// An index into the experiment's boards.
    pub board: usize,
    /// Rows of one group share a baseline, and so must share their generations.
    pub group: usize,
    pub expected: Option<Expected>,
    pub runs: Vec<Timed>,
    /// A program's wall time for 0 generations, once that is needed.
    start_up: Option<f64>,
}

/// What is kept of a run.
#[derive(Clone, Copy, Default)]
pub(super) struct Timed {
    pub wall: f64,
    reported: Option<f64>,
    cpu: Option<f64>,
    wait_share: Option<f64>,
}

impl Entry {
    pub(super) fn new(row: Row, runner: Runner, board: usize, group: usize) -> Self {
        Self {
            threads: row.threads,
            row,
            runner,
            cpus: Vec::new(),
            board,
            group,
            expected: None,
            runs: Vec::new(),
            start_up: None,
        }
    }

    pub(super) fn is_running(&self) -> bool {
        !self.row.status.is_failure()
    }

    /// Runs once, unchecked. A fault ends the row.
    pub(super) fn attempt(
        &mut self,
        board: &Board,
        generations: u64,
        control: &Control,
    ) -> Result<Option<Finished>, Error> {
        let job = Job { board, generations, threads: self.threads, cpus: &self.cpus, control };
        Ok(self.runner.run(job)?.map_err(|fault| self.fail(fault)).ok())
    }

    /// Runs once, checks the answer, and keeps the time.
    pub(super) fn sample(&mut self, board: &Board, control: &Control) -> Result<(), Error> {
        if let (Status::Estimate, Some(settings)) = (self.row.status, self.runner.settings()) {
            let (wall, depth) = estimate::predict(
                board,
                self.row.generations,
                &settings.clone().with_threads(self.threads),
                control,
            )?;
            self.row.depth = Some(depth);
            self.runs.push(Timed { wall, ..Timed::default() });
            return Ok(());
        }
        let Some(run) = self.attempt(board, self.row.generations, control)? else { return Ok(()) };
        let digest = run.answer.digest();
        self.row.digest = digest.map(|digest| digest.to_string());
        let expected = self.expected.as_ref().expect("every row has its answer before it is timed");
        if run.answer.population() != expected.population
            || digest.zip(expected.digest).is_some_and(|(own, right)| own != right)
        {
            let (found, Expected { population, source, .. }) = (run.answer.population(), expected);
            let detail = format!(
                "its answer has {found} live cells, and differs from that of {source}, which has {population}"
            );
            self.fail(Fault { status: Status::Wrong, detail });
            return Ok(());
        }
        if let Some(outcome) = &run.outcome {
            (self.row.threads, self.row.depth) = (outcome.workers.max(1), Some(outcome.depth));
        } else if run.reported.is_none() && self.start_up.is_none() {
            let mut walls = Vec::new();
            for _ in 0..3 {
                walls.extend(self.attempt(board, 0, control)?.map(|run| run.wall));
            }
            self.start_up = stats::median(&walls);
        }
        let wait_share = run.outcome.as_ref().and_then(wait_share);
        self.runs.push(Timed { wall: run.wall, reported: run.reported, cpu: run.cpu, wait_share });
        Ok(())
    }

    fn fail(&mut self, Fault { status, detail }: Fault) {
        (self.row.status, self.row.failure) = (status, Some(detail));
    }

    /// The row, with the samples of the first `rounds`.
    pub(super) fn into_row(self, rounds: usize) -> Row {
        let runs = &self.runs[..rounds.min(self.runs.len())];
        let median = |figure: fn(&Timed) -> Option<f64>| {
            stats::median(&runs.iter().filter_map(figure).collect::<Vec<_>>())
        };
        let mut row =
            Row { checked_against: self.expected.map(|expected| expected.source), ..self.row };
        if row.status.is_failure() {
            return row;
        } else if row.command.is_none() {
            let samples = runs.iter().map(|run| run.wall.max(1e-9)).collect();
            return Row { samples, wait_share: median(|run| run.wait_share), ..row };
        }
        (row.timing, row.samples) = match runs.iter().map(|run| run.reported).collect() {
            Some(reported) => (Timing::Reported, reported),
            None => (
                Timing::Wall,
                runs.iter().map(|run| run.wall - self.start_up.unwrap_or(0.0)).collect(),
            ),
        };
        if row.samples.iter().any(|&seconds| seconds < 1e-9) {
            row.status = Status::Unmeasurable;
        }
        Row {
            process_seconds: median(|run| Some(run.wall)),
            cpu_over_wall: median(|run| Some(run.cpu? / run.wall)),
            ..row
        }
    }
}

fn wait_share(outcome: &Outcome) -> Option<f64> {
    let waiting: f64 = outcome.times.iter().map(|time| time.waiting.as_secs_f64()).sum();
    let computing: f64 = outcome.times.iter().map(|time| time.computing.as_secs_f64()).sum();
    Some(waiting / (waiting + computing))
        .filter(|share| outcome.times.len() > 1 && share.is_finite())
}
