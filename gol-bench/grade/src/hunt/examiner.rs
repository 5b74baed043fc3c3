//! One case at a time: finding its right answer, and holding a contender to it.

use std::path::PathBuf;
use std::sync::Arc;

use gol_core::conformance::{Case, side_by_side};
use gol_core::{Control, reference};
use gol_exec::job::{Answer, Attempt, Fault, Job};
use gol_exec::machine::choice;
use gol_exec::runner::Runner;
use gol_exec::{Error, Program, Status};

use super::Group;
use super::finding::Counterexample;

/// A case, with its right answer.
#[derive(Clone)]
pub struct Trial {
    pub case: Case,
    pub expected: Arc<Answer>,
    /// The user's file that both came from, if they did.
    pub file: Option<PathBuf>,
    /// The group that it counts in.
    pub group: Group,
    /// The group that it was made for, which its size or its immortals may have taken it out of.
    pub(super) made_for: Group,
}

/// How a contender did in one trial.
pub(super) enum Judgement {
    /// The note says what was odd about the answer, if anything.
    Right {
        note: Option<&'static str>,
    },
    Failed(Box<Counterexample>),
}

/// Sets trials and judges them. Its errors are ours or the machine's, never the contender's.
pub(super) struct Examiner<'a> {
    /// The source of right answers, in place of our reference.
    pub reference: Option<&'a Program>,
    pub control: &'a Control,
}

impl Examiner<'_> {
    /// Finds the right answer to `case`.
    pub(super) fn set_trial(&self, case: &Case, made_for: Group) -> Result<Trial, Error> {
        let expected = match self.reference {
            Some(program) => program.trusted_answer(self.job(case, 1, &[]))?,
            None => {
                let mut board = case.board.clone();
                reference::advance(&mut board, case.generations)?;
                Answer::Board(board)
            }
        };
        Ok(Trial {
            case: case.clone(),
            expected: Arc::new(expected),
            file: None,
            group: made_for.of(case),
            made_for,
        })
    }

    /// Runs the contender once, and compares its answer with the right one.
    pub(super) fn judge(&self, runner: &Runner, trial: &Trial) -> Result<Judgement, Error> {
        let finished = match self.run(runner, &trial.case)? {
            Ok(finished) => finished,
            Err(fault) => return Ok(failed(trial, fault, None)),
        };

        if let Answer::Board(actual) = &finished.answer
            && let Answer::Board(expected) = &*trial.expected
            && actual != expected
        {
            let drawing = side_by_side(&trial.case.board, expected, actual);
            let (caption, picture) = drawing.split_once('\n').unwrap_or_default();
            return Ok(failed(trial, wrong(caption.to_owned()), Some(picture.to_owned())));
        }

        // Where either answer is only a count, the counts are all that can be compared.
        let counted = finished.answer.population();
        let population = trial.expected.population();
        if counted != population {
            let detail = format!("it counts {counted} live cells, and there are {population}");
            return Ok(failed(trial, wrong(detail), None));
        }
        Ok(Judgement::Right { note: finished.note })
    }

    fn run(&self, runner: &Runner, case: &Case) -> Result<Attempt, Error> {
        let cpus = match runner {
            Runner::Engine(..) => Vec::new(),
            // A program may ask the system how many threads to use, so that answer must vary too.
            Runner::Program(_) => choice::cores_first().into_iter().take(case.threads).collect(),
        };
        runner.run(self.job(case, case.threads, &cpus))
    }

    fn job<'a>(&'a self, case: &'a Case, threads: usize, cpus: &'a [usize]) -> Job<'a> {
        Job {
            board: &case.board,
            generations: case.generations,
            threads,
            cpus,
            control: self.control,
        }
    }
}

fn wrong(detail: String) -> Fault {
    Fault { status: Status::Wrong, detail }
}

fn failed(trial: &Trial, fault: Fault, picture: Option<String>) -> Judgement {
    let counterexample = Counterexample { trial: trial.clone(), fault, picture, saved: None };
    Judgement::Failed(Box::new(counterexample))
}
