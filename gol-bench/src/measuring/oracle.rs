//! The right answer, from other code than that which is being timed.

use std::collections::HashMap;

use gol_core::kernel::Builtin;
use gol_core::{Board, Control, Digest, Engine, Kernel, Settings, Variant, reference};

use crate::contender::job::{Answer, Fault, Job};
use crate::machine::available_memory;
use crate::machine::footprint::{Footprint, shortage};
use crate::{Error, Program, Status};

/// Roughly the reference's cell updates a second.
pub(super) const REFERENCE_RATE: f64 = 2e7;

/// A right answer.
#[derive(Clone)]
pub(super) struct Expected {
    digest: Option<Digest>,
    population: u64,
    /// What computed it.
    pub source: String,
}

impl Expected {
    fn of(answer: &Answer, source: String) -> Self {
        Self { digest: answer.digest(), population: answer.population(), source }
    }

    /// The answer of a user's own reference program.
    pub(super) fn from_program(
        program: &Program,
        board: &Board,
        generations: u64,
        control: &Control,
    ) -> Result<Self, Error> {
        let job = Job { board, generations, threads: 1, cpus: &[], control };
        Ok(Self::of(&program.trusted_answer(job)?, "the reference program".into()))
    }

    /// What is wrong with `answer`, if anything. Where either is only a count, only that is compared.
    pub(super) fn fault_in(&self, answer: &Answer) -> Option<Fault> {
        let found = answer.population();
        let cells_differ = match (answer.digest(), self.digest) {
            (Some(own), Some(right)) => own != right,
            _ => false,
        };
        if found == self.population && !cells_differ {
            return None;
        }
        let Self { population, source, .. } = self;
        let detail = format!(
            "its answer has {found} live cells, and differs from that of {source}, \
             which has {population}"
        );
        Some(Fault { status: Status::Wrong, detail })
    }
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
    /// The name of the kernel whose function takes the place of the rule.
    variant: Option<String>,
    source: String,
}

impl Oracle {
    /// The answer for board number `index`, to check a run of the kernel `timed`, or of a program.
    pub(super) fn expected(
        &mut self,
        index: usize,
        board: &Board,
        generations: u64,
        timed: Option<&dyn Kernel>,
        control: &Control,
    ) -> Result<Expected, Error> {
        let checker = Checker::choose(board, generations, timed);
        let variant = timed.filter(|kernel| kernel.variant().is_some());
        let question = Question {
            board: index,
            generations,
            variant: variant.map(|kernel| kernel.name().into()),
            source: checker.name(),
        };
        if let Some(known) = self.known.get(&question) {
            return Ok(known.clone());
        }

        let mut board = board.try_clone()?;
        checker.advance(&mut board, generations, control)?;
        if control.is_stopped() {
            return Err(Error::Interrupted);
        }
        let expected = Expected::of(&Answer::Board(board), checker.name());
        self.known.insert(question, expected.clone());
        Ok(expected)
    }
}

/// What computes a right answer.
enum Checker<'a> {
    Reference(Option<&'a Variant>),
    Kernel(Builtin),
}

impl<'a> Checker<'a> {
    /// The code least like `timed` that gets through the job in about a second.
    fn choose(board: &Board, generations: u64, timed: Option<&'a dyn Kernel>) -> Self {
        let updates = board.size().cells() as f64 * generations as f64;
        let variant = timed.and_then(Kernel::variant);
        if variant.is_some() || updates <= REFERENCE_RATE {
            return Self::Reference(variant);
        }
        let is_timed = |kernel: Builtin| timed.is_some_and(|timed| timed.name() == kernel.name());
        let bytes_are_timed = is_timed(Builtin::NAIVE) || is_timed(Builtin::GHOST);
        if updates <= Builtin::GHOST.rate() && !bytes_are_timed && has_room_for_bytes(board) {
            return Self::Kernel(Builtin::GHOST);
        }
        let fastest_other = Builtin::available().into_iter().rfind(|&kernel| !is_timed(kernel));
        fastest_other.map_or(Self::Reference(None), Self::Kernel)
    }

    fn name(&self) -> String {
        match self {
            Self::Reference(_) => "the reference".into(),
            Self::Kernel(kernel) => format!("the {} kernel", kernel.name()),
        }
    }

    fn advance(&self, board: &mut Board, generations: u64, control: &Control) -> Result<(), Error> {
        let variant = match *self {
            Self::Reference(variant) => variant,
            Self::Kernel(kernel) => {
                let engine = gol_seq::GameOfLife::new(Settings::new().with_kernel(kernel));
                engine.advance(board, generations, control)?;
                return Ok(());
            }
        };
        for _ in 0..generations {
            if control.is_stopped() {
                break;
            }
            match variant {
                Some(next) => reference::advance_with(board, 1, next)?,
                None => reference::advance(board, 1)?,
            }
        }
        Ok(())
    }
}

/// The ghost kernel needs eight times the memory of a bit kernel, which may be all that there is.
fn has_room_for_bytes(board: &Board) -> bool {
    let needed = Footprint::of(Builtin::GHOST, 1).bytes(board.size(), board.has_immortals());
    shortage(needed, available_memory()).is_none()
}
