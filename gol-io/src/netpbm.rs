//! PBM and PGM images, in which the image is the board.

use std::io::{self, BufRead, Write};

use gol_core::{Board, Size};

use crate::error::quoted;
use crate::row_buffer::{RowBuffer, unpack};
use crate::{Error, Format, Loaded, ReadOptions};

pub(crate) fn read(input: &mut dyn BufRead, options: &ReadOptions) -> Result<Loaded, Error> {
    let mut magic = [0; 2];
    input.read_exact(&mut magic)?;
    let format = match magic[1] {
        b'1' | b'4' => Format::Pbm,
        b'2' | b'5' => Format::Pgm,
        _ => {
            return Err(Error::Refused("a colour image is no board; save it as PBM or PGM".into()));
        }
    };
    let mut image = Image { input, line: 1, previous: 0 };
    let size = Size::new(image.number("the width")?, image.number("the height")?)?;
    let maxval = if format == Format::Pgm { image.number("the largest grey value")? } else { 1 };
    if !(1..=65535).contains(&maxval) {
        return Err(Error::at(
            image.line,
            format!("the largest grey value must be from 1 to 65535, not {maxval}"),
        ));
    }

    let mut board = options.new_board(size)?;
    let (mut samples, mut cells, mut packed) =
        (vec![0; size.width()], Vec::new(), RowBuffer::default());
    for y in 0..size.height() {
        image.row(magic[1], maxval, &mut samples).map_err(|error| match error {
            Error::Io(error) if error.kind() == io::ErrorKind::UnexpectedEof => Error::Refused(
                format!("the image is truncated: it ends in row {} of {}", y + 1, size.height()),
            ),
            other => other,
        })?;
        if let Some(sample) = samples.iter().find(|&&sample| sample > maxval) {
            return Err(Error::Refused(format!(
                "row {} holds the value {sample}, above the largest, {maxval}",
                y + 1
            )));
        }
        cells.clear();
        cells.extend(samples.iter().map(|&sample| u8::from(2 * sample > maxval)));
        board.set_row(y, packed.pack(&cells))?;
    }
    if image.skip_blanks()?.is_some() {
        return Err(Error::Refused(format!(
            "more data follows the {size} image; check its header, and that it was not saved as text with other line ends"
        )));
    }
    Ok(Loaded::new(board, format))
}

struct Image<'a> {
    input: &'a mut dyn BufRead,
    line: u64,
    previous: u8,
}

impl Image<'_> {
    fn row(&mut self, kind: u8, maxval: usize, samples: &mut [usize]) -> Result<(), Error> {
        if kind < b'4' {
            for sample in samples {
                let first =
                    self.skip_blanks()?.ok_or(io::Error::from(io::ErrorKind::UnexpectedEof))?;
                *sample =
                    if kind == b'2' { self.number("a grey value")? } else { self.bit(first)? };
            }
            return Ok(());
        }
        let bits = if kind == b'4' {
            1
        } else if maxval < 256 {
            8
        } else {
            16
        };
        let mut bytes = vec![0; (samples.len() * bits).div_ceil(8)];
        self.input.read_exact(&mut bytes)?;
        for (x, sample) in samples.iter_mut().enumerate() {
            *sample = match bits {
                1 => (bytes[x / 8] >> (7 - x % 8) & 1).into(),
                8 => bytes[x].into(),
                _ => u16::from_be_bytes([bytes[2 * x], bytes[2 * x + 1]]).into(),
            };
        }
        Ok(())
    }

    fn bit(&mut self, digit: u8) -> Result<usize, Error> {
        self.take(digit);
        match digit {
            b'0' | b'1' => Ok((digit - b'0').into()),
            _ => Err(Error::at(
                self.line,
                format!("a PBM pixel is 0 or 1, not {}", quoted(&[digit])),
            )),
        }
    }

    /// Reads a number, and the one blank after it: binary data may start with what looks like another.
    fn number(&mut self, what: &str) -> Result<usize, Error> {
        self.skip_blanks()?;
        let (line, mut word) = (self.line, Vec::new());
        while let Some(byte) = self.peek()?.filter(|_| word.len() < 20) {
            if byte == b'#' {
                self.skip_comment()?;
                continue;
            }
            self.take(byte);
            if byte.is_ascii_whitespace() {
                break;
            }
            word.push(byte);
        }
        let number = str::from_utf8(&word).ok().and_then(|word| word.parse().ok());
        number.ok_or_else(|| {
            Error::at(
                line,
                format!(
                    "expected {what}, a whole number within the limits, but found {}",
                    quoted(&word)
                ),
            )
        })
    }

    /// Skips blanks and comments, and gives the byte after them.
    fn skip_blanks(&mut self) -> io::Result<Option<u8>> {
        loop {
            match self.peek()? {
                Some(b'#') => self.skip_comment()?,
                Some(byte) if byte.is_ascii_whitespace() => self.take(byte),
                other => return Ok(other),
            }
        }
    }

    fn skip_comment(&mut self) -> io::Result<()> {
        while let Some(byte) = self.peek()?.filter(|byte| !b"\r\n".contains(byte)) {
            self.take(byte);
        }
        Ok(())
    }

    fn peek(&mut self) -> io::Result<Option<u8>> {
        Ok(self.input.fill_buf()?.first().copied())
    }

    fn take(&mut self, byte: u8) {
        self.line += u64::from(byte == b'\r' || (byte == b'\n' && self.previous != b'\r'));
        self.previous = byte;
        self.input.consume(1);
    }
}

pub(crate) fn write_pbm(out: &mut dyn Write, board: &Board) -> Result<(), Error> {
    write!(out, "P4\n{} {}\n", board.width(), board.height())?;
    for y in 0..board.height() {
        let bytes = board.row(y).live.iter().flat_map(|word| word.reverse_bits().to_be_bytes());
        out.write_all(&bytes.take(board.width().div_ceil(8)).collect::<Vec<u8>>())?;
    }
    Ok(())
}

pub(crate) fn write_pgm(out: &mut dyn Write, board: &Board) -> Result<(), Error> {
    write!(out, "P5\n{} {}\n255\n", board.width(), board.height())?;
    let mut cells = Vec::new();
    for y in 0..board.height() {
        unpack(board.row(y), board.width(), &mut cells);
        cells.iter_mut().for_each(|cell| *cell = cell.wrapping_neg());
        out.write_all(&cells)?;
    }
    Ok(())
}
