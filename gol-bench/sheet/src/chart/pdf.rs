//! A scene as a PDF of one page. Its text stays text, and the letters that it uses are embedded.

use std::collections::BTreeMap;
use std::hash::{DefaultHasher, Hasher};

use pdf_writer::types::{CidFontType, FontFlags, LineJoinStyle, SystemInfo, UnicodeCmap};
use pdf_writer::{Content, Name, Pdf, Ref, Str};
use skrifa::prelude::{GlyphId, LocationRef, MetadataProvider, Size};
use subsetter::GlyphRemapper;

use super::font::{self, FONT};
use super::scene::{Colour, Label, Point, Scene, Shape};

// The numbers of the file's objects.
const CATALOG: Ref = Ref::new(1);
const PAGES: Ref = Ref::new(2);
const PAGE: Ref = Ref::new(3);
const CONTENT: Ref = Ref::new(4);
const TYPEFACE: Ref = Ref::new(5);
const GLYPHS: Ref = Ref::new(6);
const DESCRIPTOR: Ref = Ref::new(7);
const OUTLINES: Ref = Ref::new(8);
const TO_UNICODE: Ref = Ref::new(9);

/// What the page calls its font.
const FONT_KEY: Name<'_> = Name(b"F1");
/// Text is given as numbers of glyphs, in no standard character set.
const NO_CHARACTER_SET: SystemInfo<'_> =
    SystemInfo { registry: Str(b"Adobe"), ordering: Str(b"Identity"), supplement: 0 };
/// PDF gives a font's measures for text of this size.
const MEASURED_SIZE: f32 = 1000.0;

impl Scene {
    /// The bytes of a PDF file.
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
            .pair(FONT_KEY, TYPEFACE);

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
                Shape::Rects(rects, colour) => {
                    set_fill(&mut content, *colour);
                    rects.iter().for_each(|rect| trace(&mut content, &rect.corners()));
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
    for (character, glyph) in font::glyphs(&label.text) {
        numbers.extend(used.number(character, glyph).to_be_bytes());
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
    letters: BTreeMap<u16, (char, GlyphId)>,
}

impl UsedLetters {
    fn number(&mut self, character: char, glyph: GlyphId) -> u16 {
        let number = self.numbers.remap(glyph.to_u32() as u16);
        self.letters.insert(number, (character, glyph));
        number
    }

    fn embed(&self, pdf: &mut Pdf) {
        let outlines = subsetter::subset(dejavu::sans::regular(), 0, &self.numbers)
            .expect("the built-in font is a sound one");
        pdf.stream(OUTLINES, &outlines).pair(Name(b"Length1"), outlines.len() as i32);
        let name = subset_name(&outlines);
        let name = Name(name.as_bytes());

        pdf.type0_font(TYPEFACE)
            .base_font(name)
            .encoding_predefined(Name(b"Identity-H"))
            .descendant_font(GLYPHS)
            .to_unicode(TO_UNICODE);
        self.write_widths(pdf, name);
        self.write_to_unicode(pdf);
        describe_font(pdf, name);
    }

    fn write_widths(&self, pdf: &mut Pdf, name: Name<'_>) {
        let mut glyphs = pdf.cid_font(GLYPHS);
        glyphs.subtype(CidFontType::Type2).base_font(name).system_info(NO_CHARACTER_SET);
        glyphs.font_descriptor(DESCRIPTOR).cid_to_gid_map_predefined(Name(b"Identity"));
        let mut widths = glyphs.widths();
        for (&number, &(_, glyph)) in &self.letters {
            widths.consecutive(number, [font::advance(glyph, MEASURED_SIZE)]);
        }
    }

    /// This lets a reader search and copy the text.
    fn write_to_unicode(&self, pdf: &mut Pdf) {
        let mut map = UnicodeCmap::new(Name(b"Custom"), NO_CHARACTER_SET);
        for (&number, &(character, _)) in &self.letters {
            map.pair(number, character);
        }
        pdf.stream(TO_UNICODE, &map.finish());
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
    let metrics = FONT.metrics(Size::new(MEASURED_SIZE), LocationRef::default());
    let bounds = metrics.bounds.unwrap_or_default();
    pdf.font_descriptor(DESCRIPTOR)
        .name(name)
        .flags(FontFlags::SYMBOLIC)
        .bbox(pdf_writer::Rect::new(bounds.x_min, bounds.y_min, bounds.x_max, bounds.y_max))
        .italic_angle(0.0)
        .ascent(metrics.ascent)
        .descent(metrics.descent)
        .cap_height(metrics.cap_height.unwrap_or(metrics.ascent))
        .stem_v(STEM)
        .font_file2(OUTLINES);
}
