//! A picture as a list of shapes. Lengths are in points, 72 to the inch, from the top left corner.

use super::font;
use crate::printable::printable;

/// The size of all text but the caption's.
pub(super) const TEXT_SIZE: f32 = 8.0;
/// From one line of such text to the next.
pub(super) const LINE_HEIGHT: f32 = 10.0;
/// The space between text and what it names.
pub(super) const GAP: f32 = 4.0;

/// A place on the page.
#[derive(Clone, Copy, Debug, PartialEq)]
pub struct Point {
    /// From the left.
    pub x: f32,
    /// From the top.
    pub y: f32,
}

impl Point {
    pub(super) const fn new(x: f32, y: f32) -> Self {
        Self { x, y }
    }

    pub(super) fn moved(self, right: f32, down: f32) -> Self {
        Self::new(self.x + right, self.y + down)
    }
}

/// A rectangle.
#[derive(Clone, Copy, Debug)]
pub struct Rect {
    /// The `x` of its left edge.
    pub left: f32,
    /// The `y` of its upper edge.
    pub top: f32,
    /// The `x` of its right edge.
    pub right: f32,
    /// The `y` of its lower edge.
    pub bottom: f32,
}

impl Rect {
    pub(super) fn width(self) -> f32 {
        self.right - self.left
    }

    pub(super) fn corners(self) -> Vec<Point> {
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
    /// For text.
    pub const BLACK: Self = Self([0, 0, 0]);
    /// For axes and captions.
    pub const GREY: Self = Self([85, 85, 85]);
    /// The background.
    pub const WHITE: Self = Self([255, 255, 255]);

    /// Most of the way to white.
    pub(super) fn pale(self) -> Self {
        Self(self.0.map(|part| 255 - ((255 - part) as f32 * 0.4) as u8))
    }
}

/// How a line is drawn. Its corners are round, and its ends are square cut.
#[derive(Clone, Copy, Debug, PartialEq)]
pub struct Pen {
    /// The colour of the line.
    pub colour: Colour,
    /// Its thickness.
    pub width: f32,
    /// The lengths of a dash and a gap in turn. A solid line has none.
    pub dashes: &'static [f32],
}

impl Pen {
    pub(super) const AXIS: Self = Self::solid(Colour::GREY, 0.6);
    pub(super) const GRID: Self = Self::solid(Colour([226, 226, 226]), 0.5);

    /// A pen without dashes.
    pub const fn solid(colour: Colour, width: f32) -> Self {
        Self { colour, width, dashes: &[] }
    }
}

/// The part of a text that lies at its point.
#[derive(Clone, Copy, Debug, PartialEq)]
pub enum Align {
    /// Its left end.
    Start,
    /// Its centre.
    Middle,
    /// Its right end.
    End,
}

/// One line of text.
#[derive(Clone, Debug)]
pub struct Label {
    /// It must be [`printable`].
    pub text: String,
    /// On the line that the letters stand on.
    pub point: Point,
    /// The part of it that lies at the point.
    pub align: Align,
    /// The font's size.
    pub size: f32,
    /// The colour of the letters.
    pub colour: Colour,
}

impl Label {
    /// Black text of the usual size, whose letters are centred on the height of `point`.
    pub(super) fn new(text: &str, point: Point, align: Align) -> Self {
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

/// Something that is drawn.
#[derive(Clone, Debug)]
pub enum Shape {
    /// Straight pieces, end to end.
    Line {
        /// Two or more.
        points: Vec<Point>,
        /// How it is drawn.
        pen: Pen,
    },
    /// A filled polygon.
    Area {
        /// In order around it.
        corners: Vec<Point>,
        /// What fills it.
        colour: Colour,
    },
    /// Rectangles that are filled as one shape. Thousands of them make a small file, and those
    /// that are thinner than a pixel add up to their true share of it.
    Rects(Vec<Rect>, Colour),
    /// A line of text.
    Text(Label),
}

/// Shapes on a white ground, each above those before it.
pub struct Scene {
    /// It is fixed from the start.
    pub width: f32,
    /// It grows as the page is filled from the top.
    pub height: f32,
    /// From the lowest to the uppermost.
    pub shapes: Vec<Shape>,
}

impl Scene {
    /// Adds `text` at the foot, wrapped between `left` and `right`. Its further lines are indented.
    pub fn paragraph(&mut self, text: &str, size: f32, colour: Colour, [left, right]: [f32; 2]) {
        let line_height = LINE_HEIGHT * size / TEXT_SIZE;
        let mut start = Point::new(left, self.height + line_height / 2.0);
        for line in font::wrap(text, size, right - left - size) {
            self.write(Label { size, colour, ..Label::new(&line, start, Align::Start) });
            start = Point::new(left + size, start.y + line_height);
            self.height += line_height;
        }
    }

    pub(super) fn line(&mut self, points: impl Into<Vec<Point>>, pen: Pen) {
        let points = points.into();
        if points.len() > 1 {
            self.shapes.push(Shape::Line { points, pen });
        }
    }

    pub(super) fn area(&mut self, corners: Vec<Point>, colour: Colour) {
        self.shapes.push(Shape::Area { corners, colour });
    }

    /// An area with a line around it.
    pub(super) fn outlined(&mut self, mut corners: Vec<Point>, fill: Colour, pen: Pen) {
        self.area(corners.clone(), fill);
        // Going on past the first corner joins the line there too.
        corners.extend_from_within(..2);
        self.line(corners, pen);
    }

    pub(super) fn write(&mut self, label: Label) {
        if !label.text.is_empty() {
            self.shapes.push(Shape::Text(label));
        }
    }

    pub(super) fn text(&mut self, text: &str, point: Point, align: Align) {
        self.write(Label::new(text, point, align));
    }

    /// Lines of text, one under another, that are together centred on the height of `point`.
    pub(super) fn lines_of_text(&mut self, lines: &[String], point: Point, align: Align) {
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
