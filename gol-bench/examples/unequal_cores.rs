//! Fixed bands against work stealing, when one of two cores is half as fast as the other.
//!
//! gol-threads gives each thread half of the rows, so the fast one waits for half of every round.
//! gol-rayon cuts more bands than it has threads, and the fast one takes over what the slow one has
//! not begun. Open `unequal_cores.svg` to see it. An argument sets the board's width.

use std::cell::Cell;
use std::time::Instant;

use gol_bench::timeline::{self, Chart};
use gol_bench::{Experiment, NamedEngine, Workload};
use gol_core::kernel::Builtin;
use gol_core::{Band, BandSpec, Error, Kernel, Rows, Settings, Side, Size, Soup};

const SIDE: usize = 8192;
const GENERATIONS: u64 = 400;
const THREADS: usize = 2;
/// One whole core, and half of another.
const CORES: f64 = 1.5;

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

fn with_a_slow_worker(settings: Settings) -> Settings {
    settings.with_worker_setup(|worker| IS_SLOW.set(worker == 1))
}

fn main() -> Result<(), Box<dyn std::error::Error>> {
    let width = std::env::args().nth(1).map_or(Ok(SIDE), |width| width.parse())?;
    let fixed = |settings| gol_threads::GameOfLife::new(with_a_slow_worker(settings));
    let stealing = |settings| gol_rayon::GameOfLife::new(with_a_slow_worker(settings));
    let record = Experiment::compare(Workload::soup(Soup::new(1), Size::new(width, SIDE)?))
        .engine(NamedEngine::parallel("gol-threads", fixed))
        .engine(NamedEngine::parallel("gol-rayon", stealing))
        .kernel(Hobbled)
        .threads([THREADS])
        .generations(GENERATIONS)
        .with_timelines()
        .run()?;
    assert!(record.all_right());

    let mut charts = Vec::new();
    for (row, timeline) in record.timelines() {
        charts.push(Chart::new(&row.engine, timeline.clone()));
        // The adjusted figure is against two whole cores, since no probe runs on a slow thread.
        match row.adjusted_efficiency {
            Some(adjusted) => {
                let share = 100.0 * adjusted * THREADS as f64 / CORES;
                println!("{:12} gets {share:.0}% of the {CORES} cores", row.engine);
            }
            None => println!("{:12} needs {THREADS} CPUs to be measured", row.engine),
        }
    }
    std::fs::write("unequal_cores.svg", timeline::svg(&charts))?;
    Ok(())
}
