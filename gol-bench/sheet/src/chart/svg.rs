//! A scene as SVG. Its text stays text, which the viewer sets in a font of its own.

use svg::node::element::{Group, Polygon, Polyline, Rectangle, Text};
use svg::{Document, Node};

use super::scene::{Align, Brush, Colour, Graphic, Inscription, Scene, Spot};

/// Text is measured in the first. The second is about as wide, and most others are narrower.
const FONTS: &str = "DejaVu Sans, Verdana, sans-serif";

impl Scene {
    pub fn svg(&self) -> String {
        let mut shapes = Group::new().set("font-family", FONTS).set("stroke-linejoin", "round");
        for graphic in &self.graphics {
            match graphic {
                Graphic::Line { spots, brush } => shapes.append(line(spots, *brush)),
                Graphic::Area { corners, colour } => shapes.append(area(corners, *colour)),
                Graphic::Text(inscription) => shapes.append(text(inscription)),
            }
        }
        let ground = Rectangle::new().set("width", "100%").set("height", "100%");
        let document = Document::new()
            .set("width", format!("{}pt", self.width))
            .set("height", format!("{}pt", self.height))
            .set("viewBox", (0.0, 0.0, self.width, self.height))
            .add(ground.set("fill", hex(Colour::WHITE)))
            .add(shapes);
        format!("{document}\n")
    }
}

fn line(spots: &[Spot], brush: Brush) -> Polyline {
    let mut line = Polyline::new()
        .set("points", points(spots))
        .set("fill", "none")
        .set("stroke", hex(brush.colour))
        .set("stroke-width", brush.width);
    if !brush.dashes.is_empty() {
        line.assign("stroke-dasharray", brush.dashes.to_vec());
    }
    line
}

fn area(corners: &[Spot], colour: Colour) -> Polygon {
    Polygon::new().set("points", points(corners)).set("fill", hex(colour))
}

fn text(inscription: &Inscription) -> Text {
    let align = match inscription.align {
        Align::Start => "start",
        Align::Middle => "middle",
        Align::End => "end",
    };
    Text::new(inscription.text.as_str())
        .set("x", format!("{:.2}", inscription.spot.x))
        .set("y", format!("{:.2}", inscription.spot.y))
        .set("text-anchor", align)
        .set("font-size", inscription.size)
        .set("fill", hex(inscription.colour))
}

fn points(spots: &[Spot]) -> Vec<String> {
    spots.iter().map(|spot| format!("{:.2},{:.2}", spot.x, spot.y)).collect()
}

fn hex(Colour([red, green, blue]): Colour) -> String {
    format!("#{red:02x}{green:02x}{blue:02x}")
}
