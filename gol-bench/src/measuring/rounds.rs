//! The course of a measurement: a trial, the right answers, a warm-up, and the timed rounds.

use std::time::Instant;

use gol_core::{Control, Settings};

use super::allowance::Probe;
use super::lineup::Lineup;
use super::oracle::{Expected, Oracle};
use super::{Experiment, sizing};
use crate::machine::{Machine, cpus};
use crate::measuring::record::stats::FEWEST_FOR_INTERVAL;
use crate::measuring::record::{Record, VERSION};
use crate::{Error, Status};

const DEFAULT_ROUNDS: usize = 15;
/// Fewer than the default rounds are run if they would take longer than this.
const DEFAULT_SECONDS: f64 = 20.0;

impl Experiment {
    /// Measures.
    pub fn run(&self) -> Result<Record, Error> {
        self.run_watched(&Control::new(), &|_, _| ())
    }

    /// Measures, and tells `progress` the stage and the share of it that is done. If `control`
    /// stops it, the record has the rounds that were finished.
    pub fn run_watched(
        &self,
        control: &Control,
        progress: &dyn Fn(&str, f64),
    ) -> Result<Record, Error> {
        measure(self, control, progress)
    }
}

fn measure(
    experiment: &Experiment,
    control: &Control,
    progress: &dyn Fn(&str, f64),
) -> Result<Record, Error> {
    let machine = Machine::this();
    let mut lineup = Lineup::of(experiment, &machine)?;
    if experiment.generations.is_none() {
        sizing::choose(&mut lineup.entries, &lineup.boards, control, &|share| {
            progress("sizing the job", share)
        })?;
    }
    let round_seconds =
        warm_up(experiment, &mut lineup, control, &|share| progress("warming up", share))?;
    let mut probe = probe(experiment, &lineup, &machine)?;
    let affordable = (DEFAULT_SECONDS / round_seconds) as usize;
    let wanted = experiment.rounds.unwrap_or(affordable.clamp(FEWEST_FOR_INTERVAL, DEFAULT_ROUNDS));

    // Contenders take turns, so that a slow spell hits them all, and in a new order each round, so
    // that none always follows the same other.
    let mut order: Vec<usize> = (0..lineup.entries.len()).collect();
    let (mut shuffler, mut rounds) = (fastrand::Rng::new(), 0);
    while rounds < wanted {
        shuffler.shuffle(&mut order);
        let round = order.iter().enumerate().try_for_each(|(turn, &index)| {
            progress("timing", (rounds as f64 + turn as f64 / order.len() as f64) / wanted as f64);
            let entry = &mut lineup.entries[index];
            if entry.is_running() {
                entry.sample(&lineup.boards[entry.board], control)
            } else {
                Ok(())
            }
        });
        match round {
            Err(Error::Interrupted) if rounds > 0 => break,
            other => other?,
        }
        if lineup.entries.iter().any(|entry| entry.is_running()) {
            probe.as_mut().map_or(Ok(()), Probe::sample)?;
        }
        rounds += 1;
    }

    let rows = lineup.entries.into_iter().map(|entry| entry.into_row(rounds));
    let (estimates, rows) = rows.partition(|row| row.status == Status::Estimate);
    let mut record = Record {
        version: VERSION,
        sweep: experiment.sweep,
        machine,
        workloads: lineup.workloads,
        rounds,
        interrupted: rounds < wanted,
        pinned: experiment.pin,
        allowance: probe.map(|probe| probe.allowance),
        requirement: experiment.requirement,
        rows,
        estimates,
        ..Record::default()
    };
    record.analyse();
    Ok(record)
}

/// Finds the right answers, and runs everyone once, checked but not counted. Gives the time of that.
fn warm_up(
    experiment: &Experiment,
    lineup: &mut Lineup<'_>,
    control: &Control,
    progress: &dyn Fn(f64),
) -> Result<f64, Error> {
    let (count, mut oracle, mut seconds) = (lineup.entries.len(), Oracle::default(), 0.0);
    for (index, entry) in
        lineup.entries.iter_mut().enumerate().filter(|(_, entry)| entry.is_running())
    {
        progress(index as f64 / count as f64);
        let board = &lineup.boards[entry.board];
        if entry.row.status != Status::Estimate {
            let kernel = entry.runner.settings().map(Settings::kernel);
            entry.expected = Some(match &experiment.reference {
                Some(program) => {
                    Expected::from_program(program, board, entry.row.generations, control)?
                }
                None => {
                    oracle.expected(entry.board, board, entry.row.generations, kernel, control)?
                }
            });
        }
        let start = Instant::now();
        entry.sample(board, control)?;
        entry.runs.clear();
        seconds += if entry.is_running() { start.elapsed().as_secs_f64() } else { 0.0 };
    }
    Ok(seconds)
}

/// A probe for the most threads in the experiment that the machine has CPUs for, if that is several.
fn probe(
    experiment: &Experiment,
    lineup: &Lineup<'_>,
    machine: &Machine,
) -> Result<Option<Probe>, Error> {
    let runs = lineup.threads.last().map_or(1, |&most| most.max(2).min(machine.usable_cpus));
    // Our own kernels only: a user's might be the very thing that does not scale, or might panic.
    let kernels =
        lineup.entries.iter().rev().filter_map(|entry| entry.row.kernel.as_ref()?.parse().ok());
    let settings =
        kernels.take(1).fold(Settings::new(), |settings, kernel: gol_core::kernel::Builtin| {
            settings.with_kernel(kernel)
        });
    let pinned = if experiment.pin { cpus::cores_first() } else { Vec::new() };
    (runs > 1).then(|| Probe::new(runs, lineup.boards[0].size(), settings, pinned)).transpose()
}
