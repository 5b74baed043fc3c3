//! Turning an entry's runs into its row, once they are all done.

use gol_core::timeline::Timeline;
use gol_exec::Status;
use gol_exec::job::Sample as Times;
use gol_exec::runner::Runner;

use super::{Entry, Sample, WatchedRun};
use crate::Row;
use crate::profiling::Watched;
use crate::record::stats::median_of;
use crate::record::{Profile, RESOLUTION, Timing};

impl Entry {
    /// Keeps the profile of the watched run that was most like the others, and gives its timeline.
    pub(crate) fn take_usual_timeline(&mut self) -> Option<Timeline> {
        let delays: f64 = self.watched.iter().map(|run| run.waking_delay).sum();
        self.row.waking_delay = delays / self.watched.len().max(1) as f64;

        let mut seen = Vec::new();
        for run in std::mem::take(&mut self.watched) {
            if let Some(profile) = self.profile_of(&run) {
                seen.push((profile, run.timeline));
            }
        }
        // A watcher can miss short-lived threads, but it cannot invent them.
        if seen.iter().any(|(profile, _)| profile.replaces_threads()) {
            seen.retain(|(profile, _)| profile.replaces_threads());
        }
        let profiles: Vec<Profile> = seen.iter().map(|(profile, _)| *profile).collect();
        let (profile, timeline) = seen.swap_remove(Profile::most_usual(&profiles)?);
        self.row.profile = Some(profile);
        timeline
    }

    fn profile_of(&self, run: &WatchedRun) -> Option<Profile> {
        let watched = Watched {
            timeline: run.timeline.as_ref(),
            times: run.times,
            start_up: self.start_up.within(run.times),
            cpus: self.row.threads,
            rounds: self.row.rounds(),
            thread_start_seconds: run.thread_start_seconds,
        };
        watched.profile()
    }

    /// The row. Its samples are those of the first `repeats`, and the rest are its later samples.
    pub(crate) fn into_row(mut self, repeats: usize) -> Row {
        if self.row.probes.len() < repeats {
            self.row.probes.clear();
        }
        let later = self.samples.split_off(repeats.min(self.samples.len()));
        self.row.checked_against = self.expected.take().map(|expected| expected.source);
        if !self.is_running() {
            return self.row;
        }

        self.row.busy_cpus = median_of(&self.samples, |it| self.start_up.busy_cpus(it.times));
        // The system counts it in hundredths of a second, so only a sum says much.
        let stolen: f64 = self.samples.iter().map(|sample| sample.stolen_seconds).sum();
        let seconds: f64 = self.samples.iter().map(|sample| sample.times.wall).sum();
        self.row.stolen_cpus = stolen / seconds.max(RESOLUTION);
        match self.runner {
            Runner::Engine(..) => self.add_engine_times(),
            Runner::Program(_) => self.add_program_times(),
        }
        self.add_later_samples(&later);
        self.row
    }

    /// Keeps the `later` samples that have probes and a time. They change nothing else in the row.
    fn add_later_samples(&mut self, later: &[Sample]) {
        let in_turns = self.samples.len().min(self.row.probes.len());
        let later_probes = self.row.probes.split_off(in_turns);
        for (sample, probes) in later.iter().zip(later_probes) {
            let seconds = match self.row.timing {
                Timing::Reported => sample.times.reported.unwrap_or(0.0),
                Timing::Engine | Timing::Wall => sample.times.wall * self.start_up.work_share(),
            };
            if seconds >= RESOLUTION {
                self.row.later_samples.push(seconds);
                self.row.probes.push(probes);
            }
        }
    }

    fn add_engine_times(&mut self) {
        self.row.samples = self.samples.iter().map(|it| it.times.wall.max(RESOLUTION)).collect();
        self.row.wait_share = median_of(&self.samples, |sample| sample.wait_share);
    }

    fn add_program_times(&mut self) {
        let times: Vec<Times> = self.samples.iter().map(|sample| sample.times).collect();
        if let Some(reported) = times.iter().map(|times| times.reported).collect() {
            self.row.timing = Timing::Reported;
            self.row.samples = reported;
        } else {
            self.row.timing = Timing::Wall;
            let work_share = self.start_up.work_share();
            self.row.samples = times.iter().map(|times| times.wall * work_share).collect();
            if self.start_up.hides_the_work() {
                self.row.status = Status::Unmeasurable;
            }
        }
        if self.row.samples.iter().any(|&seconds| seconds < RESOLUTION) {
            self.row.status = Status::Unmeasurable;
        }
        self.row.start_up_seconds = self.start_up.usual_seconds();
        self.row.process_seconds = median_of(&times, |times| Some(times.wall));
        self.row.cpu_over_wall = median_of(&times, |times| Some(times.cpu? / times.wall));
    }
}
