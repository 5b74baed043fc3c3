//! What charts of both kinds show: readings, and lines to hold them against.

use super::scene::Pen;
use super::style::Fill;
use crate::Figure;

/// What one row gives a chart.
#[derive(Clone, Copy, Debug)]
pub struct Reading {
    /// The main figure.
    pub figure: Figure,
    /// A second figure, which is drawn as a cross.
    pub beside: Option<Figure>,
    /// How its marker or bar is filled.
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
    /// What the legend calls it.
    pub name: String,
    /// How it is drawn.
    pub pen: Pen,
    /// Its value at the first tick across, and its only one among bars.
    pub first: f64,
    /// Its value at the last tick across.
    pub last: f64,
}

impl Guide {
    /// A guide that has one value all along.
    pub fn level(name: String, pen: Pen, value: f64) -> Self {
        Self { name, pen, first: value, last: value }
    }
}
