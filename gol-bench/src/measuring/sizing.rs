//! Choosing generations that the fastest contender takes long enough over, and the slowest not too long.

use gol_core::{Board, Control};

use super::entry::Entry;
use super::oracle::REFERENCE_RATE;
use crate::measuring::record::Kind;
use crate::{Error, Status};

/// What a contender's trial says about counts of generations.
#[derive(Clone, Copy)]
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

    /// A round count that suits.
    fn generations(self) -> u64 {
        let count = self.measurable.min(self.bearable).max(1.0);
        let power = 10f64.powf(count.log10().floor());
        ([5.0, 3.0, 2.0].into_iter().find(|step| step * power <= count).unwrap_or(1.0) * power)
            as u64
    }
}

pub(super) fn choose(
    entries: &mut [Entry],
    boards: &[Board],
    control: &Control,
    progress: &dyn Fn(f64),
) -> Result<(), Error> {
    // The default rounds should take some ten seconds in all.
    let sample_seconds = (0.5 / entries.len() as f64).clamp(0.02, 0.1);
    let (count, mut trials) = (entries.len(), Vec::new());
    for (index, entry) in entries.iter_mut().enumerate() {
        progress(index as f64 / count as f64);
        // A skipping engine's time is no multiple of its generations. It takes its baseline's count.
        if entry.row.kind != Kind::Skipping && entry.row.status != Status::Estimate {
            let needs = trial(entry, &boards[entry.board], sample_seconds, control)?;
            trials.extend(needs.map(|needs| (entry.row.workload, entry.group, needs)));
        }
    }
    for entry in entries {
        let on_workload = || trials.iter().filter(|trial| trial.0 == entry.row.workload);
        let all = on_workload().map(|trial| trial.2).reduce(Needs::of_both);
        let group = on_workload()
            .filter(|trial| trial.1 == entry.group)
            .map(|trial| trial.2)
            .reduce(Needs::of_both);
        // One count for everyone is easier to read, if it serves.
        let needs = all.filter(|all| all.bearable >= all.measurable / 2.0).or(group);
        entry.row.generations = needs.map_or(1, Needs::generations);
    }
    Ok(())
}

/// Runs ever longer until the generations stand out from the fixed costs. `None` if it fails.
fn trial(
    entry: &mut Entry,
    board: &Board,
    sample_seconds: f64,
    control: &Control,
) -> Result<Option<Needs>, Error> {
    let (wanted, patience) =
        if entry.row.command.is_some() { (0.25, 1.0) } else { (sample_seconds, 0.4f64) };
    let cells = board.size().cells() as f64;
    // A variant can only be checked against the reference. The other bound is for a contender that does nothing.
    let is_variant =
        entry.runner.settings().is_some_and(|settings| settings.kernel().variant().is_some());
    let most =
        if is_variant { 3.0 * REFERENCE_RATE / cells } else { (2e11 / cells).clamp(2000.0, 1e7) };

    let mut time = |generations| {
        Ok::<_, Error>(entry.attempt(board, generations, control)?.map(|run| run.wall))
    };
    // The first run of all pays for cold caches too.
    let Some(cold) = time(0)? else { return Ok(None) };
    let Some(fixed) = time(0)?.map(|warm| warm.min(cold)) else { return Ok(None) };
    let mut generations = 1;
    loop {
        let Some(seconds) = time(generations)?.map(|seconds| seconds - fixed) else {
            return Ok(None);
        };
        if seconds >= (wanted / 3.0).max(2.0 * fixed) || generations as f64 >= most {
            let each = seconds.max(1e-9) / generations as f64;
            let bearable = (patience.max(10.0 * fixed) / each).min(most);
            return Ok(Some(Needs { measurable: wanted.max(30.0 * fixed) / each, bearable }));
        }
        generations *= 4;
    }
}
