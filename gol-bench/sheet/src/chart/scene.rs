//! A picture as a list of shapes. Lengths are in points, 72 to the inch, from the top left corner.

use crate::printable;

use super::font;

/// The size of all text but the caption's.
pub(super) const TEXT_SIZE: f32 = 8.0;
/// From one line of such text to the next.
pub(super) const LINE_HEIGHT: f32 = 10.0;
/// The space between text and what it names.
pub(super) const GAP: f32 = 4.0;

#[derive(Clone, Copy, Debug, PartialEq)]
pub struct Point {
    pub x: f32,
    pub y: f32,
}

impl Point {
    pub const fn new(x: f32, y: f32) -> Self {
        Self { x, y }
    }

    pub fn moved(self, right: f32, down: f32) -> Self {
        Self::new(self.x + right, self.y + down)
    }
}

/// A rectangle.
#[derive(Clone, Copy, Debug)]
pub struct Rect {
    pub left: f32,
    pub top: f32,
    pub right: f32,
    pub bottom: f32,
}

impl Rect {
    pub fn width(self) -> f32 {
        self.right - self.left
    }

    pub fn corners(self) -> Vec<Point> {
        vec![
            Point::new(self.left, self.top),
            Point::new(self.right, self.top),
            Point::new(self.right, self.bottom),
            Point::new(self.left, self.bottom),
        ]
    }
}

/// Red, green and blue.
#[derive(Clone, Copy, Debug, PartialEq)]
pub struct Colour(pub [u8; 3]);

impl Colour {
    pub const BLACK: Self = Self([0, 0, 0]);
    pub const GREY: Self = Self([85, 85, 85]);
    pub const WHITE: Self = Self([255, 255, 255]);

    /// Most of the way to white.
    pub fn pale(self) -> Self {
        Self(self.0.map(|part| 255 - ((255 - part) as f32 * 0.4) as u8))
    }
}

/// How a line is drawn. Its corners are round, and its ends are square cut.
#[derive(Clone, Copy, Debug, PartialEq)]
pub struct Pen {
    pub colour: Colour,
    pub width: f32,
    /// The lengths of a dash and a gap in turn. A solid line has none.
    pub dashes: &'static [f32],
}

impl Pen {
    pub const AXIS: Self = Self::solid(Colour::GREY, 0.6);
    pub const GRID: Self = Self::solid(Colour([226, 226, 226]), 0.5);

    pub const fn solid(colour: Colour, width: f32) -> Self {
        Self { colour, width, dashes: &[] }
    }
}

/// The part of a text that lies at its point.
#[derive(Clone, Copy, Debug, PartialEq)]
pub enum Align {
    Start,
    Middle,
    End,
}

/// One line of text.
#[derive(Clone, Debug)]
pub struct Label {
    pub text: String,
    /// On the line that the letters stand on.
    pub point: Point,
    pub align: Align,
    pub size: f32,
    pub colour: Colour,
}

impl Label {
    /// Black text of the usual size, whose letters are centred on the height of `point`.
    pub fn new(text: &str, point: Point, align: Align) -> Self {
        let half_a_capital = 0.36 * TEXT_SIZE;
        let point = point.moved(0.0, half_a_capital);
        Self { text: printable(text), point, align, size: TEXT_SIZE, colour: Colour::BLACK }
    }

    /// Where the first letter starts.
    pub fn start(&self) -> Point {
        let width = font::width(&self.text, self.size);
        match self.align {
            Align::Start => self.point,
            Align::Middle => self.point.moved(-width / 2.0, 0.0),
            Align::End => self.point.moved(-width, 0.0),
        }
    }
}

#[derive(Clone, Debug)]
pub enum Shape {
    Line { points: Vec<Point>, pen: Pen },
    Area { corners: Vec<Point>, colour: Colour },
    Text(Label),
}

/// Shapes on a white ground, each above those before it.
pub struct Scene {
    pub width: f32,
    /// It grows as the page is filled from the top.
    pub height: f32,
    pub shapes: Vec<Shape>,
}

impl Scene {
    pub fn line(&mut self, points: impl Into<Vec<Point>>, pen: Pen) {
        let points = points.into();
        if points.len() > 1 {
            self.shapes.push(Shape::Line { points, pen });
        }
    }

    pub fn area(&mut self, corners: Vec<Point>, colour: Colour) {
        self.shapes.push(Shape::Area { corners, colour });
    }

    /// An area with a line around it.
    pub fn outlined(&mut self, mut corners: Vec<Point>, fill: Colour, pen: Pen) {
        self.area(corners.clone(), fill);
        // Going on past the first corner joins the line there too.
        corners.extend_from_within(..2);
        self.line(corners, pen);
    }

    pub fn write(&mut self, label: Label) {
        self.shapes.push(Shape::Text(label));
    }

    pub fn text(&mut self, text: &str, point: Point, align: Align) {
        self.write(Label::new(text, point, align));
    }

    /// Lines of text, one under another, that are together centred on the height of `point`.
    pub fn lines_of_text(&mut self, lines: &[String], point: Point, align: Align) {
        let mut point = point.moved(0.0, (LINE_HEIGHT - height_of(lines)) / 2.0);
        for line in lines {
            self.text(line, point, align);
            point.y += LINE_HEIGHT;
        }
    }
}

/// The height that lines of text take.
pub(super) fn height_of(lines: &[String]) -> f32 {
    LINE_HEIGHT * lines.len() as f32
}

/// The width of the widest text, at the usual size.
pub(super) fn widest<'a>(texts: impl IntoIterator<Item = &'a String>) -> f32 {
    texts.into_iter().map(|text| font::width(text, TEXT_SIZE)).fold(0.0, f32::max)
}
