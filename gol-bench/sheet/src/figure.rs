//! A measured value with its interval, which tables and charts both show.

use std::fmt;

use serde::Serialize;

use super::numbers::decimals;

/// The ends of a 95% confidence interval.
pub type Interval = [f64; 2];

/// An estimate, with its 95% interval if there were enough samples.
#[derive(Clone, Copy, Debug, PartialEq, Serialize)]
pub struct Figure {
    /// The best guess.
    pub value: f64,
    /// Its low end and its high one.
    pub interval: Option<Interval>,
}

impl Figure {
    /// From the two fields in which a row keeps a figure.
    pub fn join(value: Option<f64>, interval: Option<Interval>) -> Option<Self> {
        Some(Self { value: value?, interval })
    }

    /// Back into those fields.
    pub fn split(figure: Option<Self>) -> (Option<f64>, Option<Interval>) {
        (figure.map(|figure| figure.value), figure.and_then(|figure| figure.interval))
    }

    /// So many times as great.
    pub fn times(self, factor: f64) -> Self {
        let interval = self.interval.map(|ends| ends.map(|end| end * factor));
        Self { value: self.value * factor, interval }
    }

    /// So many times as small.
    pub fn over(self, divisor: f64) -> Self {
        let interval = self.interval.map(|ends| ends.map(|end| end / divisor));
        Self { value: self.value / divisor, interval }
    }

    /// Without its interval, unless that `is_wanted`.
    pub fn with_interval_if(self, is_wanted: bool) -> Self {
        Self { interval: self.interval.filter(|_| is_wanted), ..self }
    }

    /// Whether it has an interval, and all of that reaches `bound`.
    pub fn is_surely_at_least(self, bound: f64) -> bool {
        self.interval.is_some_and(|[low, _]| low >= bound)
    }

    /// The distance between the interval's ends.
    pub fn width(self) -> Option<f64> {
        self.interval.map(|[low, high]| high - low)
    }

    /// `1.93 [1.88, 1.97]`, with the decimals that show three digits of its value.
    pub fn in_digits(self) -> String {
        self.written(|number| format!("{number:.*}", decimals(self.value)))
    }

    /// The same, with each number as `show` writes it. An interval of no width is left out.
    pub fn written(self, show: impl Fn(f64) -> String) -> String {
        match self.interval.filter(|[low, high]| low != high) {
            Some([low, high]) => format!("{} [{}, {}]", show(self.value), show(low), show(high)),
            None => show(self.value),
        }
    }
}

impl fmt::Display for Figure {
    /// As a percentage: `80.0% [75.1, 82.3]`.
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        write!(f, "{:.1}%", 100.0 * self.value)?;
        match self.interval {
            Some([low, high]) => write!(f, " [{:.1}, {:.1}]", 100.0 * low, 100.0 * high),
            None => Ok(()),
        }
    }
}
