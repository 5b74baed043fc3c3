//! Fork and join.
//!
//! ```text
//!            ┌─ band 0 ─┐      ┌─ band 0 ─┐
//!   caller ──┼─ band 1 ─┼──────┼─ band 1 ─┼── …      new threads each time
//!            └─ band 2 ─┘      └─ band 2 ─┘
//!          fork       join   fork       join
//! ```

use std::thread::{self, Builder};

use gol_core::Error;
use gol_core::strategy::{Part, Run, Strategy};

/// A new thread for each band in every exchange. The join is the barrier.
#[derive(Clone, Copy, Debug, Default)]
pub struct ForkJoin;

impl Strategy for ForkJoin {
    fn run(&self, run: &Run<'_>, mut parts: Vec<Part<'_>>) -> Result<(), Error> {
        parts = fork_and_join(run, parts, |mut part| {
            part.post_rims();
            part
        })?;
        for _ in run.exchanges() {
            parts = fork_and_join(run, parts, |mut part| {
                part.collect_ghosts();
                part.advance();
                part.post_rims();
                part
            })?;
        }
        fork_and_join(run, parts, drop)?; // A part stores itself when it is dropped.
        Ok(())
    }
}

/// Hands each part to a new thread, which does `work` on it, and gives their results in order.
///
/// A thread's handle is Rust's future for its result: `spawn` is `std::async`, and `join` is `get`.
fn fork_and_join<'a, T: Send>(
    run: &Run<'_>,
    parts: Vec<Part<'a>>,
    work: fn(Part<'a>) -> T,
) -> Result<Vec<T>, Error> {
    thread::scope(|scope| {
        let mut futures = Vec::new();
        for part in parts {
            let future = Builder::new().spawn_scoped(scope, move || {
                run.set_up_worker(part.index());
                work(part)
            });
            futures.push(future.map_err(|refusal| Error::ThreadStart(refusal.to_string()))?);
        }
        Ok(futures.into_iter().map(|future| future.join().expect("a part never panics")).collect())
    })
}
