//! Fixed bands against work stealing, when one of two cores is half as fast as the other.
//!
//! gol-threads gives each thread half of the rows, so the fast one waits for half of every round.
//! gol-rayon cuts more bands than it has threads, and the fast one takes over what the slow one has
//! not begun. Open `unequal_cores.svg` to see it.

use std::sync::Arc;
use std::sync::OnceLock;
use std::thread::{self, ThreadId};
use std::time::Instant;

use gol_bench::timeline::{self, Chart};
use gol_core::kernel::Builtin;
use gol_core::timeline::Recorder;
use gol_core::{
    Band, BandSpec, Board, Control, Engine, Error, Kernel, Rows, Settings, Side, Size, Soup,
};

const SIDE: usize = 8192;
const GENERATIONS: u64 = 400;
/// One whole core, and half of another.
const CORES: f64 = 1.5;

/// Our fastest kernel, but it takes twice as long on the `slow` thread.
#[derive(Clone, Default)]
struct Hobbled {
    slow: Arc<OnceLock<ThreadId>>,
}

struct HobbledBand {
    band: Box<dyn Band>,
    slow: Arc<OnceLock<ThreadId>>,
}

impl Kernel for Hobbled {
    fn name(&self) -> &str {
        "hobbled"
    }

    fn load(&self, rows: &Rows<'_>, spec: &BandSpec) -> Result<Box<dyn Band>, Error> {
        let band = Builtin::fastest().load(rows, spec)?;
        Ok(Box::new(HobbledBand { band, slow: Arc::clone(&self.slow) }))
    }

    fn depth(&self, size: Size, bands: usize) -> usize {
        Builtin::fastest().depth(size, bands)
    }
}

impl Band for HobbledBand {
    fn advance(&mut self, generations: usize) {
        let start = Instant::now();
        self.band.advance(generations);
        if self.slow.get() == Some(&thread::current().id()) {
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

/// Two threads, of which worker 1 is slow.
fn unequal_cores() -> Settings {
    let kernel = Hobbled::default();
    let slow = Arc::clone(&kernel.slow);
    Settings::new().with_kernel(kernel).with_threads(2).with_worker_setup(move |worker| {
        if worker == 1 {
            slow.get_or_init(|| thread::current().id());
        }
    })
}

fn seconds(engine: &dyn Engine, board: &mut Board) -> Result<f64, Error> {
    let start = Instant::now();
    engine.advance(board, GENERATIONS, &Control::new())?;
    Ok(start.elapsed().as_secs_f64())
}

/// The seconds of the job on one whole core, while the other is busy too. A real core's speed
/// changes by the second, so this is measured next to each run.
fn probe(soup: &Board) -> Result<f64, Error> {
    let alone = || seconds(&gol_seq::GameOfLife::default(), &mut soup.clone());
    let (first, second) = thread::scope(|scope| {
        let other = scope.spawn(alone);
        (alone(), other.join().expect("gol-seq gives its panics as errors"))
    });
    Ok((first? + second?) / 2.0)
}

fn main() -> Result<(), Box<dyn std::error::Error>> {
    let soup = Soup::new(1).board(Size::new(SIDE, SIDE)?)?;
    let mut expected = soup.clone();
    seconds(&gol_seq::GameOfLife::default(), &mut expected)?;

    let mut charts = Vec::new();
    for name in ["gol-threads", "gol-rayon"] {
        let one_core = probe(&soup)?;
        let mut board = soup.clone();
        let recorder = Recorder::new();
        let settings = unequal_cores().with_recorder(recorder.clone());
        let taken = match name {
            "gol-threads" => seconds(&gol_threads::GameOfLife::new(settings), &mut board)?,
            _ => seconds(&gol_rayon::GameOfLife::new(settings), &mut board)?,
        };
        charts.push(Chart::new(name, recorder.timeline()));
        assert_eq!(board, expected);
        let share = one_core / taken / CORES;
        println!("{name:12} {taken:.3} s: {:.0}% of the {CORES} cores", 100.0 * share);
    }
    std::fs::write("unequal_cores.svg", timeline::svg(&charts))?;
    Ok(())
}
