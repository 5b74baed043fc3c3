//! The memory of a measurement, worked out before any board is made.
//!
//! Every board is kept from start to end, since the contenders take turns. Beside them there is one
//! run at a time, on a copy. Probes are left out: they are run only if there is room for them.

use gol_core::Settings;
use gol_core::kernel::Builtin;
use gol_exec::Error;
use gol_exec::input::Input;
use gol_exec::machine::footprint::{Footprint, board_bytes, shortage};
use gol_exec::own_state::OwnState;
use gol_exec::runner::Runner;

use super::teams::Teams;
use crate::experiment::Experiment;
use crate::spec::Sweep;

/// A guess at an outside program: two boards of `int`, and their files.
const PROGRAM_BYTES_A_CELL: f64 = 12.0;
/// A run on a grid has a copy of it, and the two buffers of its bands.
const GRIDS_IN_A_RUN: f64 = 3.0;

/// Roughly the memory of one run on one thread.
pub(super) fn run_bytes(runner: &Runner, input: &Input) -> f64 {
    match (input, runner) {
        (Input::Own(state), _) => GRIDS_IN_A_RUN * grid_bytes(state),
        (Input::Board(board), Runner::Program(_)) => {
            PROGRAM_BYTES_A_CELL * board.size().cells() as f64
        }
        (Input::Board(board), Runner::Engine(engine, settings)) => footprint(settings)
            .on(engine.kind)
            .under(board.rule())
            .bytes(board.size(), board.has_immortals()),
    }
}

/// Those of any other state cannot be known.
fn grid_bytes(state: &OwnState) -> f64 {
    state.grid.as_ref().map_or(0.0, |grid| grid.bytes as f64)
}

/// A user's own kernel is taken to have a byte for each cell.
fn footprint(settings: &Settings) -> Footprint {
    Footprint::of(settings.kernel().name().parse().unwrap_or(Builtin::GHOST), 1)
}

/// Refuses an experiment that needs more than the `available` bytes. What an outside program needs
/// is its own affair.
pub(super) fn check(
    experiment: &Experiment,
    teams: &Teams,
    available: Option<u64>,
) -> Result<(), Error> {
    let spec = &experiment.spec;
    let threads = spec.threads.iter().copied().max();
    let depth = spec.depths.iter().copied().max();
    let bands_per_thread = spec.bands_per_thread.iter().copied().max();
    let finding_the_answer = Footprint::of(Builtin::fastest(), 1);
    let mut runs = vec![finding_the_answer];
    for team in &teams.teams {
        let largest = Footprint { threads, depth, bands_per_thread, ..footprint(&team.settings) };
        runs.extend(team.engines.iter().map(|engine| largest.on(engine.kind)));
    }

    let (mut kept, mut largest_run) = (0.0, 0.0);
    for workload in &experiment.workloads {
        if let Some(state) = workload.own_state() {
            kept += grid_bytes(state); // Its right answer. The state itself is there already.
            largest_run = f64::max(largest_run, GRIDS_IN_A_RUN * grid_bytes(state));
            continue;
        }
        let mut sizes = vec![workload.size()];
        for &threads in spec.threads.iter().filter(|&&count| count > 1 && spec.sweep == Sweep::Weak)
        {
            sizes.push(workload.grown_size(threads)?);
        }
        let (rule, immortals) = (workload.rule(), workload.has_immortals());
        for size in sizes {
            kept += board_bytes(size, rule, immortals);
            largest_run = runs
                .iter()
                .map(|run| run.under(rule).bytes(size, immortals))
                .fold(largest_run, f64::max);
        }
    }

    let Some(shortage) = shortage(kept + largest_run, available) else { return Ok(()) };
    Err(Error::Invalid(format!(
        "the measurement is too large for memory: it {shortage}; it keeps all its boards at once, \
         and a weak sweep keeps one for each thread count, so use smaller or fewer ones"
    )))
}

#[cfg(test)]
mod tests {
    use gol_core::{Size, Soup};

    use super::*;
    use crate::Workload;

    /// A board of this size is 128 MiB.
    const SIDE: usize = 32768;

    fn soup(height: usize) -> Workload {
        Workload::soup(Soup::new(1), Size::new(SIDE, height).unwrap())
    }

    fn fits_a_gibibyte(experiment: &Experiment, threads: &[usize]) -> bool {
        let experiment =
            experiment.clone().engine("threads".parse().unwrap()).threads(threads.to_vec());
        check(&experiment, &Teams::of(&experiment).unwrap(), Some(1 << 30)).is_ok()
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
