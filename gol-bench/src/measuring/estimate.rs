//! Predicting gol-threads on more cores than there are.
//!
//! A run takes as long as its slowest band, timed alone, plus what the workers spend on each other.
//! That part is measured by running gol-threads itself, on bands that compute nothing.

use std::hint::black_box;
use std::time::Instant;

use gol_core::{Band, BandSpec, Board, Control, Engine, Kernel, Plan, Rows, Settings, Side, Size};

use crate::Error;
use crate::machine::cpus;

/// The predicted seconds and the depth, for the threads in `settings`.
pub(super) fn predict(
    board: &Board,
    generations: u64,
    settings: &Settings,
    control: &Control,
) -> Result<(f64, usize), Error> {
    let mut board = board.try_clone()?;
    let plan = Plan::new(&board, generations, settings)?;
    let (mut computing, mut edge) = (0.0, Vec::new());
    for (worker, mut rows) in plan.split(&mut board)?.into_iter().enumerate() {
        let start = Instant::now();
        let mut band = plan.load(worker, &rows)?;
        for generations in plan.rounds().take_while(|_| !control.is_stopped()) {
            // Its own edges cost the same to copy as its neighbours' would.
            for side in Side::BOTH {
                band.edge(side.opposite(), &mut edge);
                band.set_ghosts(side, &edge);
            }
            band.advance(generations);
        }
        band.store(&mut rows);
        drop(band);
        computing = start.elapsed().as_secs_f64().max(computing);
    }

    // Starting threads and passing the barrier grow with the workers. The exchange does not.
    let (depth, real) =
        (plan.rounds().next().unwrap_or(1), cpus::usable().clamp(2, plan.workers().max(2)));
    let overhead = |words: usize| {
        let settings =
            Settings::new().with_kernel(Hollow { words }).with_threads(real).with_depth(depth);
        let mut board = Board::new(Size::new(1, (real * depth).min(Size::MAX_SIDE))?)?;
        let start = Instant::now();
        gol_threads::GameOfLife::new(settings).advance(&mut board, generations, control)?;
        Ok::<_, Error>(start.elapsed().as_secs_f64())
    };
    let extra_workers = plan.workers().saturating_sub(real) as f64 / (real - 1) as f64;
    let seconds = computing + overhead(edge.len())? + extra_workers * overhead(0)?;
    if control.is_stopped() { Err(Error::Interrupted) } else { Ok((seconds, depth)) }
}

/// A kernel whose bands swap edges of `words`, and do nothing else.
#[derive(Clone, Copy)]
struct Hollow {
    words: usize,
}

impl Kernel for Hollow {
    fn name(&self) -> &str {
        "hollow"
    }

    fn load(&self, _: &Rows<'_>, _: &BandSpec) -> Result<Box<dyn Band>, gol_core::Error> {
        Ok(Box::new(*self))
    }
}

impl Band for Hollow {
    fn edge(&self, _: Side, words: &mut Vec<u64>) {
        words.clear();
        words.resize(self.words, 1);
    }

    fn set_ghosts(&mut self, _: Side, words: &[u64]) {
        black_box(words.iter().fold(0, |any, word| any | word));
    }

    fn advance(&mut self, _: usize) {}

    fn store(&mut self, _: &mut Rows<'_>) {}
}
