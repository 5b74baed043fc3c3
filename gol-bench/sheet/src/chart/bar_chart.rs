//! A chart of horizontal bars, with names to their left and values to their right.
//!
//! ```text
//!   title
//!   heading
//!       name  ████████████─┼─     note
//!       name  ███████─┼─          note
//!             0    20    40    60
//! ```

use super::axis::{Axis, Spacing};
use super::look::{Look, Shading};
use super::reading::{Estimate, Guide, Reading};
use super::scene::{
    Align, Brush, Colour, GAP, Inscription, LINE_HEIGHT, Region, Scene, Spot, TEXT_SIZE, height_of,
    widest,
};
use super::{font, look};

const THICKNESS: f32 = 11.0;
/// The most of the width that the names may take, and likewise the notes. Longer ones wrap.
const TEXT_SHARE: f32 = 0.3;

/// A part of a stacked bar.
pub struct Segment {
    pub length: f64,
    pub colour: Colour,
    pub text_colour: Colour,
    /// The first of these that fits is written inside it.
    pub labels: Vec<String>,
}

pub enum Body {
    /// A bar from zero. A logarithmic axis has no zero, so there it is a dot.
    Single(Reading, Look),
    Stack(Vec<Segment>),
    Nothing,
}

pub struct Bar {
    /// Written above it, on a line of its own.
    pub heading: Option<String>,
    pub name: String,
    pub body: Body,
    pub note: String,
}

pub struct BarChart {
    pub axis: Axis,
    pub bars: Vec<Bar>,
    pub guides: Vec<Guide>,
}

impl BarChart {
    /// Draws it at the foot of `scene`, between `left` and `right`.
    pub fn draw(&self, scene: &mut Scene, left: f32, right: f32) {
        let text_room = TEXT_SHARE * (right - left);
        let wrap = |text: &str| font::wrap(text, TEXT_SIZE, text_room);
        let names: Vec<_> = self.bars.iter().map(|bar| wrap(&bar.name)).collect();
        let notes: Vec<_> = self.bars.iter().map(|bar| wrap(&bar.note)).collect();
        let mut lane = Region {
            left: left + widest(names.iter().flatten()) + 2.0 * GAP,
            right: right - widest(notes.iter().flatten()) - 2.0 * GAP,
            top: scene.height,
            bottom: scene.height,
        };

        draw_heading(scene, &self.axis.title(), left, right);
        for (index, bar) in self.bars.iter().enumerate() {
            if let Some(heading) = &bar.heading {
                draw_heading(scene, heading, left + GAP, right);
            }
            let (name, note) = (&names[index], &notes[index]);
            lane.top = scene.height;
            lane.bottom = lane.top + THICKNESS.max(height_of(name)).max(height_of(note)) + GAP;
            self.draw_lane(scene, lane, &bar.body);
            scene.lines_of_text(name, Spot::new(lane.left - GAP, middle(lane)), Align::End);
            scene.lines_of_text(note, Spot::new(lane.right + GAP, middle(lane)), Align::Start);
            scene.height = lane.bottom;
        }

        let origin = Spot::new(lane.left, scene.height);
        scene.line([origin, origin.moved(lane.width(), 0.0)], Brush::AXIS);
        for tick in self.axis.labelled_ticks(lane.width()) {
            let spot = Spot::new(self.x(lane, tick.value), origin.y + GAP + LINE_HEIGHT / 2.0);
            scene.text(&tick.label, spot, Align::Middle);
        }
        scene.height += LINE_HEIGHT + 2.0 * GAP;
    }

    fn x(&self, lane: Region, value: f64) -> f32 {
        self.axis.place(value, lane.left, lane.right)
    }

    /// The grid and the guides are drawn lane by lane, so that they cross no heading.
    fn draw_lane(&self, scene: &mut Scene, lane: Region, body: &Body) {
        let upright = |value| [lane.top, lane.bottom].map(|y| Spot::new(self.x(lane, value), y));
        for tick in &self.axis.ticks {
            scene.line(upright(tick.value), Brush::GRID);
        }
        match body {
            Body::Single(reading, look) => self.draw_single(scene, lane, reading, *look),
            Body::Stack(segments) => self.draw_stack(scene, lane, segments),
            Body::Nothing => {}
        }
        for guide in &self.guides {
            scene.line(upright(guide.first), guide.brush);
        }
    }

    /// The rectangle of a bar between two values.
    fn stretch(&self, lane: Region, from: f64, to: f64) -> Region {
        let top = middle(lane) - THICKNESS / 2.0;
        Region { left: self.x(lane, from), top, right: self.x(lane, to), bottom: top + THICKNESS }
    }

    fn draw_single(&self, scene: &mut Scene, lane: Region, reading: &Reading, look: Look) {
        // Two figures share the bar's thickness.
        let apart = if reading.beside.is_some() { THICKNESS / 4.0 } else { 0.0 };
        let end = Spot::new(self.x(lane, reading.figure.value), middle(lane) - apart);
        let colour = look.brush.colour;
        if self.axis.spacing == Spacing::Linear {
            let fill = match reading.shading {
                Shading::Solid => colour.pale(),
                Shading::Hollow => Colour::WHITE,
            };
            let bar = self.stretch(lane, 0.0, reading.figure.value);
            scene.outlined(bar.corners(), fill, Brush::solid(colour, 0.6));
        }
        self.draw_interval(scene, lane, end.y, reading.figure);
        if self.axis.spacing == Spacing::Logarithmic {
            look.draw_marker(scene, end, reading.shading);
        }
        if let Some(beside) = reading.beside {
            let cross = Spot::new(self.x(lane, beside.value), middle(lane) + apart);
            self.draw_interval(scene, lane, cross.y, beside);
            look::draw_cross(scene, cross, Colour::BLACK);
        }
    }

    fn draw_interval(&self, scene: &mut Scene, lane: Region, y: f32, figure: Estimate) {
        if let Some(ends) = figure.interval {
            let ends = ends.map(|end| Spot::new(self.x(lane, end), y));
            scene.line(ends, Brush::solid(Colour::BLACK, 0.7));
        }
    }

    fn draw_stack(&self, scene: &mut Scene, lane: Region, segments: &[Segment]) {
        let mut start = 0.0;
        for segment in segments {
            let part = self.stretch(lane, start, start + segment.length);
            start += segment.length;
            scene.outlined(part.corners(), segment.colour, Brush::solid(Colour::WHITE, 0.3));

            let fits = |label: &&String| font::width(label, TEXT_SIZE) + GAP <= part.width();
            if let Some(label) = segment.labels.iter().find(fits) {
                let centre = Spot::new(part.left + part.width() / 2.0, middle(part));
                let inscription = Inscription::new(label, centre, Align::Middle);
                scene.write(Inscription { colour: segment.text_colour, ..inscription });
            }
        }
    }
}

fn middle(region: Region) -> f32 {
    (region.top + region.bottom) / 2.0
}

fn draw_heading(scene: &mut Scene, text: &str, left: f32, right: f32) {
    let lines = font::wrap(text, TEXT_SIZE, right - left);
    let height = height_of(&lines) + GAP;
    scene.lines_of_text(&lines, Spot::new(left, scene.height + height / 2.0), Align::Start);
    scene.height += height;
}
