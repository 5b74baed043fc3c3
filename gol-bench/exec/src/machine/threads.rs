//! Seeing from outside when each thread of a process, and of its children, was running.
//!
//! Linux counts each thread's time on a CPU in `/proc/PID/task/TID/schedstat`. We read the counts
//! about once a millisecond. What a count has gained is taken to have happened just before, which
//! is right to within that millisecond. Elsewhere there are no such files, and no lanes result.

use std::collections::BTreeMap;
use std::fs;
use std::time::{Duration, Instant};

use gol_core::timeline::{Activity, Lane, Span, Timeline};

use super::tasks;

/// The time between two polls.
pub(crate) const INTERVAL: Duration = Duration::from_millis(1);
/// A running thread's count is brought up to date only at a tick of the scheduler, so it may lag by
/// this much.
const TICK: Duration = Duration::from_millis(5);
/// If the lanes lack this share of the CPU time, it may have gone to threads that no poll met.
const UNSEEN_SHARE: f64 = 0.25;
/// Threads that each ran for longer than this would not all have escaped the polls.
const LONGEST_UNSEEN: Duration = Duration::from_micros(100);

/// A thread's number in the system.
type ThreadNumber = u32;

/// Builds a timeline from polls at a process.
pub(crate) struct ThreadWatch {
    process: u32,
    origin: Instant,
    log: Log,
}

impl ThreadWatch {
    /// Watches a `process` that was started at `origin`.
    pub(crate) fn of_child(process: u32, origin: Instant) -> Self {
        Self { process, origin, log: Log { latest_number: Some(process), ..Log::default() } }
    }

    /// Watches this process from now on, but for the calling thread, which does the polling.
    pub(crate) fn of_this_process() -> Self {
        let mut watch = Self::of_child(std::process::id(), Instant::now());
        let link = fs::read_link("/proc/thread-self").unwrap_or_default();
        watch.log.ignored = link.file_name().and_then(|name| name.to_str()?.parse().ok());
        watch.log.earlier = counts(watch.process);
        watch.log.latest_number = tasks::latest_number();
        watch
    }

    pub(crate) fn poll(&mut self) {
        self.log.add(self.origin.elapsed(), &counts(self.process));
        self.log.add_numbers_up_to(tasks::latest_number());
    }

    /// The timeline of a run of `duration` that used `cpu` seconds, unless no thread was ever seen.
    pub(crate) fn timeline(self, duration: Duration, cpu: Option<f64>) -> Option<Timeline> {
        self.log.timeline(duration, cpu)
    }
}

/// The CPU time so far of each thread of `process` and its descendants.
fn counts(process: u32) -> BTreeMap<ThreadNumber, Duration> {
    let mut counts = BTreeMap::new();
    for task in tasks::of_family(process) {
        if let Ok(nanoseconds) = task.read("schedstat").split(' ').next().unwrap_or("").parse() {
            counts.insert(task.number, Duration::from_nanos(nanoseconds));
        }
    }
    counts
}

/// What the polls have shown so far. A lane passes to a new thread when its own has ended.
#[derive(Default)]
struct Log {
    ignored: Option<ThreadNumber>,
    /// The counts of threads that ran before the watch began.
    earlier: BTreeMap<ThreadNumber, Duration>,
    living: BTreeMap<ThreadNumber, Living>,
    lanes: Vec<Lane>,
    /// Every thread that started during the watch, in the order in which they were first seen.
    newcomers: Vec<ThreadNumber>,
    /// How many numbers the system gave to new threads meanwhile, and the last of them.
    numbers_given: usize,
    latest_number: Option<ThreadNumber>,
    last_poll: Duration,
}

struct Living {
    lane: usize,
    count: Duration,
}

impl Log {
    /// Takes in the `counts` that were read at `now`.
    fn add(&mut self, now: Duration, counts: &BTreeMap<ThreadNumber, Duration>) {
        let ended = self.living.extract_if(.., |number, _| !counts.contains_key(number));
        for (_, thread) in ended {
            add_last_moments(&mut self.lanes[thread.lane], (self.last_poll + now) / 2);
        }
        for (&number, &count) in counts {
            if Some(number) != self.ignored {
                self.add_count(now, number, count);
            }
        }
        self.last_poll = now;
    }

    fn add_count(&mut self, now: Duration, number: ThreadNumber, count: Duration) {
        let earlier = self.earlier.get(&number).copied();
        if earlier == Some(count) {
            return; // A thread that was there before, and sleeps on, is no part of the run.
        }
        let is_new = !self.living.contains_key(&number);
        if is_new {
            let lane = self.free_lane();
            self.living.insert(number, Living { lane, count: earlier.unwrap_or_default() });
            if earlier.is_none() {
                self.newcomers.push(number);
            }
        }

        let thread = self.living.get_mut(&number).expect("it was just added");
        let gained = count.saturating_sub(thread.count);
        thread.count = count;
        if is_new || !gained.is_zero() {
            let lane = &mut self.lanes[thread.lane];
            let start = now.saturating_sub(gained).max(end_of(lane));
            lane.push(Span { activity: Activity::Running, start, end: start + gained });
        }
    }

    fn add_numbers_up_to(&mut self, latest: Option<ThreadNumber>) {
        if let (Some(before), Some(latest)) = (self.latest_number, latest) {
            // When the numbers wrap round, those of one poll go uncounted.
            self.numbers_given += latest.saturating_sub(before) as usize;
        }
        self.latest_number = latest;
    }

    /// The first lane that no living thread has, which may be a new one.
    fn free_lane(&mut self) -> usize {
        let is_free = |lane: &usize| self.living.values().all(|thread| thread.lane != *lane);
        if let Some(lane) = (0..self.lanes.len()).find(is_free) {
            return lane;
        }
        self.lanes.push(Lane::default());
        self.lanes.len() - 1
    }

    fn timeline(mut self, duration: Duration, cpu: Option<f64>) -> Option<Timeline> {
        self.add(duration, &BTreeMap::new());
        let duration = self.lanes.iter().map(end_of).max()?.max(duration);
        let threads = self.threads_started(cpu).max(self.lanes.len());
        Some(Timeline::new(duration, self.lanes, threads))
    }

    /// Threads that come and go between two polls are never seen, but they use up numbers. So if
    /// threads keep coming, the gaps between the numbers tell how many there were. The median gap
    /// is taken, since other programs use up numbers too, and the numbers wrap round.
    fn threads_started(&self, cpu: Option<f64>) -> usize {
        if cpu.is_some_and(|cpu| self.has_missed_brief_threads(cpu)) {
            return self.numbers_given;
        }
        let seen = self.newcomers.len();
        if seen <= 2 * self.lanes.len() {
            return seen;
        }
        let gap = |pair: &[ThreadNumber]| pair[1].abs_diff(pair[0]) as usize;
        let mut gaps: Vec<usize> = self.newcomers.windows(2).map(gap).collect();
        gaps.sort_unstable();
        seen * gaps[gaps.len() / 2]
    }

    /// Of very brief threads, none at all may be seen. They leave two signs: much of the `cpu`
    /// seconds is in no lane, and enough numbers were given to account for it. A late poll may
    /// cause the first alone, and other programs the second.
    fn has_missed_brief_threads(&self, cpu: f64) -> bool {
        let seen: Duration = self.lanes.iter().map(Lane::busy).sum();
        let unseen = cpu - seen.as_secs_f64();
        let is_much = unseen > f64::max(UNSEEN_SHARE * cpu, TICK.as_secs_f64());
        is_much && unseen <= self.numbers_given as f64 * LONGEST_UNSEEN.as_secs_f64()
    }
}

fn end_of(lane: &Lane) -> Duration {
    lane.spans().last().map_or(Duration::ZERO, |span| span.end)
}

/// A thread that was running within a tick of its `end` took its last count with it.
fn add_last_moments(lane: &mut Lane, end: Duration) {
    let start = end_of(lane);
    if start < end && end - start <= TICK {
        lane.push(Span { activity: Activity::Running, start, end });
    }
}

#[cfg(test)]
mod tests {
    use super::*;

    fn ms(count: u64) -> Duration {
        Duration::from_millis(count)
    }

    /// The log of a poll each millisecond, at the threads and counts that `seen` gives. The system
    /// gives out 8 numbers between two polls, and wraps round after 800.
    fn watched(length: u64, seen: impl Fn(u64) -> Vec<(ThreadNumber, u64)>) -> Log {
        let mut log = Log { latest_number: Some(0), ..Log::default() };
        for now in 1..=length {
            log.add(ms(now), &seen(now).into_iter().map(|(id, count)| (id, ms(count))).collect());
            log.add_numbers_up_to(Some(8 * now as u32 % 800));
        }
        log
    }

    #[test]
    fn counts_that_lag_by_a_tick_give_whole_spans() {
        // One thread runs throughout. Another exists throughout, and runs from 20 ms to 60.
        let log = watched(102, |now| vec![(7, now / 4 * 4), (8, (now / 4 * 4).clamp(20, 60) - 20)]);
        let timeline = log.timeline(ms(102), Some(0.142)).unwrap();
        assert_eq!(timeline.threads, 2);
        assert!(timeline.lanes[0].busy().abs_diff(ms(102)) <= INTERVAL);
        let last = timeline.lanes[1].spans().last().unwrap();
        assert_eq!((last.start, last.end), (ms(20), ms(60)));
    }

    #[test]
    fn threads_that_were_never_seen_are_counted_by_their_numbers() {
        let log = watched(50, |now| vec![(7, now), (10 + 8 * now as u32, 0)]);
        let timeline = log.timeline(ms(50), None).unwrap();
        assert_eq!((timeline.lanes.len(), timeline.threads), (2, 51 * 8));
    }

    #[test]
    fn cpu_time_that_no_lane_has_shows_threads_of_which_none_was_seen() {
        let threads = |length, cpu| {
            let log = watched(length, |now| vec![(7, now)]);
            log.timeline(ms(length), Some(cpu)).unwrap().threads
        };
        assert_eq!(threads(20, 0.032), 20 * 8);
        assert_eq!(threads(150, 0.240), 149 * 8);
        // Other programs took these numbers.
        assert_eq!(threads(150, 0.160), 1);
        assert_eq!(threads(2, 0.003), 1);
        // They are too few to account for the time, so a poll came late.
        assert_eq!(threads(5, 0.015), 1);
    }

    #[test]
    fn nothing_seen_is_no_timeline() {
        assert_eq!(Log::default().timeline(ms(1), None), None);
    }
}
