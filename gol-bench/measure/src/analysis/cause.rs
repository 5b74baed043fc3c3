//! What a parallel row can lose its time to.

use std::fmt;

use serde::{Deserialize, Serialize};

/// A row that loses less than this has no cause worth naming.
pub(super) const WORTH_NAMING: f64 = 0.1;
/// A contender that itself loses this much to one cause would do so on any machine. That cause is
/// then named before the machine.
const GRAVE: f64 = 0.2;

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
    /// Nothing that was measured.
    Unexplained,
    /// Threads shared physical cores.
    SharedCores,
}

impl Cause {
    /// In words that can follow "loses 20% to".
    pub(crate) fn meaning(self) -> &'static str {
        match self {
            Self::None => "nothing worth naming",
            Self::Machine => "the machine (slower, unequal, busy or too few cores, or slow memory)",
            Self::SharedCores => "threads sharing physical cores (SMT)",
            Self::OneThread => "running on one thread",
            Self::Serial => "a long stretch on one thread",
            Self::Imbalance => "one thread having more to do than the others",
            Self::Waiting => "waiting (at barriers, locks or messages)",
            Self::ThreadStart => "starting and joining threads",
            Self::ExtraWork => {
                "extra CPU time (ghost rows, repeated work, contention, or spinning)"
            }
            Self::Unexplained => "causes that were not measured",
        }
    }
}

impl fmt::Display for Cause {
    /// Its word in JSON and CSV.
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        self.serialize(f)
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
    /// To [`Cause::SharedCores`].
    #[serde(default)]
    pub shared_cores: f64,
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
    /// To [`Cause::Unexplained`].
    pub unexplained: f64,
    /// Zero, or below it: what was *gained* because the baseline was slow, in its code or by
    /// chance.
    pub baseline: f64,
}

impl Losses {
    /// Each cause with its share. Only [`Self::baseline`], which is a gain, is left out.
    pub fn by_cause(&self) -> impl Iterator<Item = (Cause, f64)> + use<> {
        [
            (Cause::Machine, self.machine),
            (Cause::SharedCores, self.shared_cores),
            (Cause::OneThread, self.one_thread),
            (Cause::Serial, self.serial),
            (Cause::Imbalance, self.imbalance),
            (Cause::Waiting, self.waiting),
            (Cause::ThreadStart, self.thread_start),
            (Cause::ExtraWork, self.extra_work),
            (Cause::Unexplained, self.unexplained),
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

    pub(super) fn main_cause(&self) -> Cause {
        let ranked = self.ranked();
        let is_own =
            |cause| ![Cause::Machine, Cause::SharedCores, Cause::Unexplained].contains(&cause);
        let grave = ranked.iter().find(|&&(cause, share)| is_own(cause) && share >= GRAVE);
        match (ranked[0].0, grave) {
            _ if self.total() < WORTH_NAMING => Cause::None,
            (Cause::Machine | Cause::SharedCores, Some(&(own, _))) => own,
            (greatest, _) => greatest,
        }
    }
}
