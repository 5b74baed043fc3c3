//! From bytes to a board: unpack, decode, and hand over to a reader.
//!
//! Images, snapshots and long texts of digits are streamed, and their head shows which they are.
//! Any other text is taken into memory, and put to the [`readers`].

use std::fs::File;
use std::io::{self, BufRead, BufReader, Cursor, Read};
use std::path::Path;

use encoding_rs_io::DecodeReaderBytesBuilder;
use gol_core::Rule;

use crate::error::MIB;
use crate::error::quoted;
use crate::gzip::{self, Unpacked};
use crate::pattern::as_asked;
use crate::text::Text;
use crate::{Error, Format, FormatChoice, Loaded, ReadOptions};
use crate::{digits, foreign, homemade, netpbm, png, readers, snapshot};

/// How much of a file's start is looked at to choose a streaming reader.
const HEAD_BYTES: usize = 64 << 10;
/// The most blank space before a file's content, so that an endless stream of it is refused.
const MAX_BLANK_SPACE: u64 = gzip::MAX_UNPACKED;
/// The longest pattern file, which is held in memory to be read twice.
const MAX_PATTERN_BYTES: u64 = 1024 * MIB;
/// A streamed file is read in pieces of this size. Long pieces keep the lexer on its fast path.
const BUFFER_BYTES: usize = 64 << 10;

/// Reads the board in the file at `path`.
///
/// This is [`read()`] for a file with a name. The extension plays no part.
///
/// ```
/// use gol_io::{Format, ReadOptions};
///
/// # let folder = tempfile::tempdir()?;
/// let path = folder.path().join("blinker.dat");
/// std::fs::write(&path, "3\n0 1 0\n0 1 0\n0 1 0\n20\n")?;
///
/// let loaded = gol_io::open(&path, &ReadOptions::default())?;
/// assert_eq!(loaded.format, Format::Course);
/// assert_eq!(loaded.board, "010 010 010".parse()?);
/// # Ok::<(), gol_io::Error>(())
/// ```
///
/// # Errors
///
/// [`Error::InFile`], around the error from opening the file or from [`read()`].
pub fn open(path: &Path, options: &ReadOptions) -> Result<Loaded, Error> {
    let file = File::open(path).map_err(|error| Error::Io(error).in_file(path))?;
    read(file, options).map_err(|error| error.in_file(path))
}

/// Reads a board in any [`Format`], which it tells from the content unless
/// [`ReadOptions::from`] names one.
///
/// The input may be gzipped, and text may be UTF-8 or UTF-16 with any line ends. Long course
/// boards and grids, images and snapshots are streamed, and other texts are held in memory.
/// The input is buffered here. No input makes this panic.
///
/// # Errors
///
/// - [`Error::AtLine`] for a fault at one place in a text.
/// - [`Error::Refused`] if the input is no board, is damaged, passes a limit, or does not fit the
///   size or the memory in `options`.
/// - [`Error::Board`] if the board cannot be made, or its rule lacks the state of a cell.
/// - [`Error::Io`] if `input` fails, or if its gzip data is damaged or unpacks to too much.
pub fn read(mut input: impl Read, options: &ReadOptions) -> Result<Loaded, Error> {
    // Through `dyn`, the readers are compiled once, and not again for each kind of input.
    let input: &mut dyn Read = &mut input;
    let (start, mut input) = peek(input, gzip::MAGIC.len())?;
    let mut loaded;
    if start == gzip::MAGIC {
        let mut unpacked = Unpacked::new(input);
        loaded = read_unpacked(&mut unpacked, options)?;
        unpacked.check_rest()?;
    } else {
        loaded = read_unpacked(&mut input, options)?;
    }
    loaded.has_rule = (loaded.board.rule(), loaded.board.edges()) != Default::default();
    if let Some(rule) = options.rule {
        let own_rule = loaded.board.rule();
        loaded.board = loaded.board.with_rule(rule);
        if !own_rule.is_life_like() && loaded.board.has_immortals() {
            loaded.notes.push(format!("state 2 of {own_rule} is immortal under {rule}"));
        }
    }
    loaded.board.check_states()?;
    Ok(loaded)
}

/// `input` as UTF-8: without a byte-order mark, and converted from UTF-16 if it has such a mark.
/// Anything else passes through unchanged.
pub fn text(input: impl Read) -> impl Read {
    DecodeReaderBytesBuilder::new().utf8_passthru(true).strip_bom(true).build(input)
}

/// Streams the input to its reader, if its head shows which that is.
fn read_unpacked(input: &mut dyn Read, options: &ReadOptions) -> Result<Loaded, Error> {
    let mut decoded = BufReader::new(text(input));
    let blanks = &read_blank_space(&mut decoded)?[..];
    let (head, input) = peek(decoded, HEAD_BYTES)?;
    let input = &mut BufReader::with_capacity(BUFFER_BYTES, input);
    let head_text = Text { bytes: &head, first_line: 1 };
    let rule = homemade::rule_above(head_text);
    let of_digits = &options.or_rule(rule);
    let mut loaded =
        match streamed_format(&head, of_digits)? {
            Some(Format::Course) => digits::read_course(&mut blanks.chain(input), 1, of_digits)?
                .under_rule_of_heading(rule),
            Some(Format::Grid) => digits::read_grid(&mut blanks.chain(input), 1, of_digits)?
                .under_rule_of_heading(rule),
            Some(Format::Png) => png::read(input, options)?,
            Some(Format::Snapshot) => snapshot::read(input, options)?,
            Some(_) => netpbm::read(input, options)?,
            None => return read_whole_text(blanks.to_vec(), input, options),
        };
    // Comments stand above the cells, or among the words of an image's header.
    let mut words_left: usize = match loaded.format {
        Format::Pgm => 4,
        Format::Pbm => 3,
        _ => 1,
    };
    for line in head_text.filled_lines() {
        if words_left > 0 && line.bytes.starts_with(b"#") {
            loaded.keep([line]);
        } else {
            words_left = words_left.saturating_sub(digits::word::fields(line.bytes).count());
        }
    }
    as_asked(loaded, options)
}

/// The format of a file that starts with `head`, if it is one that is streamed.
fn streamed_format(head: &[u8], options: &ReadOptions) -> Result<Option<Format>, Error> {
    if head.is_empty() && !options.from.is_some_and(FormatChoice::may_be_blank) {
        return Err(Error::refused("the input is empty: it holds no board"));
    }
    let signed = match head {
        [b'P', b'1' | b'4', ..] => Some(Format::Pbm),
        [b'P', b'2'..=b'7', ..] => Some(Format::Pgm),
        _ if head.starts_with(png::SIGNATURE) => Some(Format::Png),
        _ if head.starts_with(snapshot::SIGNATURE) => Some(Format::Snapshot),
        _ => None,
    };
    if signed.is_none() {
        foreign::check_head(head)?;
    }
    let named = match options.from.map(|choice| choice.format) {
        None => return Ok(signed.or_else(|| long_digits(head, options.rule))),
        Some(format @ (Format::Course | Format::Grid)) => return Ok(Some(format)),
        Some(Format::Pbm | Format::PlainPbm) => Format::Pbm,
        Some(Format::Pgm | Format::UnitPgm) => Format::Pgm,
        Some(format @ (Format::Png | Format::Snapshot)) => format,
        Some(_) => return Ok(None),
    };
    if signed != Some(named) {
        let start = quoted(&head[..head.len().min(snapshot::SIGNATURE.len())]);
        return Err(Error::Refused(format!("this is not {named}: it starts with {start}")));
    }
    Ok(signed)
}

/// The format of a long course board or grid: that whose reader finds no fault in all of `head`.
fn long_digits(head: &[u8], rule: Option<Rule>) -> Option<Format> {
    /// Fails, where the end of the head would look like that of the file.
    struct EndOfHead;
    impl Read for EndOfHead {
        fn read(&mut self, _: &mut [u8]) -> io::Result<usize> {
            Err(io::ErrorKind::UnexpectedEof.into())
        }
    }

    if head.len() < HEAD_BYTES {
        return None;
    }
    let input = || BufReader::new(head.chain(EndOfHead));
    let options = ReadOptions { rule, ..ReadOptions::default() };
    // A first word that fills the head is a row without separators, and no size.
    let has_several_words = !head.iter().all(u8::is_ascii_digit);
    if has_several_words && let Err(Error::Io(_)) = digits::read_course(&mut input(), 1, &options) {
        return Some(Format::Course);
    }
    matches!(digits::read_grid(&mut input(), 1, &options), Err(Error::Io(_)))
        .then_some(Format::Grid)
}

/// Takes the input into memory, after the `bytes` that were already read, and finds its reader.
fn read_whole_text(
    mut bytes: Vec<u8>,
    input: &mut dyn BufRead,
    options: &ReadOptions,
) -> Result<Loaded, Error> {
    input.take(MAX_PATTERN_BYTES + 1).read_to_end(&mut bytes)?;
    if bytes.len() as u64 > MAX_PATTERN_BYTES {
        return Err(Error::Refused(format!(
            "a pattern file may not pass the limit of {} MiB; keep such boards as .gol",
            MAX_PATTERN_BYTES / MIB
        )));
    }

    let text = Text { bytes: &bytes, first_line: 1 };
    match options.from {
        Some(choice) => readers::read_as(choice, text, options),
        None => readers::read_any(text, options),
    }
}

/// Gives the first `len` bytes, and a reader that starts again from the first.
fn peek(mut input: impl Read, len: usize) -> io::Result<(Vec<u8>, impl Read)> {
    let mut start = Vec::new();
    input.by_ref().take(len as u64).read_to_end(&mut start)?;
    let whole = Cursor::new(start.clone()).chain(input);
    Ok((start, whole))
}

/// Reads the white space that starts a file. In a picture it may be dead cells.
fn read_blank_space(input: &mut impl BufRead) -> Result<Vec<u8>, Error> {
    let mut bytes = Vec::new();
    while bytes.len() as u64 <= MAX_BLANK_SPACE {
        let buffer = input.fill_buf()?;
        let blanks = buffer.len() - buffer.trim_ascii_start().len();
        if blanks == 0 {
            return Ok(bytes);
        }
        bytes.extend_from_slice(&buffer[..blanks]);
        input.consume(blanks);
    }
    Err(Error::Refused(format!(
        "the input starts with blank space past the limit of {} MiB",
        MAX_BLANK_SPACE / MIB
    )))
}
