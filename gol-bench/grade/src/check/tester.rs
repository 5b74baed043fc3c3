//! One case at a time: finding its right answer, and holding a contender to it.

use std::sync::Arc;

use gol_core::conformance::{Case, side_by_side};
use gol_core::{Control, reference};
use gol_exec::input::{Input, Output};
use gol_exec::job::{Answer, Attempt, Fault, Job, Watching};
use gol_exec::machine::choice;
use gol_exec::runner::Runner;
use gol_exec::{Error, Program, Status};

use super::test::{Counterexample, Test};

/// How a contender did in one test.
pub(super) enum Outcome {
    /// The note says what was odd about the answer, if anything.
    Right {
        note: Option<&'static str>,
    },
    Failed(Box<Counterexample>),
}

/// Makes tests and runs them. Its errors are ours or the machine's, never the contender's.
pub(super) struct Tester<'a> {
    /// The source of right answers, in place of our reference.
    reference: Option<&'a Program>,
    pub control: &'a Control,
    /// A program that is asked for p threads is kept to the first p of these.
    cpus: Vec<usize>,
}

impl<'a> Tester<'a> {
    pub(super) fn new(reference: Option<&'a Program>, control: &'a Control) -> Self {
        Self { reference, control, cpus: choice::cores_first() }
    }

    pub(super) fn right_answer(&self, case: &Case) -> Result<Arc<Answer>, Error> {
        if let Some(program) = self.reference {
            return Ok(Arc::new(program.trusted_answer(self.job(case, 1, &[]))?));
        }
        let mut board = case.board.clone();
        reference::advance(&mut board, case.generations)?;
        Ok(Arc::new(Answer::Board(board)))
    }

    /// Runs the contender, and compares its answer with the right one.
    pub(super) fn try_once(&self, runner: &Runner, test: &Test) -> Result<Outcome, Error> {
        let mut attempt = self.run(runner, &test.case)?;
        if attempt.as_ref().is_err_and(|fault| fault.status == Status::Killed) {
            attempt = self.run(runner, &test.case)?;
        }
        let finished = match attempt {
            Ok(finished) => finished,
            Err(fault) => return Ok(failed(test, fault, None)),
        };

        let Output::Life(answer) = &finished.answer else { unreachable!("it was given a board") };
        if let Answer::Board(actual) = answer
            && let Answer::Board(expected) = &*test.expected
            && actual != expected
        {
            let drawing = side_by_side(&test.case.board, expected, actual);
            let (caption, picture) = drawing.split_once('\n').unwrap_or_default();
            return Ok(failed(test, Fault::new(Status::Wrong, caption), Some(picture.to_owned())));
        }

        // Where either answer is only a count, the counts are all that can be compared.
        let counted = answer.population();
        let population = test.expected.population();
        if counted != population {
            let detail = format!("it counts {counted} live cells, and there are {population}");
            return Ok(failed(test, Fault::new(Status::Wrong, detail), None));
        }
        Ok(Outcome::Right { note: finished.note })
    }

    /// The most threads that `program` is seen to have at once on `case`, when asked for `threads`.
    pub(super) fn threads_seen(
        &self,
        program: &Program,
        case: &Case,
        threads: usize,
    ) -> Result<usize, Error> {
        let attempt =
            program.run(self.job(case, threads, self.first_cpus(threads)), Watching::Resources)?;
        Ok(attempt.map_or(0, |finished| finished.resources.most_threads))
    }

    fn run(&self, runner: &Runner, case: &Case) -> Result<Attempt<Output>, Error> {
        let cpus = match runner {
            Runner::Engine(..) => &[],
            // A program may ask the system how many threads to use, so that answer must vary too.
            Runner::Program(_) => self.first_cpus(case.threads),
        };
        let input = Input::Board(case.board.clone());
        runner.run_on(self.job(case, case.threads, cpus).on(&input), Watching::Off)
    }

    fn job<'j>(&'j self, case: &'j Case, threads: usize, cpus: &'j [usize]) -> Job<'j> {
        let Case { board, generations, .. } = case;
        Job { board, generations: *generations, threads, cpus, control: self.control }
    }

    fn first_cpus(&self, count: usize) -> &[usize] {
        &self.cpus[..count.min(self.cpus.len())]
    }
}

fn failed(test: &Test, fault: Fault, picture: Option<String>) -> Outcome {
    Outcome::Failed(Box::new(Counterexample {
        test: test.clone(),
        fault,
        picture,
        varies: false,
        saved: None,
    }))
}
