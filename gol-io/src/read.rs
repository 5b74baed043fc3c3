//! From bytes to a board: unpack, decode, and hand over to a reader.
//!
//! Images, snapshots and long texts of digits are streamed, and their head shows which they are.
//! Any other text is taken into memory, and put to the [`readers`].

use std::fs::File;
use std::io::{self, BufRead, BufReader, Read};
use std::path::Path;

use encoding_rs_io::DecodeReaderBytesBuilder;
use gol_core::Rule;

use crate::error::{MIB, quoted};
use crate::gzip::{self, Unpacked};
use crate::homemade::NamedRule;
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
    let mut start = Vec::new();
    input.by_ref().take(gzip::MAGIC.len() as u64).read_to_end(&mut start)?;
    // Through `dyn`, the readers are compiled once, and not again for each kind of input.
    let input: &mut dyn Read = &mut start.chain(input);
    let mut loaded;
    if start == gzip::MAGIC {
        let mut unpacked = Unpacked::new(input);
        loaded = read_unpacked(&mut unpacked, options)?;
        // The checksum is at the very end.
        io::copy(&mut unpacked, &mut io::sink())?;
    } else {
        loaded = read_unpacked(input, options)?;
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

/// Reads an image, a snapshot or a text, whichever the head of `input` shows.
fn read_unpacked(input: &mut dyn Read, options: &ReadOptions) -> Result<Loaded, Error> {
    let mut rest = BufReader::with_capacity(BUFFER_BYTES, text(input));
    let mut start = read_blank_space(&mut rest)?;
    let blanks = start.len();
    rest.by_ref().take(HEAD_BYTES as u64).read_to_end(&mut start)?;
    let head = &start[blanks..];

    let Some(format) = signed_format(head, options)? else {
        return read_text(&start, &mut start.chain(rest), options);
    };
    let input = &mut head.chain(rest);
    let loaded = match format {
        Format::Png => png::read(input, options)?,
        Format::Snapshot => snapshot::read(input, options)?,
        _ => with_comments(netpbm::read(input, options)?, head),
    };
    as_asked(loaded, options)
}

/// Reads the text in `input`, whose first bytes are also in `start`.
fn read_text(
    start: &[u8],
    input: &mut dyn BufRead,
    options: &ReadOptions,
) -> Result<Loaded, Error> {
    // A rule in the heading says what a cell may be, so it is sought first.
    let named = homemade::rule_above(Text { bytes: start, first_line: 1 });
    let under_rule = &options.or_rule(named.map(|named| named.rule));

    let head = start.trim_ascii_start();
    let format = options.from.map(|choice| choice.format);
    let streamed = |loaded| as_asked(with_comments(loaded, start), under_rule);
    let mut loaded = match format.or_else(|| long_digits(head, under_rule.rule)) {
        Some(Format::Course) => streamed(digits::read_course(input, 1, under_rule)?)?,
        Some(Format::Grid) => streamed(digits::read_grid(input, 1, under_rule)?)?,
        _ => {
            let text = Text { bytes: &read_whole(input)?, first_line: 1 };
            match options.from {
                Some(choice) => readers::read_as(choice, text, options)?,
                None => readers::read_any(text, options, under_rule)?,
            }
        }
    };

    // Only now is it known where the heading ends, and that the format has one.
    if let Some(NamedRule { rule, line }) = named
        && line <= loaded.end_of_heading
        && rule != Rule::CONWAY
    {
        loaded.board = loaded.board.with_rule(rule);
        if options.rule.is_none() {
            loaded.notes.push(format!("the rule is {rule}, as the heading says"));
        }
    }
    Ok(loaded)
}

/// Keeps the comments in the `start` of a streamed file. They stand above the cells, or among the
/// words of an image's header.
fn with_comments(mut loaded: Loaded, start: &[u8]) -> Loaded {
    let mut words_left: usize = match loaded.format {
        Format::Pgm => 4,
        Format::Pbm => 3,
        _ => 1,
    };
    for line in (Text { bytes: start, first_line: 1 }).filled_lines() {
        if words_left > 0 && line.bytes.starts_with(b"#") {
            loaded.keep([line]);
            loaded.end_of_heading = line.number;
        } else {
            words_left = words_left.saturating_sub(digits::word::fields(line.bytes).count());
        }
    }
    loaded
}

/// The format of a file that starts with `head`, if it is to be read as an image or a snapshot.
fn signed_format(head: &[u8], options: &ReadOptions) -> Result<Option<Format>, Error> {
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
        None => return Ok(signed),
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

/// Takes a text into memory.
fn read_whole(input: &mut dyn BufRead) -> Result<Vec<u8>, Error> {
    let mut bytes = Vec::new();
    input.take(MAX_PATTERN_BYTES + 1).read_to_end(&mut bytes)?;
    if bytes.len() as u64 > MAX_PATTERN_BYTES {
        return Err(Error::Refused(format!(
            "a pattern file may not pass the limit of {} MiB; keep such boards as .gol",
            MAX_PATTERN_BYTES / MIB
        )));
    }
    Ok(bytes)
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
