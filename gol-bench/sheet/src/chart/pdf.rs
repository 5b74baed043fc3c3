//! A scene as a PDF of one page. Its text stays text, and the letters that it uses are embedded.

use std::collections::BTreeMap;
use std::hash::{DefaultHasher, Hasher};

use pdf_writer::types::{CidFontType, FontFlags, LineJoinStyle, SystemInfo, UnicodeCmap};
use pdf_writer::{Content, Name, Pdf, Ref, Str};
use subsetter::GlyphRemapper;

use super::font::{self, FACE, Letter};
use super::scene::{Colour, Label, Point, Scene, Shape};

// The numbers of the file's objects.
const CATALOG: Ref = Ref::new(1);
const PAGES: Ref = Ref::new(2);
const PAGE: Ref = Ref::new(3);
const CONTENT: Ref = Ref::new(4);
const FONT: Ref = Ref::new(5);
const GLYPHS: Ref = Ref::new(6);
const DESCRIPTOR: Ref = Ref::new(7);
const OUTLINES: Ref = Ref::new(8);
const MEANINGS: Ref = Ref::new(9);

/// What the page calls its font.
const FONT_KEY: Name<'_> = Name(b"F1");
/// Text is given as numbers of glyphs, in no standard character set.
const NO_CHARACTER_SET: SystemInfo<'_> =
    SystemInfo { registry: Str(b"Adobe"), ordering: Str(b"Identity"), supplement: 0 };
/// PDF gives a font's measures for text of this size.
const MEASURED_SIZE: f32 = 1000.0;

impl Scene {
    pub fn pdf(&self) -> Vec<u8> {
        let mut pdf = Pdf::new();
        // pdfLaTeX warns of any version after 1.5.
        pdf.set_version(1, 5);
        pdf.catalog(CATALOG).pages(PAGES);
        pdf.pages(PAGES).kids([PAGE]).count(1);
        pdf.page(PAGE)
            .parent(PAGES)
            .media_box(pdf_writer::Rect::new(0.0, 0.0, self.width, self.height))
            .contents(CONTENT)
            .resources()
            .fonts()
            .pair(FONT_KEY, FONT);

        let mut used = UsedLetters { numbers: GlyphRemapper::new(), letters: BTreeMap::new() };
        pdf.stream(CONTENT, &self.content(&mut used).finish());
        used.embed(&mut pdf);
        pdf.finish()
    }

    fn content(&self, used: &mut UsedLetters) -> Content {
        let mut content = Content::new();
        // A PDF counts upwards from the foot of the page, so turn it over.
        content.transform([1.0, 0.0, 0.0, -1.0, 0.0, self.height]);
        content.set_line_join(LineJoinStyle::RoundJoin);
        set_fill(&mut content, Colour::WHITE);
        content.rect(0.0, 0.0, self.width, self.height).fill_nonzero();
        for shape in &self.shapes {
            match shape {
                Shape::Line { points, pen } => {
                    let [red, green, blue] = shares(pen.colour);
                    content.set_stroke_rgb(red, green, blue).set_line_width(pen.width);
                    content.set_dash_pattern(pen.dashes.iter().copied(), 0.0);
                    trace(&mut content, points);
                    content.stroke();
                }
                Shape::Area { corners, colour } => {
                    set_fill(&mut content, *colour);
                    trace(&mut content, corners);
                    content.fill_nonzero();
                }
                Shape::Text(label) => show(&mut content, label, used),
            }
        }
        content
    }
}

fn shares(colour: Colour) -> [f32; 3] {
    colour.0.map(|part| f32::from(part) / 255.0)
}

fn set_fill(content: &mut Content, colour: Colour) {
    let [red, green, blue] = shares(colour);
    content.set_fill_rgb(red, green, blue);
}

fn trace(content: &mut Content, points: &[Point]) {
    content.move_to(points[0].x, points[0].y);
    for point in &points[1..] {
        content.line_to(point.x, point.y);
    }
}

fn show(content: &mut Content, label: &Label, used: &mut UsedLetters) {
    let mut numbers = Vec::new();
    for letter in font::letters(&label.text) {
        numbers.extend(used.number(letter).to_be_bytes());
    }
    let start = label.start();
    set_fill(content, label.colour);
    content.begin_text().set_font(FONT_KEY, label.size);
    // The page is turned over, so the letters are turned back.
    content.set_text_matrix([1.0, 0.0, 0.0, -1.0, start.x, start.y]);
    content.show(Str(&numbers)).end_text();
}

/// The letters on the page, by their numbers in a font that holds only those.
struct UsedLetters {
    numbers: GlyphRemapper,
    letters: BTreeMap<u16, Letter>,
}

impl UsedLetters {
    fn number(&mut self, letter: Letter) -> u16 {
        let number = self.numbers.remap(letter.glyph.0);
        self.letters.insert(number, letter);
        number
    }

    fn embed(&self, pdf: &mut Pdf) {
        let outlines = subsetter::subset(dejavu::sans::regular(), 0, &self.numbers)
            .expect("the built-in font is a sound one");
        pdf.stream(OUTLINES, &outlines).pair(Name(b"Length1"), outlines.len() as i32);
        let name = subset_name(&outlines);
        let name = Name(name.as_bytes());

        pdf.type0_font(FONT)
            .base_font(name)
            .encoding_predefined(Name(b"Identity-H"))
            .descendant_font(GLYPHS)
            .to_unicode(MEANINGS);
        self.write_widths(pdf, name);
        self.write_meanings(pdf);
        describe_font(pdf, name);
    }

    fn write_widths(&self, pdf: &mut Pdf, name: Name<'_>) {
        let mut glyphs = pdf.cid_font(GLYPHS);
        glyphs.subtype(CidFontType::Type2).base_font(name).system_info(NO_CHARACTER_SET);
        glyphs.font_descriptor(DESCRIPTOR).cid_to_gid_map_predefined(Name(b"Identity"));
        let mut widths = glyphs.widths();
        for (&number, letter) in &self.letters {
            widths.consecutive(number, [letter.width(MEASURED_SIZE)]);
        }
    }

    /// These let a reader search and copy the text.
    fn write_meanings(&self, pdf: &mut Pdf) {
        let mut meanings = UnicodeCmap::new(Name(b"Custom"), NO_CHARACTER_SET);
        for (&number, letter) in &self.letters {
            meanings.pair(number, letter.character);
        }
        pdf.stream(MEANINGS, &meanings.finish());
    }
}

/// PDF asks for six capitals before the name of a part of a font. Different parts need different
/// ones, or a report that holds two plots may lose the letters of one.
fn subset_name(outlines: &[u8]) -> String {
    let mut hasher = DefaultHasher::new();
    hasher.write(outlines);
    let bytes = hasher.finish().to_le_bytes();
    let tag: String = bytes[..6].iter().map(|byte| char::from(b'A' + byte % 26)).collect();
    format!("{tag}+DejaVuSans")
}

fn describe_font(pdf: &mut Pdf, name: Name<'_>) {
    /// The thickness of an upright stroke, which fonts do not record. This is usual for plain ones.
    const STEM: f32 = 80.0;
    let measure = |units: i16| f32::from(units) * font::unit(MEASURED_SIZE);
    let bounds = FACE.global_bounding_box();
    let (left, right) = (measure(bounds.x_min), measure(bounds.x_max));
    pdf.font_descriptor(DESCRIPTOR)
        .name(name)
        .flags(FontFlags::SYMBOLIC)
        .bbox(pdf_writer::Rect::new(left, measure(bounds.y_min), right, measure(bounds.y_max)))
        .italic_angle(0.0)
        .ascent(measure(FACE.ascender()))
        .descent(measure(FACE.descender()))
        .cap_height(measure(FACE.capital_height().unwrap_or(FACE.ascender())))
        .stem_v(STEM)
        .font_file2(OUTLINES);
}
