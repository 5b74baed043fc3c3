//! Choosing generations that the fastest contender takes long enough over, and the slowest not too
//! long.

use std::collections::HashMap;
use std::sync::Arc;

use gol_exec::job::{Job, Sample};
use gol_exec::{Error, Kind};

use super::budget::Budget;
use super::entry::{Entry, Role};
use super::reference::PLAIN_RATE;
use crate::spec::Spec;

/// The seconds that the rows of one round should take together, without their probes.
const ROUND_SECONDS: f64 = 0.4;
/// The bounds on an engine's share of that.
const LEAST_ENGINE_RUN: f64 = 0.02;
const MOST_ENGINE_RUN: f64 = 0.1;
/// A program starts less evenly than an engine does, and so needs longer.
const PROGRAM_RUN: f64 = 0.2;
/// The longest run that anyone would wait for, again and again.
const LONGEST_ENGINE_RUN: f64 = 0.3;
const LONGEST_PROGRAM_RUN: f64 = 0.6;
/// A run may always take this many times its fixed costs.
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

/// Sets the generations of every entry: those that `spec` has for it, or else what a trial finds.
pub(super) fn choose(
    entries: &mut [Entry<'_>],
    spec: &Spec,
    budget: Budget,
    progress: &dyn Fn(f64),
) -> Result<(), Error> {
    // Rows that share a baseline must share their generations, so they go by its kernel.
    let group_of = |entry: &Entry<'_>| {
        let baseline = entry.row.baseline.map_or(entry, |index| &entries[index]);
        (entry.row.workload, baseline.row.kernel.clone())
    };
    let groups: Vec<_> = entries.iter().map(group_of).collect();
    let known = |(workload, kernel): &(usize, Option<String>)| {
        spec.generations_for(spec.workloads[*workload].size(), kernel.as_deref())
    };
    let needs = if groups.iter().all(|it| known(it).is_some()) {
        Vec::new()
    } else {
        trials(entries, budget, progress)?
    };

    let least = entries.iter().map(|entry| entry.runner.min_generations()).max().unwrap_or(0);
    for (entry, group) in entries.iter_mut().zip(&groups) {
        let tried =
            || groups.iter().zip(&needs).filter_map(|(group, needs)| Some((group, (*needs)?)));
        let of_workload = tried().filter(|(other, _)| other.0 == group.0).map(|it| it.1);
        let of_group = tried().filter(|(other, _)| *other == group).map(|it| it.1);
        // One count for everyone is easier to read, if it serves.
        let shared =
            of_workload.reduce(Needs::of_both).filter(|it| it.bearable >= it.measurable / 2.0);
        let found = shared.or(of_group.reduce(Needs::of_both)).map_or(1, Needs::generations);
        entry.row.generations = known(group).unwrap_or(found.max(least));
    }
    Ok(())
}

/// The needs of each entry that has any, and does not fail.
fn trials(
    entries: &mut [Entry<'_>],
    budget: Budget,
    progress: &dyn Fn(f64),
) -> Result<Vec<Option<Needs>>, Error> {
    let count = entries.len() as f64;
    let share = (ROUND_SECONDS / count).clamp(LEAST_ENGINE_RUN, MOST_ENGINE_RUN);
    let engine_run = budget.engine_run.unwrap_or(share);
    let mut checkable = HashMap::new();
    let mut needs = Vec::new();
    for entry in entries {
        progress(needs.len() as f64 / count);
        // A skipping engine's time is no multiple of its generations. It takes its baseline's.
        if entry.row.kind == Kind::Skipping || entry.role == Role::Estimate {
            needs.push(None);
            continue;
        }
        let cells = entry.input.size().cells() as f64;
        let key = (Arc::as_ptr(&entry.input), entry.row.variant.is_some());
        let limit = checkable.get(&key).copied().map_or_else(|| most_checkable(entry), Ok)?;
        checkable.insert(key, limit);
        let most = (MOST_UPDATES / cells).clamp(MOST_GENERATIONS.0, MOST_GENERATIONS.1).min(limit);
        let (seconds, longest) = match entry.row.is_program() {
            true => (PROGRAM_RUN, LONGEST_PROGRAM_RUN),
            false => (engine_run, LONGEST_ENGINE_RUN),
        };
        let aim = Aim { seconds, fixed_costs: budget.fixed_costs, longest, most };
        needs.push(aim.trial(&mut |generations| entry.trial(generations))?);
    }
    Ok(needs)
}

/// The most generations for which the right answer to `entry` can be had in good time.
fn most_checkable(entry: &Entry<'_>) -> Result<f64, Error> {
    let Some(reference) = entry.reference.as_ref().filter(|it| it.runner.command().is_none())
    else {
        let by_the_plain_reference =
            REFERENCE_SECONDS * PLAIN_RATE / entry.input.size().cells() as f64;
        return Ok(if entry.row.variant.is_some() {
            by_the_plain_reference
        } else {
            f64::INFINITY
        });
    };
    let job =
        Job { board: &*entry.input, generations: 0, threads: 1, cpus: &[], control: entry.control };
    let mut time = |generations| Ok(Some(reference.run(Job { generations, ..job })?.sample));
    let (longest, most) = (REFERENCE_SECONDS, MOST_GENERATIONS.1);
    let aim = Aim { seconds: LEAST_ENGINE_RUN, fixed_costs: 0.0, longest, most };
    Ok(aim.trial(&mut time)?.map_or(f64::INFINITY, |needs| needs.bearable))
}

/// Gives the times of a run of so many generations, or `None` if the contender fails.
type Timer<'a> = dyn FnMut(u64) -> Result<Option<Sample>, Error> + 'a;

/// What a trial looks for.
struct Aim {
    /// How long a run should take.
    seconds: f64,
    /// How many times its fixed costs it should take.
    fixed_costs: f64,
    /// How long it may take.
    longest: f64,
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
                    None => (self.fixed_costs, FIXED_COSTS_BEARABLE),
                };
                let measurable = self.seconds.max(wanted * fixed) / each;
                let bearable = self.longest.max(borne * fixed) / each;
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
        let aim = Aim { seconds: 0.2, fixed_costs: 30.0, longest: 0.6, most: 1e7 };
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
        let aim = Aim { seconds: 0.06, fixed_costs: 30.0, longest: 0.3, most: 1e7 };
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
        let aim = Aim { seconds: 0.06, fixed_costs: 30.0, longest: 0.3, most: 2000.0 };
        assert_eq!(aim.trial(&mut |_| taking(1e-6, None)).unwrap().unwrap().generations(), 2000);
    }
}
