//! The little of SVG that a timeline needs.
//!
//! A picture has thousands of boxes, many thinner than a pixel. Rounding each to whole pixels
//! would falsify the shares. So they keep their fractions, and all the boxes of one colour are one
//! short path.

/// The width of the picture, and where its lanes lie. Labels go on either side of them.
const WIDTH: f64 = 1160.0;
pub(super) const MARGIN: f64 = 20.0;
pub(super) const LANES_LEFT: f64 = 140.0;
pub(super) const LANES_WIDTH: f64 = 920.0;
/// The height of a line of text.
pub(super) const LINE: f64 = 18.0;

/// A picture that is filled from the top down.
pub(super) struct Canvas {
    body: String,
    /// Where the next thing goes.
    pub top: f64,
}

/// How a text looks, and which part of it is at its place.
#[derive(Clone, Copy)]
pub(super) enum Lettering {
    Title,
    FromLeft,
    Centred,
    FromRight,
}

/// Boxes that are to have one colour.
#[derive(Default)]
pub(super) struct Boxes(String);

impl Boxes {
    pub(super) fn add(&mut self, left: f64, top: f64, width: f64, height: f64) {
        self.0 += &format!("M{left:.2} {top:.1}h{width:.2}v{height:.1}h-{width:.2}z");
    }
}

impl Canvas {
    pub(super) fn new() -> Self {
        Self { body: String::new(), top: MARGIN }
    }

    pub(super) fn fill(&mut self, boxes: &Boxes, colour: &str) {
        if !boxes.0.is_empty() {
            self.body += &format!("<path fill=\"{colour}\" d=\"{}\"/>\n", boxes.0);
        }
    }

    /// One box, whose top is the canvas's.
    pub(super) fn fill_box(&mut self, left: f64, width: f64, height: f64, colour: &str) {
        let mut boxes = Boxes::default();
        boxes.add(left, self.top, width, height);
        self.fill(&boxes, colour);
    }

    /// Writes `text`, which must be printable, with the middle of its height at `y`.
    pub(super) fn text(&mut self, x: f64, y: f64, lettering: Lettering, text: &str) {
        const MIDDLE_TO_BASELINE: f64 = 4.0;
        let style = match lettering {
            Lettering::Title => " font-size=\"15\" font-weight=\"bold\"",
            Lettering::FromLeft => "",
            Lettering::Centred => " text-anchor=\"middle\"",
            Lettering::FromRight => " text-anchor=\"end\"",
        };
        let y = y + MIDDLE_TO_BASELINE;
        let text = text.replace('&', "&amp;").replace('<', "&lt;").replace('>', "&gt;");
        self.body += &format!("<text x=\"{x:.1}\" y=\"{y:.1}\"{style}>{text}</text>\n");
    }

    /// Writes a line of text, and moves below it.
    pub(super) fn line(&mut self, lettering: Lettering, text: &str) {
        self.text(MARGIN, self.top + LINE / 2.0, lettering, text);
        self.top += LINE;
    }

    pub(super) fn finish(self) -> String {
        let height = self.top.ceil();
        let body = self.body;
        format!(
            "<svg xmlns=\"http://www.w3.org/2000/svg\" width=\"{WIDTH}\" height=\"{height}\" \
             viewBox=\"0 0 {WIDTH} {height}\" font-family=\"sans-serif\" font-size=\"12\">\n\
             <rect width=\"100%\" height=\"100%\" fill=\"white\"/>\n{body}</svg>\n"
        )
    }
}
