//! The course of a measurement: a trial, the right answers, a warm-up, the timed repeats, and
//! more runs if too few of those were calm.

use std::collections::HashMap;
use std::time::{Instant, SystemTime};

use gol_core::{Control, Settings};
use gol_exec::job::{Fault, Job};
use gol_exec::machine::identity::Identity;
use gol_exec::machine::{Machine, choice, load_average};
use gol_exec::{Error, Status};

use super::entry::{Entry, Role};
use super::heat::Heat;
use super::lineup::Lineup;
use super::oracle::Oracle;
use super::record::stats::FEWEST_FOR_INTERVAL;
use super::record::{Provenance, Record, VERSION};
use super::{Experiment, rerun, sizing};

const DEFAULT_REPEATS: usize = 15;
/// Fewer than the default repeats are run if the whole measurement would take longer than this.
const DEFAULT_SECONDS: f64 = 22.0;
/// Runs are added to find calm ones only if they will be over by then. Whoever leaves the
/// generations to us wants a quick answer, and whoever names them will wait out a longer bad spell.
const QUICK_CALM_SECONDS: f64 = 26.0;
const PATIENT_CALM_SECONDS: f64 = 60.0;
/// On cores that are never alike, a short job would otherwise be repeated until that time.
const MOST_LATER_RUNS: usize = 150;
/// After each of this many repeats, the parallel rows are also run once to be watched.
const WATCHED_REPEATS: usize = 5;
/// So many of them are watched even if time is short.
const LEAST_WATCHED_REPEATS: usize = 3;

impl Experiment {
    /// Measures.
    ///
    /// # Errors
    /// If what was asked makes no sense, or the machine cannot do it. A contender that is wrong or
    /// crashes is no error: that is the [`Status`](crate::Status) of its row.
    pub fn run(&self) -> Result<Record, Error> {
        self.run_watched(&Control::new(), &|_, _| ())
    }

    /// Measures, and tells `progress` the stage and the share of it that is done. If `control`
    /// stops it, the record has the repeats that were finished.
    pub fn run_watched(
        &self,
        control: &Control,
        progress: &dyn Fn(&str, f64),
    ) -> Result<Record, Error> {
        match &self.saved {
            Some(saved) => self.completed_from(saved)?.measure(control, progress),
            None => self.measure(control, progress),
        }
    }

    fn measure(&self, control: &Control, progress: &dyn Fn(&str, f64)) -> Result<Record, Error> {
        let start = Instant::now();
        let provenance = Provenance::new(SystemTime::now(), load_average());
        let machine = Machine::this();
        let cpus = choice::best_first();
        let lineup = Lineup::of(self, &machine, &cpus, control)?;
        if let Some(saved) = &self.saved {
            rerun::check_boards(&lineup.workloads, saved)?;
        }
        let mut course = Course { experiment: self, lineup, control, progress, start };

        if self.generations.is_none() {
            course.choose_generations()?;
        }
        course.warm_up()?;
        let repeats = course.repeat_all(machine.usable_cpus)?;

        let mut record = Record {
            version: VERSION,
            sweep: self.sweep,
            machine,
            cpus,
            rounds: repeats.finished,
            interrupted: repeats.finished < repeats.wanted,
            pinned: self.pin,
            requirement: self.requirement,
            provenance,
            baseline: self.baseline.clone(),
            baseline_is_for_all: self.baseline_is_for_all,
            has_own_reference: self.reference.is_some(),
            probed: true,
            judged_on: self.judged_on,
            ..Record::default()
        };
        course.fill(&mut record);
        record.hide(&Identity::of_this_process());
        record.analyse();
        Ok(record)
    }
}

struct Course<'a> {
    experiment: &'a Experiment,
    lineup: Lineup,
    control: &'a Control,
    progress: &'a dyn Fn(&str, f64),
    start: Instant,
}

#[derive(Clone, Copy)]
struct Repeats {
    finished: usize,
    wanted: usize,
}

impl Course<'_> {
    /// Gives each row the generations of the saved run, or else those that a trial finds.
    fn choose_generations(&mut self) -> Result<(), Error> {
        let known = match &self.experiment.saved {
            Some(saved) => rerun::generations_by_group(&self.lineup, saved),
            None => HashMap::new(),
        };
        if self.lineup.entries.iter().any(|entry| !known.contains_key(&entry.group)) {
            let progress = |share: f64| (self.progress)("sizing the job", share);
            sizing::choose(&mut self.lineup, self.control, &progress)?;
        }
        for entry in &mut self.lineup.entries {
            match known.get(&entry.group) {
                Some(&generations) => entry.row.generations = generations,
                None => self.lineup.workloads[entry.row.workload].generations_chosen = true,
            }
        }
        Ok(())
    }

    /// Finds the right answers, and runs everyone once, checked but not counted.
    fn warm_up(&mut self) -> Result<(), Error> {
        let count = self.lineup.entries.len();
        let mut oracle = Oracle::default();
        for (index, entry) in self.lineup.entries.iter_mut().enumerate() {
            (self.progress)("warming up", index as f64 / count as f64);
            if !entry.is_running() || entry.role == Role::Estimate {
                continue;
            }
            let board = &self.lineup.inputs[entry.input];
            let generations = entry.row.generations;
            let job = Job { board, generations, threads: 1, cpus: &[], control: self.control };
            let expected = match (&self.lineup.authorities[entry.row.workload], board.as_board()) {
                (Some(authority), _) => oracle.according_to(authority, entry.input, job),
                (None, Some(cells)) => {
                    let kernel = entry.runner.settings().map(Settings::kernel);
                    oracle.expected(entry.input, job.on(cells), kernel)
                }
                (None, None) => unreachable!("all but a board has an authority"),
            };
            match expected {
                Ok(expected) => entry.warm_up(board, expected, self.control)?,
                // The reference ran this row's own function, so no other row need suffer.
                Err(Error::Core(gol_core::Error::Panicked(detail))) => {
                    entry.fail(Fault { status: Status::Crashed, detail });
                }
                Err(error) => return Err(error),
            }
        }
        Ok(())
    }

    /// Times everyone again and again, until there are enough samples or a stop is requested.
    fn repeat_all(&mut self, usable_cpus: usize) -> Result<Repeats, Error> {
        let mut heats = Heat::all(&self.lineup, usable_cpus);
        for heat in &mut heats {
            heat.try_out_probes(&self.lineup, self.control)?;
        }
        let mut repeats =
            Repeats { finished: 0, wanted: self.experiment.rounds.unwrap_or(DEFAULT_REPEATS) };
        while repeats.finished < repeats.wanted {
            let repeat_start = Instant::now();
            let mut result = self.repeat(&mut heats, repeats);
            let seconds = repeat_start.elapsed().as_secs_f64();
            if result.is_ok() {
                repeats.finished += 1;
                if repeats.finished <= self.watched_repeats(repeats) {
                    result = self.watch_parallel_rows();
                }
            }
            match result {
                Err(Error::Interrupted) if repeats.finished > 0 => break,
                other => other?,
            }
            if self.experiment.rounds.is_none() {
                let seconds_left = DEFAULT_SECONDS - self.start.elapsed().as_secs_f64();
                let affordable = repeats.finished + (seconds_left / seconds) as usize;
                repeats.wanted = affordable.clamp(FEWEST_FOR_INTERVAL, DEFAULT_REPEATS);
            }
        }
        if self.experiment.rounds.is_none() {
            match self.seek_calm(&mut heats) {
                Err(Error::Interrupted) => {} // Every repeat is finished, so nothing is missing.
                other => other?,
            }
        }
        Ok(repeats)
    }

    /// Runs again those rows that have too few calm runs. Only the probes decide when to stop, so
    /// that a row cannot be run until it is lucky.
    fn seek_calm(&mut self, heats: &mut [Heat]) -> Result<(), Error> {
        let limit = match self.experiment.generations {
            Some(_) => PATIENT_CALM_SECONDS,
            None => QUICK_CALM_SECONDS,
        };
        for _ in 0..MOST_LATER_RUNS {
            for heat in heats.iter_mut() {
                let seconds = self.start.elapsed().as_secs_f64();
                let members = heat.restless_members(&self.lineup);
                let has_time = seconds + heat.last_seconds < limit;
                if has_time && !members.is_empty() {
                    (self.progress)("waiting for steady cores", seconds / limit);
                    heat.take_turns(members, &mut self.lineup, self.control)?;
                }
            }
        }
        Ok(())
    }

    /// Contenders take turns, so that a slow spell hits them all, and in a new order each time, so
    /// that none always follows the same other.
    fn repeat(&mut self, heats: &mut [Heat], repeats: Repeats) -> Result<(), Error> {
        fastrand::shuffle(heats);
        let count = heats.len();
        for (turn, heat) in heats.iter_mut().enumerate() {
            let done = repeats.finished as f64 + turn as f64 / count as f64;
            (self.progress)("timing", done / repeats.wanted as f64);
            heat.run(&mut self.lineup, self.control)?;
        }
        Ok(())
    }

    fn watched_repeats(&self, repeats: Repeats) -> usize {
        let is_hurried = self.experiment.rounds.is_none() && repeats.wanted == FEWEST_FOR_INTERVAL;
        if is_hurried { LEAST_WATCHED_REPEATS } else { WATCHED_REPEATS }
    }

    fn watch_parallel_rows(&mut self) -> Result<(), Error> {
        for entry in &mut self.lineup.entries {
            if entry.is_running() && entry.is_worth_watching() {
                entry.watch(&self.lineup.inputs[entry.input], self.control)?;
            }
        }
        Ok(())
    }

    /// Moves the samples of the finished repeats into `record`.
    fn fill(self, record: &mut Record) {
        record.workloads = self.lineup.workloads;
        let entries = self.lineup.entries;
        let work_shares: Vec<f64> = entries.iter().map(Entry::work_share_of_a_probe).collect();
        for mut entry in entries {
            if let Some(baseline) = entry.row.baseline {
                for probes in &mut entry.row.probes {
                    probes.keep_share(work_shares[baseline]);
                }
            }
            let role = entry.role;
            let timeline = entry.take_usual_timeline();
            let row = entry.into_row(record.rounds);
            if let Some(timeline) = timeline
                && self.experiment.timelines
            {
                record.timelines.push((record.rows.len(), timeline));
            }
            match role {
                Role::Shown => record.rows.push(row),
                Role::OneCpu => record.one_cpu_rows.push(row),
                Role::Estimate => record.estimates.push(row),
            }
        }
    }
}
