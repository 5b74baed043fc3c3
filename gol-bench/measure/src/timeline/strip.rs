//! A chart's lanes over one window of time, as a bar chart.

use std::time::Duration;

use gol_core::timeline::{Activity, Lane, Span};
use gol_sheet::chart::{Axis, Bar, BarChart, Body, Colour, Extent, Tile};
use gol_sheet::numbers::percent;

use super::chart::{Chart, WAIT};
use super::window::{self, Window};

/// The columns of a bar of shares. Each must be at least twice as long as the windows within which
/// a lane merges its spans, so that there is a wait near every cut.
const COLUMNS: u32 = 64;
/// Up to so many bars are twice as thick as usual, which makes their shares easier to read.
const FEW_BARS: usize = 8;

pub(super) const WAIT_COLOUR: Colour = Colour([236, 236, 236]);

/// Colours that occur together differ in lightness, so no reader needs to see their hues.
pub(super) fn colour(activity: Activity) -> Colour {
    Colour(match activity {
        Activity::Load => [147, 205, 240],
        Activity::Exchange => [217, 124, 0],
        Activity::Compute | Activity::Running => [20, 96, 159],
        Activity::Store => [43, 10, 36],
        // One that gol-core has gained since: not to be mistaken for any of the above.
        _ => [255, 0, 255],
    })
}

/// How a bar shows its lanes.
#[derive(Clone, Copy, PartialEq)]
pub(super) enum Detail {
    /// Each span where it was, for one lane to a bar.
    Spans,
    /// The whole run in columns, each filled from the bottom with the activities' shares of it.
    Shares,
}

/// Some time of a chart, as a bar for every `lanes_to_a_bar` lanes.
pub(super) struct Strip<'a> {
    pub chart: &'a Chart,
    pub activities: &'a [Activity],
    pub shown: Window,
    pub detail: Detail,
    pub lanes_to_a_bar: usize,
}

impl Strip<'_> {
    /// The bars, over an axis with this `title`, whose times count from the start of the window.
    pub(super) fn bar_chart(&self, title: &str) -> BarChart {
        let groups = self.chart.lanes().chunks(self.lanes_to_a_bar);
        let thickness = if groups.len() <= FEW_BARS { 2.0 } else { 1.0 };
        let length = self.along(self.shown.end);
        let mut bars = Vec::new();
        for (index, lanes) in groups.enumerate() {
            let mut layers = vec![(WAIT_COLOUR, vec![Tile { along: 0.0..length, up: 0.0..1.0 }])];
            let tiles = match self.detail {
                Detail::Spans => self.spans(&lanes[0]),
                Detail::Shares => self.shares(lanes),
            };
            layers.extend(self.activities.iter().map(|&activity| colour(activity)).zip(tiles));
            bars.push(Bar {
                heading: None,
                name: self.name(index * self.lanes_to_a_bar, lanes.len()),
                body: Body::Tiled(thickness, layers),
                note: format!("{WAIT} {}", percent(self.share_waiting(lanes))),
            });
        }

        let mut axis = Axis::from_zero(title, Extent::of([length]));
        for tick in axis.ticks.iter_mut().skip(1) {
            // A `Duration` prints itself in the unit that suits it.
            tick.label = format!("{:?}", Duration::from_nanos(tick.value.round() as u64));
        }
        BarChart { axis, bars, guides: Vec::new() }
    }

    /// Where `time` lies on the axis, which is in nanoseconds.
    pub(super) fn along(&self, time: Duration) -> f64 {
        (time - self.shown.start).as_nanos() as f64
    }

    /// The share of the time shown that `lanes` spent on `activity`, on average.
    pub(super) fn share_of(&self, activity: Activity, lanes: &[Lane]) -> f64 {
        let time = lanes.iter().map(|lane| self.shown.time_on(activity, lane)).sum();
        self.shown.share(time) / lanes.len().max(1) as f64
    }

    /// What the activities leave.
    pub(super) fn share_waiting(&self, lanes: &[Lane]) -> f64 {
        let busy: f64 = self.activities.iter().map(|&it| self.share_of(it, lanes)).sum();
        (1.0 - busy).max(0.0)
    }

    /// The label of a bar of `count` lanes.
    fn name(&self, first: usize, count: usize) -> String {
        let lane = self.chart.lane_name;
        if count == 1 {
            return format!("{lane} {first}");
        }
        format!("{lane}s {first}-{}", first + count - 1)
    }

    /// For each activity, a tile for each of its spans.
    fn spans(&self, lane: &Lane) -> Vec<Vec<Tile>> {
        let tile =
            |it: Span| Tile { along: self.along(it.start)..self.along(it.end), up: 0.0..1.0 };
        let spans_of = |activity| self.shown.spans(lane).filter(move |it| it.activity == activity);
        self.activities.iter().map(|&activity| spans_of(activity).map(tile).collect()).collect()
    }

    /// For each activity, a tile in each column where it has a share.
    fn shares(&self, lanes: &[Lane]) -> Vec<Vec<Tile>> {
        let columns = window::equal(self.chart.duration(), COLUMNS);
        let windows: Vec<Vec<Window>> = lanes.iter().map(|lane| self.windows(lane)).collect();
        let mut layers: Vec<Vec<Tile>> = self.activities.iter().map(|_| Vec::new()).collect();
        for (index, column) in columns.iter().enumerate() {
            let mut level = 0.0;
            for (&activity, tiles) in self.activities.iter().zip(&mut layers) {
                let below = level;
                for (lane, windows) in lanes.iter().zip(&windows) {
                    let window = windows[index];
                    level += window.share(window.time_on(activity, lane)) / lanes.len() as f64;
                }
                if level > below {
                    let along = self.along(column.start)..self.along(column.end);
                    tiles.push(Tile { along, up: below..level });
                }
            }
        }
        layers
    }

    /// The windows of `lane` that the columns stand for.
    fn windows(&self, lane: &Lane) -> Vec<Window> {
        if self.chart.is_merged {
            return window::cut_after_waits(self.chart.duration(), COLUMNS, lane);
        }
        window::equal(self.chart.duration(), COLUMNS)
    }
}
