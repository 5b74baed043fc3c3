//! Drawing a chart's lanes, one below another, over one stretch of time.

use gol_core::timeline::{Activity, Lane};
use gol_sheet::numbers::percent;

use super::axis::x_of;
use super::canvas::{Boxes, Canvas, LANES_LEFT, LANES_WIDTH, Lettering};
use super::stretch::Stretch;
use super::{Chart, axis, stretch};

/// The columns of a bar of shares. Each must be at least twice as long as the stretches within
/// which a lane merges its spans, so that there is a wait near every cut.
const COLUMNS: u32 = 64;
/// Bars are made thinner until they fit this height together, within the two limits below.
const STRIP_HEIGHT: f64 = 320.0;
const THINNEST_BAR: f64 = 13.0;
const THICKEST_BAR: f64 = 36.0;
const BETWEEN_BARS: f64 = 3.0;
const LABEL_GAP: f64 = 8.0;

pub(super) const WAIT_COLOUR: &str = "#ececec";

/// Colours that occur together differ in lightness, so no reader needs to see their hues.
pub(super) fn colour(activity: Activity) -> &'static str {
    match activity {
        Activity::Load => "#93cdf0",
        Activity::Exchange => "#d97c00",
        Activity::Compute | Activity::Running => "#14609f",
        Activity::Store => "#2b0a24",
        // One that gol-core has gained since: not to be mistaken for any of the above.
        _ => "#ff00ff",
    }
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
pub(super) struct LaneStrip<'a> {
    pub chart: &'a Chart,
    pub activities: &'a [Activity],
    pub shown: Stretch,
    pub detail: Detail,
    pub lanes_to_a_bar: usize,
}

impl LaneStrip<'_> {
    /// Draws the bars and their axis, and moves below them.
    pub(super) fn draw(&self, canvas: &mut Canvas) {
        let bars = self.chart.lanes().chunks(self.lanes_to_a_bar);
        let height = (STRIP_HEIGHT / bars.len() as f64).clamp(THINNEST_BAR, THICKEST_BAR).round();
        for (index, lanes) in bars.enumerate() {
            canvas.fill_box(LANES_LEFT, LANES_WIDTH, height, WAIT_COLOUR);
            match self.detail {
                Detail::Spans => self.draw_spans(canvas, &lanes[0], height),
                Detail::Shares => self.draw_shares(canvas, lanes, height),
            }

            let middle = canvas.top + height / 2.0;
            let name = self.name(index * self.lanes_to_a_bar, lanes.len());
            canvas.text(LANES_LEFT - LABEL_GAP, middle, Lettering::FromRight, &name);
            let waiting = percent(self.share_waiting(lanes));
            let right = LANES_LEFT + LANES_WIDTH + LABEL_GAP;
            canvas.text(right, middle, Lettering::FromLeft, &format!("wait {waiting}"));
            canvas.top += height + BETWEEN_BARS;
        }
        axis::draw(canvas, self.shown);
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

    fn draw_spans(&self, canvas: &mut Canvas, lane: &Lane, height: f64) {
        for &activity in self.activities {
            let mut boxes = Boxes::default();
            for span in self.shown.spans(lane).filter(|span| span.activity == activity) {
                let width = LANES_WIDTH * self.shown.share(span.duration());
                boxes.add(x_of(span.start, self.shown), canvas.top, width, height);
            }
            canvas.fill(&boxes, colour(activity));
        }
    }

    fn draw_shares(&self, canvas: &mut Canvas, lanes: &[Lane], height: f64) {
        let columns: Vec<Vec<Stretch>> = lanes.iter().map(|lane| self.columns(lane)).collect();
        let width = LANES_WIDTH / f64::from(COLUMNS);
        // How far up each column is filled so far.
        let mut levels = vec![canvas.top + height; COLUMNS as usize];

        for &activity in self.activities {
            let mut boxes = Boxes::default();
            for (index, level) in levels.iter_mut().enumerate() {
                let mut sum = 0.0;
                for (lane, columns) in lanes.iter().zip(&columns) {
                    sum += columns[index].share(columns[index].time_on(activity, lane));
                }
                if sum > 0.0 {
                    let thickness = height * sum / lanes.len() as f64;
                    *level -= thickness;
                    boxes.add(LANES_LEFT + width * index as f64, *level, width, thickness);
                }
            }
            canvas.fill(&boxes, colour(activity));
        }
    }

    /// The stretches of `lane` that its columns stand for.
    fn columns(&self, lane: &Lane) -> Vec<Stretch> {
        if self.chart.is_merged {
            return stretch::cut_after_waits(self.chart.duration(), COLUMNS, lane);
        }
        stretch::equal(self.chart.duration(), COLUMNS)
    }
}
