//! From a board to bytes.

use std::io::{BufWriter, Write};
use std::path::Path;

use gol_core::Board;

use crate::snapshot::{Header, Origin};
use crate::whole_file::BUFFER_BYTES;
use crate::{Error, Format, Marks, WholeFile, digits, homemade, netpbm, pattern};

/// What a file may say beside the board.
///
/// Each format takes the fields that it has room for, and ignores the rest. More fields may come,
/// so start from the default and set those that you need.
///
/// ```
/// use gol_io::{Format, WriteOptions};
///
/// let mut options = WriteOptions::default();
/// options.life_cycles = Some(20);
///
/// let mut file = Vec::new();
/// gol_io::write(&mut file, &"01 10".parse()?, Format::Course, &options)?;
/// assert_eq!(file, b"2\n0 1 \n1 0 \n20\n");
/// # Ok::<(), gol_io::Error>(())
/// ```
#[derive(Clone, Debug, Default)]
#[non_exhaustive]
pub struct WriteOptions {
    /// The count that ends a course board, or the generations in Swarthmore's header.
    pub life_cycles: Option<u64>,
    /// The generation that the board shows, for RLE and snapshots.
    pub generation: u64,
    /// For a snapshot, the job's first board. By default, this one.
    pub origin: Option<Origin>,
    /// For a picture, its marks. By default, `-` and `@`.
    pub marks: Option<Marks>,
    /// Lines to keep as comments, such as [those of the input](crate::Loaded::comments).
    pub comments: Vec<Vec<u8>>,
}

/// Saves `board` in the format of the path's extension, whole or not at all.
///
/// The file is written as a [`WholeFile`], so an older one of that name survives any failure.
///
/// ```
/// use gol_core::Board;
/// use gol_io::{ReadOptions, WriteOptions};
///
/// # let folder = tempfile::tempdir()?;
/// let path = folder.path().join("glider.rle");
/// let glider: Board = "010 001 111".parse()?;
/// gol_io::save(&path, &glider, &WriteOptions::default())?;
/// assert_eq!(gol_io::open(&path, &ReadOptions::default())?.board, glider);
/// # Ok::<(), gol_io::Error>(())
/// ```
///
/// # Errors
///
/// [`Error::InFile`], if the extension is unknown, if its format [cannot hold](Format::check_holds)
/// the board, or if the file cannot be written.
pub fn save(path: &Path, board: &Board, options: &WriteOptions) -> Result<(), Error> {
    save_as(path, board, Format::for_path(path)?, options)
}

/// Saves `board` as [`save`] does, but in `format`, whatever the extension is.
///
/// # Errors
///
/// [`Error::InFile`], if the format [cannot hold](Format::check_holds) the board, or if the file
/// cannot be written.
pub fn save_as(
    path: &Path,
    board: &Board,
    format: Format,
    options: &WriteOptions,
) -> Result<(), Error> {
    format.check_holds(board).map_err(|error| error.in_file(path))?;
    WholeFile::write_with(path, |file| write(file, board, format, options))
}

/// Writes `board` in `format`, a row at a time.
///
/// The output is buffered here, and flushed at the end. A grid is written for any board, even one
/// so small that it could be read back as a course board, since that is how answers are printed.
///
/// # Errors
///
/// [`Error::Refused`], before anything is written, if the format [cannot hold](Format::check_holds)
/// the board. [`Error::Io`] if `out` fails.
pub fn write(
    mut out: impl Write,
    board: &Board,
    format: Format,
    options: &WriteOptions,
) -> Result<(), Error> {
    if format != Format::Grid {
        format.check_holds(board)?;
    }
    let out = &mut BufWriter::with_capacity(BUFFER_BYTES, &mut out as &mut dyn Write);
    let comments = &comment_lines(format, &options.comments)[..];
    if !matches!(
        format,
        Format::Rle | Format::Pbm | Format::PlainPbm | Format::Pgm | Format::UnitPgm
    ) {
        out.write_all(comments)?; // Those have theirs after a first line of their own.
    }
    match format {
        Format::Course => digits::write_course(out, board, options.life_cycles)?,
        Format::Grid => digits::write_grid(out, board)?,
        Format::Rle => pattern::write_rle(out, board, options.generation, comments)?,
        Format::Plaintext => {
            // With every cell drawn, the picture is centred as it was on a board of this size.
            writeln!(out, "!A {} board", board.size())?;
            homemade::write_picture(out, board, Marks::new('.', 'O')?)?;
        }
        Format::Pbm | Format::PlainPbm | Format::Pgm | Format::UnitPgm => {
            netpbm::write(out, board, format, comments)?;
        }
        Format::Picture => homemade::write_picture(out, board, options.marks.unwrap_or_default())?,
        Format::RowCommaColumn
        | Format::RowColumn
        | Format::XCommaY
        | Format::XY
        | Format::Swarthmore
        | Format::SwarthmoreUncounted => {
            homemade::write_list(out, board, format, options.life_cycles.unwrap_or(0))?;
        }
        Format::Snapshot => {
            let origin = options.origin.unwrap_or_else(|| Origin::of(board, options.generation));
            let header = Header::new(board, options.generation, origin);
            header.write(&mut *out)?;
            header.write_rows(&mut *out, board, 0)?;
        }
        Format::Life105 | Format::Life106 | Format::Macrocell | Format::Png => {
            unreachable!("refused above")
        }
    }
    out.flush()?;
    Ok(())
}

/// Each of `comments` on a line that `format` takes for a comment.
fn comment_lines(format: Format, comments: &[Vec<u8>]) -> Vec<u8> {
    let (own_mark, added): (&[u8], &[u8]) = match format {
        Format::Rle => (b"#", b"#C "),
        Format::Plaintext => (b"!", b"!"),
        _ if format.keeps_comments() => (b"# ", b"# "),
        _ => return Vec::new(),
    };
    let mut text = Vec::new();
    for line in comments.iter().flat_map(|comment| comment.split(|byte| b"\r\n".contains(byte))) {
        if !line.starts_with(own_mark) {
            text.extend(added);
        }
        text.extend(line);
        text.push(b'\n');
    }
    text
}
