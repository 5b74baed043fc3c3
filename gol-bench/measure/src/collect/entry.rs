//! One row, while it is being measured.

use std::sync::Arc;

use gol_core::Control;
use gol_exec::input::{Input, Output};
use gol_exec::job::{Attempt, Fault, Finished, Job, Sample, Watching};
use gol_exec::machine::cpus;
use gol_exec::runner::Runner;
use gol_exec::{Error, Kind, Status};

use super::estimate;
use super::profiling::{self, WatchedRun};
use super::reference::{Answers, Expected, Reference};
use super::start_up::StartUp;
use crate::analysis::stats::{self, Figure, median_of};
use crate::samples::{Probes, RESOLUTION, RowSamples, Timing};

/// With nine, an interval can leave out the fastest run and the slowest.
const ENOUGH_STEADY_RUNS: usize = 9;

pub(super) struct Entry<'a> {
    pub row: RowSamples,
    pub role: Role,
    pub runner: Runner,
    pub input: Arc<Input>,
    /// That of its workload, if it has one.
    pub reference: Option<Reference>,
    pub control: &'a Control,
    /// The threads asked for. The row has those that ran.
    threads: usize,
    /// The CPUs to keep to. Empty for any.
    cpus: Vec<usize>,
    expected: Option<Arc<Expected>>,
    start_up: StartUp,
    runs: Vec<Sample>,
    watched: Vec<WatchedRun>,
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

impl<'a> Entry<'a> {
    pub(super) fn new(
        row: RowSamples,
        role: Role,
        runner: Runner,
        input: &Arc<Input>,
        cpus: &[usize],
        reference: Option<Reference>,
        control: &'a Control,
    ) -> Self {
        let (threads, input, cpus) = (row.threads, Arc::clone(input), cpus.to_vec());
        let (expected, start_up, runs, watched) = Default::default();
        Self {
            row,
            role,
            runner,
            input,
            reference,
            control,
            threads,
            cpus,
            expected,
            start_up,
            runs,
            watched,
        }
    }

    pub(super) fn is_running(&self) -> bool {
        !self.row.status.is_failure()
    }

    /// Whether more runs might still steady an adjusted figure that is shown.
    pub(super) fn lacks_steady_runs(&self) -> bool {
        let steady = self.row.probes.iter().filter(|probes| probes.are_steady()).count();
        self.is_running() && self.row.threads > 1 && steady < ENOUGH_STEADY_RUNS
    }

    /// Whether its interval is no wider than this `share` of its median. Where it has probes, that
    /// is the interval of its adjusted figure, from its steady runs.
    pub(super) fn is_within(&self, share: f64) -> bool {
        let mut times: Vec<f64> = self.runs.iter().map(|run| run.wall).collect();
        if !self.row.probes.is_empty() {
            let steady = times.iter().zip(&self.row.probes).filter(|(_, it)| it.are_steady());
            times = steady.map(|(wall, probes)| wall * probes.mean_rate()).collect();
        }
        let is_tight = |it: Figure| it.width().is_some_and(|width| width <= share * it.value);
        !self.is_running() || stats::estimate(&times).is_some_and(is_tight)
    }

    fn job(&self, generations: u64) -> Job<'_, Input> {
        let Self { threads, control, .. } = *self;
        Job { board: &self.input, generations, threads, cpus: &self.cpus, control }
    }

    /// Runs before the timing. An engine may build a pool in its first call, and keep it, so here
    /// it has all the CPUs, and not just the one of the first row.
    fn run_early(&self, generations: u64, watching: Watching) -> Result<Attempt<Output>, Error> {
        let everywhere = cpus::allowed().unwrap_or_default();
        let cpus = if self.row.is_program() { &self.cpus } else { &everywhere };
        self.runner.run_on(Job { cpus, ..self.job(generations) }, watching)
    }

    /// An unchecked run, by which the generations are chosen. A fault ends the row.
    pub(super) fn trial(&mut self, generations: u64) -> Result<Option<Sample>, Error> {
        let least = self.runner.min_generations();
        let mut fault = match self.run_early(generations.max(least), Watching::Off)? {
            Ok(run) => return Ok(Some(run.sample)),
            Err(fault) => fault,
        };
        if generations == 0
            && self.row.is_program()
            && self.run_early(least + 1, Watching::Off)?.is_ok()
        {
            fault = in_a_short_run(fault, least);
        }
        self.fail(fault);
        Ok(None)
    }

    /// Finds the right answer, and runs once, checked but not counted.
    pub(super) fn warm_up(&mut self, answers: &mut Answers) -> Result<(), Error> {
        let generations = self.row.generations;
        match answers.to(self.job(generations), self.reference.as_ref(), &self.runner)? {
            Ok(expected) => {
                self.row.checked_against = Some(expected.source.clone());
                self.expected = Some(expected);
            }
            Err(fault) => {
                self.fail(fault);
                return Ok(());
            }
        }
        let attempt = self.run_early(generations, Watching::Resources)?;
        let Some(run) = self.checked(attempt) else { return Ok(()) };
        self.row.threads = run.sample.workers.unwrap_or(self.threads);
        self.row.depth = run.sample.depth;
        self.row.peak_memory_bytes = run.resources.peak_memory_bytes;
        self.row.visible_cpus = run.resources.visible_cpus;
        self.row.left_its_cpus = run.left_its_cpus();
        self.row.timing = match run.sample.reported {
            Some(_) => Timing::Reported,
            None if self.row.is_program() => Timing::Wall,
            None => Timing::Engine,
        };
        // Runs of nearly the same length would say nothing about their start.
        if let Some(short) = self.runner.start_up_generations().filter(|&it| it <= generations / 2)
        {
            self.start_up = StartUp::new(short, generations);
        }
        Ok(())
    }

    /// Runs once, and gives the sample if the answer is right.
    pub(super) fn time(&mut self) -> Result<Option<Sample>, Error> {
        let job = self.job(self.row.generations);
        if let (Role::Estimate, Some(settings), Some(board)) =
            (self.role, self.runner.settings(), job.board.as_board())
        {
            let sample = estimate::predict(settings, job.on(board))?;
            self.row.depth = sample.depth;
            return Ok(Some(sample));
        }
        let attempt = self.runner.run_on(job, Watching::Off)?;
        let Some(Finished { sample, .. }) = self.checked(attempt) else { return Ok(None) };
        if let Some(short) = self.start_up.next_short_run() {
            match self.runner.run_on(self.job(short), Watching::Off)? {
                Ok(run) => self.start_up.add_pair(run.sample, sample),
                // It has a time of its own, and this would only have been a check on that.
                Err(_) if self.row.timing == Timing::Reported => self.start_up.stop_asking(),
                Err(fault) => self.fail(in_a_short_run(fault, short)),
            }
        }
        Ok(Some(sample))
    }

    /// Keeps a sample, with the probes around it if they could be run.
    pub(super) fn keep(&mut self, sample: Sample, probes: Option<Probes>) {
        self.runs.push(sample);
        self.row.probes.extend(probes);
    }

    /// Runs a row of several threads once more, to see where the time goes. That run is no sample.
    pub(super) fn watch(&mut self) -> Result<(), Error> {
        let is_parallel = self.row.kind == Kind::Parallel && self.row.threads > 1;
        if self.is_running() && self.role == Role::Shown && is_parallel {
            let attempt = self.runner.run_on(self.job(self.row.generations), Watching::On)?;
            let run = self.checked(attempt);
            self.watched.extend(run.map(|run| WatchedRun::after(run, self.threads, &self.cpus)));
        }
        Ok(())
    }

    /// The seconds of one run on `cpu`, beside others like it, with its start-up still in them.
    /// `None` if that goes wrong in any way.
    pub(super) fn time_as_probe(&self, cpu: &[usize], watching: Watching) -> Option<f64> {
        let expected = self.expected.as_ref().filter(|_| self.is_running())?;
        let job = Job { cpus: cpu, ..self.job(self.row.generations) };
        let run = self.runner.run_on(job, watching).ok()?.ok()?;
        let seconds = run.sample.reported.unwrap_or(run.sample.wall);
        let is_sound = expected.check(&run.answer).is_ok() && !run.left_its_cpus();
        (is_sound && seconds >= RESOLUTION).then_some(seconds)
    }

    /// The share of the seconds of a probe by this entry that is work.
    pub(super) fn work_share_of_a_probe(&self) -> f64 {
        if self.row.timing == Timing::Reported { 1.0 } else { self.start_up.work_share() }
    }

    /// The run, if it gave the right answer. Anything else ends the row.
    fn checked(&mut self, attempt: Attempt<Output>) -> Option<Finished<Output>> {
        let expected = self.expected.as_ref().expect("every row has its answer before it is timed");
        let result = attempt.and_then(|run| {
            self.row.digest = run.answer.digest().map(|digest| digest.to_string());
            expected.check(&run.answer).map(|()| run)
        });
        result.map_err(|fault| self.fail(fault)).ok()
    }

    fn fail(&mut self, fault: Fault) {
        self.row.status = fault.status;
        self.row.failure = Some(fault.detail);
    }

    /// The finished row. Its first runs are those of the `rounds`, and the rest are its later ones.
    /// Of each probe's time, only the share `work_in_probes` is kept.
    pub(super) fn into_row(self, rounds: usize, work_in_probes: f64) -> RowSamples {
        let Self { mut row, mut runs, start_up, watched, .. } = self;
        let mut probes = std::mem::take(&mut row.probes);
        if row.status.is_failure() {
            return row;
        }
        if probes.len() < rounds {
            probes.clear();
        }
        runs.truncate(rounds.max(probes.len()));
        if row.timing == Timing::Reported && runs.iter().any(|run| run.reported.is_none()) {
            row.timing = Timing::Wall;
        }
        let seconds = |run: &Sample| match row.timing {
            Timing::Reported => run.reported.unwrap_or(0.0),
            Timing::Wall => run.wall * start_up.work_share(),
            Timing::Engine => run.wall.max(RESOLUTION),
        };
        let mut seconds: Vec<f64> = runs.iter().map(seconds).collect();
        row.start_up_seconds = start_up.usual_seconds();
        let is_hidden = row.timing == Timing::Wall && start_up.hides_the_work();
        if is_hidden || seconds.iter().any(|&seconds| seconds < RESOLUTION) {
            return RowSamples { status: Status::Unmeasurable, ..row };
        }
        row.later_samples = seconds.split_off(rounds);
        row.samples = seconds;
        for time in probes.iter_mut().flat_map(|it| it.before.iter_mut().chain(&mut it.after)) {
            *time = (work_in_probes * *time).max(RESOLUTION);
        }
        row.probes = probes;

        let runs = &runs[..rounds];
        row.busy_cpus = median_of(runs, |&run| start_up.busy_cpus(run));
        row.wait_share = median_of(runs, |run| run.wait_share);
        if row.is_program() {
            row.process_seconds = median_of(runs, |run| Some(run.wall));
            row.cpu_over_wall = median_of(runs, |run| Some(run.cpu? / run.wall));
        }
        // The system counts it in hundredths of a second, so only a sum says much.
        let wall: f64 = runs.iter().map(|run| run.wall).sum();
        row.stolen_cpus = runs.iter().map(|run| run.stolen).sum::<f64>() / wall.max(RESOLUTION);
        profiling::add_to(&mut row, watched, &start_up);
        row
    }
}

/// `fault`, with a word that nobody asked for so few `generations`.
fn in_a_short_run(mut fault: Fault, generations: u64) -> Fault {
    fault.detail += &format!(
        "; that was a run of {generations} generation(s), to time its start-up: if it needs more, \
         set `min_generations` in an assignment file"
    );
    fault
}
