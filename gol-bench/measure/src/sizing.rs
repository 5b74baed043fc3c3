//! Choosing generations that the fastest contender takes long enough over, and the slowest not too
//! long.

use gol_core::Control;
use gol_exec::Error;
use gol_exec::job::{Job, Sample};

use super::entry::Role;
use super::lineup::Lineup;
use super::oracle::REFERENCE_RATE;
use super::record::Kind;

/// The seconds that the rows of one repeat should take together, without their probes.
const REPEAT_SECONDS: f64 = 0.4;
/// The bounds on an engine's share of that.
const SHORTEST_ENGINE_RUN: f64 = 0.02;
const LONGEST_ENGINE_RUN: f64 = 0.1;
/// A program starts less evenly than an engine does, and so needs longer.
const PROGRAM_RUN: f64 = 0.2;
/// The longest run that anyone would wait for, again and again.
const ENGINE_PATIENCE: f64 = 0.3;
const PROGRAM_PATIENCE: f64 = 0.6;
/// A run should take this many times its fixed costs, and may always take the second.
const FIXED_COSTS_WANTED: f64 = 30.0;
const FIXED_COSTS_BEARABLE: f64 = 10.0;
/// A program that reports its own time leaves its fixed costs out. It need only run long enough
/// beside them for a false report to show.
const FIXED_COSTS_IF_REPORTED: f64 = 3.0;
/// Bounds for a contender that takes no time at all: cell updates, and then generations.
const MOST_UPDATES: f64 = 2e11;
const MOST_GENERATIONS: (f64, f64) = (2000.0, 1e7);
/// A variant can only be checked against the reference, which may take this long.
const REFERENCE_SECONDS: f64 = 3.0;

/// What a contender's trial says about counts of generations.
#[derive(Clone, Copy, Debug, PartialEq)]
struct Needs {
    /// Enough to be timed well.
    measurable: f64,
    /// The most that anyone would wait for.
    bearable: f64,
}

impl Needs {
    fn of_both(self, other: Self) -> Self {
        Self {
            measurable: self.measurable.max(other.measurable),
            bearable: self.bearable.min(other.bearable),
        }
    }

    /// A count that suits, and starts with 1, 2, 3 or 5.
    fn generations(self) -> u64 {
        let count = self.measurable.min(self.bearable).max(1.0);
        let power = 10f64.powf(count.log10().floor());
        let digit = [5.0, 3.0, 2.0].into_iter().find(|digit| digit * power <= count);
        (digit.unwrap_or(1.0) * power) as u64
    }
}

/// The needs of one entry.
struct Tried {
    workload: usize,
    group: usize,
    needs: Needs,
}

/// Sets the generations of every entry.
pub(super) fn choose(
    lineup: &mut Lineup,
    control: &Control,
    progress: &dyn Fn(f64),
) -> Result<(), Error> {
    let count = lineup.entries.len();
    let engine_run = (REPEAT_SECONDS / count as f64).clamp(SHORTEST_ENGINE_RUN, LONGEST_ENGINE_RUN);
    let mut checkable = Vec::new();
    for workload in 0..lineup.workloads.len() {
        checkable.push(most_checkable(lineup, workload, control)?);
    }
    let mut tried = Vec::new();
    for (index, entry) in lineup.entries.iter_mut().enumerate() {
        progress(index as f64 / count as f64);
        // A skipping engine's time is no multiple of its generations. It takes its baseline's
        // count.
        if entry.row.kind == Kind::Skipping || entry.role == Role::Estimate {
            continue;
        }
        let board = &lineup.inputs[entry.input];
        let cells = board.size().cells() as f64;
        let most = (MOST_UPDATES / cells).clamp(MOST_GENERATIONS.0, MOST_GENERATIONS.1);
        let most = match checkable[entry.row.workload] {
            Some(checkable) => most.min(checkable),
            None if entry.row.variant.is_some() => REFERENCE_SECONDS * REFERENCE_RATE / cells,
            None => most,
        };
        let aim = match entry.runner.settings() {
            None => Aim { seconds: PROGRAM_RUN, patience: PROGRAM_PATIENCE, most },
            Some(_) => Aim { seconds: engine_run, patience: ENGINE_PATIENCE, most },
        };
        let mut time = |generations: u64| entry.time_trial(board, generations, control);
        if let Some(needs) = aim.trial(&mut time)? {
            tried.push(Tried { workload: entry.row.workload, group: entry.group, needs });
        }
    }

    let least = lineup.entries.iter().map(|entry| entry.runner.min_generations()).max();
    for entry in &mut lineup.entries {
        let of_workload = needs_of(&tried, |other| other.workload == entry.row.workload);
        let of_group = needs_of(&tried, |other| other.group == entry.group);
        // One count for everyone is easier to read, if it serves.
        let shared = of_workload.filter(|all| all.bearable >= all.measurable / 2.0);
        let generations = shared.or(of_group).map_or(1, Needs::generations);
        entry.row.generations = generations.max(least.unwrap_or(0));
    }
    Ok(())
}

/// The generations that the authority over a `workload` gets through in good time, if it has one
/// in this process.
fn most_checkable(
    lineup: &Lineup,
    workload: usize,
    control: &Control,
) -> Result<Option<f64>, Error> {
    let Some(authority) = &lineup.authorities[workload] else { return Ok(None) };
    let Some(entry) = lineup.entries.iter().rfind(|entry| entry.row.workload == workload) else {
        return Ok(None);
    };
    if authority.runner.settings().is_none() {
        return Ok(None);
    }
    let board = &lineup.inputs[entry.input];
    let mut time = |generations: u64| {
        let run = authority.run(Job { board, generations, threads: 1, cpus: &[], control })?;
        Ok(Some(run.sample))
    };
    let aim =
        Aim { seconds: SHORTEST_ENGINE_RUN, patience: REFERENCE_SECONDS, most: MOST_GENERATIONS.1 };
    Ok(aim.trial(&mut time)?.map(|needs| needs.bearable))
}

fn needs_of(tried: &[Tried], chosen: impl Fn(&&Tried) -> bool) -> Option<Needs> {
    tried.iter().filter(chosen).map(|tried| tried.needs).reduce(Needs::of_both)
}

/// Gives the times of a run of so many generations, or `None` if the contender fails.
type Timer<'a> = dyn FnMut(u64) -> Result<Option<Sample>, Error> + 'a;

/// What a trial looks for.
struct Aim {
    /// How long a run should take.
    seconds: f64,
    /// How long it may take.
    patience: f64,
    /// The most generations to ask for.
    most: f64,
}

impl Aim {
    /// Runs ever longer until the generations stand out from the fixed costs.
    fn trial(&self, time: &mut Timer<'_>) -> Result<Option<Needs>, Error> {
        let Some(fixed) = least_of(3, 0, 0.0, time)? else { return Ok(None) };
        let fixed = fixed.wall;
        let long_enough = (self.seconds / 4.0).max(2.0 * fixed);
        let mut generations = 1;
        loop {
            let Some(run) = least_of(2, generations, fixed + long_enough, time)? else {
                return Ok(None);
            };
            let working = run.wall - fixed;
            if working >= long_enough || generations as f64 >= self.most {
                let each = working.max(1e-9) / generations as f64;
                let (wanted, borne) = match run.reported {
                    Some(_) => (FIXED_COSTS_IF_REPORTED, FIXED_COSTS_IF_REPORTED),
                    None => (FIXED_COSTS_WANTED, FIXED_COSTS_BEARABLE),
                };
                let measurable = self.seconds.max(wanted * fixed) / each;
                let bearable = self.patience.max(borne * fixed) / each;
                return Ok(Some(Needs { measurable, bearable: bearable.min(self.most) }));
            }
            generations *= 4;
        }
    }
}

/// The quickest of up to `tries` runs, or of fewer once one is under `quick`.
///
/// A run can be held up by chance, but never hurried. So a long time is believed only when it
/// happens again, and one slow trial does not cut the generations short.
fn least_of(
    tries: usize,
    generations: u64,
    quick: f64,
    time: &mut Timer<'_>,
) -> Result<Option<Sample>, Error> {
    let mut least = Sample { wall: f64::INFINITY, ..Sample::default() };
    for _ in 0..tries {
        let Some(run) = time(generations)? else { return Ok(None) };
        if run.wall < least.wall {
            least = run;
        }
        if least.wall < quick {
            break;
        }
    }
    Ok(Some(least))
}

#[cfg(test)]
mod tests {
    use super::*;

    fn taking(wall: f64, reported: Option<f64>) -> Result<Option<Sample>, Error> {
        Ok(Some(Sample { wall, cpu: None, reported, ..Default::default() }))
    }

    #[test]
    fn a_program_that_reports_its_time_need_not_outlast_its_start_up_by_far() {
        let aim = Aim { seconds: 0.2, patience: 0.6, most: 1e7 };
        let chosen = |reported| {
            let mut time = |generations: u64| taking(0.11 + 0.01 * generations as f64, reported);
            aim.trial(&mut time).unwrap().unwrap().generations()
        };
        assert_eq!(chosen(None), 100);
        // What it reports has no say, since that may be false.
        assert_eq!(chosen(Some(1e-6)), 30);
    }

    /// The count for a contender that takes 1 ms to start and 0.1 ms a generation, and that is held
    /// up for a second in its run number `unlucky`.
    fn chosen(unlucky: usize) -> u64 {
        let mut runs = 0;
        let mut time = |generations: u64| {
            runs += 1;
            taking(1e-3 + 1e-4 * generations as f64 + if runs == unlucky { 1.0 } else { 0.0 }, None)
        };
        let aim = Aim { seconds: 0.06, patience: 0.3, most: 1e7 };
        aim.trial(&mut time).unwrap().unwrap().generations()
    }

    #[test]
    fn one_slow_trial_changes_nothing() {
        for unlucky in 0..12 {
            assert_eq!(chosen(unlucky), 500, "run {unlucky}");
        }
    }

    #[test]
    fn a_contender_that_takes_no_time_gets_the_most() {
        let aim = Aim { seconds: 0.06, patience: 0.3, most: 2000.0 };
        assert_eq!(aim.trial(&mut |_| taking(1e-6, None)).unwrap().unwrap().generations(), 2000);
    }
}
