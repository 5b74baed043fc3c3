//! From bytes to a board: unpack, decode, tell the format, and hand over to its reader.

use std::fs::File;
use std::io::{self, BufRead, BufReader, Cursor, Read};
use std::path::Path;

use encoding_rs_io::DecodeReaderBytesBuilder;
use flate2::read::MultiGzDecoder;

use crate::{Error, Format, Loaded, ReadOptions, digits, netpbm, pattern, snapshot};

/// The most that a gzipped file may unpack to, and the most blank space before any file's content.
const MAX_UNPACKED: u64 = 64 << 20;
/// The longest pattern file, which is held in memory to be read twice.
const MAX_PATTERN: u64 = 1 << 30;
/// How much of a file's start is used to tell its format.
const HEAD: u64 = 64 << 10;

/// Files that people mistake for boards, by their first bytes.
const FOREIGN: [(&[u8], &str); 4] = [
    (b"PK\x03\x04", "a zip archive or a workbook; unpack it, or save the sheet as CSV"),
    (b"\x89PNG", "a PNG picture; convert it to PBM or PGM"),
    (b"GIF8", "a GIF picture; convert it to PBM or PGM"),
    (b"#MCell", "an MCell pattern; open it in Golly, and save it as RLE"),
];

/// Reads the board in the file at `path`. Errors name the file.
pub fn open(path: &Path, options: &ReadOptions) -> Result<Loaded, Error> {
    File::open(path)
        .map_err(Error::from)
        .and_then(|file| read(file, options))
        .map_err(|e| e.in_file(path))
}

/// Reads a board in any format. Course boards, grids, images and snapshots are streamed.
pub fn read(mut input: impl Read, options: &ReadOptions) -> Result<Loaded, Error> {
    let (head, input) = peek(&mut input as &mut dyn Read, 2)?;
    let loaded = if head == [0x1F, 0x8B] {
        let mut unpacked = Unpacked(MultiGzDecoder::new(input).take(MAX_UNPACKED + 1));
        let loaded = read_unpacked(&mut unpacked, options)?;
        io::copy(&mut unpacked, &mut io::sink())?; // The checksum comes last.
        loaded
    } else {
        read_unpacked(&mut { input }, options)?
    };
    pattern::move_to(loaded, options)
}

/// `input` as UTF-8: without a byte-order mark, and converted from UTF-16 if it has such a mark.
/// Anything else passes through unchanged.
#[doc(hidden)] // For gol-bench.
pub fn text(input: impl Read) -> impl Read {
    DecodeReaderBytesBuilder::new().utf8_passthru(true).strip_bom(true).build(input)
}

fn read_unpacked(input: &mut dyn Read, options: &ReadOptions) -> Result<Loaded, Error> {
    let mut decoded = BufReader::new(text(input));
    let line = skip_blank_space(&mut decoded)?;
    let (head, input) = peek(decoded, HEAD)?;
    let input = &mut BufReader::with_capacity(HEAD as usize, input);
    if let Some((_, kind)) = FOREIGN.iter().find(|(magic, _)| head.starts_with(magic)) {
        return Err(Error::Refused(format!("this cannot be read: it is {kind}")));
    }
    match &head[..] {
        [] => Err(Error::Refused("the input is empty: it holds no board".into())),
        _ if options.bare_grid => digits::read_grid(input, line, options),
        _ if head.starts_with(&snapshot::MAGIC[..4]) => snapshot::read(input, options),
        [b'P', b'1'..=b'7', ..] => netpbm::read(input, options),
        _ if digits::looks_like(&head) => digits::read(&head, input, line, options),
        _ if head.contains(&0) && !head.starts_with(b"#") => Err(Error::Refused(
            "this is no board that can be read: it is neither text, PBM, PGM nor a snapshot".into(),
        )),
        _ => {
            let mut text = Vec::new();
            input.take(MAX_PATTERN + 1).read_to_end(&mut text)?;
            if text.len() as u64 > MAX_PATTERN {
                return Err(Error::Refused(format!(
                    "a pattern file may not pass the limit of {} MiB; keep such boards as .gol",
                    MAX_PATTERN >> 20
                )));
            }
            match pattern::format_of(&text) {
                Format::Grid => digits::read(&text, &mut &text[..], line, options),
                format => {
                    pattern::read(format, pattern::Text { bytes: &text, first_line: line }, options)
                }
            }
        }
    }
}

/// Gives the first `len` bytes, and a reader that starts again from the first.
fn peek(mut input: impl Read, len: u64) -> io::Result<(Vec<u8>, impl Read)> {
    let mut head = Vec::new();
    input.by_ref().take(len).read_to_end(&mut head)?;
    Ok((head.clone(), Cursor::new(head).chain(input)))
}

/// Moves to the first byte that is not white space, and gives its line.
fn skip_blank_space(input: &mut impl BufRead) -> Result<u64, Error> {
    let (mut line, mut previous, mut skipped) = (1, 0, 0);
    while skipped <= MAX_UNPACKED {
        let buffer = input.fill_buf()?;
        let blanks = buffer.len() - buffer.trim_ascii_start().len();
        if blanks == 0 {
            return Ok(line);
        }
        for &byte in &buffer[..blanks] {
            line += u64::from(byte == b'\r' || (byte == b'\n' && previous != b'\r'));
            previous = byte;
        }
        input.consume(blanks);
        skipped += blanks as u64;
    }
    Err(Error::Refused(format!(
        "the input starts with blank space past the limit of {} MiB",
        MAX_UNPACKED >> 20
    )))
}

/// A gzip stream that fails, rather than ends, at the limit.
struct Unpacked<R>(io::Take<MultiGzDecoder<R>>);

impl<R: Read> Read for Unpacked<R> {
    fn read(&mut self, buffer: &mut [u8]) -> io::Result<usize> {
        let read = self
            .0
            .read(buffer)
            .map_err(|error| io::Error::other(format!("the gzip data is damaged: {error}")))?;
        if self.0.limit() == 0 {
            return Err(io::Error::other(format!(
                "the gzip data unpacks to more than the limit of {} MiB; if you trust it, unpack it with gunzip first",
                MAX_UNPACKED >> 20
            )));
        }
        Ok(read)
    }
}
