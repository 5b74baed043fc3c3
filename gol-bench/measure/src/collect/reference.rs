//! The right answer, from other code than that which is being timed.

use std::collections::HashMap;
use std::sync::Arc;

use gol_core::kernel::Builtin;
use gol_core::{Board, Control, Digest, Kernel, Settings};
use gol_exec::input::{Input, Output};
use gol_exec::job::{Fault, Finished, Job, Watching};
use gol_exec::machine::footprint::Footprint;
use gol_exec::own_state::OwnState;
use gol_exec::runner::Runner;
use gol_exec::{Error, Kind, NamedEngine, Program, Status};

use crate::experiment::Experiment;

/// Roughly the plain reference's cell updates a second.
pub(super) const PLAIN_RATE: f64 = 2e7;
/// What checks a variant. It proves the ghosts and the threads right, but not the rule.
const SAME_FUNCTION: &str = "the reference running the same function";
const ALL_AT_ONCE: &str = "; that updates all cells at once, so for any other order of cells or of \
    sums, use `Workload::state`";

/// A contender whose answers count as right.
#[derive(Clone)]
pub(super) struct Reference {
    pub runner: Runner,
    /// What rows are said to be checked against.
    pub name: String,
}

impl Reference {
    fn engine(engine: NamedEngine, settings: Settings, name: impl Into<String>) -> Self {
        Self { runner: Runner::Engine(engine, settings), name: name.into() }
    }

    /// That of all the rows on `input`: the experiment's own, if it has one. Or else, for a grid,
    /// the plain reference; and for any other state, a contender on one thread. A board has none.
    pub(super) fn of_workload(
        input: &Input,
        experiment: &Experiment,
        control: &Control,
    ) -> Result<Option<Self>, Error> {
        if let Some(runner) = &experiment.reference {
            runner.check_accepts(input)?;
            let name = match runner {
                Runner::Program(_) => Program::AS_REFERENCE.into(),
                Runner::Engine(engine, _) => format!("the reference {:?}", engine.name),
            };
            return Ok(Some(Self { runner: runner.clone(), name }));
        }
        if input.has_bands() {
            let plain =
                || Self::engine(NamedEngine::plain_reference(), Settings::new(), SAME_FUNCTION);
            return Ok(input.is_grid().then(plain));
        }

        // The named baseline, or else the first sequential engine, or else the first of all. One
        // that fails at once is passed over, so that it loses only its own rows.
        let mut engines = experiment.engines.clone();
        let is_named =
            |engine: &NamedEngine| Some(&engine.name) == experiment.spec.baseline.as_ref();
        engines.sort_by_key(|engine| (!is_named(engine), engine.kind != Kind::Sequential));
        let trial = Job { board: input, generations: 1, threads: 1, cpus: &[], control };
        let mut first_to_fail = None;
        for engine in engines {
            engine.check_accepts(input)?;
            let name = format!("{} on one thread", engine.name);
            let candidate = Self::engine(engine, Settings::new(), name);
            if candidate.runner.run_on(trial, Watching::Off)?.is_ok() {
                return Ok(Some(candidate));
            }
            first_to_fail.get_or_insert(candidate);
        }
        Ok(first_to_fail)
    }

    /// The code least like the `timed` kernel that advances `board` in about a second.
    fn of_board(board: &Board, generations: u64, timed: Option<&Settings>) -> Self {
        let plain = NamedEngine::plain_reference();
        if let Some(settings) = timed.filter(|it| replaces_the_rule(board, it.kernel())) {
            let rule = settings.kernel().fixed_rule();
            let name =
                rule.map_or(SAME_FUNCTION.into(), |rule| format!("the reference for {rule}"));
            return Self::engine(plain, settings.clone(), name);
        }
        let updates = board.size().cells() as f64 * generations as f64;
        let is_timed =
            |kernel: Builtin| timed.is_some_and(|it| it.kernel().name() == kernel.name());
        let bytes_are_timed = is_timed(Builtin::NAIVE) || is_timed(Builtin::GHOST);
        let kernel = if updates <= PLAIN_RATE {
            None
        } else if !board.rule().is_life_like() {
            // `naive` asks the rule about each cell, and `bits` has the least vector code.
            let is_quick = |kernel: &Builtin| updates <= kernel.rate() || *kernel != Builtin::NAIVE;
            let kernels = [Builtin::NAIVE, Builtin::BITS, Builtin::GHOST].into_iter();
            kernels.filter(is_quick).find(|&kernel| !is_timed(kernel))
        } else if updates <= Builtin::GHOST.rate() && !bytes_are_timed && has_room_for_bytes(board)
        {
            Some(Builtin::GHOST)
        } else {
            Builtin::available().into_iter().rfind(|&kernel| !is_timed(kernel))
        };
        let Some(kernel) = kernel else {
            return Self::engine(plain, Settings::new(), "the reference");
        };
        let name = format!("the {} kernel", kernel.name());
        Self::engine(NamedEngine::baseline(), Settings::new().with_kernel(kernel), name)
    }

    /// Does `job`. A failure leaves nothing to check against, and so ends the experiment.
    pub(super) fn run(&self, job: Job<'_, Input>) -> Result<Finished<Output>, Error> {
        let attempt = self.runner.run_on(job, Watching::Off)?;
        attempt.map_err(|fault| fault.in_reference(&self.name, job.board.size()))
    }

    /// The answer to `job`. One that could not be given twice is refused, since every contender
    /// would be blamed for that.
    fn answer(&self, job: Job<'_, Input>) -> Result<Output, Error> {
        let check_same = |one: &Output, other: &Output| match (one, other) {
            (Output::Own(one), Output::Own(other)) if one.difference_from(other).is_some() => {
                Err(Error::Invalid(format!(
                    "{} gives another answer each time, or one with a NaN, so nothing can be \
                     checked; if the rule needs chance, keep a seed in the state",
                    self.name
                )))
            }
            _ => Ok(()),
        };
        if let Input::Own(_) = job.board {
            let first = Job { generations: job.generations.min(1), ..job };
            check_same(&self.run(first)?.answer, &self.run(first)?.answer)?;
        }
        let answer = self.run(job)?.answer;
        // A NaN may appear in any generation, and is not equal even to itself.
        check_same(&answer, &answer)?;
        Ok(answer)
    }
}

/// The ghost kernel needs eight times the memory of a bit kernel, which may be all that there is.
fn has_room_for_bytes(board: &Board) -> bool {
    Footprint::of(Builtin::GHOST, 1).check_fits(board.size(), board.has_immortals()).is_ok()
}

fn replaces_the_rule(board: &Board, kernel: &dyn Kernel) -> bool {
    kernel.variant().is_some() && kernel.fixed_rule() != Some(board.rule())
}

/// The name of what is run on `input` in place of a board's rule, if anything is.
pub(super) fn variant_of(input: &Input, kernel: &dyn Kernel) -> Option<String> {
    match input {
        Input::Board(board) => replaces_the_rule(board, kernel)
            .then(|| kernel.fixed_rule().map_or(kernel.name().into(), |rule| rule.to_string())),
        Input::Own(state) => Some(state.grid.as_ref()?.rule.clone()),
    }
}

/// The right answers so far, since many rows share one.
#[derive(Default)]
pub(super) struct Answers(HashMap<Question, Arc<Expected>>);

/// The address of the input, the generations, the reference's name, and the address of any
/// function that it runs, since two may share a name.
type Question = (usize, u64, String, Option<usize>);

impl Answers {
    /// The answer to `job` according to the workload's `reference`, or else to other code than that
    /// which is `timed`. A fault is that of the timed kernel's own function.
    pub(super) fn to(
        &mut self,
        job: Job<'_, Input>,
        reference: Option<&Reference>,
        timed: &Runner,
    ) -> Result<Result<Arc<Expected>, Fault>, Error> {
        let job = Job { threads: 1, cpus: &[], ..job };
        let of_board =
            || Some(Reference::of_board(job.board.as_board()?, job.generations, timed.settings()));
        let reference =
            reference.cloned().or_else(of_board).expect("all but a board has a reference");
        let function = reference.runner.settings().and_then(|it| it.kernel().variant());
        let address = function.map(|function| std::ptr::from_ref(function).addr());
        let question = (
            std::ptr::from_ref(job.board).addr(),
            job.generations,
            reference.name.clone(),
            address,
        );
        if let Some(known) = self.0.get(&question) {
            return Ok(Ok(Arc::clone(known)));
        }
        let output = match function {
            Some(_) => reference.runner.run_on(job, Watching::Off)?.map(|run| run.answer),
            None => Ok(reference.answer(job)?),
        };
        let expected = output.map(|output| Arc::new(Expected::of(output, reference.name.clone())));
        self.0.extend(expected.iter().map(|it| (question.clone(), Arc::clone(it))));
        Ok(expected)
    }
}

/// A right answer.
pub(super) struct Expected {
    answer: Remembered,
    /// What computed it.
    pub source: String,
}

enum Remembered {
    Life {
        digest: Option<Digest>,
        population: u64,
    },
    /// It has no digest, so all of it is kept.
    Own(OwnState),
}

impl Expected {
    fn of(output: Output, source: String) -> Self {
        let answer = match output {
            Output::Life(it) => {
                Remembered::Life { digest: it.digest(), population: it.population() }
            }
            Output::Own(state) => Remembered::Own(state),
        };
        Self { answer, source }
    }

    /// Checks that `output` is this answer.
    pub(super) fn check(&self, output: &Output) -> Result<(), Fault> {
        let source = &self.source;
        let wrong = match (output, &self.answer) {
            (Output::Life(answer), &Remembered::Life { digest, population }) => {
                let found = answer.population();
                // Where either is only a count, only that is compared.
                let cells_differ =
                    digest.zip(answer.digest()).is_some_and(|(right, own)| right != own);
                (found != population || cells_differ).then(|| {
                    format!(
                        "its answer has {found} live cells, and differs from that of {source}, \
                     which has {population}"
                    )
                })
            }
            (Output::Own(state), Remembered::Own(right)) => {
                let hint = if source == SAME_FUNCTION { ALL_AT_ONCE } else { "" };
                state
                    .difference_from(right)
                    .map(|how| format!("its answer {how} from that of {source}{hint}"))
            }
            _ => unreachable!("both come from one input"),
        };
        wrong.map_or(Ok(()), |detail| Err(Fault::new(Status::Wrong, detail)))
    }
}
