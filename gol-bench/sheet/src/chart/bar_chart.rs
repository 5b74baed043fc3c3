//! A chart of horizontal bars, with names to their left and values to their right.
//!
//! ```text
//!   title
//!   heading
//!       name  ████████████─┼─     note
//!       name  ███████─┼─          note
//!             0    20    40    60
//! ```

use std::ops::Range;

use super::axis::{Axis, Spacing};
use super::reading::{Guide, Reading};
use super::scene::{
    Align, Colour, GAP, LINE_HEIGHT, Label, Pen, Point, Rect, Scene, Shape, TEXT_SIZE, height_of,
    widest,
};
use super::style::{Fill, Style};
use super::{font, style};
use crate::Figure;

const THICKNESS: f32 = 11.0;
/// The most of the width that the names may take, and likewise the notes. Longer ones wrap.
const TEXT_SHARE: f32 = 0.3;

/// A part of a stacked bar.
pub struct Segment {
    /// In the axis's unit.
    pub length: f64,
    /// What fills it.
    pub colour: Colour,
    /// One that can be read on that.
    pub text_colour: Colour,
    /// The first of these that fits is written inside it.
    pub labels: Vec<String>,
}

/// A rectangle within a bar.
pub struct Tile {
    /// Its ends, as values on the axis.
    pub along: Range<f64>,
    /// Its lower and upper edge, as shares of the bar's thickness.
    pub up: Range<f64>,
}

/// What is drawn for a bar.
pub enum Body {
    /// A bar from zero. A logarithmic axis has no zero, so there it is a dot.
    Single(Reading, Style),
    /// Parts end to end, from zero.
    Stack(Vec<Segment>),
    /// A bar that is so many times as thick as others, made of tiles. Later colours lie on top.
    Tiled(f32, Vec<(Colour, Vec<Tile>)>),
    /// No bar, only its name and note.
    Nothing,
}

/// One line of a bar chart.
pub struct Bar {
    /// Written above it, on a line of its own.
    pub heading: Option<String>,
    /// Written to its left.
    pub name: String,
    /// The bar itself.
    pub body: Body,
    /// Written to its right.
    pub note: String,
}

/// Bars, one below another, over one axis.
pub struct BarChart {
    /// Its title heads the chart.
    pub axis: Axis,
    /// From the top.
    pub bars: Vec<Bar>,
    /// Upright lines across all the bars.
    pub guides: Vec<Guide>,
}

impl BarChart {
    /// Draws it at the foot of `scene`, between `left` and `right`.
    pub fn draw(&self, scene: &mut Scene, left: f32, right: f32) {
        let text_room = TEXT_SHARE * (right - left);
        let wrap = |text: &str| font::wrap(text, TEXT_SIZE, text_room);
        let names: Vec<_> = self.bars.iter().map(|bar| wrap(&bar.name)).collect();
        let notes: Vec<_> = self.bars.iter().map(|bar| wrap(&bar.note)).collect();
        let mut lane = Rect {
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
            let thickness = match bar.body {
                Body::Tiled(times, _) => times * THICKNESS,
                _ => THICKNESS,
            };
            lane.bottom = lane.top + thickness.max(height_of(name)).max(height_of(note)) + GAP;
            self.draw_lane(scene, lane, &bar.body);
            scene.lines_of_text(name, Point::new(lane.left - GAP, middle(lane)), Align::End);
            scene.lines_of_text(note, Point::new(lane.right + GAP, middle(lane)), Align::Start);
            scene.height = lane.bottom;
        }

        let origin = Point::new(lane.left, scene.height);
        scene.line([origin, origin.moved(lane.width(), 0.0)], Pen::AXIS);
        for tick in self.axis.labelled_ticks(lane.width()) {
            let point = Point::new(self.x(lane, tick.value), origin.y + GAP + LINE_HEIGHT / 2.0);
            scene.text(&tick.label, point, Align::Middle);
        }
        scene.height += LINE_HEIGHT + 2.0 * GAP;
    }

    fn x(&self, lane: Rect, value: f64) -> f32 {
        self.axis.place(value, lane.left, lane.right)
    }

    /// The grid and the guides are drawn lane by lane, so that they cross no heading.
    fn draw_lane(&self, scene: &mut Scene, lane: Rect, body: &Body) {
        let upright = |value| [lane.top, lane.bottom].map(|y| Point::new(self.x(lane, value), y));
        for tick in &self.axis.ticks {
            scene.line(upright(tick.value), Pen::GRID);
        }
        match body {
            Body::Single(reading, style) => self.draw_single(scene, lane, reading, *style),
            Body::Stack(segments) => self.draw_stack(scene, lane, segments),
            Body::Tiled(_, layers) => self.draw_tiles(scene, lane, layers),
            Body::Nothing => {}
        }
        for guide in &self.guides {
            scene.line(upright(guide.first), guide.pen);
        }
    }

    /// The rectangle of a bar between two values.
    fn part(&self, lane: Rect, from: f64, to: f64) -> Rect {
        let top = middle(lane) - THICKNESS / 2.0;
        Rect { left: self.x(lane, from), top, right: self.x(lane, to), bottom: top + THICKNESS }
    }

    fn draw_single(&self, scene: &mut Scene, lane: Rect, reading: &Reading, style: Style) {
        // Two figures share the bar's thickness.
        let apart = if reading.beside.is_some() { THICKNESS / 4.0 } else { 0.0 };
        let end = Point::new(self.x(lane, reading.figure.value), middle(lane) - apart);
        let colour = style.pen.colour;
        if self.axis.spacing == Spacing::Linear {
            let fill = match reading.fill {
                Fill::Solid => colour.pale(),
                Fill::Hollow => Colour::WHITE,
            };
            let bar = self.part(lane, 0.0, reading.figure.value);
            scene.outlined(bar.corners(), fill, Pen::solid(colour, 0.6));
        }
        self.draw_interval(scene, lane, end.y, reading.figure);
        if self.axis.spacing == Spacing::Logarithmic {
            style.draw_marker(scene, end, reading.fill);
        }
        if let Some(beside) = reading.beside {
            let cross = Point::new(self.x(lane, beside.value), middle(lane) + apart);
            self.draw_interval(scene, lane, cross.y, beside);
            style::draw_cross(scene, cross, Colour::BLACK);
        }
    }

    fn draw_interval(&self, scene: &mut Scene, lane: Rect, y: f32, figure: Figure) {
        if let Some(ends) = figure.interval {
            let ends = ends.map(|end| Point::new(self.x(lane, end), y));
            scene.line(ends, Pen::solid(Colour::BLACK, 0.7));
        }
    }

    fn draw_tiles(&self, scene: &mut Scene, lane: Rect, layers: &[(Colour, Vec<Tile>)]) {
        let y = |share| lane.bottom - GAP / 2.0 - share as f32 * (lane.bottom - lane.top - GAP);
        let rect = |Tile { along, up }: &Tile| Rect {
            left: self.x(lane, along.start),
            top: y(up.end),
            right: self.x(lane, along.end),
            bottom: y(up.start),
        };
        for (colour, tiles) in layers.iter().filter(|(_, tiles)| !tiles.is_empty()) {
            scene.shapes.push(Shape::Rects(tiles.iter().map(rect).collect(), *colour));
        }
    }

    fn draw_stack(&self, scene: &mut Scene, lane: Rect, segments: &[Segment]) {
        let mut start = 0.0;
        for segment in segments {
            let part = self.part(lane, start, start + segment.length);
            start += segment.length;
            scene.outlined(part.corners(), segment.colour, Pen::solid(Colour::WHITE, 0.3));

            let fits = |label: &&String| font::width(label, TEXT_SIZE) + GAP <= part.width();
            if let Some(label) = segment.labels.iter().find(fits) {
                let centre = Point::new(part.left + part.width() / 2.0, middle(part));
                let label = Label::new(label, centre, Align::Middle);
                scene.write(Label { colour: segment.text_colour, ..label });
            }
        }
    }
}

fn middle(rect: Rect) -> f32 {
    (rect.top + rect.bottom) / 2.0
}

fn draw_heading(scene: &mut Scene, text: &str, left: f32, right: f32) {
    scene.height += GAP / 2.0;
    scene.paragraph(text, TEXT_SIZE, Colour::BLACK, [left, right]);
    scene.height += GAP / 2.0;
}
