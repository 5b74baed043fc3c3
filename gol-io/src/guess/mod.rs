//! Telling a file's format from its content. Every choice of a reader is made here.
//!
//! There are two questions. Each is a list of tests, and the first test that passes decides.
//!
//! 1. [`from_head`] knows the formats that are streamed, from the start of the file alone.
//! 2. [`TESTS`] sorts the rest, which are held in memory. The tests themselves are in [`clues`].
//!
//! The input is already unpacked and decoded. A guess only chooses a reader. It is that reader
//! which checks the file, and says what is wrong.

mod clues;
mod numbers;

pub(crate) use self::clues::Clues;
pub(crate) use self::numbers::is_course;
use crate::pattern::LifeVersion;
use crate::{Error, Format, FormatChoice, ReadOptions, png, snapshot};

/// How much of a file's start [`from_head`] is shown.
pub(crate) const HEAD_BYTES: usize = 64 << 10;

/// What the head of a file shows it to be.
pub(crate) enum HeadKind {
    Course,
    Grid,
    /// One of Netpbm's formats, which name themselves in their first two bytes.
    Image,
    Png,
    Snapshot,
    /// Ask [`from_whole_text`].
    OtherText,
}

/// What the whole of a text shows it to be.
#[derive(Clone, Copy)]
pub(crate) enum TextKind {
    /// A course board or a bare grid; [`is_course`] says which.
    Digits,
    TitledDigits,
    Grid,
    Rle,
    TitledRle,
    Plaintext,
    Life(LifeVersion),
    Macrocell,
    Picture,
    List,
    /// No board: what it is, and what to do.
    Foreign(&'static str),
}

type Test = fn(&Clues<'_>) -> bool;

/// The kinds of text, in the order in which they are tried.
const TESTS: [(Test, TextKind); 26] = [
    // Files that say what they are.
    (|text| text.starts_with(b"[M2]"), TextKind::Macrocell),
    (|text| text.starts_with(b"#Life 1.06"), TextKind::Life(LifeVersion::V106)),
    (|text| text.is_life_105(), TextKind::Life(LifeVersion::V105)),
    (|text| text.is_apgcode(), TextKind::Foreign(APGCODE)),
    (|text| text.is_list_of_named_order(), TextKind::List),
    (|text| text.is_picture_in_ones(), TextKind::Picture),
    // Standard formats, where the whole file keeps to one.
    (|text| text.is_one_row_of_fields(), TextKind::Grid),
    (|text| text.reads_as_digits(), TextKind::Digits),
    (|text| text.is_plaintext(), TextKind::Plaintext),
    (|text| text.is_picture_under_rle_header(), TextKind::Picture),
    (|text| text.is_rle(), TextKind::Rle),
    // Homemade formats, likewise.
    (|text| text.is_titled_rle(), TextKind::TitledRle),
    (|text| text.is_sound_picture(), TextKind::Picture),
    (|text| text.is_likely_list(), TextKind::List),
    (|text| text.reads_as_titled_digits(), TextKind::TitledDigits),
    // The file has a fault. These choose the reader that can best name it.
    (|text| text.has_numbered_columns(), TextKind::Foreign(NUMBERED_COLUMNS)),
    (|text| text.has_several_generations(), TextKind::Foreign("several generations; keep one")),
    (|text| text.is_picture_under_size(), TextKind::Picture),
    (|text| text.has_rle_ends(), TextKind::Rle),
    (|text| text.starts_like_digits(), TextKind::Digits),
    (|text| text.is_picture(), TextKind::Picture),
    (|text| text.has_title_above_digits(), TextKind::TitledDigits),
    (|text| text.has_only_comments(), TextKind::Rle),
    (|text| text.starts_with(b"{"), TextKind::Foreign("JSON; save its rows or pairs as text")),
    (|text| text.starts_with(b"[["), TextKind::Foreign("a list of lists; give each row a line")),
    (|text| text.starts_with(b"<"), TextKind::Foreign("a web page or XML; save the raw file")),
];

const NUMBERED_COLUMNS: &str =
    "a table under numbered columns; from pandas, save it with header=False and index=False";
const APGCODE: &str = "an apgcode, the name of a pattern in Catagolue's census; get its RLE there";

/// Files that people mistake for boards: their first bytes, and what to say.
const FOREIGN: [(&[u8], &str); 9] = [
    (b"PK\x03\x04", "a zip archive or a workbook; unpack it, or save the sheet as CSV"),
    (b"\xFD7zXZ", "packed with xz; unpack it"),
    (b"GIF8", "a GIF picture; convert it to PNG, PBM or PGM"),
    (b"\xFF\xD8\xFF", "a JPEG picture; convert it to PBM or PGM"),
    (b"%PDF", "a PDF document; copy the board into a text file"),
    (b"{\\rtf", "rich text; save it as plain text"),
    (b"#MCell", "an MCell pattern; open it in Golly, and save it as RLE"),
    (b"@RULE", "one of Golly's rule tables; name a pattern"),
    (b"version https://git-lfs", "a Git LFS pointer; fetch the file with `git lfs pull`"),
];

pub(crate) fn foreign(kind: &str) -> Error {
    Error::Refused(format!("this cannot be read: it is {kind}"))
}

/// Tells a file's kind from its first [`HEAD_BYTES`] after any white space, or refuses one that is
/// plainly no board.
pub(crate) fn from_head(head: &[u8], options: &ReadOptions) -> Result<HeadKind, Error> {
    for (magic, kind) in FOREIGN {
        if head.starts_with(magic) {
            return Err(foreign(kind));
        }
    }
    if head.is_empty() && !options.from.is_some_and(FormatChoice::may_be_blank) {
        return Err(Error::refused("the input is empty: it holds no board"));
    }
    if let Some(choice) = options.from {
        return named_head(choice.format, head);
    }
    if options.bare_grid {
        return Ok(HeadKind::Grid);
    }
    if head.starts_with(snapshot::SIGNATURE) {
        return Ok(HeadKind::Snapshot);
    }
    if head.starts_with(png::SIGNATURE) {
        return Ok(HeadKind::Png);
    }
    if let [b'P', b'1'..=b'7', ..] = head {
        return Ok(HeadKind::Image);
    }
    if numbers::is_plainly_digits(head) {
        return Ok(if is_course(head) { HeadKind::Course } else { HeadKind::Grid });
    }
    // Text has no zero bytes, though a pattern's comments may hold anything.
    if head.contains(&0) && !head.starts_with(b"#") && !numbers::starts_like_numbers(head) {
        return Err(Error::refused(
            "this is no board that can be read: it is neither text, PBM, PGM, PNG nor a snapshot",
        ));
    }
    Ok(HeadKind::OtherText)
}

/// The reader for a format that the caller named. Files that name themselves must agree.
fn named_head(format: Format, head: &[u8]) -> Result<HeadKind, Error> {
    let (kind, openings): (_, &[&[u8]]) = match format {
        Format::Course => return Ok(HeadKind::Course),
        Format::Grid => return Ok(HeadKind::Grid),
        Format::Pbm | Format::PlainPbm => (HeadKind::Image, &[b"P1", b"P4"]),
        Format::Pgm | Format::UnitPgm => (HeadKind::Image, &[b"P2", b"P5"]),
        Format::Png => (HeadKind::Png, &[png::SIGNATURE]),
        Format::Snapshot => (HeadKind::Snapshot, &[snapshot::SIGNATURE]),
        Format::Macrocell => (HeadKind::OtherText, &[b"[M2]"]),
        _ => return Ok(HeadKind::OtherText),
    };
    if openings.iter().any(|opening| head.starts_with(opening)) {
        return Ok(kind);
    }
    let start = crate::error::quoted(&head[..head.len().min(snapshot::SIGNATURE.len())]);
    Err(Error::Refused(format!("this is not {format}: it starts with {start}")))
}

/// Tells the kind of a text that [`from_head`] left open. `None` if it is like nothing known.
pub(crate) fn from_whole_text(clues: &Clues<'_>, options: &ReadOptions) -> Option<TextKind> {
    let Some(choice) = options.from else {
        return TESTS.iter().find(|(test, _)| test(clues)).map(|&(_, kind)| kind);
    };
    Some(match choice.format {
        Format::Rle => TextKind::Rle,
        Format::Plaintext => TextKind::Plaintext,
        Format::Life105 => TextKind::Life(LifeVersion::V105),
        Format::Life106 => TextKind::Life(LifeVersion::V106),
        Format::Macrocell => TextKind::Macrocell,
        Format::Picture => TextKind::Picture,
        _ => TextKind::List,
    })
}
