//! A panel's figures in the unit that people read, with an axis and guides to suit them.

use gol_sheet::chart::{Axis, Colour, Extent, Guide, Pen, Reading};
use gol_sheet::distinct;

use super::Panel;
use super::runs::{Plotted, Runs};
use crate::{Figure, Row};

/// Where the greatest figure is this many times the least, a linear axis would hide the least.
const WIDE_RANGE: f64 = 20.0;
/// An efficiency above this, in percent, would squeeze all honest ones against the axis.
const WILD_EFFICIENCY: f64 = 1000.0;

const IDEAL: Pen = Pen::solid(Colour::GREY, 0.7);
const REQUIRED: Pen = Pen { colour: Colour([190, 30, 45]), width: 0.9, dashes: &[3.0, 2.0] };

pub(super) struct Gauge {
    panel: Panel,
    title: String,
    /// From a row's figure to the one that is drawn.
    factor: f64,
    /// Times for different numbers of generations cannot be compared as they are.
    per_generation: bool,
    /// The efficiency that is asked, with its name.
    required: Option<(f64, String)>,
}

impl Gauge {
    pub(super) fn new(panel: Panel, runs: Runs<'_>) -> Self {
        let spec = &runs.new.spec;
        let required = spec.requirement.map(|it| (it.efficiency, format!("required: {it}")));
        let required =
            required.or(spec.break_even.map(|share| (share, "required to break even".into())));
        let plain = |title: &str, factor| Self {
            panel,
            title: title.into(),
            factor,
            per_generation: false,
            required: required.clone(),
        };
        match panel {
            Panel::Time => plain("time", 1.0).with_unit_of_time(&runs.rows()),
            Panel::Speedup => plain("speedup", 1.0),
            Panel::Efficiency => plain("efficiency, %", 100.0),
            Panel::Losses => plain("where the CPUs' time went, %", 100.0),
            Panel::Rate => plain("billion cell updates a second", 1e-9),
        }
    }

    fn with_unit_of_time(mut self, rows: &[Plotted<'_>]) -> Self {
        let timed = rows.iter().filter(|it| it.row.median.is_some());
        self.per_generation = distinct(timed.map(|it| it.row.generations)).len() > 1;
        if self.per_generation {
            self.title += " for a generation";
        }
        let times = rows.iter().filter_map(|it| self.reading(it));
        let longest = Extent::of(times.map(|reading| reading.figure.value)).most;
        let (unit, factor) = match longest {
            1.0.. => ("s", 1.0),
            1e-3.. => ("ms", 1e3),
            _ => ("µs", 1e6),
        };
        Self { title: format!("{}, {unit}", self.title), factor, ..self }
    }

    /// What a row gives the chart, if anything.
    pub(super) fn reading(&self, plotted: &Plotted<'_>) -> Option<Reading> {
        let row = plotted.row;
        let figure = self.in_unit(self.panel.figure(row), row)?;
        // One thread has nothing to adjust for, and its cross would only be clutter.
        let is_adjusted = self.panel == Panel::Efficiency && row.threads > 1;
        let beside = if is_adjusted { self.in_unit(row.adjusted(), row) } else { None };
        Some(Reading { figure, beside, fill: plotted.fill() })
    }

    fn in_unit(&self, figure: Option<Figure>, row: &Row) -> Option<Figure> {
        let generations = if self.per_generation { row.generations as f64 } else { 1.0 };
        let figure = figure?.times(self.factor / generations);
        let has_nan = figure.interval.is_some_and(|[low, high]| low.is_nan() || high.is_nan());
        (figure.value.is_finite() && !has_nan).then_some(figure)
    }

    /// For a panel of efficiency, the ideal one and the required one.
    pub(super) fn efficiency_guides(&self) -> Vec<Guide> {
        if self.panel != Panel::Efficiency {
            return Vec::new();
        }
        let mut guides = vec![Guide::level("ideal".into(), IDEAL, 100.0)];
        if let Some((share, name)) = &self.required {
            guides.push(Guide::level(name.clone(), REQUIRED, 100.0 * share));
        }
        guides
    }

    /// An axis with room for `values`: linear, unless that would hide some.
    pub(super) fn axis(&self, values: Vec<f64>) -> Axis {
        let extent = Extent::of(values);
        let needs_logarithm = match self.panel {
            Panel::Time | Panel::Speedup | Panel::Rate => extent.most > WIDE_RANGE * extent.least,
            Panel::Efficiency => extent.most > WILD_EFFICIENCY,
            Panel::Losses => false,
        };
        if needs_logarithm {
            Axis::in_decades(&self.title, extent)
        } else {
            Axis::from_zero(&self.title, extent)
        }
    }
}

/// The speedup that equals the threads, from the fewest of them to the most.
pub(super) fn ideal_speedup(threads: Extent) -> Guide {
    Guide { name: "ideal".into(), pen: IDEAL, first: threads.least, last: threads.most }
}
