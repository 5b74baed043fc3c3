//! The one font, DejaVu Sans, which is built into the program. All text is measured in it.

use std::sync::LazyLock;

use crate::printable;
use ttf_parser::{Face, GlyphId};

pub(super) static FACE: LazyLock<Face<'static>> = LazyLock::new(|| {
    Face::parse(dejavu::sans::regular(), 0).expect("the built-in font is a sound one")
});

/// A letter that the font has.
#[derive(Clone, Copy)]
pub(super) struct Letter {
    #[cfg(feature = "pdf-png")]
    pub character: char,
    pub glyph: GlyphId,
}

impl Letter {
    fn of(character: char) -> Option<Self> {
        Some(Self {
            #[cfg(feature = "pdf-png")]
            character,
            glyph: FACE.glyph_index(character)?,
        })
    }

    /// From its start to that of the next letter, in text of this `size`.
    pub(super) fn width(self, size: f32) -> f32 {
        f32::from(FACE.glyph_hor_advance(self.glyph).unwrap_or(0)) * unit(size)
    }
}

/// The length of one of the font's own units, in text of this `size`.
pub(super) fn unit(size: f32) -> f32 {
    size / f32::from(FACE.units_per_em())
}

/// The letters of `text`. A character that the font lacks is spelled out, like `\u{4e2d}`, since
/// empty boxes would make different names alike.
pub(super) fn letters(text: &str) -> Vec<Letter> {
    let mut letters = Vec::new();
    for character in printable(text).chars() {
        match Letter::of(character) {
            Some(letter) => letters.push(letter),
            None => letters.extend(character.escape_unicode().filter_map(Letter::of)),
        }
    }
    letters
}

pub fn width(text: &str, size: f32) -> f32 {
    letters(text).iter().map(|letter| letter.width(size)).sum()
}

/// Breaks `text` into lines no wider than `room`: between words, or inside one that is too long.
pub fn wrap(text: &str, size: f32, room: f32) -> Vec<String> {
    let mut lines = Vec::new();
    let mut line = String::new();
    let mut used = 0.0;
    for word in words(text) {
        let mut breaks_before = used + width(word.trim_end(), size) > room;
        for character in word.chars() {
            let needed = width(&character.to_string(), size);
            let overflows = character != ' ' && used + needed > room;
            if (breaks_before || overflows) && !line.is_empty() {
                lines.push(line.trim_end().to_owned());
                line.clear();
                used = 0.0;
            }
            breaks_before = false;
            line.push(character);
            used += needed;
        }
    }
    if !line.is_empty() {
        lines.push(line);
    }
    lines
}

/// The words of `text`, each with its space. A count stays with what it counts, as in `2 threads`.
fn words(text: &str) -> Vec<String> {
    let mut words: Vec<String> = Vec::new();
    for word in text.split_inclusive(' ') {
        match words.last_mut() {
            Some(last) if last.trim_end().parse::<u64>().is_ok() => last.push_str(word),
            _ => words.push(word.into()),
        }
    }
    words
}
