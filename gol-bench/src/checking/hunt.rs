//! Running the trials on a contender, and shrinking the first that it fails.

use std::path::{Path, PathBuf};
use std::thread;
use std::time::{Duration, Instant};

use crossbeam::channel;
use gol_core::conformance::{Case, side_by_side};
use gol_core::{Control, Edges, Rule, reference};
use gol_io::ReadOptions;

use super::finding::{Failure, Finding};
use super::trials::{self, MAX_MIN_SIZE};
use crate::contender::job::{Answer, Fault, Job};
use crate::contender::outside::Program;
use crate::contender::runner::Runner;
use crate::machine::cpus;
use crate::{Error, Status};

/// Shrinking stops after this long, with the smallest failure so far.
const SHRINK_TIME: Duration = Duration::from_secs(20);

pub(crate) struct HuntOptions {
    pub rule: Rule,
    pub edges: Edges,
    pub min_size: usize,
    /// A folder of `NAME.dat` and `NAME.dat.out` pairs.
    pub cases: Option<PathBuf>,
    /// The source of right answers, in place of our reference.
    pub reference: Option<Program>,
    pub jobs: usize,
}

struct Trial {
    case: Case,
    expected: Answer,
    /// The user's file that it came from. Such a case has no other source of answers to shrink with.
    file: Option<PathBuf>,
}

pub(crate) struct Hunt<'a> {
    options: HuntOptions,
    control: &'a Control,
    trials: Vec<Trial>,
}

impl<'a> Hunt<'a> {
    /// Makes the boards, and finds their right answers.
    pub(crate) fn new(options: HuntOptions, control: &'a Control) -> Result<Self, Error> {
        if !(1..=MAX_MIN_SIZE).contains(&options.min_size) {
            return Err(Error::Invalid(format!("--min-size is from 1 to {MAX_MIN_SIZE}")));
        }
        let mut hunt = Self { options, control, trials: Vec::new() };
        let given =
            hunt.options.cases.as_deref().map(|folder| hunt.given_trials(folder)).transpose()?;
        let reference = hunt.options.reference.clone().map(Runner::Program);
        let cases =
            trials::cases(hunt.options.min_size)?.into_iter().map(|case| hunt.under_rule(case));
        let cases: Vec<Case> = cases
            .filter(|case| reference.as_ref().is_none_or(|program| hunt.suits(program, case)))
            .collect();
        let answers = in_parallel(&cases, hunt.options.jobs, |case| hunt.expected(case));
        for (case, expected) in cases.into_iter().zip(answers) {
            hunt.trials.push(Trial { case, expected: expected?, file: None });
        }
        hunt.trials.extend(given.into_iter().flatten());
        Ok(hunt)
    }

    /// Tries everything on `runner`, up to its first failure. `progress` hears each share that is done.
    pub(crate) fn check(
        &self,
        name: &str,
        runner: &Runner,
        progress: &dyn Fn(f64),
    ) -> Result<Finding, Error> {
        let mut finding = Finding {
            name: name.into(),
            runner: runner.clone(),
            runs: 0,
            note: None,
            failure: None,
        };
        let suited = |trial: &&Trial| trial.file.is_some() || self.suits(runner, &trial.case);
        let trials: Vec<&Trial> = self.trials.iter().filter(suited).collect();
        for trial in &trials {
            finding.runs += 1;
            match self.judge(runner, &trial.case, &trial.expected)? {
                Ok(note) => finding.note = finding.note.or(note),
                Err(failure) => {
                    let final_as_it_is =
                        trial.file.is_some() || failure.fault.status == Status::Missing;
                    let failure = if final_as_it_is {
                        Failure { file: trial.file.clone(), ..*failure }
                    } else {
                        self.shrink(runner, *failure)?
                    };
                    finding.failure = Some(failure);
                    progress((trials.len() + 1 - finding.runs) as f64 / trials.len() as f64);
                    break;
                }
            }
            progress(1.0 / trials.len() as f64);
        }
        Ok(finding)
    }

    fn shrink(&self, runner: &Runner, mut smallest: Failure) -> Result<Failure, Error> {
        let start = Instant::now();
        let _ = smallest.case.clone().shrink(|case| {
            if start.elapsed() > SHRINK_TIME
                || self.control.is_stopped()
                || !self.suits(runner, case)
            {
                return false;
            }
            match self.expected(case).and_then(|expected| self.judge(runner, case, &expected)) {
                // A fault of another kind is another fault.
                Ok(Err(failure)) if failure.fault.status == smallest.fault.status => {
                    smallest = *failure
                }
                _ => return false,
            }
            true
        });
        if matches!(smallest.fault.status, Status::Wrong | Status::Crashed) {
            const TRIES: usize = 10;
            let (expected, mut failures) = (self.expected(&smallest.case)?, 0);
            for _ in 0..TRIES {
                failures += usize::from(self.judge(runner, &smallest.case, &expected)?.is_err());
            }
            if failures < TRIES {
                smallest.fault.detail += &format!(
                    "; it failed only {failures} of {TRIES} more tries, so suspect a race"
                );
            }
        }
        if self.control.is_stopped() { Err(Error::Interrupted) } else { Ok(smallest) }
    }

    /// A note on a right answer, or the failure.
    fn judge(
        &self,
        runner: &Runner,
        case: &Case,
        expected: &Answer,
    ) -> Result<Result<Option<&'static str>, Box<Failure>>, Error> {
        let wrong = |detail: String| Fault { status: Status::Wrong, detail };
        let (fault, picture) = match self.run(runner, case)? {
            Err(fault) => (fault, None),
            Ok(run) => match (&run.answer, expected) {
                (Answer::Board(actual), Answer::Board(expected)) if actual != expected => {
                    let picture = side_by_side(&case.board, expected, actual);
                    let (summary, picture) = picture.split_once('\n').unwrap_or_default();
                    (wrong(summary.into()), Some(picture.to_owned()))
                }
                (actual, _) if actual.population() != expected.population() => (
                    wrong(format!(
                        "it counts {} live cells, and there are {}",
                        actual.population(),
                        expected.population()
                    )),
                    None,
                ),
                _ => return Ok(Ok(run.note)),
            },
        };
        let expected = if let Answer::Board(board) = expected { Some(board.clone()) } else { None };
        Ok(Err(Box::new(Failure {
            case: case.clone(),
            expected,
            fault,
            picture,
            file: None,
            saved: None,
        })))
    }

    fn run(&self, runner: &Runner, case: &Case) -> Result<crate::contender::job::Attempt, Error> {
        // A program that asks the system how many threads to use gets different answers too.
        let mut cpus = if runner.settings().is_none() { cpus::cores_first() } else { Vec::new() };
        cpus.truncate(case.threads);
        let Case { board, generations, threads } = case;
        runner.run(Job {
            board,
            generations: *generations,
            threads: *threads,
            cpus: &cpus,
            control: self.control,
        })
    }

    fn expected(&self, case: &Case) -> Result<Answer, Error> {
        let Some(program) = &self.options.reference else {
            let mut board = case.board.clone();
            reference::advance(&mut board, case.generations)?;
            return Ok(Answer::Board(board));
        };
        program.trusted_answer(Job {
            board: &case.board,
            generations: case.generations,
            threads: 1,
            cpus: &[],
            control: self.control,
        })
    }

    /// Whether `case` is one that the contender can fairly be asked.
    fn suits(&self, runner: &Runner, case: &Case) -> bool {
        let (width, height) = (case.board.width(), case.board.height());
        width.min(height) >= self.options.min_size
            && match runner {
                Runner::Engine(..) => true,
                Runner::Program(program) => {
                    (width == height || program.command.takes_any_shape())
                        && program.check_accepts(&case.board).is_ok()
                }
            }
    }

    fn under_rule(&self, case: Case) -> Case {
        Case {
            board: case.board.with_rule(self.options.rule).with_edges(self.options.edges),
            ..case
        }
    }

    fn given_trials(&self, folder: &Path) -> Result<Vec<Trial>, Error> {
        let invalid = |path: &Path, cause: &dyn std::fmt::Display| {
            Error::Invalid(format!("{}: {cause}", path.display()))
        };
        let files = folder
            .read_dir()
            .map_err(|error| invalid(folder, &error))?
            .flatten()
            .map(|entry| entry.path());
        let is_input = |path: &PathBuf| {
            path.extension().is_some_and(|ext| ext == "dat")
                && path.with_extension("dat.out").is_file()
        };
        let mut inputs: Vec<PathBuf> = files.filter(is_input).collect();
        inputs.sort();
        if inputs.is_empty() {
            return Err(invalid(folder, &"it has no pair of NAME.dat and NAME.dat.out"));
        }
        let mut as_grid = ReadOptions::default();
        as_grid.bare_grid = true;
        let trial = |path: PathBuf| {
            let input = gol_io::open(&path, &ReadOptions::default())?;
            let generations = input
                .life_cycles
                .ok_or_else(|| invalid(&path, &"it must end with its number of generations"))?;
            let expected = gol_io::open(&path.with_extension("dat.out"), &as_grid)?.board;
            if expected.size() != input.board.size() {
                return Err(invalid(&path, &"its .out file holds a board of another size"));
            }
            let expected =
                Answer::Board(expected.with_rule(self.options.rule).with_edges(self.options.edges));
            Ok(Trial {
                case: self.under_rule(Case { board: input.board, generations, threads: 4 }),
                expected,
                file: Some(path),
            })
        };
        inputs.into_iter().map(trial).collect()
    }
}

/// Maps `items` in order, `jobs` at a time.
pub(crate) fn in_parallel<T: Sync, R: Send>(
    items: &[T],
    jobs: usize,
    work: impl Fn(&T) -> R + Sync,
) -> Vec<R> {
    let ((queue, tasks), (done, results)) = (channel::unbounded(), channel::unbounded());
    items.iter().enumerate().for_each(|task| _ = queue.send(task));
    let worker = || tasks.try_iter().for_each(|(index, item)| _ = done.send((index, work(item))));
    thread::scope(|scope| {
        // A thread that cannot start only leaves more for the others.
        (1..jobs.min(items.len()))
            .for_each(|_| _ = thread::Builder::new().spawn_scoped(scope, worker));
        worker();
    });
    let mut results: Vec<(usize, R)> = results.try_iter().collect();
    results.sort_by_key(|(index, _)| *index);
    results.into_iter().map(|(_, result)| result).collect()
}
