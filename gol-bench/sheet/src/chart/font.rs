//! The one font, DejaVu Sans, which is built into the program. All text is measured in it.

use std::sync::LazyLock;

use skrifa::charmap::Charmap;
use skrifa::metrics::GlyphMetrics;
use skrifa::prelude::{FontRef, GlyphId, LocationRef, MetadataProvider, Size};

use crate::printable::printable;
use crate::ruler::Ruler;

/// The size of text at which the font's measures are given.
pub(super) const UNITS_PER_EM: f32 = 2048.0;

pub(super) static FONT: LazyLock<FontRef<'static>> =
    LazyLock::new(|| FontRef::new(dejavu::sans::regular()).expect("the built-in font is sound"));
static CHARACTERS: LazyLock<Charmap<'static>> = LazyLock::new(|| FONT.charmap());
static METRICS: LazyLock<GlyphMetrics<'static>> =
    LazyLock::new(|| FONT.glyph_metrics(Size::unscaled(), LocationRef::default()));

/// The characters of `text`, each with its glyph. One that the font lacks is spelled out, like
/// `\u{4e2d}`, since empty boxes would make different names look alike.
pub(super) fn glyphs(text: &str) -> Vec<(char, GlyphId)> {
    let with_glyph = |character: char| Some((character, CHARACTERS.map(character)?));
    let mut glyphs = Vec::new();
    for character in printable(text).chars() {
        match with_glyph(character) {
            Some(found) => glyphs.push(found),
            None => glyphs.extend(character.escape_unicode().filter_map(with_glyph)),
        }
    }
    glyphs
}

/// From the start of `glyph` to that of the next, in text of this `size`.
pub(super) fn advance(glyph: GlyphId, size: f32) -> f32 {
    METRICS.advance_width(glyph).unwrap_or(0.0) * size / UNITS_PER_EM
}

/// The width of `text` at this `size`.
pub fn width(text: &str, size: f32) -> f32 {
    glyphs(text).into_iter().map(|(_, glyph)| advance(glyph, size)).sum()
}

/// `text` at this `size`, in lines no wider than `room`.
pub fn wrap(text: &str, size: f32, room: f32) -> Vec<String> {
    let room = (room / size * UNITS_PER_EM) as usize;
    let width_of = |text: &str| width(text, UNITS_PER_EM) as usize;
    Ruler { room, gap: 0, indent: "", width_of }.wrap(text)
}
