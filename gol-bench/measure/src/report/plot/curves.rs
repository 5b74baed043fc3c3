//! From the rows of a sweep to charts of curves.

use gol_exec::Kind;
use gol_sheet::chart::{
    Axis, Curve, DataPoint, Extent, Fill, Guide, Legend, LineChart, Style, Swatch, Tick,
};
use gol_sheet::grouped;

use super::gauge::Gauge;
use super::runs::{Plotted, Runs, When};
use super::{Panel, gauge, runs};
use crate::Row;
use crate::analysis::leader;
use crate::spec::{Across, Sweep, WorkloadFacts};

/// The rows of one contender in one run.
struct Strand<'a> {
    name: String,
    style: Style,
    rows: Vec<Plotted<'a>>,
}

/// Charts across one sweep. They share a legend, so a contender looks the same in all of them.
pub(super) struct Curves<'a> {
    runs: Runs<'a>,
    across: Across,
    strands: Vec<Strand<'a>>,
}

impl<'a> Curves<'a> {
    pub(super) fn new(runs: Runs<'a>, across: Across) -> Self {
        let rows = rows_across(runs, across);
        let mut strands = Vec::new();
        for (index, group) in grouped(rows, |it| it.contender(across)).iter().enumerate() {
            let contender = &group[0].contender(across);
            for when in [When::Only, When::Before, When::After] {
                let mut name = runs::shortened(contender);
                if let Some(word) = when.word() {
                    name += &format!(", {word}");
                }
                let own: Vec<_> = group.iter().copied().filter(|it| it.when == when).collect();
                if !own.is_empty() {
                    strands.push(Strand {
                        name,
                        style: when.tint(Style::number(index)),
                        rows: own,
                    });
                }
            }
        }
        Self { runs, across, strands }
    }

    pub(super) fn chart(&self, panel: Panel) -> LineChart {
        let gauge = Gauge::new(panel, self.runs);
        let across = self.axis_across();
        let mut guides = gauge.efficiency_guides();
        // With both axes in doublings, the ideal speedup is a straight line.
        let in_doublings = panel == Panel::Speedup && self.across == Across::Threads;
        if in_doublings {
            guides.push(gauge::ideal_speedup(Extent::of(across.ticks.iter().map(|it| it.value))));
        }

        let mut curves = Vec::new();
        let mut values = Vec::new();
        for Strand { name, style, rows } in &self.strands {
            let mut data = Vec::new();
            for plotted in rows {
                let Some(reading) = gauge.reading(plotted) else { continue };
                values.extend(reading.values());
                match self.tick(plotted) {
                    Some(tick) => data.push(DataPoint { across: tick.value, reading }),
                    // What has no depth is the same at every depth.
                    None => {
                        guides.push(Guide::level(name.clone(), style.pen, reading.figure.value))
                    }
                }
            }
            data.sort_by(|a, b| a.across.total_cmp(&b.across));
            if !data.is_empty() {
                curves.push(Curve { name: name.clone(), style: *style, data });
            }
        }

        values.extend(guides.iter().flat_map(|guide| [guide.first, guide.last]));
        let up = if in_doublings {
            Axis::in_doublings("speedup", Extent::of(values))
        } else {
            gauge.axis(values)
        };
        LineChart { across, up, curves, guides }
    }

    /// Where a row lies across the chart.
    fn tick(&self, plotted: &Plotted<'_>) -> Option<Tick> {
        match self.across {
            Across::Threads => Some(Tick::at(plotted.row.threads as f64)),
            Across::Depth => Some(Tick::at(plotted.row.tuning.depth? as f64)),
            Across::Size => {
                let workload = plotted.workload();
                let WorkloadFacts { width, height, .. } = workload;
                let label = if width == height {
                    format!("{width}²")
                } else {
                    format!("{width}x{height}")
                };
                Some(Tick { value: runs::cells(workload), label })
            }
        }
    }

    fn rows(&self) -> impl Iterator<Item = &Plotted<'a>> {
        self.strands.iter().flat_map(|strand| &strand.rows)
    }

    fn axis_across(&self) -> Axis {
        let title = match self.across {
            Across::Threads if self.rows().all(|it| it.row.counts_cpus()) => "CPUs",
            Across::Threads => "threads",
            Across::Size if self.runs.new.spec.sweep == Sweep::Weak => "cells for each thread",
            Across::Size => "board size",
            Across::Depth => "ghost depth",
        };
        Axis::through(title, self.rows().filter_map(|it| self.tick(it)).collect())
    }

    /// Explains all that is in `charts`.
    pub(super) fn legend(&self, charts: &[LineChart]) -> Legend {
        let mut legend = Legend::default();
        let curves = || charts.iter().flat_map(|chart| &chart.curves);
        for curve in curves() {
            let is_hollow = curve.data.iter().all(|it| it.reading.fill == Fill::Hollow);
            let fill = if is_hollow { Fill::Hollow } else { Fill::Solid };
            legend.add(Swatch::Curve(curve.style, fill), &curve.name);
        }
        for guide in charts.iter().flat_map(|chart| &chart.guides) {
            legend.add(Swatch::Line(guide.pen), &guide.name);
        }
        if curves().flat_map(|curve| &curve.data).any(|datum| datum.reading.beside.is_some()) {
            legend.add(Swatch::Cross, "adjusted efficiency");
        }
        if self.rows().any(|it| it.row.oversubscribed && it.row.median.is_some()) {
            legend.add(Swatch::HollowMarker, "hollow: more threads than CPUs");
        }
        legend
    }
}

/// Where threads are swept too, a curve for every count would be a tangle. So the other sweeps show
/// only the count that speaks for the run.
fn rows_across(runs: Runs<'_>, across: Across) -> Vec<Plotted<'_>> {
    let mut rows = runs.rows();
    let all: Vec<&Row> = runs.new.rows().iter().collect();
    if across != Across::Threads
        && runs.sweeps().contains(&Across::Threads)
        && let Some(leader) = leader(&all, &runs.new.spec)
    {
        rows.retain(|it| it.row.kind != Kind::Parallel || it.row.threads == leader.threads);
    }
    rows
}
