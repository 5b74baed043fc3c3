//! What a parallel row lost, and to what.
//!
//! The timed runs and their probes say how much was lost, and how much of that to the machine. The
//! watched run says only how the rest divides:
//!
//! ```text
//!   0                      efficiency   adjusted             busy            1
//!   ├────────────────────────────┼─────────┼───────────────────┼─────────────┤
//!             useful work          machine       extra work          idle
//! ```

use std::fmt;

use serde::{Deserialize, Serialize};

use super::adjusted::at_its_best;
use super::doubts::flattery;
use super::{Kind, Profile, Record, Row, Sight};

/// A row that loses less than this has no cause worth naming.
pub(super) const WORTH_NAMING: f64 = 0.1;
/// A contender that itself loses this much to one cause would do so on any machine. That cause is
/// then named before the machine.
const GRAVE: f64 = 0.2;
/// A verdict allows for all that absent CPUs may have cost. But a thread that waits for a lock loses
/// nothing by its CPU's absence, so a cause gives the machine only the greater half of that.
const LIKELY_OF_ABSENCE: f64 = 0.55;
/// A job that one thread does in less time cannot repay the starting of another.
const TOO_SHORT_TO_SHARE: f64 = 0.001;

/// What a parallel contender lost most to.
#[derive(Clone, Copy, Debug, PartialEq, Eq, Hash, Serialize, Deserialize)]
#[serde(rename_all = "kebab-case")]
#[non_exhaustive]
pub enum Cause {
    /// Under 10% is lost.
    None,
    /// The cores were slower, unequal or busy, or too few.
    Machine,
    /// Nothing ran in parallel.
    OneThread,
    /// A long stretch on one thread.
    Serial,
    /// Unequal shares.
    Imbalance,
    /// Barriers, locks or messages.
    Waiting,
    /// Starting and joining threads.
    ThreadStart,
    /// Ghost rows, spinning or contention.
    ExtraWork,
}

impl fmt::Display for Cause {
    /// Its word in JSON and CSV.
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        f.pad(match self {
            Self::None => "none",
            Self::Machine => "machine",
            Self::OneThread => "one-thread",
            Self::Serial => "serial",
            Self::Imbalance => "imbalance",
            Self::Waiting => "waiting",
            Self::ThreadStart => "thread-start",
            Self::ExtraWork => "extra-work",
        })
    }
}

/// The share of its CPUs' time that a row lost to each [`Cause`]. With its efficiency they add up
/// to 1.
#[derive(Clone, Copy, Debug, Default, PartialEq, Serialize, Deserialize)]
#[serde(rename_all = "kebab-case")]
#[non_exhaustive]
pub struct Losses {
    /// To [`Cause::Machine`].
    pub machine: f64,
    /// To [`Cause::OneThread`].
    pub one_thread: f64,
    /// To [`Cause::Serial`].
    pub serial: f64,
    /// To [`Cause::Imbalance`].
    pub imbalance: f64,
    /// To [`Cause::Waiting`].
    pub waiting: f64,
    /// To [`Cause::ThreadStart`].
    pub thread_start: f64,
    /// To [`Cause::ExtraWork`].
    pub extra_work: f64,
    /// Zero, or below it: what was *gained* because the baseline was slow, in its code or by
    /// chance.
    pub baseline: f64,
}

impl Losses {
    /// Each cause with its share. Only [`Self::baseline`], which is a gain, is left out.
    pub fn by_cause(&self) -> impl Iterator<Item = (Cause, f64)> + use<> {
        [
            (Cause::Machine, self.machine),
            (Cause::OneThread, self.one_thread),
            (Cause::Serial, self.serial),
            (Cause::Imbalance, self.imbalance),
            (Cause::Waiting, self.waiting),
            (Cause::ThreadStart, self.thread_start),
            (Cause::ExtraWork, self.extra_work),
        ]
        .into_iter()
    }

    /// The share that was lost to `cause`.
    pub fn to(&self, cause: Cause) -> f64 {
        self.by_cause().find(|&(other, _)| other == cause).map_or(0.0, |(_, share)| share)
    }

    /// All that was lost.
    pub fn total(&self) -> f64 {
        self.by_cause().map(|(_, share)| share).sum()
    }

    /// The causes, the greatest first.
    pub(super) fn ranked(&self) -> Vec<(Cause, f64)> {
        let mut ranked: Vec<_> = self.by_cause().collect();
        ranked.sort_by(|a, b| b.1.total_cmp(&a.1));
        ranked
    }
}

pub(super) fn explain(row: &mut Row, record: &Record) {
    row.losses = losses(row, record);
    row.cause = row.losses.map(|losses| main_cause(&losses));
}

fn main_cause(losses: &Losses) -> Cause {
    if losses.total() < WORTH_NAMING {
        return Cause::None;
    }
    match losses.ranked()[..] {
        [(Cause::Machine, _), (own, share), ..] if share >= GRAVE => own,
        [(greatest, _), ..] => greatest,
        [] => Cause::None,
    }
}

fn losses(row: &Row, record: &Record) -> Option<Losses> {
    if !record.probed || row.kind != Kind::Parallel || row.status != super::Status::Ok {
        return None;
    }
    let raw = row.efficiency?;
    // Without the head start over a slow baseline, these are the contender's own figures.
    let head_start = flattery(row).map_or(1.0, |figure| figure.value);
    let own = |efficiency: f64| efficiency / head_start;
    let adjusted = own(row.adjusted_efficiency.unwrap_or(raw));
    let generous = own(row.generous_efficiency.unwrap_or(raw));

    let mut losses = Losses::default();
    let lost = (1.0 - adjusted).max(0.0);
    match row.profile {
        Some(profile) if profile.one_thread => {
            losses.one_thread = 1.0 - 1.0 / row.threads as f64;
            losses.extra_work = (lost - losses.one_thread).max(0.0);
        }
        _ if row.oversubscribed => losses.machine = lost,
        _ if row.threads == 1 => losses.extra_work = lost,
        Some(_) if is_too_short_to_share(row, record) => losses.thread_start = lost,
        Some(profile) => {
            // A watcher from outside takes CPU time from the threads that it watches, and they then
            // wait for each other. So where the timed runs were busier, those are believed.
            let timed_busy = busy_when_timed(&profile, row);
            losses = divide(lost, &Profile { busy: profile.busy.max(timed_busy), ..profile });
            excuse_unequal_cores(&mut losses, generous - adjusted);
            // It also keeps CPUs awake. Idle time that the code then does without is not its work.
            losses.machine += take(&mut losses.extra_work, profile.busy - timed_busy);
            let absence = LIKELY_OF_ABSENCE * row.idle_for_absent_cpus();
            losses.machine += take(&mut losses.waiting, absence);
            if let Some(best) = at_its_best(row, record) {
                // Work that its quickest run did not have was a slow spell.
                let unproven = own(best) - (1.0 - losses.total() + losses.machine);
                losses.machine += take(&mut losses.extra_work, unproven);
            }
            if record.busy_cpu(row.threads).is_some() {
                // While other programs keep a thread off its CPU, the rest seem to work alone.
                losses.machine += std::mem::take(&mut losses.serial);
            }
        }
        None => return None,
    }

    // Whatever is left between that and the raw figure is the machine's doing, or else a gain.
    losses.machine += (1.0 - own(raw) - losses.total()).max(0.0);
    losses.baseline = (1.0 - raw - losses.total()).min(0.0);
    Some(losses)
}

/// In such a run the threads never get going: caches are cold, and a CPU may be asleep. What looks
/// like waiting or slow work in it is part of starting.
fn is_too_short_to_share(row: &Row, record: &Record) -> bool {
    let baseline = record.baseline_of(row).and_then(|baseline| baseline.median);
    baseline.is_some_and(|seconds| seconds < TOO_SHORT_TO_SHARE)
}

/// The share of their CPUs' time that the timed runs used, counted as the watched run's is. Only a
/// watched run times its bands, so there the two are taken to agree.
fn busy_when_timed(profile: &Profile, row: &Row) -> f64 {
    match row.busy_cpus {
        Some(cpus) if profile.sight != Sight::Bands => cpus / row.threads as f64,
        _ => profile.busy,
    }
}

/// Divides what the contender itself `lost`, as its watched run suggests.
fn divide(lost: f64, profile: &Profile) -> Losses {
    let mut idle = (1.0 - profile.busy).clamp(0.0, lost);
    let mut extra_work = lost - idle;

    let mut thread_start = take(&mut idle, profile.thread_start);
    if profile.replaces_threads() {
        // Making a thread takes CPU time too. A watcher misses the threads that live shortest, and
        // each new one begins with cold caches. So where many were seen, the true cost is far more.
        let many_were_seen = profile.thread_start >= WORTH_NAMING;
        let cost = if many_were_seen { lost } else { profile.thread_start };
        thread_start += take(&mut extra_work, cost - thread_start);
    }
    let serial = take(&mut idle, profile.serial);
    let imbalance = take(&mut idle, profile.imbalance);
    Losses { thread_start, serial, imbalance, waiting: idle, extra_work, ..Losses::default() }
}

/// Equal shares on unequal cores look like unequal shares, like waiting, or like work if the thread
/// that waits spins. Up to `excused` of those is the machine's fault, which is all that the
/// generous reading forgives.
fn excuse_unequal_cores(losses: &mut Losses, excused: f64) {
    losses.machine = take(&mut losses.imbalance, excused);
    losses.machine += take(&mut losses.waiting, excused - losses.machine);
    losses.machine += take(&mut losses.extra_work, excused - losses.machine);
}

/// Takes as much of `wanted` as there is out of `pool`.
fn take(pool: &mut f64, wanted: f64) -> f64 {
    let taken = wanted.min(*pool).max(0.0);
    *pool -= taken;
    taken
}
