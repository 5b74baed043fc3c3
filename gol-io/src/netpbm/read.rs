//! Reading images, a row at a time.

use std::io::{self, BufRead};

use gol_core::{RowBuffer, Size};

use super::scanner::Scanner;
use crate::invert::note_if_crowded;
use crate::{Error, Format, Loaded, ReadOptions, Suggestion};

/// The most that the format allows as a largest grey value, which is all that two bytes hold.
const MAX_GREY: usize = 65535;

/// What the header of an image says.
struct ImageHeader {
    /// PBM or PGM.
    format: Format,
    is_binary: bool,
    size: Size,
    largest_sample: usize,
}

/// Reads an image, which is known to start with `P` and a digit.
pub(crate) fn read(input: &mut dyn BufRead, options: &ReadOptions) -> Result<Loaded, Error> {
    let mut scanner = Scanner::new(input);
    let header = read_header(&mut scanner)?;
    let ImageHeader { format, size, largest_sample: largest, .. } = header;

    let is_unit = options.from.is_some_and(|choice| choice.format == Format::UnitPgm);
    let mut brightest = 0;

    let mut board = options.new_board(size)?;
    let mut samples = vec![0; size.width()];
    let mut cells = Vec::new();
    let mut packed = RowBuffer::default();
    for y in 0..size.height() {
        if let Err(error) = read_samples(&mut scanner, &header, &mut samples) {
            return Err(explain_early_end(error, y, size));
        }
        brightest = samples.iter().copied().fold(brightest, usize::max);
        if brightest > largest {
            return Err(Error::Refused(format!(
                "row {} holds the value {brightest}, above the largest, {largest}",
                y + 1
            )));
        }
        cells.clear();
        for &sample in &samples {
            cells.push(u8::from(2 * sample > largest || (is_unit && sample == 1)));
        }
        board.set_row(y, packed.pack(&cells))?;
    }

    if scanner.skip_blanks()?.is_some() {
        return Err(Error::Refused(format!(
            "more data follows the {size} image; check its header, \
             and that it was not saved as text with other line ends"
        )));
    }
    let alive = if format == Format::Pbm { "black" } else { "white" };
    if brightest > 0 && board.population() == 0 {
        return Err(too_faint(brightest, largest, options));
    }
    let notes = Vec::from_iter(note_if_crowded(&board, alive, options));
    Ok(Loaded { notes, ..Loaded::new(board, format) })
}

/// The error for an image that has something on it, but nothing bright enough to be alive.
fn too_faint(brightest: usize, largest: usize, options: &ReadOptions) -> Error {
    let remedy = if brightest == 1 {
        format!("if 1 is alive, use {}", options.spell(Suggestion::From(Format::UnitPgm.into())))
    } else {
        "lower that value in its header".into()
    };
    Error::Refused(format!(
        "the image has no live cells: its brightest pixel, {brightest}, is not above half of its \
         largest value, {largest}; {remedy}"
    ))
}

fn read_header(scanner: &mut Scanner<'_>) -> Result<ImageHeader, Error> {
    let (format, is_binary) = match scanner.bytes(2)?.as_slice() {
        b"P1" => (Format::Pbm, false),
        b"P2" => (Format::Pgm, false),
        b"P4" => (Format::Pbm, true),
        b"P5" => (Format::Pgm, true),
        _ => return Err(Error::refused("a colour image is no board; save it as PBM or PGM")),
    };
    let width = scanner.number("the width")?;
    let height = scanner.number("the height")?;
    let size = Size::new(width, height)?;
    if format == Format::Pbm {
        return Ok(ImageHeader { format, is_binary, size, largest_sample: 1 });
    }

    let largest_sample = scanner.number("the largest grey value")?;
    if !(1..=MAX_GREY).contains(&largest_sample) {
        let cause =
            format!("the largest grey value must be from 1 to {MAX_GREY}, not {largest_sample}");
        return Err(Error::at(scanner.line, cause));
    }
    Ok(ImageHeader { format, is_binary, size, largest_sample })
}

/// Fills `samples` with the next row.
fn read_samples(
    scanner: &mut Scanner<'_>,
    header: &ImageHeader,
    samples: &mut [usize],
) -> Result<(), Error> {
    match header.format {
        format if !header.is_binary => {
            for sample in samples {
                *sample = if format == Format::Pbm { scanner.bit()? } else { scanner.grey()? };
            }
        }
        // Eight samples to a byte, from its highest bit down.
        Format::Pbm => {
            let bytes = scanner.bytes(samples.len().div_ceil(8))?;
            for (x, sample) in samples.iter_mut().enumerate() {
                *sample = usize::from((bytes[x / 8] >> (7 - x % 8)) & 1);
            }
        }
        // One byte to a sample, if that is enough.
        _ if header.largest_sample <= usize::from(u8::MAX) => {
            let bytes = scanner.bytes(samples.len())?;
            for (sample, byte) in samples.iter_mut().zip(bytes) {
                *sample = usize::from(byte);
            }
        }
        // Otherwise two, with the high byte first.
        _ => {
            let bytes = scanner.bytes(2 * samples.len())?;
            let (pairs, _) = bytes.as_chunks::<2>();
            for (sample, &pair) in samples.iter_mut().zip(pairs) {
                *sample = usize::from(u16::from_be_bytes(pair));
            }
        }
    }
    Ok(())
}

/// Says where the image ends, if `error` is that the input ran out in row `y`.
fn explain_early_end(error: Error, y: usize, size: Size) -> Error {
    match error {
        Error::Io(error) if error.kind() == io::ErrorKind::UnexpectedEof => Error::Refused(
            format!("the image is truncated: it ends in row {} of {}", y + 1, size.height()),
        ),
        other => other,
    }
}
