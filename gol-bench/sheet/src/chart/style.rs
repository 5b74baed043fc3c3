//! How curves are told apart. They differ in marker and dashes as well as in colour, so that they
//! stay apart in grey.

use super::scene::{Colour, Pen, Point, Scene};

/// These three lists have no common factor in their lengths, so 105 curves all differ.
const COLOURS: [Colour; 7] = [
    Colour([0, 0, 0]),
    Colour([0, 94, 170]),
    Colour([213, 94, 0]),
    Colour([0, 130, 95]),
    Colour([160, 70, 140]),
    Colour([150, 115, 0]),
    Colour([50, 160, 215]),
];
const DASHES: [&[f32]; 3] = [&[1.5, 2.0], &[], &[5.0, 2.5]];
const MARKERS: [Marker; 5] = [
    Marker { corners: 4, radius: 3.0, turn: 0.125 }, // A square
    Marker { corners: 16, radius: 2.4, turn: 0.0 },  // A circle
    Marker { corners: 3, radius: 3.1, turn: 0.0 },   // A triangle
    Marker { corners: 4, radius: 3.0, turn: 0.0 },   // A diamond
    Marker { corners: 3, radius: 3.1, turn: 0.5 },   // A triangle on its tip
];

/// A regular polygon.
#[derive(Clone, Copy, Debug, PartialEq)]
struct Marker {
    corners: u8,
    radius: f32,
    /// The share of a full turn from the top to its first corner.
    turn: f32,
}

/// The inside of a marker or a bar.
#[derive(Clone, Copy, Debug, PartialEq)]
pub enum Fill {
    /// In colour.
    Solid,
    /// White.
    Hollow,
}

/// A line and a marker that go together.
#[derive(Clone, Copy, Debug, PartialEq)]
pub struct Style {
    /// Its line.
    pub pen: Pen,
    marker: Marker,
}

impl Style {
    /// The style of the curve with this `index`.
    pub fn number(index: usize) -> Self {
        let colour = COLOURS[index % COLOURS.len()];
        let pen = Pen { colour, width: 1.1, dashes: DASHES[index % DASHES.len()] };
        Self { pen, marker: MARKERS[index % MARKERS.len()] }
    }

    /// The same, most of the way to white.
    pub fn pale(mut self) -> Self {
        self.pen.colour = self.pen.colour.pale();
        self
    }

    pub(super) fn draw_marker(self, scene: &mut Scene, centre: Point, fill: Fill) {
        let Marker { corners, radius, turn } = self.marker;
        let mut outline = Vec::new();
        for corner in 0..corners {
            let angle = std::f32::consts::TAU * (turn + f32::from(corner) / f32::from(corners));
            outline.push(centre.moved(radius * angle.sin(), -radius * angle.cos()));
        }
        let fill = match fill {
            Fill::Solid => self.pen.colour,
            Fill::Hollow => Colour::WHITE,
        };
        scene.outlined(outline, fill, Pen::solid(self.pen.colour, 0.8));
    }
}

/// The mark of a second figure, beside that of the first.
pub(super) fn draw_cross(scene: &mut Scene, centre: Point, colour: Colour) {
    const ARM: f32 = 2.2;
    let pen = Pen::solid(colour, 0.9);
    scene.line([centre.moved(-ARM, -ARM), centre.moved(ARM, ARM)], pen);
    scene.line([centre.moved(-ARM, ARM), centre.moved(ARM, -ARM)], pen);
}
