//! Following a plan without threads.

use std::time::Instant;

use crate::{Board, Control, Error, Outcome, Plan, Side, catch_panic};

impl Plan<'_> {
    /// Runs all the bands on the calling thread, in turn.
    ///
    /// The parallel engines call this for a job of one worker, which needs no synchronisation. The
    /// conformance suite calls it to test a kernel's seams.
    pub fn run_in_turn(&self, board: &mut Board, control: &Control) -> Result<Outcome, Error> {
        catch_panic(|| {
            let start = Instant::now();
            let mut shares = self.split(board)?;
            let loaded = shares.iter().enumerate().map(|(worker, rows)| self.load(worker, rows));
            let mut bands = loaded.collect::<Result<Vec<_>, Error>>()?;
            let (mut edge, mut done) = (Vec::new(), 0);
            for generations in self.rounds().take_while(|_| !control.is_stopped()) {
                for worker in 0..bands.len() {
                    let below = if worker + 1 == bands.len() { 0 } else { worker + 1 };
                    bands[worker].edge(Side::Bottom, &mut edge);
                    bands[below].set_ghosts(Side::Top, &edge);
                    bands[below].edge(Side::Top, &mut edge);
                    bands[worker].set_ghosts(Side::Bottom, &edge);
                }
                bands.iter_mut().for_each(|band| band.advance(generations));
                done += generations as u64;
                control.add_progress(generations as u64);
            }
            bands.iter_mut().zip(&mut shares).for_each(|(band, rows)| band.store(rows));
            let elapsed = start.elapsed();
            Ok(self.outcome(done).with_times(elapsed, &[elapsed]))
        })
    }
}
