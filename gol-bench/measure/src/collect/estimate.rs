//! Predicting gol-threads on more cores than there are.
//!
//! Each band is timed alone, from exchange to exchange, on one CPU and between two probes of it.
//! Each of those steps then takes as long as its slowest band.
//! To that is added what the workers spend on each other, which is measured by running gol-threads
//! itself, on bands that compute nothing.

use std::hint::black_box;
use std::time::Instant;

use gol_core::{Band, BandSpec, Board, Control, Engine, Kernel, Plan, Rows, Settings, Side, Size};
use gol_exec::Error;
use gol_exec::job::{Job, Sample};
use gol_exec::machine::cpus;

/// Steps are timed in at most this many batches, so that a long run needs no more memory.
const MOST_BATCHES: usize = 1000;

/// Predicts `job`, as if each of its threads had a core like its first CPU.
pub(super) fn predict(settings: &Settings, job: Job<'_>) -> Result<Sample, Error> {
    let settings = settings.clone().with_threads(job.threads);
    let mut board = job.board.try_clone()?;
    let plan = Plan::new(&board, job.generations, &settings)?;
    let depth = plan.depth();
    let steps = job.generations.div_ceil(depth as u64) as usize;
    let batch = steps.div_ceil(MOST_BATCHES);

    let mut rim = Vec::new();
    let mut bands = Vec::new();
    let probed_cpu = job.cpus.get(..1).unwrap_or_default();
    for (worker, rows) in plan.split(&mut board)?.into_iter().enumerate() {
        let time = || time_alone(&plan, worker, rows, batch, &mut rim, job.control);
        bands.push(cpus::confined(probed_cpu, time)?);
    }
    let overhead = overhead(plan.workers(), depth, rim.len(), job)?;
    if job.control.is_stopped() {
        return Err(Error::Interrupted);
    }
    Ok(Sample { wall: in_lockstep(&bands) + overhead, depth: Some(depth), ..Sample::default() })
}

/// The seconds that one band takes to load, for each `batch` of steps, and to store.
fn time_alone(
    plan: &Plan<'_>,
    worker: usize,
    mut rows: Rows<'_>,
    batch: usize,
    rim: &mut Vec<u64>,
    control: &Control,
) -> Result<Vec<f64>, Error> {
    let mut moments = vec![Instant::now()];
    let mut band = plan.load(worker, &rows)?;
    for (step, generations) in plan.exchanges().enumerate() {
        if control.is_stopped() {
            return Err(Error::Interrupted);
        }
        if step % batch == 0 {
            moments.push(Instant::now());
        }
        // Its own rims cost the same to copy as its neighbours' would.
        for side in Side::BOTH {
            band.edge(side.opposite(), rim);
            band.set_ghosts(side, rim);
        }
        band.advance(generations);
    }
    moments.push(Instant::now());
    band.store(&mut rows);
    drop(band);
    moments.push(Instant::now());
    Ok(moments.windows(2).map(|pair| (pair[1] - pair[0]).as_secs_f64()).collect())
}

/// The seconds that `bands` take if each step waits for the slowest.
///
/// They were timed one after another, and the core may have changed speed between them. So each is
/// first scaled to the mean of their totals, which leaves only how unevenly its steps went.
fn in_lockstep(bands: &[Vec<f64>]) -> f64 {
    let totals: Vec<f64> = bands.iter().map(|steps| steps.iter().sum()).collect();
    let mean = totals.iter().sum::<f64>() / bands.len() as f64;
    let mut slowest = vec![0.0; bands[0].len()];
    for (steps, total) in bands.iter().zip(&totals) {
        for (slowest, step) in slowest.iter_mut().zip(steps) {
            *slowest = f64::max(*slowest, step * mean / total);
        }
    }
    slowest.iter().sum()
}

/// The seconds that `workers` spend starting, meeting, and passing rims of `words` to each other.
fn overhead(workers: usize, depth: usize, words: usize, job: Job<'_>) -> Result<f64, Error> {
    let real = cpus::usable().clamp(2, workers.max(2));
    let time = |words: usize| -> Result<f64, Error> {
        let settings =
            Settings::new().with_kernel(Hollow { words }).with_threads(real).with_depth(depth);
        let mut board = Board::new(Size::new(1, (real * depth).min(Size::MAX_SIDE))?)?;
        let start = Instant::now();
        gol_threads::GameOfLife::new(settings).advance(&mut board, job.generations, job.control)?;
        Ok(start.elapsed().as_secs_f64())
    };
    // Starting threads and passing the barrier grow with the workers. The exchange does not.
    let growth = workers.saturating_sub(real) as f64 / (real - 1) as f64;
    Ok(time(words)? + growth * time(0)?)
}

/// A kernel whose bands swap rims of `words`, and do nothing else.
#[derive(Clone, Copy)]
struct Hollow {
    words: usize,
}

impl Kernel for Hollow {
    fn name(&self) -> &str {
        "hollow"
    }

    fn load(&self, _: &Rows<'_>, _: &BandSpec) -> Result<Box<dyn Band>, gol_core::Error> {
        Ok(Box::new(*self))
    }
}

impl Band for Hollow {
    fn edge(&self, _: Side, words: &mut Vec<u64>) {
        words.clear();
        words.resize(self.words, 1);
    }

    fn set_ghosts(&mut self, _: Side, words: &[u64]) {
        black_box(words.iter().fold(0, |any, word| any | word));
    }

    fn advance(&mut self, _: usize) {}

    fn store(&mut self, _: &mut Rows<'_>) {}
}

#[cfg(test)]
mod tests {
    use super::in_lockstep;

    #[test]
    fn uneven_steps_cost_time_but_a_change_of_speed_between_bands_does_not() {
        assert_eq!(in_lockstep(&[vec![1.0, 1.0], vec![3.0, 3.0]]), 4.0);
        assert_eq!(in_lockstep(&[vec![1.0, 3.0], vec![3.0, 1.0]]), 6.0);
    }
}
