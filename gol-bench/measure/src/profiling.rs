//! Where a watched run's time went.
//!
//! A run on p CPUs has p times its length to spend. What it did not spend is idle, and the shape of
//! its timeline tells why:
//!
//! ```text
//!   serial        ████████████████        imbalance     ████████████████
//!                          ███████                      █   █   █   █
//!
//!   waiting       ██  ██  ██  ██          one thread    ████████████████
//!                   ██  ██  ██  ██
//! ```

use std::time::Duration;

use gol_core::timeline::{Activity, Lane, Timeline};
use gol_exec::job::Sample;

use super::record::{Profile, Sight};

/// A stretch on one thread is serial if it is this share of the run, and also this many rounds
/// long. A shorter one may be the end of a round in which that thread has more rows.
const SERIAL_SHARE: f64 = 0.05;
const SERIAL_ROUNDS: f64 = 3.0;
/// If all the other threads together have less than this share of the work, one did it alone.
const OTHERS_SHARE: f64 = 0.03;
/// A thread with less than this share of the busiest one's time only helps: it starts the others,
/// say, or is part of a runtime.
const WORKER_SHARE: f64 = 0.25;
/// A thread with no more than this many times a program's start-up may have done nothing else.
const START_UP_SLACK: f64 = 1.5;
/// No thread takes longer than this to start. A longer lead-in is the engine's own serial work.
const LONGEST_START: f64 = 0.002;

/// A run that was watched, and what is known around it.
pub(super) struct Watched<'a> {
    pub timeline: Option<&'a Timeline>,
    pub times: Sample,
    /// What a program spends on one thread, reading and printing. Its time leaves that out.
    pub start_up: Sample,
    pub cpus: usize,
    /// The times that the workers must have met.
    pub rounds: u64,
    /// What it costs on this machine to start and join one thread.
    pub thread_start_seconds: f64,
}

impl Watched<'_> {
    /// `None` if there is nothing to go by.
    pub(super) fn profile(&self) -> Option<Profile> {
        let sight = self.sight();
        let length = match self.timeline {
            Some(timeline) if sight == Sight::Bands => timeline.duration.as_secs_f64(),
            _ => self.times.wall - self.start_up.wall,
        };
        let busy = match self.timeline {
            Some(timeline) if sight == Sight::Bands => lane_seconds(timeline).iter().sum(),
            _ => self.times.cpu? - self.start_up.cpu?,
        };
        if length <= 0.0 {
            return None;
        }
        let share = |seconds: f64| (seconds / (self.cpus as f64 * length)).clamp(0.0, 1.0);
        let mut profile = Profile { sight, busy: share(busy), ..Profile::default() };
        let Some(timeline) = self.timeline else { return Some(profile) };

        let mut lanes = lane_seconds(timeline);
        profile.threads_started = timeline.threads;
        profile.threads_working = self.workers_among(&lanes);
        profile.one_thread = self.is_one_thread(&lanes, busy, sight);
        profile.thread_start = share(self.idle_while_starting(timeline, sight));

        let stretches = self.serial_stretches(timeline, length);
        let alone = stretches.iter().sum::<f64>() - self.start_up.wall;
        profile.serial = share((self.cpus - 1) as f64 * alone);

        // The rest cannot take less time than its busiest thread does.
        for (lane, stretch) in lanes.iter_mut().zip(&stretches) {
            *lane -= stretch;
        }
        let shared_work = busy - alone;
        profile.imbalance = share(self.cpus as f64 * greatest(&lanes) - shared_work);
        Some(profile)
    }

    fn sight(&self) -> Sight {
        let Some(timeline) = self.timeline else { return Sight::Totals };
        let mut spans = timeline.lanes.iter().flat_map(Lane::spans);
        if spans.any(|span| span.activity == Activity::Running) {
            Sight::Threads
        } else {
            Sight::Bands
        }
    }

    /// The lanes with real work. One of them may be only a main thread or a launcher, whose time is
    /// the start-up.
    fn workers_among(&self, lanes: &[f64]) -> usize {
        let least = WORKER_SHARE * greatest(lanes);
        let working: Vec<f64> = lanes.iter().copied().filter(|&seconds| seconds >= least).collect();
        let start_up = START_UP_SLACK * self.start_up.cpu.unwrap_or(0.0);
        let has_a_starter = working.len() > self.cpus && working.iter().any(|&it| it <= start_up);
        working.len() - usize::from(has_a_starter)
    }

    fn is_one_thread(&self, lanes: &[f64], busy: f64, sight: Sight) -> bool {
        let busiest = greatest(lanes);
        // The first lane is the main thread, which also has the start-up.
        let is_main = lanes.first() == Some(&busiest);
        let start_up = if is_main { self.start_up.cpu.unwrap_or(0.0) } else { 0.0 };
        let others = busy - (busiest - start_up);
        // Where no second thread was ever seen, the counts' small errors do not matter.
        let is_only_one = lanes.len() == 1 && (sight == Sight::Bands || others < 0.25 * busy);
        is_only_one || others < OTHERS_SHARE * busy
    }

    /// The CPU time that is lost to starting and joining threads.
    fn idle_while_starting(&self, timeline: &Timeline, sight: Sight) -> f64 {
        // Nobody works while threads are replaced.
        let replacements = timeline.threads.saturating_sub(timeline.lanes.len());
        let mut idle = self.cpus as f64 * replacements as f64 * self.thread_start_seconds;
        if sight != Sight::Bands {
            return idle;
        }

        // The lead-in lasts until the last lane begins, and the lead-out from the first one's end.
        let starts = timeline.lanes.iter().filter_map(|lane| Some(lane.spans().first()?.start));
        let ends = timeline.lanes.iter().filter_map(|lane| Some(lane.spans().last()?.end));
        let lead_in = starts.max().unwrap_or_default();
        let lead_out = ends.max().unwrap_or_default();
        let busy_in_lead_in: Duration =
            timeline.lanes.iter().map(|it| busy_until(it, lead_in)).sum();
        let outside = lead_in + timeline.duration.saturating_sub(lead_out);
        let idle_outside = self.cpus as f64 * outside.as_secs_f64() - busy_in_lead_in.as_secs_f64();
        idle += idle_outside.clamp(0.0, (self.cpus * self.cpus) as f64 * LONGEST_START);
        idle
    }

    /// For each lane, the seconds that it worked in long stretches in which no other lane did.
    fn serial_stretches(&self, timeline: &Timeline, length: f64) -> Vec<f64> {
        let round = length / self.rounds.max(1) as f64;
        let shortest = (SERIAL_SHARE * length).max(SERIAL_ROUNDS * round);
        let mut stretches = Vec::new();
        for (index, lane) in timeline.lanes.iter().enumerate() {
            let mut long = 0.0;
            let mut at_the_ends = 0.0;
            for (from, to) in quiet_spells(timeline, index) {
                let worked = (busy_until(lane, to) - busy_until(lane, from)).as_secs_f64();
                if worked >= shortest {
                    long += worked;
                } else if from.is_zero() || to == timeline.duration {
                    at_the_ends += worked;
                }
            }
            // Reading and printing count however short they are, since they are taken off again.
            stretches.push(long + at_the_ends.min(self.start_up.wall));
        }
        stretches
    }
}

fn lane_seconds(timeline: &Timeline) -> Vec<f64> {
    timeline.lanes.iter().map(|lane| lane.busy().as_secs_f64()).collect()
}

fn greatest(seconds: &[f64]) -> f64 {
    seconds.iter().copied().fold(0.0, f64::max)
}

/// How long `lane` had been busy by `time`.
fn busy_until(lane: &Lane, time: Duration) -> Duration {
    let begun = lane.spans().iter().take_while(|span| span.start < time);
    begun.map(|span| span.end.min(time) - span.start).sum()
}

/// The starts and ends of the spells in which no lane but number `own` did anything. Those too
/// short to matter are left out.
fn quiet_spells(timeline: &Timeline, own: usize) -> Vec<(Duration, Duration)> {
    let mut others = Vec::new();
    for (index, lane) in timeline.lanes.iter().enumerate() {
        if index != own {
            others.extend(lane.spans().iter().map(|span| (span.start, span.end)));
        }
    }
    others.sort_unstable();
    others.push((timeline.duration, timeline.duration));

    let mut spells = Vec::new();
    let mut quiet_from = Duration::ZERO;
    for (start, end) in others {
        if start > quiet_from + timeline.duration / 1000 {
            spells.push((quiet_from, start));
        }
        quiet_from = quiet_from.max(end);
    }
    spells
}

#[cfg(test)]
mod tests {
    use gol_core::timeline::Span;

    use super::*;

    /// The profile of a run on two CPUs, drawn with a `#` for each 10 ms that a lane is busy.
    fn profile_of(activity: Activity, picture: &[&str], threads: usize, start_up: f64) -> Profile {
        let at = |column: usize| Duration::from_millis(10 * column as u64);
        let mut lanes = Vec::new();
        for row in picture {
            let mut lane = Lane::default();
            for (column, _) in row.match_indices('#') {
                lane.push(Span { activity, start: at(column), end: at(column + 1) });
            }
            lanes.push(lane);
        }
        let timeline = Timeline::new(at(picture[0].len()), lanes, threads);
        let cpu = Some(lane_seconds(&timeline).iter().sum());
        let watched = Watched {
            timeline: Some(&timeline),
            times: Sample {
                wall: timeline.duration.as_secs_f64(),
                cpu,
                reported: None,
                ..Default::default()
            },
            start_up: Sample {
                wall: start_up,
                cpu: Some(start_up),
                reported: None,
                ..Default::default()
            },
            cpus: 2,
            rounds: 10,
            thread_start_seconds: 1e-4,
        };
        watched.profile().unwrap()
    }

    /// In percent: busy, serial, imbalance and thread start.
    fn shares(profile: &Profile) -> [u32; 4] {
        [profile.busy, profile.serial, profile.imbalance, profile.thread_start]
            .map(|share| (100.0 * share).round() as u32)
    }

    fn seen_from_outside(picture: &[&str]) -> [u32; 4] {
        shares(&profile_of(Activity::Running, picture, picture.len(), 0.0))
    }

    #[test]
    fn the_shape_of_the_idle_time_tells_its_cause() {
        let all = "####################";
        assert_eq!(seen_from_outside(&[all, all]), [100, 0, 0, 0]);
        assert_eq!(seen_from_outside(&[all, "          ##########"]), [75, 25, 0, 0]);
        assert_eq!(seen_from_outside(&[all, "#####          #####"]), [75, 25, 0, 0]);
        assert_eq!(seen_from_outside(&[all, "# # # # # # # # # # "]), [75, 0, 25, 0]);
        let in_turns = ["# # # # # # # # # # ", " # # # # # # # # # #"];
        assert_eq!(seen_from_outside(&in_turns), [50, 0, 0, 0]);
    }

    #[test]
    fn a_programs_reading_and_printing_are_no_serial_part() {
        let picture = ["########################", "  ####################  "];
        assert_eq!(shares(&profile_of(Activity::Running, &picture, 2, 0.04)), [100, 0, 0, 0]);
    }

    #[test]
    fn one_thread_is_known_with_or_without_an_idle_main_thread() {
        let one_thread =
            |picture, start_up| profile_of(Activity::Running, picture, 2, start_up).one_thread;
        assert!(one_thread(&["##########"], 0.02));
        assert!(one_thread(&["#        #", " ######## "], 0.02));
        assert!(!one_thread(&["##########", "     #    "], 0.0));
    }

    #[test]
    fn threads_that_are_replaced_cost_their_start_on_every_cpu() {
        let picture = ["# # # # # # # # # # ", "# # # # # # # # # # "];
        assert_eq!(shares(&profile_of(Activity::Running, &picture, 502, 0.0)), [50, 0, 0, 25]);
    }

    #[test]
    fn only_threads_with_real_work_count_as_workers() {
        let picture = ["#         ", " ######## ", " ######   ", "   ###### "];
        assert_eq!(profile_of(Activity::Running, &picture, 4, 0.0).threads_working, 3);
        let reading_first = ["###       ", "   #######", "   #######"];
        assert_eq!(profile_of(Activity::Running, &reading_first, 3, 0.03).threads_working, 2);
    }

    #[test]
    fn bands_show_the_time_before_the_first_and_after_the_last() {
        let profile = profile_of(Activity::Compute, &[" ######## ", " ######## "], 2, 0.0);
        assert_eq!(profile.sight, Sight::Bands);
        // Only 2 ms for each thread can be its start. The rest of the 40 is something else.
        assert_eq!(shares(&profile), [80, 0, 0, 4]);
    }
}
