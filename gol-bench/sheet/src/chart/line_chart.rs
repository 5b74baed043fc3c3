//! A chart of curves. All its text lies outside the frame that holds the data.

use super::axis::Axis;
use super::reading::{Guide, Reading};
use super::scene::{Align, Colour, GAP, LINE_HEIGHT, Pen, Point, Rect, Scene, widest};
use super::style;
use super::style::Style;
use crate::Figure;

const TICK_LENGTH: f32 = 2.5;
/// Curves are moved sideways, by this much from one to the next, so that none hides another.
const SIDESTEP: f32 = 2.5;
/// With many curves the steps shrink, so that each mark still plainly belongs to its tick.
const ALL_SIDESTEPS: f32 = 8.0;
/// How far to the right of its marker a cross stands.
const CROSS_OFFSET: f32 = 6.0;

/// A reading, at its place on the axis across.
pub struct DataPoint {
    /// Its value on the axis across.
    pub across: f64,
    /// Its value on the axis up.
    pub reading: Reading,
}

/// Points that are joined by a line.
pub struct Curve {
    /// What the legend calls it.
    pub name: String,
    /// Its line and its markers.
    pub style: Style,
    /// From left to right.
    pub data: Vec<DataPoint>,
}

/// Curves between two axes.
pub struct LineChart {
    /// The horizontal axis.
    pub across: Axis,
    /// The vertical axis.
    pub up: Axis,
    /// Later ones lie on top.
    pub curves: Vec<Curve>,
    /// They lie under the curves.
    pub guides: Vec<Guide>,
}

impl LineChart {
    /// Draws it, with its titles and labels, inside `room`.
    pub fn draw(&self, scene: &mut Scene, room: Rect) {
        let labels_width = widest(self.up.ticks.iter().map(|tick| &tick.label));
        let frame = Rect {
            left: room.left + labels_width + GAP,
            top: room.top + LINE_HEIGHT + 2.0 * GAP,
            // The last label across may stick out.
            right: room.right - 2.0 * GAP,
            bottom: room.bottom - 2.0 * (LINE_HEIGHT + GAP),
        };
        let title_point = Point::new(room.left, room.top + LINE_HEIGHT / 2.0);
        scene.text(&self.up.title(), title_point, Align::Start);
        self.draw_axis_up(scene, frame);
        self.draw_axis_across(scene, frame);

        if let (Some(first), Some(last)) = (self.across.ticks.first(), self.across.ticks.last()) {
            for guide in &self.guides {
                let mut start = self.point(frame, first.value, guide.first);
                let mut end = self.point(frame, last.value, guide.last);
                if guide.first == guide.last {
                    start.x = frame.left;
                    end.x = frame.right;
                }
                scene.line([start, end], guide.pen);
            }
        }

        let count = self.curves.len() as f32;
        let step = SIDESTEP.min(ALL_SIDESTEPS / count);
        for (index, curve) in self.curves.iter().enumerate() {
            let shift = step * (index as f32 - (count - 1.0) / 2.0);
            let shifted = Rect { left: frame.left + shift, right: frame.right + shift, ..frame };
            self.draw_curve(scene, shifted, curve);
        }
    }

    fn point(&self, frame: Rect, across: f64, up: f64) -> Point {
        let x = self.across.place(across, frame.left, frame.right);
        Point::new(x, self.up.place(up, frame.bottom, frame.top))
    }

    fn draw_axis_up(&self, scene: &mut Scene, frame: Rect) {
        for tick in &self.up.ticks {
            let start = Point::new(frame.left, self.up.place(tick.value, frame.bottom, frame.top));
            scene.line([start, start.moved(frame.width(), 0.0)], Pen::GRID);
            scene.text(&tick.label, start.moved(-GAP, 0.0), Align::End);
        }
    }

    fn draw_axis_across(&self, scene: &mut Scene, frame: Rect) {
        let foot = |value| Point::new(self.point(frame, value, 0.0).x, frame.bottom);
        for tick in self.across.labelled_ticks(frame.width()) {
            let foot = foot(tick.value);
            scene.line([foot, Point::new(foot.x, frame.top)], Pen::GRID);
            scene.text(&tick.label, foot.moved(0.0, GAP + LINE_HEIGHT / 2.0), Align::Middle);
        }
        for tick in &self.across.ticks {
            let foot = foot(tick.value);
            scene.line([foot, foot.moved(0.0, TICK_LENGTH)], Pen::AXIS);
        }

        let origin = Point::new(frame.left, frame.bottom);
        let corners = [Point::new(frame.left, frame.top), origin, origin.moved(frame.width(), 0.0)];
        scene.line(corners, Pen::AXIS);
        let title_point = origin.moved(frame.width() / 2.0, GAP + 1.6 * LINE_HEIGHT);
        scene.text(&self.across.title(), title_point, Align::Middle);
    }

    fn draw_curve(&self, scene: &mut Scene, frame: Rect, curve: &Curve) {
        let point = |datum: &DataPoint| self.point(frame, datum.across, datum.reading.figure.value);
        scene.line(curve.data.iter().map(point).collect::<Vec<_>>(), curve.style.pen);

        let colour = curve.style.pen.colour;
        for datum in &curve.data {
            let marker = point(datum);
            if let Some(beside) = datum.reading.beside {
                let cross = self.point(frame, datum.across, beside.value).moved(CROSS_OFFSET, 0.0);
                self.draw_interval(scene, frame, cross.x, beside, colour.pale());
                style::draw_cross(scene, cross, colour);
            }
            self.draw_interval(scene, frame, marker.x, datum.reading.figure, colour);
            curve.style.draw_marker(scene, marker, datum.reading.fill);
        }
    }

    fn draw_interval(&self, scene: &mut Scene, frame: Rect, x: f32, of: Figure, ink: Colour) {
        if let Some(ends) = of.interval {
            let ends = ends.map(|end| Point::new(x, self.up.place(end, frame.bottom, frame.top)));
            scene.line(ends, Pen::solid(ink, 0.7));
        }
    }
}
