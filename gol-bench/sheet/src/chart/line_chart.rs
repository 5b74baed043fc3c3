//! A chart of curves. All its text lies outside the frame that holds the data.

use super::axis::Axis;
use super::look;
use super::look::Look;
use super::reading::{Estimate, Guide, Reading};
use super::scene::{Align, Brush, Colour, GAP, LINE_HEIGHT, Region, Scene, Spot, widest};

const TICK_LENGTH: f32 = 2.5;
/// Curves are moved sideways, by this much from one to the next, so that none hides another.
const SIDESTEP: f32 = 2.5;
/// With many curves the steps shrink, so that each mark still plainly belongs to its tick.
const ALL_SIDESTEPS: f32 = 8.0;
/// How far to the right of its marker a cross stands.
const CROSS_OFFSET: f32 = 6.0;

/// A reading, at its place on the axis across.
pub struct Knot {
    pub across: f64,
    pub reading: Reading,
}

pub struct Curve {
    pub name: String,
    pub look: Look,
    /// From left to right.
    pub knots: Vec<Knot>,
}

pub struct LineChart {
    pub across: Axis,
    pub up: Axis,
    pub curves: Vec<Curve>,
    pub guides: Vec<Guide>,
}

impl LineChart {
    /// Draws it, with its titles and labels, inside `room`.
    pub fn draw(&self, scene: &mut Scene, room: Region) {
        let labels_width = widest(self.up.ticks.iter().map(|tick| &tick.label));
        let frame = Region {
            left: room.left + labels_width + GAP,
            top: room.top + LINE_HEIGHT + 2.0 * GAP,
            // The last label across may stick out.
            right: room.right - 2.0 * GAP,
            bottom: room.bottom - 2.0 * (LINE_HEIGHT + GAP),
        };
        let title_spot = Spot::new(room.left, room.top + LINE_HEIGHT / 2.0);
        scene.text(&self.up.title(), title_spot, Align::Start);
        self.draw_axis_up(scene, frame);
        self.draw_axis_across(scene, frame);

        if let (Some(first), Some(last)) = (self.across.ticks.first(), self.across.ticks.last()) {
            for guide in &self.guides {
                let mut start = self.spot(frame, first.value, guide.first);
                let mut end = self.spot(frame, last.value, guide.last);
                if guide.first == guide.last {
                    start.x = frame.left;
                    end.x = frame.right;
                }
                scene.line([start, end], guide.brush);
            }
        }

        let count = self.curves.len() as f32;
        let step = SIDESTEP.min(ALL_SIDESTEPS / count);
        for (index, curve) in self.curves.iter().enumerate() {
            let shift = step * (index as f32 - (count - 1.0) / 2.0);
            let shifted = Region { left: frame.left + shift, right: frame.right + shift, ..frame };
            self.draw_curve(scene, shifted, curve);
        }
    }

    fn spot(&self, frame: Region, across: f64, up: f64) -> Spot {
        let x = self.across.place(across, frame.left, frame.right);
        Spot::new(x, self.up.place(up, frame.bottom, frame.top))
    }

    fn draw_axis_up(&self, scene: &mut Scene, frame: Region) {
        for tick in &self.up.ticks {
            let start = Spot::new(frame.left, self.up.place(tick.value, frame.bottom, frame.top));
            scene.line([start, start.moved(frame.width(), 0.0)], Brush::GRID);
            scene.text(&tick.label, start.moved(-GAP, 0.0), Align::End);
        }
    }

    fn draw_axis_across(&self, scene: &mut Scene, frame: Region) {
        let foot = |value| Spot::new(self.spot(frame, value, 0.0).x, frame.bottom);
        for tick in self.across.labelled_ticks(frame.width()) {
            let foot = foot(tick.value);
            scene.line([foot, Spot::new(foot.x, frame.top)], Brush::GRID);
            scene.text(&tick.label, foot.moved(0.0, GAP + LINE_HEIGHT / 2.0), Align::Middle);
        }
        for tick in &self.across.ticks {
            let foot = foot(tick.value);
            scene.line([foot, foot.moved(0.0, TICK_LENGTH)], Brush::AXIS);
        }

        let origin = Spot::new(frame.left, frame.bottom);
        let corners = [Spot::new(frame.left, frame.top), origin, origin.moved(frame.width(), 0.0)];
        scene.line(corners, Brush::AXIS);
        let title_spot = origin.moved(frame.width() / 2.0, GAP + 1.6 * LINE_HEIGHT);
        scene.text(&self.across.title(), title_spot, Align::Middle);
    }

    fn draw_curve(&self, scene: &mut Scene, frame: Region, curve: &Curve) {
        let spot = |knot: &Knot| self.spot(frame, knot.across, knot.reading.figure.value);
        scene.line(curve.knots.iter().map(spot).collect::<Vec<_>>(), curve.look.brush);

        let colour = curve.look.brush.colour;
        for knot in &curve.knots {
            let marker = spot(knot);
            if let Some(beside) = knot.reading.beside {
                let cross = self.spot(frame, knot.across, beside.value).moved(CROSS_OFFSET, 0.0);
                self.draw_interval(scene, frame, cross.x, beside, colour.pale());
                look::draw_cross(scene, cross, colour);
            }
            self.draw_interval(scene, frame, marker.x, knot.reading.figure, colour);
            curve.look.draw_marker(scene, marker, knot.reading.shading);
        }
    }

    fn draw_interval(&self, scene: &mut Scene, frame: Region, x: f32, of: Estimate, ink: Colour) {
        if let Some(ends) = of.interval {
            let ends = ends.map(|end| Spot::new(x, self.up.place(end, frame.bottom, frame.top)));
            scene.line(ends, Brush::solid(ink, 0.7));
        }
    }
}
