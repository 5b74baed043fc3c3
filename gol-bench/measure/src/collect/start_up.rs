//! Telling a program's generations from its start-up: reading, printing, and starting at all.
//!
//! A run of 0 generations shows the start-up. But a core that slows down stretches the start-up as
//! much as the work, so no fixed time can be taken off. What holds from run to run is the
//! start-up's *share*. To find it, a short run follows a full one at once, while the core has the
//! same speed.

use gol_exec::job::Sample;

use crate::analysis::stats::median_of;

/// The median of so many pairs outlasts two changes of speed.
const ENOUGH_PAIRS: usize = 5;
/// If the work is a smaller share of a program's run, it can be lost in the noise of its start-up.
const LEAST_WORK_SHARE: f64 = 0.2;

/// The short runs of one program. An engine has none, so all its time is work.
#[derive(Default)]
pub(super) struct StartUp {
    /// The generations of a short run, while more of those are wanted.
    wanted: Option<u64>,
    /// The generations of a short run, over those by which a full run exceeds it. That is 0 unless
    /// the program cannot be asked for none.
    work_in_a_short_run: f64,
    pairs: Vec<Pair>,
}

struct Pair {
    /// The short run, had it had no generations at all.
    start_up: Sample,
    full_seconds: f64,
}

impl StartUp {
    /// For short runs of `short` generations, and full ones of `full`.
    pub(super) fn new(short: u64, full: u64) -> Self {
        let work_in_a_short_run = short as f64 / (full - short).max(1) as f64;
        Self { wanted: Some(short), work_in_a_short_run, pairs: Vec::new() }
    }

    /// The generations of the short run that should follow the next full one, if any should.
    pub(super) fn next_short_run(&self) -> Option<u64> {
        self.wanted
    }

    pub(super) fn stop_asking(&mut self) {
        self.wanted = None;
    }

    pub(super) fn add_pair(&mut self, short: Sample, full: Sample) {
        let less_work = |short: f64, full: f64| {
            (short - self.work_in_a_short_run * (full - short)).clamp(0.0, short)
        };
        let cpu = short.cpu.map(|cpu| less_work(cpu.max(0.0), full.cpu.unwrap_or(cpu)));
        let start_up = Sample { wall: less_work(short.wall, full.wall), cpu, ..Sample::default() };
        self.pairs.push(Pair { start_up, full_seconds: full.wall });
        if self.pairs.len() >= ENOUGH_PAIRS {
            self.stop_asking();
        }
    }

    /// The seconds of a usual start-up, if any was timed.
    pub(super) fn usual_seconds(&self) -> Option<f64> {
        median_of(&self.pairs, |pair| Some(pair.start_up.wall))
    }

    /// The share of a full run that is work.
    pub(super) fn work_share(&self) -> f64 {
        1.0 - self.share(|times| Some(times.wall)).unwrap_or(0.0)
    }

    /// Whether the work is too small a part of a run to be timed.
    pub(super) fn hides_the_work(&self) -> bool {
        let usual = self.usual_seconds().unwrap_or(0.0);
        let is_as_quick = |pair: &Pair| pair.full_seconds <= usual;
        self.work_share() < LEAST_WORK_SHARE && self.pairs.iter().any(is_as_quick)
    }

    /// The part of a full `run` that was start-up.
    pub(super) fn within(&self, run: Sample) -> Sample {
        let cpu_share = self.share(|times| times.cpu).unwrap_or(0.0);
        let wall = (1.0 - self.work_share()) * run.wall;
        Sample { wall, cpu: Some(cpu_share * run.wall), ..Sample::default() }
    }

    /// The CPUs that a full `run` kept busy, apart from its start-up where that can be told apart.
    pub(super) fn busy_cpus(&self, run: Sample) -> Option<f64> {
        let busy = if self.work_share() > LEAST_WORK_SHARE {
            let start_up = self.within(run);
            (run.cpu? - start_up.cpu?) / (run.wall - start_up.wall)
        } else {
            run.cpu? / run.wall
        };
        busy.is_finite().then_some(busy.max(0.0))
    }

    /// The start-up's seconds by one `clock`, for each second of a full run.
    fn share(&self, clock: fn(Sample) -> Option<f64>) -> Option<f64> {
        median_of(&self.pairs, |pair| Some(clock(pair.start_up)? / pair.full_seconds))
    }
}

#[cfg(test)]
mod tests {
    use super::*;

    fn on_one_cpu(seconds: f64) -> Sample {
        Sample { wall: seconds, cpu: Some(seconds), ..Sample::default() }
    }

    fn after(mut start_up: StartUp, pairs: &[(f64, f64)]) -> StartUp {
        for &(short, full) in pairs {
            start_up.add_pair(on_one_cpu(short), on_one_cpu(full));
        }
        start_up
    }

    #[test]
    fn a_core_that_halves_its_speed_leaves_the_share_as_it_is() {
        let pairs = [(6.0, 8.0), (6.0, 4.0), (3.0, 4.0), (3.0, 8.0), (6.0, 8.0)];
        let start_up = after(StartUp::new(0, 10), &pairs);
        assert_eq!(start_up.work_share(), 0.25);
        assert_eq!(start_up.within(on_one_cpu(8.0)), on_one_cpu(6.0));
        assert!(start_up.next_short_run().is_none() && !start_up.hides_the_work());
    }

    #[test]
    fn the_generations_of_a_short_run_are_no_start_up() {
        // A second to start, and a second a generation.
        let start_up = after(StartUp::new(1, 3), &[(2.0, 4.0)]);
        assert_eq!((start_up.usual_seconds(), start_up.work_share()), (Some(1.0), 0.75));
        assert_eq!(start_up.next_short_run(), Some(1));
    }

    #[test]
    fn work_that_is_within_the_noise_of_starting_is_hidden() {
        let hides = |pairs| after(StartUp::new(0, 1), pairs).hides_the_work();
        assert!(hides(&[(1.0, 1.05), (1.1, 1.2), (1.2, 1.25)]));
        assert!(hides(&[(1.0, 0.9)]));
        assert!(!hides(&[(1.0, 1.1), (1.01, 1.1), (1.02, 1.1)]));
    }

    #[test]
    fn a_start_up_on_one_thread_does_not_count_against_the_busy_cpus() {
        let run = Sample { wall: 2.0, cpu: Some(3.0), ..Sample::default() };
        let mut start_up = StartUp::new(0, 1);
        start_up.add_pair(on_one_cpu(1.0), run);
        assert_eq!(start_up.busy_cpus(run), Some(2.0));
        assert_eq!(StartUp::default().busy_cpus(run), Some(1.5));
    }
}
