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

use std::ops::Range;
use std::time::Duration;

use gol_core::timeline::{Activity, Lane, Timeline};
use gol_exec::input::Output;
use gol_exec::job::{Finished, Sample};
use gol_exec::machine::{usage, waking};

use super::start_up::StartUp;
use crate::analysis::stats::median_of;
use crate::samples::{Detail, Profile, RowSamples};

/// A stretch on one thread is serial if it is this share of the run, and also this many exchanges
/// long. A shorter one may only be that thread finishing its larger share.
const SERIAL_SHARE: f64 = 0.05;
const SERIAL_EXCHANGES: f64 = 3.0;
/// If the others together do less than this share of its work beside a thread, it is alone.
const OTHERS_SHARE: f64 = 0.03;
/// A thread with less than this share of the busiest one's time only helps: it starts the others,
/// say, or is part of a runtime.
const WORKER_SHARE: f64 = 0.25;
/// Lanes that hold less than this share of the CPU time have missed threads, and prove nothing.
const LEAST_SEEN: f64 = 0.75;

/// What is kept of a watched run, and what the machine was like just after it.
pub(super) struct WatchedRun {
    sample: Sample,
    timeline: Option<Timeline>,
    /// What it costs to start and join one thread.
    thread_start_seconds: f64,
    waking_delay: f64,
}

impl WatchedRun {
    pub(super) fn after(run: Finished<Output>, threads: usize, cpus: &[usize]) -> Self {
        let thread_start_seconds = usage::thread_start_seconds(cpus);
        let waking_delay = if cpus.len() == threads { waking::delay_seconds(cpus) } else { 0.0 };
        Self { sample: run.sample, timeline: run.timeline, thread_start_seconds, waking_delay }
    }

    /// That of a run of `row`, of which `start_up` was reading and printing on one thread. `None`
    /// if there is nothing to go by.
    fn profile(&self, row: &RowSamples, start_up: Sample) -> Option<Profile> {
        let lanes = self.timeline.as_ref().map_or(&[][..], |timeline| &timeline.lanes);
        let mut work: Vec<f64> = lanes.iter().map(|lane| lane.busy().as_secs_f64()).collect();
        let seen: f64 = work.iter().sum();
        let has_bands =
            lanes.iter().flat_map(Lane::spans).any(|it| it.activity != Activity::Running);
        let (detail, length, busy) = match &self.timeline {
            Some(timeline) if has_bands => (Detail::Bands, timeline.duration.as_secs_f64(), seen),
            _ => {
                let cpu = self.sample.cpu?;
                let detail = if seen > LEAST_SEEN * cpu { Detail::Threads } else { Detail::Totals };
                (detail, self.sample.wall - start_up.wall, cpu - start_up.cpu?)
            }
        };
        if length <= 0.0 {
            return None;
        }
        let cpus = row.threads as f64;
        let share = |seconds: f64| (seconds / (cpus * length)).clamp(0.0, 1.0);
        let mut profile = Profile { detail, busy: share(busy), ..Profile::default() };
        let Some(timeline) = &self.timeline else { return Some(profile) };
        // Nobody gets on with the job while a thread is started.
        profile.threads_started = timeline.threads;
        profile.thread_start =
            share(cpus * timeline.threads.saturating_sub(1) as f64 * self.thread_start_seconds);
        if detail == Detail::Totals {
            return Some(profile);
        }

        let workers = workers_among(lanes);
        profile.threads_working = workers.len();
        profile.one_thread = is_one_thread(lanes);

        let shortest =
            (SERIAL_SHARE * length).max(SERIAL_EXCHANGES * length / row.exchanges().max(1) as f64);
        let mut alone = -start_up.wall;
        for (index, work) in work.iter_mut().enumerate() {
            let stretches = serial_seconds(timeline, index, shortest, start_up.wall);
            alone += stretches;
            *work -= stretches;
        }
        profile.serial = share((cpus - 1.0) * alone);
        // The rest cannot take less time than its busiest thread does.
        profile.imbalance = share(cpus * greatest(work) - (busy - alone));

        if workers.len() > 1 {
            let gaps =
                |lane: &&Lane| (extent(lane).end - extent(lane).start - lane.busy()).as_secs_f64();
            let explained = profile.serial + profile.imbalance + profile.thread_start;
            profile.waiting = (share(workers.iter().map(gaps).sum()) - explained).max(0.0);
        }
        Some(profile)
    }
}

/// Gives `row` the median of what its `watched` runs showed, and the timeline of a middling one.
pub(super) fn add_to(row: &mut RowSamples, watched: Vec<WatchedRun>, start_up: &StartUp) {
    let delays: f64 = watched.iter().map(|run| run.waking_delay).sum();
    row.waking_delay = delays / watched.len().max(1) as f64;

    let with_profile =
        |run: WatchedRun| Some((run.profile(row, start_up.within(run.sample))?, run.timeline));
    let mut seen: Vec<_> = watched.into_iter().filter_map(with_profile).collect();
    if seen.is_empty() {
        return;
    }
    seen.sort_by(|(a, _), (b, _)| a.busy.total_cmp(&b.busy));
    let median = |of: fn(&Profile) -> f64| median_of(&seen, |(it, _)| Some(of(it))).unwrap_or(0.0);
    row.profile = Some(Profile {
        thread_start: median(|it| it.thread_start),
        serial: median(|it| it.serial),
        imbalance: median(|it| it.imbalance),
        waiting: median(|it| it.waiting),
        one_thread: median(|it| f64::from(it.one_thread)) > 0.5,
        threads_started: median(|it| it.threads_started as f64) as usize,
        threads_working: median(|it| it.threads_working as f64) as usize,
        ..seen[seen.len() / 2].0
    });
    row.timeline = seen.swap_remove(seen.len() / 2).1;
}

/// The lanes that had real work while the last of them to begin was there. That leaves out a thread
/// which reads the board, waits to join the others, and prints.
fn workers_among(lanes: &[Lane]) -> Vec<&Lane> {
    let busiest_in = |span: Range<Duration>| -> Vec<&Lane> {
        let most = greatest(lanes.iter().map(|lane| busy_in(lane, &span)));
        lanes.iter().filter(|lane| busy_in(lane, &span) >= WORKER_SHARE * most).collect()
    };
    let busiest = busiest_in(Duration::ZERO..Duration::MAX);
    busiest.into_iter().map(extent).max_by_key(|it| it.start).map_or(Vec::new(), busiest_in)
}

fn is_one_thread(lanes: &[Lane]) -> bool {
    let Some(busiest) = lanes.iter().max_by_key(|lane| lane.busy()) else { return false };
    let all: f64 = lanes.iter().map(|lane| busy_in(lane, &extent(busiest))).sum();
    let has_a_like = |lane: &&Lane| lane.busy() > busiest.busy().mul_f64(WORKER_SHARE);
    // The first lane may be a main thread, which works only before and after the others.
    let took_turns = lanes[1..].iter().filter(has_a_like).count() > 1;
    all <= (1.0 + OTHERS_SHARE) * busiest.busy().as_secs_f64() && !took_turns
}

/// The seconds that lane number `own` worked in stretches of at least `shortest`, in which no other
/// lane did. Up to `start_up` at the two ends counts however short, since that is taken off again.
fn serial_seconds(timeline: &Timeline, own: usize, shortest: f64, start_up: f64) -> f64 {
    let others = timeline.lanes.iter().enumerate().filter(|&(index, _)| index != own);
    let mut others: Vec<_> =
        others.flat_map(|(_, lane)| lane.spans()).map(|it| (it.start, it.end)).collect();
    others.sort_unstable();
    others.push((timeline.duration, timeline.duration));

    let (mut long, mut at_the_ends) = (0.0, 0.0);
    let mut quiet_from = Duration::ZERO;
    for (start, end) in others {
        if start > quiet_from + timeline.duration / 1000 {
            let worked = busy_in(&timeline.lanes[own], &(quiet_from..start));
            if worked >= shortest {
                long += worked;
            } else if quiet_from.is_zero() || start == timeline.duration {
                at_the_ends += worked;
            }
        }
        quiet_from = quiet_from.max(end);
    }
    long + f64::min(at_the_ends, start_up)
}

/// From the start of a lane's first span to the end of its last.
fn extent(lane: &Lane) -> Range<Duration> {
    let ends = lane.spans().first().zip(lane.spans().last());
    ends.map_or(Range::default(), |(first, last)| first.start..last.end)
}

fn busy_in(lane: &Lane, time: &Range<Duration>) -> f64 {
    let overlaps =
        lane.spans().iter().map(|it| it.end.min(time.end).saturating_sub(it.start.max(time.start)));
    overlaps.sum::<Duration>().as_secs_f64()
}

fn greatest(seconds: impl IntoIterator<Item = f64>) -> f64 {
    seconds.into_iter().fold(0.0, f64::max)
}

#[cfg(test)]
mod tests {
    use gol_core::timeline::Span;

    use super::*;

    /// A run that is drawn with a `#` for each 10 ms that a lane is busy.
    fn drawn(activity: Activity, picture: &[&str], threads: usize) -> WatchedRun {
        let at = |column: usize| Duration::from_millis(10 * column as u64);
        let mut lanes = Vec::new();
        for row in picture {
            let mut lane = Lane::default();
            for (column, _) in row.match_indices('#') {
                lane.push(Span { activity, start: at(column), end: at(column + 1) });
            }
            lanes.push(lane);
        }
        let cpu = Some(lanes.iter().map(|lane| lane.busy().as_secs_f64()).sum());
        let timeline = Timeline::new(at(picture[0].len()), lanes, threads);
        let sample = Sample { wall: timeline.duration.as_secs_f64(), cpu, ..Sample::default() };
        WatchedRun {
            sample,
            timeline: Some(timeline),
            thread_start_seconds: 1e-4,
            waking_delay: 0.0,
        }
    }

    fn on_two_cpus() -> RowSamples {
        RowSamples { threads: 2, generations: 10, ..RowSamples::default() }
    }

    fn profile_of(run: &WatchedRun, start_up: f64) -> Profile {
        let start_up = Sample { wall: start_up, cpu: Some(start_up), ..Sample::default() };
        run.profile(&on_two_cpus(), start_up).unwrap()
    }

    fn from_outside(picture: &[&str], start_up: f64) -> Profile {
        profile_of(&drawn(Activity::Running, picture, picture.len()), start_up)
    }

    /// In percent: busy, serial, imbalance, waiting and thread start.
    fn shares(it: Profile) -> [u32; 5] {
        [it.busy, it.serial, it.imbalance, it.waiting, it.thread_start]
            .map(|share| (100.0 * share).round() as u32)
    }

    #[test]
    fn the_shape_of_the_idle_time_tells_its_cause() {
        let all = "####################";
        let beside = |other| shares(from_outside(&[all, other], 0.0));
        assert_eq!(beside(all), [100, 0, 0, 0, 0]);
        assert_eq!(beside("          ##########"), [75, 25, 0, 0, 0]);
        assert_eq!(beside("#####          #####"), [75, 25, 0, 0, 0]);
        assert_eq!(beside("# # # # # # # # # # "), [75, 0, 25, 0, 0]);
        let in_turns = ["# # # # # # # # # # ", " # # # # # # # # # #"];
        assert_eq!(shares(from_outside(&in_turns, 0.0)), [50, 0, 0, 45, 0]);
    }

    #[test]
    fn a_programs_reading_and_printing_are_no_serial_part() {
        let picture = ["########################", "  ####################  "];
        assert_eq!(shares(from_outside(&picture, 0.04)), [100, 0, 0, 0, 0]);
    }

    #[test]
    fn one_worker_is_one_thread_and_waits_for_nobody_however_its_start_up_was_timed() {
        for picture in
            [&["##########"][..], &["##      ##", "  ######  "], &["#        #", " ## ## ## "]]
        {
            for start_up in [0.0, 0.02, 0.04] {
                let profile = from_outside(picture, start_up);
                assert_eq!((profile.one_thread, profile.waiting), (true, 0.0), "{picture:?}");
            }
        }
        assert!(!from_outside(&["##########", "     #    "], 0.0).one_thread);
    }

    #[test]
    fn a_serial_conversion_outside_the_bands_is_no_waiting() {
        let run = drawn(Activity::Compute, &["     ##########     "; 2], 2);
        assert_eq!(profile_of(&run, 0.0).detail, Detail::Bands);
        assert_eq!(shares(profile_of(&run, 0.0)), [50, 0, 0, 0, 0]);
    }

    #[test]
    fn threads_that_are_replaced_cost_their_start_on_every_cpu() {
        let run = drawn(Activity::Running, &["# # # # # # # # # # "; 2], 501);
        assert_eq!(shares(profile_of(&run, 0.0)), [50, 0, 0, 20, 25]);
    }

    #[test]
    fn lanes_that_miss_much_of_the_cpu_time_prove_nothing() {
        let mut run = drawn(Activity::Running, &["##########"], 900);
        run.sample.cpu = Some(0.18);
        let profile = profile_of(&run, 0.0);
        assert_eq!(
            (profile.detail, profile.one_thread, profile.imbalance),
            (Detail::Totals, false, 0.0)
        );
    }

    #[test]
    fn a_thread_that_only_reads_joins_and_prints_is_no_worker() {
        let working = |picture| from_outside(picture, 0.0).threads_working;
        assert_eq!(working(&["####     ###", "    #####   ", "    #####   "]), 2);
        assert_eq!(working(&["############", "    #####   ", "    #####   "]), 3);
        assert_eq!(working(&["#         ", " ######## ", " ######   ", "   ###### "]), 3);
    }

    #[test]
    fn one_odd_run_among_the_watched_ones_changes_nothing() {
        let all = "####################";
        let run = |other| drawn(Activity::Running, &[all, other], 2);
        let (usual, odd) = ("# # # # # # # # # # ", "          ##########");
        let mut row = on_two_cpus();
        add_to(&mut row, vec![run(usual), run(odd), run(usual)], &StartUp::default());
        assert_eq!(shares(row.profile.unwrap()), [75, 0, 25, 0, 0]);
        assert!(row.timeline.is_some());
    }
}
