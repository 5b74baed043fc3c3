//! A run as parallel loops: one to load, one for each round, and one to store.

use std::time::{Duration, Instant};

use crossbeam::utils::CachePadded;
use gol_core::{Band, Board, Control, Error, Outcome, Plan, Rows, Side};
use rayon::prelude::*;

/// A band's top and bottom edges, on a cache line of their own.
type Edges = CachePadded<[Vec<u64>; 2]>;

/// A band, the rows that it came from, and the time spent on it.
struct Task<'a> {
    band: Box<dyn Band>,
    rows: Rows<'a>,
    busy: Duration,
}

pub(crate) fn run(plan: &Plan<'_>, board: &mut Board, control: &Control) -> Result<Outcome, Error> {
    let start = Instant::now();
    let mut edges = vec![Edges::default(); plan.workers()];
    let mut next_edges = edges.clone();
    let mut done = 0;

    let load = |(worker, (rows, edges))| {
        let start = Instant::now();
        let band = plan.load(worker, &rows)?;
        post(&*band, edges);
        Ok(CachePadded::new(Task { band, rows, busy: start.elapsed() }))
    };
    let shares = plan.split(board)?.into_par_iter().zip(&mut edges);
    let mut tasks = shares.enumerate().map(load).collect::<Result<Vec<_>, Error>>()?;

    for generations in plan.rounds().take_while(|_| !control.is_stopped()) {
        tasks.par_iter_mut().zip(&mut next_edges).enumerate().for_each(|(worker, (task, next))| {
            let start = Instant::now();
            for side in Side::BOTH {
                let neighbour = &edges[plan.neighbour(worker, side)];
                task.band.set_ghosts(side, &neighbour[side.opposite() as usize]);
            }
            task.band.advance(generations);
            post(&*task.band, next);
            task.busy += start.elapsed();
        });
        std::mem::swap(&mut edges, &mut next_edges);
        done += generations as u64;
        control.add_progress(generations as u64);
    }

    let store = |task: CachePadded<Task<'_>>| {
        let (start, Task { mut band, mut rows, busy }) = (Instant::now(), task.into_inner());
        band.store(&mut rows);
        busy + start.elapsed()
    };
    let busy: Vec<Duration> = tasks.into_par_iter().map(store).collect();
    Ok(plan.outcome(done).with_times(start.elapsed(), &busy))
}

fn post(band: &dyn Band, edges: &mut Edges) {
    for side in Side::BOTH {
        band.edge(side, &mut edges[side as usize]);
    }
}
