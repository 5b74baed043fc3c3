//! The thread that finds the board of any generation, one request at a time.

use std::sync::Arc;
use std::time::Instant;

use anyhow::bail;
use gol_core::{Board, Control, Engine};
use gol_exec::job::{Answer, Job, Watching};
use gol_exec::machine::choice;
use gol_exec::{Error, Program};

use crate::comparison::{Comparison, WrongCells};
use crate::history::{History, KeptBoard};
use crate::options::{Subject, ViewOptions};

/// Asks for the board after `target` generations.
pub(crate) struct Request {
    pub target: u64,
    pub stepping: Stepping,
    /// Stopped once the answer is no longer wanted.
    pub control: Arc<Control>,
}

/// How to get to a request's target.
#[derive(Clone, Copy, Debug, PartialEq)]
pub(crate) enum Stepping {
    /// In one call of the engine, which is quickest.
    AtOnce,
    /// By half of the way that is left each time, which leaves boards to step back to.
    ByHalves,
}

/// One generation, ready to be drawn.
pub(crate) struct Generation {
    /// The generations since the start.
    pub done: u64,
    pub right: Arc<Board>,
    pub population: u64,
    /// The engine's generations a second, when it last had any to compute.
    pub rate: Option<f64>,
    /// None, if no program was asked.
    pub comparison: Option<Comparison>,
}

impl Generation {
    pub(crate) fn of(right: Arc<Board>, done: u64) -> Self {
        Self { done, population: right.population(), right, rate: None, comparison: None }
    }

    /// Whether a program was asked, and did not give the right answer.
    pub(crate) fn is_wrong(&self) -> bool {
        self.comparison.as_ref().is_some_and(|comparison| !comparison.is_right())
    }

    pub(crate) fn wrong_cells(&self) -> Option<&WrongCells> {
        match &self.comparison {
            Some(Comparison::WrongCells(wrong)) => Some(wrong),
            _ => None,
        }
    }
}

pub(crate) struct Player<'a> {
    engine: Box<dyn Engine>,
    subject: Option<&'a Subject>,
    first: Arc<Board>,
    history: History,
    /// The engine's last board, which may be too large for the history.
    latest: KeptBoard,
    rate: Option<f64>,
}

impl<'a> Player<'a> {
    pub(crate) fn new(first: &Arc<Board>, options: &'a ViewOptions) -> Self {
        Self {
            engine: options.engine.build(options.settings.clone()),
            subject: options.subject.as_ref(),
            first: Arc::clone(first),
            history: History::new(Arc::clone(first)),
            latest: KeptBoard { done: 0, board: Arc::clone(first) },
            rate: None,
        }
    }

    /// The generation that `request` asks for. A request that is stopped ends soon, with an error.
    pub(crate) fn answer(&mut self, request: &Request) -> anyhow::Result<Generation> {
        let subject = self.subject.filter(|subject| request.target >= subject.least_generations);
        let right = match self.subject {
            Some(Subject { reference: Some(reference), .. }) if subject.is_some() => {
                self.ask_reference(reference, request)?
            }
            // The engine does not know the reference's variant, so it cannot stand in for it.
            Some(Subject { reference: Some(_), least_generations, .. }) if request.target > 0 => {
                bail!(
                    "the reference gives no board before {least_generations} generations; press d"
                )
            }
            _ => self.compute(request)?,
        };
        let mut answer = Generation::of(right, request.target);
        answer.rate = self.rate;
        if let Some(subject) = subject {
            answer.comparison = Some(self.compare(subject, request, &answer.right)?);
        }
        Ok(answer)
    }

    /// The right board, from the engine.
    fn compute(&mut self, request: &Request) -> anyhow::Result<Arc<Board>> {
        let kept = self.history.latest_up_to(request.target);
        if self.latest.done > request.target || self.latest.done < kept.done {
            self.latest = kept;
        }
        let by_halves = request.stepping == Stepping::ByHalves && self.history.has_room();
        while self.latest.done < request.target {
            let left = request.target - self.latest.done;
            self.advance(if by_halves { left.div_ceil(2) } else { left }, &request.control)?;
            if request.control.is_stopped() {
                return Err(Error::Interrupted.into());
            }
        }
        Ok(Arc::clone(&self.latest.board))
    }

    /// Moves `latest` on. What a stopped run has done is kept too.
    fn advance(&mut self, generations: u64, control: &Control) -> anyhow::Result<()> {
        let mut board = self.latest.board.try_clone()?;
        let start = Instant::now();
        let advanced = self.engine.advance(&mut board, generations, control)?.generations;
        if advanced > 0 {
            self.rate = Some(advanced as f64 / start.elapsed().as_secs_f64());
            self.latest = KeptBoard { done: self.latest.done + advanced, board: Arc::new(board) };
            self.history.keep(&self.latest);
        }
        Ok(())
    }

    fn ask_reference(&self, reference: &Program, request: &Request) -> anyhow::Result<Arc<Board>> {
        match reference.trusted_answer(self.job(request, 1, &[]))? {
            Answer::Board(board) => Ok(Arc::new(board)),
            Answer::Count(_) => bail!("the reference program gives no board to show"),
        }
    }

    /// Runs the program as a check does: from the first board, on as many CPUs as it has threads.
    /// Feeding it its own last answer would hide the faults that take several generations to show.
    fn compare(
        &self,
        subject: &Subject,
        request: &Request,
        right: &Board,
    ) -> anyhow::Result<Comparison> {
        let mut cpus = choice::cores_first();
        cpus.truncate(subject.threads);
        let job = self.job(request, subject.threads, &cpus);
        Ok(Comparison::of(subject.program.run(job, Watching::Off)?, right)?)
    }

    fn job<'j>(&'j self, request: &'j Request, threads: usize, cpus: &'j [usize]) -> Job<'j> {
        let control = &request.control;
        Job { board: &self.first, generations: request.target, threads, cpus, control }
    }
}
