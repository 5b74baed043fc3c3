//! Two cores, of which one is made half as fast as the other.

use std::cell::Cell;
use std::time::Instant;

use gol_bench::{Experiment, NamedEngine, Workload};
use gol_core::kernel::Builtin;
use gol_core::{Band, BandSpec, Error, Kernel, Rows, Settings, Side, Size, Soup};

const THREADS: usize = 2;
/// One whole core, and half of another.
pub(crate) const CORES: f64 = 1.5;

/// An engine with fixed bands and two that steal, on a soup of `size`.
pub(crate) fn experiment(size: Size) -> Experiment {
    let slowed = |settings: Settings| settings.with_worker_setup(|worker| IS_SLOW.set(worker == 1));
    Experiment::compare(Workload::soup(Soup::new(1), size))
        .engine(NamedEngine::parallel("gol-threads", move |it| {
            gol_threads::GameOfLife::new(slowed(it))
        }))
        .engine(NamedEngine::parallel("gol-rayon", move |it| {
            gol_rayon::GameOfLife::new(slowed(it))
        }))
        .engine(NamedEngine::parallel("gol-tasks", move |it| {
            gol_tasks::GameOfLife::new(slowed(it))
        }))
        .kernel(Hobbled)
        .threads([THREADS])
}

/// An `adjusted` efficiency is against two whole cores, since no probe runs on a slow thread.
pub(crate) fn percent_of_the_cores(adjusted: f64) -> f64 {
    100.0 * adjusted * THREADS as f64 / CORES
}

thread_local! {
    static IS_SLOW: Cell<bool> = const { Cell::new(false) };
}

/// Our fastest kernel, but it takes twice as long on a slow thread.
struct Hobbled;

struct HobbledBand {
    band: Box<dyn Band>,
}

impl Kernel for Hobbled {
    fn name(&self) -> &str {
        "hobbled"
    }

    fn load(&self, rows: &Rows<'_>, spec: &BandSpec) -> Result<Box<dyn Band>, Error> {
        let band = Builtin::fastest().load(rows, spec)?;
        Ok(Box::new(HobbledBand { band }))
    }

    fn depth(&self, size: Size, bands: usize) -> usize {
        Builtin::fastest().depth(size, bands)
    }
}

impl Band for HobbledBand {
    fn advance(&mut self, generations: usize) {
        let start = Instant::now();
        self.band.advance(generations);
        if IS_SLOW.get() {
            let twice = 2 * start.elapsed();
            while start.elapsed() < twice {
                std::hint::spin_loop();
            }
        }
    }

    fn edge(&self, side: Side, words: &mut Vec<u64>) {
        self.band.edge(side, words);
    }

    fn set_ghosts(&mut self, side: Side, words: &[u64]) {
        self.band.set_ghosts(side, words);
    }

    fn store(&mut self, rows: &mut Rows<'_>) {
        self.band.store(rows);
    }
}
