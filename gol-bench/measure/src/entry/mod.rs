//! One row of an experiment, while it is being measured.

mod closing;

use gol_core::Control;
use gol_core::timeline::Timeline;
use gol_exec::Error;
use gol_exec::input::{Input, Output};
use gol_exec::job::{Fault, Finished, Job, Sample as Times, Watching};
use gol_exec::machine::usage::thread_start_seconds;
use gol_exec::machine::{cpus, waking};
use gol_exec::runner::Runner;

use super::estimate;
use super::oracle::Expected;
use super::record::{Kind, Probes, RESOLUTION};
use super::start_up::StartUp;
use crate::Row;

/// With nine, an interval can leave out the fastest run and the slowest.
const ENOUGH_CALM_RUNS: usize = 9;

pub(super) struct Entry {
    pub row: Row,
    pub role: Role,
    pub runner: Runner,
    /// The threads asked for. The row has those that ran.
    pub threads: usize,
    /// The CPUs to keep to. Empty for any.
    pub cpus: Vec<usize>,
    /// An index into the lineup's inputs.
    pub input: usize,
    /// Rows of one group share a baseline, and so must share their generations.
    pub group: usize,
    expected: Option<Expected>,
    start_up: StartUp,
    reports_its_time: bool,
    samples: Vec<Sample>,
    watched: Vec<WatchedRun>,
}

/// What is kept of a watched run, and what the machine was like just after it.
struct WatchedRun {
    times: Times,
    timeline: Option<Timeline>,
    thread_start_seconds: f64,
    waking_delay: f64,
}

/// What an entry is measured for.
#[derive(Clone, Copy, PartialEq)]
pub(super) enum Role {
    /// A row of the table.
    Shown,
    /// A parallel contender on one CPU, where the table has no such row to hold its gain against.
    OneCpu,
    Estimate,
}

/// What is kept of a timed run.
pub(super) struct Sample {
    times: Times,
    wait_share: Option<f64>,
    /// What the host of a virtual machine took from its CPUs meanwhile.
    stolen_seconds: f64,
}

impl Entry {
    pub(super) fn new(
        row: Row,
        role: Role,
        runner: Runner,
        input: usize,
        cpus: Vec<usize>,
    ) -> Self {
        Self {
            threads: row.threads,
            row,
            role,
            runner,
            cpus,
            input,
            group: 0,
            expected: None,
            start_up: StartUp::default(),
            reports_its_time: false,
            samples: Vec::new(),
            watched: Vec::new(),
        }
    }

    pub(super) fn is_running(&self) -> bool {
        !self.row.status.is_failure()
    }

    pub(super) fn is_worth_watching(&self) -> bool {
        self.role == Role::Shown && self.row.kind == Kind::Parallel && self.row.threads > 1
    }

    /// Runs once, unchecked, before the timing. A fault ends the row.
    fn try_out(
        &mut self,
        input: &Input,
        generations: u64,
        watching: Watching,
        control: &Control,
    ) -> Result<Option<Finished<Output>>, Error> {
        // An engine may build a pool in its first call, and keep it. That must not be left on the
        // one CPU of the first row.
        let everywhere = cpus::allowed().unwrap_or_default();
        let cpus = if self.runner.settings().is_some() { &everywhere } else { &self.cpus };
        let job = Job { board: input, generations, threads: self.threads, cpus, control };
        match self.runner.run_on(job, watching)? {
            Ok(run) => Ok(Some(run)),
            Err(fault) => Ok(self.fail(fault)),
        }
    }

    /// The times of a trial, by which the generations are chosen. A fault ends the row.
    pub(super) fn time_trial(
        &mut self,
        input: &Input,
        generations: u64,
        control: &Control,
    ) -> Result<Option<Times>, Error> {
        let least = self.runner.min_generations();
        let run = self.try_out(input, generations.max(least), Watching::Off, control)?;
        if run.is_none()
            && generations == 0
            && self.is_a_program_that_runs(least + 1, input, control)?
        {
            self.blame_a_short_run(least);
        }
        Ok(run.map(|run| run.sample))
    }

    fn is_a_program_that_runs(
        &self,
        generations: u64,
        input: &Input,
        control: &Control,
    ) -> Result<bool, Error> {
        let job = Job { generations, ..self.job(input, control) };
        Ok(self.runner.settings().is_none() && self.runner.run_on(job, Watching::Off)?.is_ok())
    }

    /// Adds to a program's failure that nobody asked for so few `generations`.
    fn blame_a_short_run(&mut self, generations: u64) {
        if let Some(failure) = &mut self.row.failure {
            *failure += &format!(
                "; that was a run of {generations} generation(s), to time its start-up: if it \
                 needs more, set `min_generations` in an assignment file"
            );
        }
    }

    /// Runs once, checked but not counted, and finds a program's memory.
    pub(super) fn warm_up(
        &mut self,
        input: &Input,
        expected: Expected,
        control: &Control,
    ) -> Result<(), Error> {
        self.expected = Some(expected);
        let tried = self.try_out(input, self.row.generations, Watching::Resources, control)?;
        let Some(run) = tried else { return Ok(()) };
        let Some(run) = self.checked(run) else { return Ok(()) };
        self.row.peak_memory_bytes = run.resources.peak_memory_bytes;
        self.row.strayed = run.left_its_cpus();
        match run.sample.workers {
            Some(workers) => {
                self.row.threads = workers;
                self.row.depth = run.sample.depth;
            }
            None => {
                self.reports_its_time = run.sample.reported.is_some();
                self.plan_short_runs();
            }
        }
        Ok(())
    }

    fn plan_short_runs(&mut self) {
        let Runner::Program(program) = &self.runner else { return };
        let Some(generations) = program.protocol.start_up_generations() else { return };
        // Runs of nearly the same length would say nothing about their start.
        if 2 * generations <= self.row.generations {
            self.start_up = StartUp::new(generations, self.row.generations);
        }
    }

    /// Follows a program's `full` run with a short one, until there are enough of those.
    fn time_start_up(
        &mut self,
        full: Times,
        input: &Input,
        control: &Control,
    ) -> Result<(), Error> {
        let Some(generations) = self.start_up.next_short_run() else { return Ok(()) };
        match self.runner.run_on(Job { generations, ..self.job(input, control) }, Watching::Off)? {
            Ok(run) => self.start_up.add_pair(run.sample, full),
            // It has a time of its own, and this would only have been a check on that.
            Err(_) if self.reports_its_time => self.start_up.stop_asking(),
            Err(fault) => {
                self.fail(fault);
                self.blame_a_short_run(generations);
            }
        }
        Ok(())
    }

    /// Runs once, and gives the time if the answer is right.
    pub(super) fn sample(
        &mut self,
        input: &Input,
        control: &Control,
    ) -> Result<Option<Sample>, Error> {
        if self.role == Role::Estimate
            && let (Some(settings), Some(cells)) = (self.runner.settings(), input.as_board())
        {
            let prediction = estimate::predict(settings, self.job(input, control).on(cells))?;
            self.row.depth = Some(prediction.depth);
            let times = Times { wall: prediction.seconds, ..Times::default() };
            return Ok(Some(Sample { times, wait_share: None, stolen_seconds: 0.0 }));
        }
        let Some(run) = self.run_checked(input, Watching::Off, control)? else { return Ok(None) };
        let stolen_seconds = run.sample.stolen;
        self.time_start_up(run.sample, input, control)?;
        let wait_share = run.sample.wait_share;
        Ok(Some(Sample { times: run.sample, wait_share, stolen_seconds }))
    }

    /// Keeps a sample, with the probes around it if they could be run.
    pub(super) fn keep(&mut self, sample: Sample, probes: Option<Probes>) {
        self.samples.push(sample);
        self.row.probes.extend(probes);
    }

    /// Whether more runs might still steady an adjusted figure that is shown.
    pub(super) fn lacks_calm_runs(&self) -> bool {
        let calm = self.row.probes.iter().filter(|probes| probes.is_calm()).count();
        let is_shown = self.is_worth_watching() || self.role == Role::Estimate;
        self.is_running() && is_shown && calm < ENOUGH_CALM_RUNS
    }

    /// Runs once more, to see where the time goes. That run is no sample.
    pub(super) fn watch(&mut self, input: &Input, control: &Control) -> Result<(), Error> {
        let Some(run) = self.run_checked(input, Watching::On, control)? else { return Ok(()) };
        let has_a_cpu_each = self.cpus.len() == self.threads;
        self.watched.push(WatchedRun {
            times: run.sample,
            timeline: run.timeline,
            thread_start_seconds: thread_start_seconds(&self.cpus),
            waking_delay: if has_a_cpu_each { waking::delay_seconds(&self.cpus) } else { 0.0 },
        });
        Ok(())
    }

    /// The seconds of one run on `cpu`, beside others like it, with its start-up still in them.
    /// `None` if that goes wrong in any way.
    pub(super) fn time_as_probe(
        &self,
        input: &Input,
        cpu: &[usize],
        watching: Watching,
        control: &Control,
    ) -> Option<f64> {
        let job = Job { cpus: cpu, ..self.job(input, control) };
        let run = self.runner.run_on(job, watching).ok()?.ok()?;
        let seconds = run.sample.reported.unwrap_or(run.sample.wall);
        let is_right = self.expected.as_ref()?.fault_in(&run.answer).is_none();
        (is_right && !run.left_its_cpus() && seconds >= RESOLUTION).then_some(seconds)
    }

    fn job<'a>(&'a self, input: &'a Input, control: &'a Control) -> Job<'a, Input> {
        let generations = self.row.generations;
        Job { board: input, generations, threads: self.threads, cpus: &self.cpus, control }
    }

    fn run_checked(
        &mut self,
        input: &Input,
        watching: Watching,
        control: &Control,
    ) -> Result<Option<Finished<Output>>, Error> {
        match self.runner.run_on(self.job(input, control), watching)? {
            Ok(run) => Ok(self.checked(run)),
            Err(fault) => Ok(self.fail(fault)),
        }
    }

    /// The run, if its answer is right. A wrong one ends the row.
    fn checked(&mut self, run: Finished<Output>) -> Option<Finished<Output>> {
        self.row.digest = run.answer.digest().map(|digest| digest.to_string());
        let expected = self.expected.as_ref().expect("every row has its answer before it is timed");
        match expected.fault_in(&run.answer) {
            Some(fault) => self.fail(fault),
            None => Some(run),
        }
    }

    /// Ends the row, and so gives no run.
    pub(super) fn fail(&mut self, fault: Fault) -> Option<Finished<Output>> {
        self.row.status = fault.status;
        self.row.failure = Some(fault.detail);
        None
    }

    /// The share of the seconds of a probe by this entry that is work.
    pub(super) fn work_share_of_a_probe(&self) -> f64 {
        if self.reports_its_time { 1.0 } else { self.start_up.work_share() }
    }
}
