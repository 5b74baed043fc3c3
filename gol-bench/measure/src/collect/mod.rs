//! From a spec to its samples: a trial, the right answers, a warm-up, the timed rounds, and more
//! runs if too few of those had steady cores.
//!
//! | File | Job |
//! |---|---|
//! | `settle`, `validation`, `memory` | Filling in a spec, and refusing one that cannot be run |
//! | `teams`, `arithmetic`, `contenders` | Who takes part, and whom each is held against |
//! | `lineup`, `entry` | The rows, while they are being measured |
//! | `sizing`, `reference` | How many generations, and the right answer |
//! | `budget` | How long to go on |
//! | `probing` | Timed runs, with probes of the machine around them |
//! | `start_up`, `profiling` | How much of a run is work, and where its time went |
//! | `estimate` | Predicting more cores than there are |

mod arithmetic;
mod budget;
mod contenders;
mod entry;
mod estimate;
mod lineup;
mod memory;
mod probing;
mod profiling;
mod reference;
mod settle;
mod sizing;
mod start_up;
mod teams;
mod validation;

use std::time::{Instant, SystemTime};

use gol_core::Control;
use gol_exec::Error;
use gol_exec::machine::{Machine, choice, load_average};

use self::budget::Budget;
use self::entry::{Entry, Role};
use self::probing::ProbeGroup;
use self::reference::Answers;
use crate::Panel;
use crate::analysis::stats::FEWEST_FOR_INTERVAL;
use crate::experiment::Experiment;
use crate::record::Record;
use crate::samples::Samples;
use crate::spec::Spec;

/// On cores that are never alike, a short job would otherwise be repeated until that time.
const MOST_LATER_RUNS: usize = 150;
/// After each of this many rounds, the parallel rows are also run once to be watched.
const WATCHED_ROUNDS: usize = 3;

/// Is told the stage of a measurement, and the share of it that is done.
type Progress<'a> = &'a dyn Fn(&str, f64);

impl Experiment {
    /// Measures.
    ///
    /// # Errors
    /// If what was asked makes no sense, or the machine cannot do it. A contender that is wrong or
    /// crashes is no error: that is the [`Status`](crate::Status) of its row.
    pub fn run(&self) -> Result<Record, Error> {
        self.run_watched(&Control::new(), &|_, _| ())
    }

    /// Refuses at once what makes no sense, or lacks memory, as [`Self::run`] would. So it does
    /// with a `panel` that the record is sure to have no figures for.
    pub fn check(&self, panel: Option<Panel>) -> Result<(), Error> {
        let experiment = settle::settled(self)?;
        let teams = lineup::checked_teams(&experiment)?;
        let empty = panel.filter(|&panel| !validation::can_draw(panel, &experiment, &teams));
        empty.map_or(Ok(()), |panel| Err(panel.refusal()))
    }

    /// Measures, and tells `progress` the stage and the share of it that is done. If `control`
    /// stops it, the record has the rounds that were finished.
    pub fn run_watched(
        &self,
        control: &Control,
        progress: &dyn Fn(&str, f64),
    ) -> Result<Record, Error> {
        let (spec, samples) = collect(self, control, progress)?;
        Ok(Record::without_names(spec, samples))
    }
}

/// Measures, and gives the spec as it was settled beside its samples.
fn collect(
    experiment: &Experiment,
    control: &Control,
    progress: Progress<'_>,
) -> Result<(Spec, Samples), Error> {
    let start = Instant::now();
    let now = SystemTime::now().max(SystemTime::UNIX_EPOCH);
    let mut samples = Samples {
        date: Some(humantime::format_rfc3339_seconds(now).to_string()),
        compiler: option_env!("GOL_BENCH_COMPILER").map(String::from),
        load_average: load_average(),
        machine: Machine::this(),
        ..Samples::default()
    };
    let mut experiment = settle::settled(experiment)?;
    samples.cpus = choice::best_first(&experiment.spec.threads);
    let cpus: Vec<usize> = samples.cpus.iter().map(|cpu| cpu.number).collect();
    let mut entries = lineup::line_up(&mut experiment, &cpus, control)?;
    let budget = Budget::of(&experiment);
    let mut spec = experiment.spec;

    sizing::choose(&mut entries, &spec, budget, &|share| progress("sizing the job", share))?;
    warm_up(&mut entries, progress)?;
    let judged = spec.requirement.map(|requirement| requirement.threads);
    let groups = ProbeGroup::all(&entries, &cpus, samples.machine.usable_cpus, judged)?;
    let mut timer = Timer { entries, groups, progress, start, rounds: 0 };
    match timer.time_rounds(spec.rounds, budget) {
        Err(Error::Interrupted) if timer.rounds > 0 => samples.interrupted = true,
        other => other?,
    }
    if spec.rounds.is_none() && !samples.interrupted {
        match timer.add_steady_runs(budget.steady_runs) {
            Err(Error::Interrupted) => {} // Every round is finished, so nothing is missing.
            other => other?,
        }
    }
    // A program that began to compete meanwhile bears on a verdict as much as an earlier one.
    if spec.requirement.is_some() {
        choice::add_load_now(&mut samples.cpus);
    }

    samples.rounds = timer.rounds;
    add_rows(&mut samples, timer.entries, experiment.keeps_timelines);
    spec.generations_by_kernel = samples.generations_by_kernel(&spec);
    Ok((spec, samples))
}

/// Finds the right answers, and runs everyone once, checked but not counted.
fn warm_up(entries: &mut [Entry<'_>], progress: Progress<'_>) -> Result<(), Error> {
    let count = entries.len();
    let mut answers = Answers::default();
    for (index, entry) in entries.iter_mut().enumerate() {
        progress("warming up", index as f64 / count as f64);
        if entry.is_running() && entry.role != Role::Estimate {
            entry.warm_up(&mut answers)?;
        }
    }
    Ok(())
}

struct Timer<'a> {
    entries: Vec<Entry<'a>>,
    groups: Vec<ProbeGroup>,
    progress: Progress<'a>,
    /// That of the whole measurement.
    start: Instant,
    /// Those that are finished.
    rounds: usize,
}

impl Timer<'_> {
    /// Times everyone again and again: as often as was `asked`, or else as there is time for.
    fn time_rounds(&mut self, asked: Option<usize>, budget: Budget) -> Result<(), Error> {
        let mut wanted = asked.unwrap_or(budget.most_rounds);
        while self.rounds < wanted {
            let round_start = Instant::now();
            self.time_a_round(wanted)?;
            let seconds = round_start.elapsed().as_secs_f64();
            self.rounds += 1;
            if self.rounds <= WATCHED_ROUNDS {
                self.entries.iter_mut().try_for_each(Entry::watch)?;
            }
            let seconds_left = budget.rounds - self.start.elapsed().as_secs_f64();
            let affordable = self.rounds.saturating_add((seconds_left / seconds) as usize);
            let is_enough = |width| self.entries.iter().all(|entry| entry.is_within(width));
            let useful = if budget.tight.is_some_and(is_enough) { self.rounds } else { affordable };
            wanted = asked.unwrap_or(useful.clamp(FEWEST_FOR_INTERVAL, budget.most_rounds));
        }
        Ok(())
    }

    /// Contenders take turns, so that a slow spell hits them all, and in a new order each time, so
    /// that none always follows the same other.
    fn time_a_round(&mut self, wanted: usize) -> Result<(), Error> {
        fastrand::shuffle(&mut self.groups);
        let count = self.groups.len();
        for (turn, group) in self.groups.iter_mut().enumerate() {
            let done = self.rounds as f64 + turn as f64 / count as f64;
            (self.progress)("timing", done / wanted as f64);
            group.take_turns(&mut self.entries, Entry::is_running)?;
        }
        Ok(())
    }

    /// Runs again those rows that have too few steady runs, until `limit` seconds have passed in
    /// all. Only the probes decide when to stop, so that a row cannot be run until it is lucky.
    fn add_steady_runs(&mut self, limit: f64) -> Result<(), Error> {
        for _ in 0..MOST_LATER_RUNS {
            for group in &mut self.groups {
                let seconds = self.start.elapsed().as_secs_f64();
                if group.has_probes() && seconds + group.last_seconds < limit {
                    (self.progress)("waiting for steady cores", seconds / limit);
                    group.take_turns(&mut self.entries, Entry::lacks_steady_runs)?;
                }
            }
        }
        Ok(())
    }
}

fn add_rows(samples: &mut Samples, entries: Vec<Entry<'_>>, keeps_timelines: bool) {
    let work_shares: Vec<f64> = entries.iter().map(Entry::work_share_of_a_probe).collect();
    for entry in entries {
        let list = match entry.role {
            Role::Shown => &mut samples.rows,
            Role::OneCpu => &mut samples.one_cpu_rows,
            Role::Estimate => &mut samples.estimates,
        };
        let work_share_of_its_probes = entry.row.baseline.map_or(1.0, |index| work_shares[index]);
        let mut row = entry.into_row(samples.rounds, work_share_of_its_probes);
        row.timeline = row.timeline.filter(|_| keeps_timelines);
        list.push(row);
    }
}
