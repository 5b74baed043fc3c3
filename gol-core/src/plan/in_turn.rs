//! Following a plan without threads.

use crate::{Automaton, Band, Control, Error, Outcome, Plan, Side, catch_panic};

impl<A: Automaton> Plan<'_, A> {
    /// Runs all the bands on the calling thread, in turn.
    ///
    /// The parallel engines call this for a job of one worker, which needs no synchronisation. The
    /// conformance suite calls it to test a kernel's seams.
    pub fn run_in_turn(&self, board: &mut A, control: &Control) -> Result<Outcome, Error> {
        catch_panic(|| run(self, board, control))
    }
}

fn run<A: Automaton>(
    plan: &Plan<'_, A>,
    board: &mut A,
    control: &Control,
) -> Result<Outcome, Error> {
    let mut shares = plan.split(board)?;
    let mut bands = Vec::new();
    for (band, rows) in shares.iter().enumerate() {
        bands.push(plan.load(band, rows)?);
    }
    let mut rim = Vec::new();
    let mut done = 0;

    for generations in plan.exchanges() {
        if control.is_stopped() {
            break;
        }
        exchange_ghosts(&mut bands, &mut rim);
        for band in &mut bands {
            band.advance(generations);
        }
        done += generations as u64;
        control.add_progress(generations as u64);
    }

    for (band, rows) in bands.iter_mut().zip(&mut shares) {
        band.store(rows);
    }
    let elapsed = plan.elapsed();
    Ok(plan.outcome(done).with_times(elapsed, &[elapsed]))
}

/// Gives the two bands at each seam one another's rims.
fn exchange_ghosts<A: Automaton>(bands: &mut [Box<dyn Band<A>>], rim: &mut Vec<A::Word>) {
    for above in 0..bands.len() {
        let below = if above + 1 == bands.len() { 0 } else { above + 1 };
        bands[above].edge(Side::Bottom, rim);
        bands[below].set_ghosts(Side::Top, rim);
        bands[below].edge(Side::Top, rim);
        bands[above].set_ghosts(Side::Bottom, rim);
    }
}
