//! Timed runs, with probes of the machine around them.
//!
//! A core's speed changes from one second to the next, with its clock and with what else runs on
//! it. So a sequential run and a parallel run may have had different machines. A *probe* is the
//! baseline's job on each of a run's CPUs at once. One just before the run and one just after tell
//! what those very cores could do at that very time.
//!
//! Rows that have the same baseline and the same CPUs form a *heat*, and share their probes:
//!
//! ```text
//!   CPU 0   probe │ threads │ probe │ rayon │ probe
//!   CPU 1   probe │ threads │ probe │ rayon │ probe
//! ```

use std::thread;
use std::time::Instant;

use gol_core::Control;
use gol_exec::Error;
use gol_exec::input::Input;
use gol_exec::job::Watching;
use gol_exec::machine::available_memory;

use super::entry::{Entry, Role};
use super::lineup::Lineup;
use super::memory::{footprint_of, own_run_bytes};
use super::record::{Kind, Probes};

/// A guess at an outside program: two boards of `int`, and their files.
const PROGRAM_BYTES_A_CELL: f64 = 12.0;

pub(super) struct Heat {
    /// Indices into the lineup's entries.
    members: Vec<usize>,
    /// `None` for rows that need no probes, or can have none.
    probe: Option<Probe>,
    /// How long its members took for their latest turns, with the probes.
    pub last_seconds: f64,
}

#[derive(Clone, Copy, PartialEq)]
struct Probe {
    /// The entry whose job is run.
    baseline: usize,
    cpus: usize,
}

impl Heat {
    /// Puts each entry of `lineup` in a heat.
    pub(super) fn all(lineup: &Lineup, usable_cpus: usize) -> Vec<Self> {
        let memory = available_memory().unwrap_or(u64::MAX);
        let mut heats: Vec<Self> = Vec::new();
        for (index, entry) in lineup.entries.iter().enumerate() {
            let probe = Probe::for_entry(index, entry)
                .filter(|probe| probe.cpus <= usable_cpus && probe.bytes(lineup) < memory as f64);
            match heats.iter_mut().find(|heat| probe.is_some() && heat.probe == probe) {
                Some(heat) => heat.members.push(index),
                None => heats.push(Self { members: vec![index], probe, last_seconds: 0.0 }),
            }
        }
        heats
    }

    /// Watches a program's probes once, and gives them up if any leaves its CPU. Those of a program
    /// that pins its own threads would crowd onto one, and make the machine look slow.
    pub(super) fn try_out_probes(
        &mut self,
        lineup: &Lineup,
        control: &Control,
    ) -> Result<(), Error> {
        let might_crowd = |probe: Probe| {
            probe.cpus > 1 && lineup.entries[probe.baseline].runner.settings().is_none()
        };
        if self.probe.is_some_and(might_crowd) {
            self.probe_now(lineup, Watching::Resources, control)?;
        }
        Ok(())
    }

    /// Gives each member one more sample.
    pub(super) fn run(&mut self, lineup: &mut Lineup, control: &Control) -> Result<(), Error> {
        let mut members = self.members.clone();
        members.retain(|&member| lineup.entries[member].is_running());
        self.take_turns(members, lineup, control)
    }

    /// The members whose adjusted figure still lacks calm runs.
    pub(super) fn restless_members(&self, lineup: &Lineup) -> Vec<usize> {
        let mut members = self.members.clone();
        members.retain(|&member| self.probe.is_some() && lineup.entries[member].lacks_calm_runs());
        members
    }

    /// Runs each of `members` once, in any order, between probes.
    pub(super) fn take_turns(
        &mut self,
        mut members: Vec<usize>,
        lineup: &mut Lineup,
        control: &Control,
    ) -> Result<(), Error> {
        if members.is_empty() {
            return Ok(());
        }
        fastrand::shuffle(&mut members);

        let start = Instant::now();
        let mut before = self.probe_now(lineup, Watching::Off, control)?;
        for member in members {
            let entry = &mut lineup.entries[member];
            let sample = entry.sample(&lineup.inputs[entry.input], control)?;
            let after = self.probe_now(lineup, Watching::Off, control)?;
            if let Some(sample) = sample {
                let around = before.zip(after.clone());
                let probes = around.map(|(before, after)| Probes { before, after });
                lineup.entries[member].keep(sample, probes);
            }
            before = after;
        }
        self.last_seconds = start.elapsed().as_secs_f64();
        Ok(())
    }

    /// The seconds that the baseline takes on each CPU. A probe that fails is not tried again: some
    /// right programs cannot run twice at once, and that is no fault of theirs.
    fn probe_now(
        &mut self,
        lineup: &Lineup,
        watching: Watching,
        control: &Control,
    ) -> Result<Option<Vec<f64>>, Error> {
        let Some(probe) = self.probe else { return Ok(None) };
        let seconds = probe.run(lineup, watching, control)?;
        if seconds.is_none() {
            self.probe = None;
        }
        Ok(seconds)
    }
}

impl Probe {
    fn for_entry(index: usize, entry: &Entry) -> Option<Self> {
        let baseline = entry.row.baseline.filter(|&baseline| baseline != index)?;
        match (entry.role, entry.row.kind) {
            // Its bands are timed in turn, on one CPU.
            (Role::Estimate, _) => Some(Self { baseline, cpus: 1 }),
            (_, Kind::Parallel) => Some(Self { baseline, cpus: entry.row.threads }),
            _ => None,
        }
    }

    /// Roughly the memory of all its runs together.
    fn bytes(self, lineup: &Lineup) -> f64 {
        let baseline = &lineup.entries[self.baseline];
        let board = match &lineup.inputs[baseline.input] {
            Input::Board(board) => board,
            Input::Own(state) => return own_run_bytes(state) * self.cpus as f64,
        };
        let of_one_run = match baseline.runner.settings() {
            Some(settings) => {
                let mut footprint = footprint_of(settings.kernel());
                if baseline.row.kind == Kind::Skipping {
                    footprint = footprint.with_tiles();
                }
                footprint.bytes(board.size(), board.has_immortals())
            }
            None => PROGRAM_BYTES_A_CELL * board.size().cells() as f64,
        };
        of_one_run * self.cpus as f64
    }

    fn run(
        self,
        lineup: &Lineup,
        watching: Watching,
        control: &Control,
    ) -> Result<Option<Vec<f64>>, Error> {
        let baseline = &lineup.entries[self.baseline];
        if !baseline.is_running() {
            return Ok(None);
        }
        let board = &lineup.inputs[baseline.input];
        let seconds = thread::scope(|scope| {
            let mut threads = Vec::new();
            for place in 0..self.cpus {
                // Where threads cannot be pinned, the system is left to spread them.
                let cpu = lineup.cpus.get(place..=place).unwrap_or_default();
                let probe = move || baseline.time_as_probe(board, cpu, watching, control);
                threads.push(thread::Builder::new().spawn_scoped(scope, probe).ok()?);
            }
            threads.into_iter().map(|thread| thread.join().ok()?).collect()
        });
        if control.is_stopped() { Err(Error::Interrupted) } else { Ok(seconds) }
    }
}
