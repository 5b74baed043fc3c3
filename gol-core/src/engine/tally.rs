//! The live count of every generation, taken inside the bands.

use std::sync::{Arc, Mutex, MutexGuard, PoisonError};

use crate::memory::out_of_memory;
use crate::timeline::Watcher;
use crate::{Band, Banded, Error};

/// Collects the population of every generation that an engine computes.
///
/// Stopping a run after each generation to count it would convert the whole board each time. With a
/// tally in the engine's settings, each band counts its own rows as it goes. Clones share the
/// counts.
///
/// ```
/// use gol_core::{Board, Control, Plan, Settings, Tally};
///
/// let mut board: Board = "000000 010000 001000 000100 000000 000000".parse()?;
/// let tally = Tally::new();
/// let settings = Settings::new().with_tally(tally.clone());
/// Plan::new(&board, 3, &settings)?.run_in_turn(&mut board, &Control::new())?;
/// assert_eq!(tally.take(), Some(vec![1, 0, 0]));
/// # Ok::<(), gol_core::Error>(())
/// ```
#[derive(Clone, Debug, Default)]
pub struct Tally {
    counts: Arc<Mutex<Counts>>,
}

#[derive(Debug, Default)]
struct Counts {
    populations: Vec<u64>,
    /// Whether some band could not count.
    has_gaps: bool,
}

impl Tally {
    /// A tally with no counts yet.
    pub fn new() -> Self {
        Self::default()
    }

    /// The population after each generation since the last call, in order. Call it between runs.
    ///
    /// It is `None` if the kernel's bands cannot [count](Band::advance_counting). Ours all can.
    pub fn take(&self) -> Option<Vec<u64>> {
        let counts = std::mem::take(&mut *self.lock());
        (!counts.has_gaps).then_some(counts.populations)
    }

    /// Appends the `populations` of the next generations. For an engine that has no bands.
    pub fn extend(&self, populations: &[u64]) {
        self.lock().populations.extend_from_slice(populations);
    }

    /// Follows an engine that jumps from generation `from` to generation `to`, which may lie behind
    /// it, on a board that has just come back after `repeat` generations.
    pub fn jump(&self, from: u64, to: u64, repeat: u64) -> Result<(), Error> {
        let counts = &mut *self.lock();
        if counts.has_gaps {
            return Ok(());
        }
        let populations = &mut counts.populations;
        if to < from {
            populations.truncate(populations.len() - (from - to) as usize);
            return Ok(());
        }
        let more = usize::try_from(to - from).unwrap_or(usize::MAX);
        populations.try_reserve_exact(more).map_err(|_| out_of_memory::<u64>(more))?;
        for _ in 0..more {
            populations.push(populations[populations.len() - repeat as usize]);
        }
        Ok(())
    }

    /// The place of the next generation.
    pub(crate) fn end(&self) -> usize {
        self.lock().populations.len()
    }

    /// Adds one band's `part` of the populations from place `first` on.
    fn add(&self, first: usize, part: &[u64]) {
        let populations = &mut self.lock().populations;
        populations.resize(populations.len().max(first + part.len()), 0);
        for (population, part) in populations[first..].iter_mut().zip(part) {
            *population += part;
        }
    }

    /// No user's code runs under the lock, so the counts are whole even after a panic.
    fn lock(&self) -> MutexGuard<'_, Counts> {
        self.counts.lock().unwrap_or_else(PoisonError::into_inner)
    }
}

/// Adds the counts of one band to a tally.
pub(crate) struct Counter {
    pub tally: Tally,
    /// The tally's place for the band's next generation.
    pub place: usize,
}

impl Watcher for Counter {
    fn advance<A: Banded>(&mut self, band: &mut dyn Band<A>, generations: usize) {
        match band.advance_counting(generations) {
            Some(part) => self.tally.add(self.place, &part),
            None => self.tally.lock().has_gaps = true,
        }
        self.place += generations;
    }
}
