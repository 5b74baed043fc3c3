//! An engine of your own. It says only who waits for whom, and runs Life's boards and your grids.

use std::sync::Barrier;

use gol_core::Error;
use gol_core::strategy::{Part, Run, Strategy};

/// A thread for each band, and a plain barrier in every exchange.
#[derive(Default)]
pub struct Mine;

impl Strategy for Mine {
    fn run(&self, run: &Run<'_>, parts: Vec<Part<'_>>) -> Result<(), Error> {
        let barrier = Barrier::new(run.threads());
        run.on_threads(parts, |mut part| {
            for _ in run.exchanges() {
                part.post_rims();
                barrier.wait();
                part.collect_ghosts();
                part.advance();
            }
        })
    }
}
