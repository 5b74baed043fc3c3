//! A run as parallel loops: one to load, one for each round, and one to store.

use std::time::{Duration, Instant};

use crossbeam::utils::CachePadded;
use gol_core::{Band, Board, Control, Error, Outcome, Plan, Rows, Side};
use rayon::prelude::*;

/// A band's top and bottom rims, on a cache line of their own.
type Rims = CachePadded<[Vec<u64>; 2]>;

pub(crate) fn run(plan: &Plan<'_>, board: &mut Board, control: &Control) -> Result<Outcome, Error> {
    // A round reads every band's rims from one list, and writes their new rims to the other.
    let mut rims = vec![Rims::default(); plan.workers()];
    let mut next_rims = rims.clone();
    let mut done = 0;

    let mut tasks: Vec<Task<'_>> = (plan.split(board)?, &mut rims)
        .into_par_iter()
        .enumerate()
        .map(|(index, (rows, rims))| Task::load(plan, index, rows, rims))
        .collect::<Result<_, Error>>()?;

    for generations in plan.rounds() {
        if control.is_stopped() {
            break;
        }
        tasks.par_iter_mut().zip(&mut next_rims).for_each(|(task, own_rims)| {
            let start = Instant::now();
            task.collect_ghosts(plan, &rims);
            task.band.advance(generations);
            task.post_rims(own_rims);
            task.busy += start.elapsed();
        });
        std::mem::swap(&mut rims, &mut next_rims);

        done += generations as u64;
        control.add_progress(generations as u64);
    }

    let busy: Vec<Duration> = tasks.into_par_iter().map(Task::store).collect();
    Ok(plan.outcome(done).with_times(plan.elapsed(), &busy))
}

/// A band, the rows that it came from, and the time spent on it.
#[repr(align(128))] // Written every round, so it shares no cache line with the next task.
struct Task<'a> {
    /// The band's place, counted from the top.
    index: usize,
    band: Box<dyn Band>,
    rows: Rows<'a>,
    busy: Duration,
}

impl<'a> Task<'a> {
    /// Loads band number `index`, and posts its first rims.
    fn load(plan: &Plan<'_>, index: usize, rows: Rows<'a>, rims: &mut Rims) -> Result<Self, Error> {
        let start = Instant::now();
        let band = plan.load(index, &rows)?;
        let mut task = Self { index, band, rows, busy: Duration::ZERO };
        task.post_rims(rims);
        task.busy = start.elapsed();
        Ok(task)
    }

    /// Leaves the band's top and bottom rows where its neighbours will look for them.
    fn post_rims(&self, rims: &mut Rims) {
        for side in Side::BOTH {
            self.band.edge(side, &mut rims[side as usize]);
        }
    }

    /// The ghosts above a band are the bottom rows of the band above, and likewise below.
    fn collect_ghosts(&mut self, plan: &Plan<'_>, rims: &[Rims]) {
        for side in Side::BOTH {
            let neighbour = plan.neighbour(self.index, side);
            self.band.set_ghosts(side, &rims[neighbour][side.opposite() as usize]);
        }
    }

    /// Writes the band back to the board, and gives all the time that was spent on it.
    fn store(mut self) -> Duration {
        let start = Instant::now();
        self.band.store(&mut self.rows);
        self.busy + start.elapsed()
    }
}
