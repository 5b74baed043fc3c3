//! A legend, which flows under its charts as words do in a paragraph.

use std::collections::HashMap;

use super::font;
use super::scene::{Align, Colour, GAP, LINE_HEIGHT, Pen, Point, Rect, Scene, TEXT_SIZE};
use super::scene::{height_of, widest};
use super::style::{self, Fill, Style};

/// The space between one entry and the next.
const SPACE: f32 = 12.0;

/// A sample of how something is drawn.
#[derive(Clone, Copy, Debug, PartialEq)]
pub enum Swatch {
    /// A line with its marker.
    Curve(Style, Fill),
    /// A plain line.
    Line(Pen),
    /// A small square.
    Patch(Colour),
    /// The mark of a second figure.
    Cross,
    /// A marker that is not filled.
    HollowMarker,
}

impl Swatch {
    fn width(self) -> f32 {
        match self {
            Self::Curve(..) | Self::Line(_) => 22.0,
            Self::Patch(_) | Self::Cross | Self::HollowMarker => 8.0,
        }
    }

    fn draw(self, scene: &mut Scene, start: Point) {
        let middle = start.moved(self.width() / 2.0, 0.0);
        let end = start.moved(self.width(), 0.0);
        match self {
            Self::Curve(style, fill) => {
                scene.line([start, end], style.pen);
                style.draw_marker(scene, middle, fill);
            }
            Self::Line(pen) => scene.line([start, end], pen),
            Self::Patch(colour) => {
                let top = start.y - self.width() / 2.0;
                let patch = Rect { left: start.x, top, right: end.x, bottom: top + self.width() };
                scene.area(patch.corners(), colour);
            }
            Self::Cross => style::draw_cross(scene, middle, Colour::BLACK),
            Self::HollowMarker => Style::number(0).draw_marker(scene, middle, Fill::Hollow),
        }
    }
}

struct Entry {
    swatch: Swatch,
    name: String,
}

/// Swatches, each with its name.
#[derive(Default)]
pub struct Legend {
    entries: Vec<Entry>,
    /// The same by name, so that a repeat is found without reading them all.
    swatches: HashMap<String, Vec<Swatch>>,
}

impl Legend {
    /// Adds an entry, unless it is there already.
    pub fn add(&mut self, swatch: Swatch, name: &str) {
        let known = self.swatches.entry(name.into()).or_default();
        if !known.contains(&swatch) {
            known.push(swatch);
            self.entries.push(Entry { swatch, name: name.into() });
        }
    }

    /// Draws it at the foot of `scene`, between `left` and `right`.
    pub fn draw(&self, scene: &mut Scene, left: f32, right: f32) {
        let mut corner = Point::new(left, scene.height);
        for Entry { swatch, name } in &self.entries {
            let indent = swatch.width() + GAP;
            let lines = font::wrap(name, TEXT_SIZE, right - left - indent);
            let width = indent + widest(&lines);
            if corner.x + width > right {
                corner = Point::new(left, scene.height);
            }
            swatch.draw(scene, corner.moved(0.0, LINE_HEIGHT / 2.0));
            let text_point = corner.moved(indent, height_of(&lines) / 2.0);
            scene.lines_of_text(&lines, text_point, Align::Start);
            scene.height = scene.height.max(corner.y + height_of(&lines) + 2.0);
            corner.x += width + SPACE;
        }
    }
}
