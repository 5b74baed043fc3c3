//! How many workers a job pays for.
//!
//! The model leans towards fewer, because a thread too many costs more than a thread too few.

use std::sync::LazyLock;
use std::thread;

use super::layout::Layout;
use crate::kernel::BARRIER_SECONDS;
use crate::{Kernel, Size};

/// Until the system has moved a new thread to a CPU of its own, as timed on a virtual AMD Zen 5.
const START_SECONDS: f64 = 400e-6;
/// What starting a team costs, in [`START_SECONDS`]: so much, and so much more for each worker.
const STARTS_OF_A_TEAM: f64 = 2.0;
const STARTS_OF_A_WORKER: f64 = 0.125;
/// A shorter job gains too little from threads to risk them.
const SHORTEST_SHARED_SECONDS: f64 = 8.0 * START_SECONDS;

/// The number of workers with the least estimated time, on this machine.
pub(crate) fn workers_that_pay(
    size: Size,
    generations: u64,
    kernel: &dyn Kernel,
    depth_asked: Option<usize>,
) -> usize {
    /// Reads files on Linux, so it is asked once, and only for jobs that are worth it.
    static CPUS: LazyLock<usize> =
        LazyLock::new(|| thread::available_parallelism().map_or(1, usize::from));

    let model = CostModel { size, generations, kernel, depth_asked };
    if model.seconds(1) < SHORTEST_SHARED_SECONDS { 1 } else { model.best_workers(*CPUS) }
}

struct CostModel<'a> {
    size: Size,
    generations: u64,
    kernel: &'a dyn Kernel,
    depth_asked: Option<usize>,
}

impl CostModel<'_> {
    fn best_workers(&self, cpus: usize) -> usize {
        let choices = 1..=cpus.min(self.size.height());
        choices.min_by(|&a, &b| self.seconds(a).total_cmp(&self.seconds(b))).unwrap_or(1)
    }

    /// The estimated time of the job on `workers`.
    fn seconds(&self, workers: usize) -> f64 {
        let updates_of_a_row = self.generations as f64 * self.size.width() as f64;
        let row_seconds = updates_of_a_row / self.kernel.rate();
        if workers == 1 {
            return row_seconds * self.size.height() as f64;
        }
        let layout =
            Layout::new(self.size, self.generations, workers, self.kernel, self.depth_asked);
        let rows_with_ghosts = self.size.height().div_ceil(workers) + 2 * layout.depth;

        let computing = row_seconds * rows_with_ghosts as f64;
        // A barrier lets its workers out one after another.
        let waiting = layout.exchanges() as f64 * BARRIER_SECONDS * (2 + workers) as f64;
        let starting = START_SECONDS * (STARTS_OF_A_TEAM + STARTS_OF_A_WORKER * workers as f64);
        computing + waiting + starting
    }
}

#[cfg(test)]
mod tests {
    use super::*;
    use crate::kernel::{self, Builtin};

    /// A kernel with the default rate, 500 million updates a second, and a depth of 1.
    fn plain_kernel() -> impl Kernel {
        kernel::from_rows("plain", |_, _, _| ())
    }

    #[test]
    fn the_estimate_adds_computing_waiting_and_starting() {
        let kernel = &plain_kernel();
        let size = Size::new(500, 1000).unwrap();
        let model = CostModel { size, generations: 100, kernel, depth_asked: Some(5) };
        assert!((model.seconds(1) - 0.1).abs() < 1e-12);
        // 260 rows of 0.1 ms, 20 barriers of 18 µs, and 1 ms to start.
        assert!((model.seconds(4) - (0.026 + 0.00036 + 0.001)).abs() < 1e-12);
    }

    #[test]
    fn a_job_gets_as_many_workers_as_its_rows_and_exchanges_pay_for() {
        let kernel = &plain_kernel();
        let best = |width, height, cpus| {
            let size = Size::new(width, height).unwrap();
            CostModel { size, generations: 1000, kernel, depth_asked: None }.best_workers(cpus)
        };
        assert_eq!(best(4096, 4096, 16), 16);
        assert_eq!(best(200, 200, 16), 5);
        assert_eq!(best(50, 50, 16), 1);
        assert_eq!(best(100_000, 2, 16), 1); // The ghosts would outweigh the rows.
    }

    #[test]
    fn a_long_job_uses_this_machine_and_a_short_one_does_not() {
        let cpus = thread::available_parallelism().unwrap().get();
        let vast = Size::new(1 << 20, 1 << 20).unwrap();
        assert_eq!(workers_that_pay(vast, 1000, &Builtin::fastest(), None), cpus);
        let assignment = Size::new(100, 100).unwrap();
        assert_eq!(workers_that_pay(assignment, 1000, &Builtin::BITS, None), 1);

        // 3 ms and 3.4 ms. The model would share both.
        let workers =
            |rows| workers_that_pay(Size::new(1000, rows).unwrap(), 1, &plain_kernel(), None);
        assert_eq!(workers(1500), 1);
        assert_eq!(workers(1700) > 1, cpus > 1);
    }
}
