//! Timed runs, with probes of the machine around them.
//!
//! A core's speed changes from one second to the next, with its clock and with what else runs on
//! it. So a sequential run and a parallel run may have had different machines. A *probe* is the
//! baseline's job on each of a run's CPUs at once. One just before the run and one just after tell
//! what those very cores could do at that very time.
//!
//! Rows that have the same baseline and the same CPUs form a group, and share their probes:
//!
//! ```text
//!   CPU 0   probe │ threads │ probe │ rayon │ probe
//!   CPU 1   probe │ threads │ probe │ rayon │ probe
//! ```

use std::thread;
use std::time::Instant;

use gol_exec::job::Watching;
use gol_exec::machine::available_memory;
use gol_exec::{Error, Kind};

use super::entry::{Entry, Role};
use super::memory::run_bytes;
use crate::samples::{Probes, WIDEST_PROGRAM_PROBE};

pub(super) struct ProbeGroup {
    /// Indices into the entries.
    members: Vec<usize>,
    /// `None` for a row that needs no probes, or can have none.
    probe: Option<Probe>,
    /// How long its members took for their latest turns, with the probes.
    pub last_seconds: f64,
}

#[derive(Clone, PartialEq)]
struct Probe {
    /// The entry whose job is run.
    baseline: usize,
    /// Where each copy runs. Where threads cannot be pinned, the system is left to spread them.
    cpus: Vec<Option<usize>>,
}

impl ProbeGroup {
    /// Puts each of the `entries` in a group. Only so many of the `cpus` are `usable` at once.
    /// Rows of `judged` threads get a verdict.
    pub(super) fn all(
        entries: &[Entry<'_>],
        cpus: &[usize],
        usable: usize,
        judged: Option<usize>,
    ) -> Result<Vec<Self>, Error> {
        let memory = available_memory().unwrap_or(u64::MAX) as f64;
        let mut groups: Vec<Self> = Vec::new();
        for (index, Entry { row, role, .. }) in entries.iter().enumerate() {
            // The bands of an estimate are timed in turn, on one CPU.
            let copies = if *role == Role::Estimate { 1 } else { row.threads };
            let is_possible = |&baseline: &usize| {
                let Entry { runner, input, row, .. } = &entries[baseline];
                let is_affordable =
                    !row.is_program() || copies <= WIDEST_PROGRAM_PROBE || Some(copies) == judged;
                is_affordable
                    && copies <= usable
                    && copies as f64 * run_bytes(runner, input) < memory
            };
            let baseline = row.baseline.filter(|&it| it != index && row.kind == Kind::Parallel);
            let cpus = (0..copies).map(|place| cpus.get(place).copied()).collect();
            let probe = baseline.filter(is_possible).map(|baseline| Probe { baseline, cpus });
            match groups.iter_mut().find(|group| probe.is_some() && group.probe == probe) {
                Some(group) => group.members.push(index),
                None => groups.push(Self { members: vec![index], probe, last_seconds: 0.0 }),
            }
        }
        // Copies of a program that pins its own threads would crowd onto one CPU, and make the
        // machine look slow. So they are watched once, and given up if any leaves its CPU.
        for group in &mut groups {
            if group
                .probe
                .as_ref()
                .is_some_and(|it| it.cpus.len() > 1 && entries[it.baseline].row.is_program())
            {
                group.probe_now(entries, Watching::Resources)?;
            }
        }
        Ok(groups)
    }

    pub(super) fn has_probes(&self) -> bool {
        self.probe.is_some()
    }

    /// Runs once each member that `is_due`, in any order, between probes.
    pub(super) fn take_turns<'a>(
        &mut self,
        entries: &mut [Entry<'a>],
        is_due: fn(&Entry<'a>) -> bool,
    ) -> Result<(), Error> {
        let mut members = self.members.clone();
        members.retain(|&member| is_due(&entries[member]));
        if members.is_empty() {
            return Ok(());
        }
        fastrand::shuffle(&mut members);

        let start = Instant::now();
        let mut before = self.probe_now(entries, Watching::Off)?;
        for member in members {
            let sample = entries[member].time()?;
            let after = self.probe_now(entries, Watching::Off)?;
            if let Some(sample) = sample {
                let probes =
                    before.zip(after.clone()).map(|(before, after)| Probes { before, after });
                entries[member].keep(sample, probes);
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
        entries: &[Entry<'_>],
        watching: Watching,
    ) -> Result<Option<Vec<f64>>, Error> {
        let Some(probe) = &self.probe else { return Ok(None) };
        let baseline = &entries[probe.baseline];
        let seconds: Option<Vec<f64>> = thread::scope(|scope| {
            let mut threads = Vec::new();
            for cpu in &probe.cpus {
                let run = move || baseline.time_as_probe(cpu.as_slice(), watching);
                threads.push(thread::Builder::new().spawn_scoped(scope, run).ok()?);
            }
            threads.into_iter().map(|thread| thread.join().ok()?).collect()
        });
        if baseline.control.is_stopped() {
            return Err(Error::Interrupted);
        }
        self.probe.take_if(|_| seconds.is_none());
        Ok(seconds)
    }
}
