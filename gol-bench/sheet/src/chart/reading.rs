//! What charts of both kinds show: readings, and lines to hold them against.

use super::scene::Pen;
use super::style::Fill;

/// A value, perhaps with an interval around it.
#[derive(Clone, Copy, Debug)]
pub struct Estimate {
    pub value: f64,
    pub interval: Option<[f64; 2]>,
}

/// What one row gives a chart.
#[derive(Clone, Copy, Debug)]
pub struct Reading {
    pub figure: Estimate,
    /// A second figure, which is drawn as a cross.
    pub beside: Option<Estimate>,
    pub fill: Fill,
}

impl Reading {
    /// All that an axis must have room for.
    pub fn values(&self) -> Vec<f64> {
        let mut values = Vec::new();
        for figure in [Some(self.figure), self.beside].into_iter().flatten() {
            values.push(figure.value);
            values.extend(figure.interval.into_iter().flatten());
        }
        values
    }
}

/// A straight line to hold readings against. The legend names it, so no name lies under data.
#[derive(Clone, Debug)]
pub struct Guide {
    pub name: String,
    pub pen: Pen,
    /// Its values at the first tick across, and at the last. Among bars, only the first counts.
    pub first: f64,
    pub last: f64,
}

impl Guide {
    pub fn level(name: String, pen: Pen, value: f64) -> Self {
        Self { name, pen, first: value, last: value }
    }
}
