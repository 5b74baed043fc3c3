//! The right answer, from other code than that which is being timed.

use std::collections::HashMap;
use std::sync::Arc;

use gol_core::kernel::Builtin;
use gol_core::{
    Board, Control, Digest, Engine, Kernel, Outcome, Rule, Settings, Variant, catch_panic,
    reference,
};
use gol_exec::input::{Input, Output};
use gol_exec::job::{Answer, Fault, Job};
use gol_exec::machine::available_memory;
use gol_exec::machine::footprint::{Footprint, shortage};
use gol_exec::own_state::OwnState;
use gol_exec::plain_reference::{PlainReference, until_stopped};
use gol_exec::{Error, Status};

use super::authority::Authority;

/// Roughly the reference's cell updates a second.
pub(super) const REFERENCE_RATE: f64 = 2e7;
/// What checks a variant. It proves the ghosts and the threads right, but not the rule.
pub(super) const SAME_FUNCTION: &str = "the reference running the same function";
const ALL_AT_ONCE: &str = "; that updates all cells at once, so for any other order of cells or of \
    sums, use `Workload::state`";

/// A right answer.
#[derive(Clone)]
pub(super) struct Expected {
    answer: Remembered,
    /// What computed it.
    pub source: String,
}

#[derive(Clone)]
enum Remembered {
    Life {
        digest: Option<Digest>,
        population: u64,
    },
    /// It has no digest, so all of it is kept.
    Own(Arc<OwnState>),
}

impl Expected {
    fn of(output: Output, source: String) -> Self {
        let answer = match output {
            Output::Life(answer) => {
                Remembered::Life { digest: answer.digest(), population: answer.population() }
            }
            Output::Own(state) => Remembered::Own(Arc::new(state)),
        };
        Self { answer, source }
    }

    /// What is wrong with `output`, if anything.
    pub(super) fn fault_in(&self, output: &Output) -> Option<Fault> {
        let source = &self.source;
        let detail = match (output, &self.answer) {
            (Output::Life(answer), &Remembered::Life { digest, population }) => {
                let found = answer.population();
                // Where either is only a count, only that is compared.
                let cells_differ =
                    digest.is_some_and(|right| answer.digest().unwrap_or(right) != right);
                if found == population && !cells_differ {
                    return None;
                }
                format!(
                    "its answer has {found} live cells, and differs from that of {source}, \
                     which has {population}"
                )
            }
            (Output::Own(state), Remembered::Own(right)) => {
                let difference = state.difference_from(right)?;
                let hint = if source == SAME_FUNCTION { ALL_AT_ONCE } else { "" };
                format!("its answer {difference} from that of {source}{hint}")
            }
            _ => unreachable!("both come from one input"),
        };
        Some(Fault { status: Status::Wrong, detail })
    }
}

/// The name of what is run on `input` in place of a board's rule, if anything is.
pub(super) fn variant_of(input: &Input, kernel: &dyn Kernel) -> Option<String> {
    match input {
        Input::Board(board) => function_in_place_of_the_rule(board, kernel)
            .map(|_| kernel.fixed_rule().map_or(kernel.name().into(), |rule| rule.to_string())),
        Input::Own(state) => Some(state.grid.as_ref()?.rule.clone()),
    }
}

fn function_in_place_of_the_rule<'a>(board: &Board, kernel: &'a dyn Kernel) -> Option<&'a Variant> {
    kernel.variant().filter(|_| kernel.fixed_rule() != Some(board.rule()))
}

/// Remembers its answers, since many rows share one.
#[derive(Default)]
pub(super) struct Oracle {
    known: HashMap<Question, Expected>,
}

#[derive(PartialEq, Eq, Hash)]
struct Question {
    board: usize,
    generations: u64,
    /// The name of the kernel and the address of its function, since two may share a name.
    variant: Option<(String, usize)>,
    source: String,
}

impl Oracle {
    /// The answer of `authority` to `job`, whose board is number `index`.
    pub(super) fn according_to(
        &mut self,
        authority: &Authority,
        index: usize,
        job: Job<'_, Input>,
    ) -> Result<Expected, Error> {
        let source = authority.name.clone();
        let question =
            Question { board: index, generations: job.generations, variant: None, source };
        self.answer(question, || authority.answer(job))
    }

    /// The answer to `job`, whose board is number `index`, to check a run of the kernel `timed`, or
    /// of a program.
    pub(super) fn expected(
        &mut self,
        index: usize,
        job: Job<'_>,
        timed: Option<&dyn Kernel>,
    ) -> Result<Expected, Error> {
        let checker = Checker::choose(job.board, job.generations, timed);
        let variant = timed.and_then(|kernel| {
            Some((kernel.name().into(), std::ptr::from_ref(kernel.variant()?).addr()))
        });
        let question = Question {
            board: index,
            generations: job.generations,
            variant,
            source: checker.name(),
        };
        self.answer(question, || {
            let mut board = job.board.try_clone()?;
            catch_panic(|| checker.advance(&mut board, job.generations, job.control))?;
            if job.control.is_stopped() {
                return Err(Error::Interrupted);
            }
            Ok(Output::Life(Answer::Board(board)))
        })
    }

    fn answer(
        &mut self,
        question: Question,
        compute: impl FnOnce() -> Result<Output, Error>,
    ) -> Result<Expected, Error> {
        if let Some(known) = self.known.get(&question) {
            return Ok(known.clone());
        }
        let expected = Expected::of(compute()?, question.source.clone());
        self.known.insert(question, expected.clone());
        Ok(expected)
    }
}

/// What computes a right answer.
enum Checker<'a> {
    Reference,
    /// The reference, with a function in place of the board's rule. That is the timed kernel's own,
    /// unless the kernel is held to some other `rule`.
    Function {
        next: &'a Variant,
        rule: Option<Rule>,
    },
    Kernel(Builtin),
}

impl<'a> Checker<'a> {
    /// The code least like `timed` that gets through the job in about a second.
    fn choose(board: &Board, generations: u64, timed: Option<&'a dyn Kernel>) -> Self {
        let updates = board.size().cells() as f64 * generations as f64;
        if let Some(kernel) = timed
            && let Some(next) = function_in_place_of_the_rule(board, kernel)
        {
            return Self::Function { next, rule: kernel.fixed_rule() };
        }
        if updates <= REFERENCE_RATE {
            return Self::Reference;
        }
        let is_timed = |kernel: Builtin| timed.is_some_and(|timed| timed.name() == kernel.name());
        let bytes_are_timed = is_timed(Builtin::NAIVE) || is_timed(Builtin::GHOST);
        if updates <= Builtin::GHOST.rate() && !bytes_are_timed && has_room_for_bytes(board) {
            return Self::Kernel(Builtin::GHOST);
        }
        let fastest_other = Builtin::available().into_iter().rfind(|&kernel| !is_timed(kernel));
        fastest_other.map_or(Self::Reference, Self::Kernel)
    }

    fn name(&self) -> String {
        match self {
            Self::Reference => "the reference".into(),
            Self::Function { rule: Some(rule), .. } => format!("the reference for {rule}"),
            Self::Function { rule: None, .. } => SAME_FUNCTION.into(),
            Self::Kernel(kernel) => format!("the {} kernel", kernel.name()),
        }
    }

    fn advance(
        &self,
        board: &mut Board,
        generations: u64,
        control: &Control,
    ) -> Result<Outcome, gol_core::Error> {
        match *self {
            Self::Reference => PlainReference.advance(board, generations, control),
            Self::Function { next, .. } => {
                until_stopped(generations, control, || reference::advance_with(board, 1, next))
            }
            Self::Kernel(kernel) => {
                let engine = gol_seq::GameOfLife::new(Settings::new().with_kernel(kernel));
                engine.advance(board, generations, control)
            }
        }
    }
}

/// The ghost kernel needs eight times the memory of a bit kernel, which may be all that there is.
fn has_room_for_bytes(board: &Board) -> bool {
    let needed = Footprint::of(Builtin::GHOST, 1).bytes(board.size(), board.has_immortals());
    shortage(needed, available_memory()).is_none()
}
