//! A run as parallel loops: one to load, one for each exchange, and one to store.

use crossbeam::utils::CachePadded;
use gol_core::{Automaton, Band, Banded, Control, Error, Plan, Side};
use rayon::prelude::*;

use crate::stopwatch::Stopwatches;

/// A band's top and bottom rims, on a cache line of their own.
type Rims<A> = CachePadded<[Vec<<A as Banded>::Word>; 2]>;

/// Follows `plan`, in which each "worker" is only a band. Gives the generations that were done.
pub(crate) fn run<A: Automaton>(
    plan: &Plan<'_, A>,
    board: &mut A,
    control: &Control,
    busy: &Stopwatches,
) -> Result<u64, Error> {
    // An exchange reads every band's rims from one list, and writes their new rims to the other.
    let mut rims = vec![Rims::<A>::default(); plan.bands()];
    let mut next_rims = rims.clone();
    let mut done = 0;

    let mut tasks: Vec<Task<'_, A>> = (plan.split(board)?, &mut rims)
        .into_par_iter()
        .enumerate()
        .map(|(index, (rows, rims))| busy.time(|| Task::load(plan, index, rows, rims)))
        .collect::<Result<_, Error>>()?;

    for generations in plan.exchanges() {
        if control.is_stopped() {
            break;
        }
        // With pieces of one band, a thread that runs out of work can steal any that is left.
        tasks.par_iter_mut().zip(&mut next_rims).with_max_len(1).for_each(|(task, own_rims)| {
            busy.time(|| {
                task.collect_ghosts(plan, &rims);
                task.band.advance(generations);
                task.post_rims(own_rims);
            });
        });
        std::mem::swap(&mut rims, &mut next_rims);

        done += generations as u64;
        control.add_progress(generations as u64);
    }

    tasks.into_par_iter().for_each(|mut task| busy.time(|| task.band.store(&mut task.rows)));
    Ok(done)
}

/// A band, and the rows that it came from.
struct Task<'a, A: Automaton> {
    /// The band's place, counted from the top.
    index: usize,
    band: Box<dyn Band<A>>,
    rows: A::Rows<'a>,
}

impl<'a, A: Automaton> Task<'a, A> {
    /// Loads band number `index`, and posts its first rims.
    fn load(
        plan: &Plan<'_, A>,
        index: usize,
        rows: A::Rows<'a>,
        rims: &mut Rims<A>,
    ) -> Result<Self, Error> {
        let band = plan.load(index, &rows)?;
        let task = Self { index, band, rows };
        task.post_rims(rims);
        Ok(task)
    }

    /// Leaves the band's top and bottom rows where its neighbours will look for them.
    fn post_rims(&self, rims: &mut Rims<A>) {
        for side in Side::BOTH {
            self.band.edge(side, &mut rims[side as usize]);
        }
    }

    /// The ghosts above a band are the bottom rows of the band above, and likewise below.
    fn collect_ghosts(&mut self, plan: &Plan<'_, A>, rims: &[Rims<A>]) {
        for side in Side::BOTH {
            let neighbour = plan.neighbour(self.index, side);
            self.band.set_ghosts(side, &rims[neighbour][side.opposite() as usize]);
        }
    }
}
