//! The right answer, from other code than that which is being timed.

use std::collections::HashMap;

use gol_core::kernel::Builtin;
use gol_core::{Board, Control, Digest, Engine, Kernel, Settings, reference};

use crate::Error;
use crate::contender::job::{Answer, Job};
use crate::contender::outside::Program;

/// Roughly the reference's cell updates a second.
pub(super) const REFERENCE_RATE: f64 = 2e7;

#[derive(Clone)]
pub(super) struct Expected {
    pub digest: Option<Digest>,
    pub population: u64,
    /// What computed it.
    pub source: String,
}

impl Expected {
    /// The answer of a user's own reference program.
    pub(super) fn from_program(
        program: &Program,
        board: &Board,
        generations: u64,
        control: &Control,
    ) -> Result<Self, Error> {
        let answer: Answer =
            program.trusted_answer(Job { board, generations, threads: 1, cpus: &[], control })?;
        Ok(Self {
            digest: answer.digest(),
            population: answer.population(),
            source: "the --reference program".into(),
        })
    }
}

/// Remembers its answers, since many rows share one.
#[derive(Default)]
pub(super) struct Oracle(HashMap<(usize, u64, Option<String>, String), Expected>);

impl Oracle {
    /// The answer for board number `index`, to check a run of `timed`, or of a program.
    pub(super) fn expected(
        &mut self,
        index: usize,
        board: &Board,
        generations: u64,
        timed: Option<&dyn Kernel>,
        control: &Control,
    ) -> Result<Expected, Error> {
        let variant = timed.and_then(Kernel::variant);
        let checker = checker(board.size().cells() as f64 * generations as f64, timed)
            .filter(|_| variant.is_none());
        let source = checker
            .map_or("the reference".into(), |kernel| format!("the {} kernel", kernel.name()));
        let key = (
            index,
            generations,
            variant.and(timed).map(|kernel| kernel.name().into()),
            source.clone(),
        );
        if let Some(known) = self.0.get(&key) {
            return Ok(known.clone());
        }

        let mut board = board.try_clone()?;
        if let Some(kernel) = checker {
            gol_seq::GameOfLife::new(Settings::new().with_kernel(kernel)).advance(
                &mut board,
                generations,
                control,
            )?;
        } else {
            (0..generations).take_while(|_| !control.is_stopped()).try_for_each(
                |_| match variant {
                    Some(next) => reference::advance_with(&mut board, 1, next),
                    None => reference::advance(&mut board, 1),
                },
            )?;
        }
        if control.is_stopped() {
            return Err(Error::Interrupted);
        }
        Ok(self
            .0
            .entry(key)
            .or_insert(Expected {
                digest: Some(board.digest()),
                population: board.population(),
                source,
            })
            .clone())
    }
}

/// The kernel least like `timed` that is quick enough, or `None` if the reference is.
fn checker(updates: f64, timed: Option<&dyn Kernel>) -> Option<Builtin> {
    let differs = |kernel: &Builtin| timed.is_none_or(|timed| timed.name() != kernel.name());
    let timed_is_bytes = timed.is_some_and(|timed| {
        [Builtin::NAIVE, Builtin::GHOST].iter().any(|bytes| bytes.name() == timed.name())
    });
    if updates <= REFERENCE_RATE {
        None
    } else if updates <= Builtin::GHOST.rate() && !timed_is_bytes {
        Some(Builtin::GHOST)
    } else {
        Builtin::available().into_iter().rfind(differs)
    }
}
