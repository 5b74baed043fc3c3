//! What the CPUs of one timed run could do, just before it and just after.

use serde::{Deserialize, Serialize};

/// The least time that a clock can show.
pub(crate) const RESOLUTION: f64 = 1e-9;
/// A run is calm if its [`Probes::unrest`] is no more than this. On a machine whose cores often
/// halve their speed, runs within it agree to a point or two, and those past 1.2 lose ten or more.
const CALM: f64 = 1.1;

/// The baseline's seconds on each CPU. Rates are in baseline jobs a second.
#[derive(Clone, Debug, PartialEq, Serialize, Deserialize)]
pub struct Probes {
    pub before: Vec<f64>,
    pub after: Vec<f64>,
}

impl Probes {
    /// Probes that show no change during the run.
    pub(crate) fn steady(seconds: &[f64]) -> Self {
        Self { before: seconds.to_vec(), after: seconds.to_vec() }
    }

    /// Keeps only this `share` of every time: the work, without a program's start-up.
    pub(crate) fn keep_share(&mut self, share: f64) {
        for seconds in self.before.iter_mut().chain(&mut self.after) {
            *seconds = (share * *seconds).max(RESOLUTION);
        }
    }

    pub(super) fn least_seconds(&self) -> f64 {
        self.before.iter().chain(&self.after).copied().fold(f64::INFINITY, f64::min)
    }

    pub(super) fn mean_rate(&self) -> f64 {
        self.rates().sum::<f64>() / self.before.len() as f64
    }

    pub(super) fn slowest_rate(&self) -> f64 {
        self.rates().fold(f64::INFINITY, f64::min)
    }

    /// How far the cores were from equal and steady, as a factor: 1 on a perfect machine.
    pub(super) fn unrest(&self) -> f64 {
        let fastest_rate = self.rates().fold(0.0, f64::max);
        self.drift() * fastest_rate / self.slowest_rate()
    }

    /// Whether the cores were so equal and steady that a loss in this run is the contender's own.
    pub(crate) fn is_calm(&self) -> bool {
        self.unrest() <= CALM
    }

    /// The greatest factor by which any CPU got faster or slower.
    fn drift(&self) -> f64 {
        let factors = self.before.iter().zip(&self.after).map(|(a, b)| f64::max(a / b, b / a));
        factors.fold(1.0, f64::max)
    }

    /// For each CPU, the mean of its two rates.
    fn rates(&self) -> impl Iterator<Item = f64> {
        self.before
            .iter()
            .zip(&self.after)
            .map(|(before, after)| (1.0 / before + 1.0 / after) / 2.0)
    }
}
