//! Patterns: files that list live cells on a plane, and must be placed on a board.
//!
//! A short file can describe a vast pattern, so each is read twice: first for its bounds, which are
//! checked against the limits, and only then to paint a board.

mod life;
mod macrocell;
mod placement;
mod plaintext;
mod rle;
mod rule_line;
mod runs;
mod text;

pub(crate) use self::placement::move_to;
pub(crate) use self::plaintext::write as write_plaintext;
pub(crate) use self::rle::write as write_rle;
pub(crate) use self::text::Text;
use crate::{Error, Format, Loaded, ReadOptions, digits};

/// The format of a text that does not start with a number.
pub(crate) fn format_of(bytes: &[u8]) -> Format {
    let lines = || {
        Text { bytes, first_line: 1 }.lines().map(|(_, line)| line).filter(|line| !line.is_empty())
    };
    let body = || lines().filter(|line| !line.starts_with(b"#"));
    let is_picture = |line: &[u8]| line.iter().all(|byte| b".*O".contains(byte));
    let first = lines().next().unwrap_or_default();
    if first.starts_with(b"[M2]") {
        Format::Macrocell
    } else if first.starts_with(b"#Life 1.06") {
        Format::Life106
    } else if first.starts_with(b"!") && bytes.trim_ascii() != b"!" {
        Format::Plaintext
    } else if body().next().is_some_and(is_picture) {
        if first.starts_with(b"#") { Format::Life105 } else { Format::Plaintext }
    } else if first.starts_with(b"#Life 1.05")
        && !body().next().is_some_and(|line| line.starts_with(b"x"))
    {
        Format::Life105
    } else if body().next().is_some_and(digits::looks_like)
        && !body().any(|line| line.contains(&b'!'))
    {
        Format::Grid
    } else if first.starts_with(b".") && !bytes.iter().any(|byte| b"$!AB".contains(byte)) {
        Format::Plaintext
    } else {
        Format::Rle
    }
}

pub(crate) fn read(format: Format, text: Text<'_>, options: &ReadOptions) -> Result<Loaded, Error> {
    match format {
        Format::Macrocell => placement::place(&macrocell::Macrocell::parse(text)?, format, options),
        Format::Life105 => placement::place(&life::Life105::parse(text)?, format, options),
        Format::Life106 => placement::place(&life::Life106::parse(text)?, format, options),
        Format::Plaintext => placement::place(&plaintext::Plaintext::parse(text), format, options),
        _ => placement::place(&rle::Rle::parse(text)?, format, options),
    }
}
