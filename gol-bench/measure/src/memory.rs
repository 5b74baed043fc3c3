//! The memory of a measurement, worked out before any board is made.
//!
//! Every board is kept from start to end, since the contenders take turns. Beside them there is one
//! run at a time, on a copy. Probes are left out: they are run only if there is room for them.

use gol_core::kernel::Builtin;
use gol_core::{Kernel, Size};
use gol_exec::Error;
use gol_exec::machine::footprint::{Footprint, board_bytes, shortage};
use gol_exec::own_state::OwnState;

use super::Experiment;
use super::baseline::Ladder;
use super::record::{Kind, Sweep};

/// One run of `kernel` on one thread. A user's own kernel is taken to have a byte for each cell.
pub(super) fn footprint_of(kernel: &dyn Kernel) -> Footprint {
    Footprint::of(kernel.name().parse().unwrap_or(Builtin::GHOST), 1)
}

/// A grid's bytes. Those of any other state cannot be known.
fn own_bytes(state: &OwnState) -> f64 {
    state.grid.as_ref().map_or(0.0, |grid| grid.bytes as f64)
}

/// One run on `state`: a copy, and the two buffers of its bands.
pub(super) fn own_run_bytes(state: &OwnState) -> f64 {
    3.0 * own_bytes(state)
}

/// Refuses an experiment at these `threads` that needs more than the `available` bytes.
pub(super) fn check(
    experiment: &Experiment,
    ladder: &Ladder,
    threads: &[usize],
    available: Option<u64>,
) -> Result<(), Error> {
    let is_weak = experiment.sweep == Sweep::Weak;
    let most_threads = threads.iter().copied().max().unwrap_or(1);
    let runs = footprints(experiment, ladder, most_threads);

    let mut kept = 0.0;
    let mut largest_run: f64 = 0.0;
    for workload in &experiment.workloads {
        if let Some(state) = workload.own_state() {
            kept += own_bytes(state); // Its right answer. The state itself is there already.
            largest_run = largest_run.max(own_run_bytes(state));
            continue;
        }
        let immortals = workload.has_immortals();
        let mut sizes: Vec<Size> = Vec::new();
        if is_weak {
            sizes.push(workload.grown_size(1)?);
            for &count in threads.iter().filter(|&&count| count > 1) {
                sizes.push(workload.grown_size(count)?);
            }
        } else {
            sizes.push(workload.size());
        }
        for size in sizes {
            kept += board_bytes(size, immortals);
            for run in &runs {
                largest_run = largest_run.max(run.bytes(size, immortals));
            }
        }
    }

    let Some(shortage) = shortage(kept + largest_run, available) else { return Ok(()) };
    let advice = if is_weak {
        "a weak sweep keeps a larger board for each thread count, so use a smaller size or fewer \
         threads"
    } else {
        "it keeps all its boards at once, so use smaller or fewer sizes"
    };
    Err(Error::Invalid(format!("the measurement is too large for memory: it {shortage}; {advice}")))
}

/// The most that each contender needs. What an outside program needs is its own affair.
fn footprints(experiment: &Experiment, ladder: &Ladder, most_threads: usize) -> Vec<Footprint> {
    let finding_the_answer = Footprint::of(Builtin::fastest(), 1);
    let mut footprints = vec![finding_the_answer];
    for team in &ladder.teams {
        let mut alone = footprint_of(team.settings.kernel());
        alone.depth = experiment.depths.iter().copied().max();
        for engine in &team.engines {
            footprints.push(match engine.kind {
                Kind::Sequential => alone,
                Kind::Parallel => Footprint { threads: Some(most_threads), ..alone },
                Kind::Skipping => alone.with_tiles(),
            });
        }
    }
    footprints
}

#[cfg(test)]
mod tests {
    use gol_core::Soup;

    use super::*;
    use crate::Workload;

    /// A board of this size is 128 MiB.
    const SIDE: usize = 32768;

    fn soup(height: usize) -> Workload {
        Workload::soup(Soup::new(1), Size::new(SIDE, height).unwrap())
    }

    fn fits_a_gibibyte(experiment: &Experiment, threads: &[usize]) -> bool {
        check(experiment, &Ladder::of(experiment).unwrap(), threads, Some(1 << 30)).is_ok()
    }

    #[test]
    fn a_weak_sweep_counts_its_grown_boards() {
        assert!(fits_a_gibibyte(&Experiment::scale(soup(SIDE)), &[1, 2, 4]));
        assert!(fits_a_gibibyte(&Experiment::weak(soup(SIDE)), &[1, 2]));
        assert!(!fits_a_gibibyte(&Experiment::weak(soup(SIDE)), &[1, 2, 4]));
    }

    #[test]
    fn a_sweep_of_sizes_counts_every_board() {
        let mut experiment = Experiment::compare(soup(SIDE));
        for boards in 2..=7 {
            experiment = experiment.workload(soup(SIDE - boards));
            assert_eq!(fits_a_gibibyte(&experiment, &[2]), boards <= 5, "{boards} boards");
        }
    }

    #[test]
    fn the_hungriest_contender_counts() {
        let experiment = Experiment::compare(soup(SIDE));
        assert!(!fits_a_gibibyte(&experiment.clone().kernel(Builtin::GHOST), &[2]));
        assert!(!fits_a_gibibyte(&experiment.depths([1, SIDE]), &[2]));
    }
}
