//! A scene as SVG. Its text stays text, which the viewer sets in a font of its own.

use svg::node::element::{Group, Path, Polygon, Polyline, Rectangle, Text};
use svg::{Document, Node};

use super::scene::{Align, Colour, Label, Pen, Point, Rect, Scene, Shape};

/// Text is measured in the first. The second is about as wide, and most others are narrower.
const FONTS: &str = "DejaVu Sans, Verdana, sans-serif";

impl Scene {
    /// The text of an SVG file.
    pub fn svg(&self) -> String {
        let mut group = Group::new().set("font-family", FONTS).set("stroke-linejoin", "round");
        for shape in &self.shapes {
            match shape {
                Shape::Line { points, pen } => group.append(line(points, *pen)),
                Shape::Area { corners, colour } => group.append(area(corners, *colour)),
                Shape::Rects(rects, colour) => group.append(rectangles(rects, *colour)),
                Shape::Text(label) => group.append(text(label)),
            }
        }
        let ground = Rectangle::new().set("width", "100%").set("height", "100%");
        let document = Document::new()
            .set("width", format!("{}pt", self.width))
            .set("height", format!("{}pt", self.height))
            .set("viewBox", (0.0, 0.0, self.width, self.height))
            .add(ground.set("fill", hex(Colour::WHITE)))
            .add(group);
        format!("{document}\n")
    }
}

fn line(points: &[Point], pen: Pen) -> Polyline {
    let mut line = Polyline::new()
        .set("points", coordinates(points))
        .set("fill", "none")
        .set("stroke", hex(pen.colour))
        .set("stroke-width", pen.width);
    if !pen.dashes.is_empty() {
        line.assign("stroke-dasharray", pen.dashes.to_vec());
    }
    line
}

fn area(corners: &[Point], colour: Colour) -> Polygon {
    Polygon::new().set("points", coordinates(corners)).set("fill", hex(colour))
}

fn rectangles(rects: &[Rect], colour: Colour) -> Path {
    let outline = |&Rect { left, top, right, bottom }| {
        format!("M{left:.2} {top:.1}H{right:.2}V{bottom:.1}H{left:.2}z")
    };
    Path::new().set("d", rects.iter().map(outline).collect::<String>()).set("fill", hex(colour))
}

fn text(label: &Label) -> Text {
    let align = match label.align {
        Align::Start => "start",
        Align::Middle => "middle",
        Align::End => "end",
    };
    Text::new(label.text.as_str())
        .set("x", format!("{:.2}", label.point.x))
        .set("y", format!("{:.2}", label.point.y))
        .set("text-anchor", align)
        .set("font-size", label.size)
        .set("fill", hex(label.colour))
}

fn coordinates(points: &[Point]) -> Vec<String> {
    points.iter().map(|point| format!("{:.2},{:.2}", point.x, point.y)).collect()
}

fn hex(Colour([red, green, blue]): Colour) -> String {
    format!("#{red:02x}{green:02x}{blue:02x}")
}
