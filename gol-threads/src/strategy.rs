//! A team in lockstep.
//!
//! ```text
//!   worker 0   post ┃ collect, advance, post ······ ┃ collect, advance, post ┃
//!   worker 1   post ┃ collect, a d v a n c e,  post ┃ collect, advance, post ┃
//!                barrier                         barrier
//! ```

use gol_core::Error;
use gol_core::strategy::{Part, Run, Strategy};

use crate::barrier::SpinningBarrier;

/// A thread for each band, and one barrier an exchange.
#[derive(Clone, Copy, Debug, Default)]
pub struct Team;

impl Strategy for Team {
    fn run(&self, run: &Run<'_>, parts: Vec<Part<'_>>) -> Result<(), Error> {
        let barrier = SpinningBarrier::new(run.threads());
        run.on_threads(parts, |mut part| {
            for _ in run.exchanges() {
                part.post_rims();
                // One barrier is enough, because even and odd exchanges use different mailboxes.
                barrier.wait();
                part.collect_ghosts();
                part.advance();
            }
        })
    }
}
