//! What the CPUs could do around a run.

use serde::{Deserialize, Serialize};

/// A run is steady if its [`Probes::spread`] is no more than this. On a machine whose cores often
/// halve their speed, runs within it agree to a point or two, and those past 1.2 lose ten or more.
const STEADY: f64 = 1.1;

/// The baseline's seconds on each CPU of a run, on all of them at once.
#[derive(Clone, Debug, PartialEq, Serialize, Deserialize)]
pub struct Probes {
    /// Just before the run.
    pub before: Vec<f64>,
    /// Just after it.
    pub after: Vec<f64>,
}

impl Probes {
    /// What each CPU could do, in baseline jobs a second.
    fn rates(&self) -> impl Iterator<Item = f64> {
        self.before
            .iter()
            .zip(&self.after)
            .map(|(before, after)| (1.0 / before + 1.0 / after) / 2.0)
    }

    pub(crate) fn mean_rate(&self) -> f64 {
        self.rates().sum::<f64>() / self.before.len() as f64
    }

    pub(crate) fn slowest_rate(&self) -> f64 {
        self.rates().fold(f64::INFINITY, f64::min)
    }

    /// How far the cores differed, from each other and from before to after: 1 if not at all.
    pub(crate) fn spread(&self) -> f64 {
        let changes = self.before.iter().zip(&self.after).map(|(a, b)| f64::max(a / b, b / a));
        changes.fold(1.0, f64::max) * self.rates().fold(0.0, f64::max) / self.slowest_rate()
    }

    /// Whether the cores were so equal and constant that a loss in this run is the contender's own.
    pub(crate) fn are_steady(&self) -> bool {
        self.spread() <= STEADY
    }
}

/// The seconds of the baseline in each round: alone, and with several runs of it at once.
#[derive(Clone, Debug, Default, PartialEq, Serialize, Deserialize)]
pub struct IndependentRuns {
    /// How many ran at once.
    pub runs: usize,
    /// The seconds of one alone.
    pub alone: Vec<f64>,
    /// The seconds of each, when they ran together.
    pub together: Vec<f64>,
}
