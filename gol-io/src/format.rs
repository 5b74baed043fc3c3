//! The formats, their extensions, and what each can hold.

use std::fmt;
use std::path::Path;

use gol_core::{Board, Edges, Rule};

use crate::Error;

/// A file format.
///
/// Reading finds the format from a file's content, and reports it in
/// [`Loaded::format`](crate::Loaded::format). Saving chooses it from the file's extension. Only a
/// snapshot holds every board together with its rule and edges, so a program that will save after a
/// long run should ask [`Format::check_holds`] before it starts.
///
/// ```
/// use std::path::Path;
///
/// use gol_core::Board;
/// use gol_io::Format;
///
/// let format = Format::for_path(Path::new("glider.pbm"))?;
/// assert_eq!(format, Format::Pbm);
/// assert!(!format.keeps_rule());
///
/// let with_an_immortal: Board = "010 002 111".parse()?;
/// assert!(format.check_holds(&with_an_immortal).is_err());
/// # Ok::<(), gol_io::Error>(())
/// ```
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
#[non_exhaustive]
pub enum Format {
    /// A course board (`.dat`): n, then n x n cells, then the number of generations.
    Course,
    /// Bare rows of numbers (`.txt`, `.out`), as the course's harness prints them.
    Grid,
    /// Run-length encoding (`.rle`).
    Rle,
    /// Plaintext (`.cells`).
    Plaintext,
    /// Life 1.05, read only.
    Life105,
    /// Life 1.06, read only.
    Life106,
    /// Golly's macrocell, read only.
    Macrocell,
    /// A bitmap (`.pbm`), in which black is alive.
    Pbm,
    /// A greymap (`.pgm`), in which white is alive.
    Pgm,
    /// Our [snapshot](crate::snapshot) (`.gol`).
    Snapshot,
    /// Rows in any two [marks](crate::Marks), perhaps under a title or a size.
    Picture,
    /// A line `row,column` for each live cell, counted from 0 at the top left.
    RowCommaColumn,
    /// A line `row column` for each live cell.
    RowColumn,
    /// A line `x,y` for each live cell.
    XCommaY,
    /// A line `x y` for each live cell.
    XY,
    /// The rows, the columns, the generations and the number of live cells, and then a line
    /// `row column` for each.
    Swarthmore,
    /// [`Self::Swarthmore`] without the number of live cells.
    SwarthmoreUncounted,
    /// A bitmap in text (P1). It is read as [`Self::Pbm`].
    PlainPbm,
    /// A greymap whose largest value is 1. It is read as [`Self::Pgm`].
    UnitPgm,
    /// A picture in a light and a dark colour, which [`painting`](crate::painting) writes.
    Png,
}

/// A format, its name, its usual extension, and what a message calls it.
type Words = (Format, &'static str, &'static str, &'static str);

const WORDS: [Words; 20] = [
    (Format::Course, "course", "dat", "a course board"),
    (Format::Grid, "grid", "txt", "a bare grid"),
    (Format::Picture, "picture", "txt", "a picture"),
    (Format::RowCommaColumn, "row,col", "csv", "a coordinate list"),
    (Format::RowColumn, "row-col", "txt", "a coordinate list"),
    (Format::XCommaY, "x,y", "csv", "a coordinate list"),
    (Format::XY, "x-y", "txt", "a coordinate list"),
    (Format::Swarthmore, "swarthmore", "txt", "Swarthmore's coordinate list"),
    (Format::SwarthmoreUncounted, "swarthmore-uncounted", "txt", "Swarthmore's coordinate list"),
    (Format::Rle, "rle", "rle", "RLE"),
    (Format::Plaintext, "cells", "cells", "plaintext"),
    (Format::Life105, "life105", "lif", "Life 1.05"),
    (Format::Life106, "life106", "lif", "Life 1.06"),
    (Format::Macrocell, "macrocell", "mc", "macrocell"),
    (Format::Pbm, "pbm", "pbm", "PBM"),
    (Format::PlainPbm, "p1", "pbm", "PBM"),
    (Format::Pgm, "pgm", "pgm", "PGM"),
    (Format::UnitPgm, "pgm1", "pgm", "PGM"),
    (Format::Png, "png", "png", "PNG"),
    (Format::Snapshot, "snapshot", "gol", "a snapshot"),
];

/// The formats that are written, by extension.
const EXTENSIONS: [(&str, Format); 8] = [
    ("dat", Format::Course),
    ("txt", Format::Grid),
    ("out", Format::Grid),
    ("rle", Format::Rle),
    ("cells", Format::Plaintext),
    ("pbm", Format::Pbm),
    ("pgm", Format::Pgm),
    ("gol", Format::Snapshot),
];

/// The most numbers in a course board whose size looks like a cell of Life: the size 2, four cells
/// and two counts.
const MAX_AMBIGUOUS_CELLS: u64 = 7;

impl Format {
    /// Every format.
    pub fn all() -> impl Iterator<Item = Self> {
        WORDS.into_iter().map(|(format, ..)| format)
    }

    fn words(self) -> Words {
        WORDS.into_iter().find(|words| words.0 == self).expect("every format has a row")
    }

    /// The format to write to `path`, from its extension, in any case.
    ///
    /// # Errors
    ///
    /// If no format is written to that extension. The error lists those that are.
    pub fn for_path(path: &Path) -> Result<Self, Error> {
        let extension = path.extension().unwrap_or_default();
        for (known, format) in EXTENSIONS {
            if extension.eq_ignore_ascii_case(known) {
                return Ok(format);
            }
        }
        let all = EXTENSIONS.map(|(known, _)| format!(".{known}")).join(", ");
        let cause = format!("no board format is written to this extension; use one of {all}");
        Err(Error::Refused(cause).in_file(path))
    }

    /// The name by which a user [chooses](crate::FormatChoice) the format.
    pub fn name(self) -> &'static str {
        self.words().1
    }

    /// The extension that such files usually have, without its dot. Several formats share one, so
    /// [`Self::for_path`] may give another.
    pub fn extension(self) -> &'static str {
        self.words().2
    }

    /// Whether this is a coordinate list with no header, which does not record the board's size.
    pub fn is_bare_list(self) -> bool {
        matches!(self, Self::RowCommaColumn | Self::RowColumn | Self::XCommaY | Self::XY)
    }

    /// How many numbers stand above the pairs, if this is a coordinate list with a header.
    pub(crate) fn header_numbers(self) -> Option<usize> {
        match self {
            Self::Swarthmore => Some(4),
            Self::SwarthmoreUncounted => Some(3),
            _ => None,
        }
    }

    /// Whether [`write`](crate::write()) can write this format.
    pub fn is_written(self) -> bool {
        !matches!(self, Self::Life105 | Self::Life106 | Self::Macrocell | Self::Png)
    }

    /// Whether a file is sure to be read as this format, without its name being given.
    pub fn is_recognised(self) -> bool {
        !self.is_bare_list() && self.header_numbers().is_none() && self != Self::Picture
    }

    /// Whether a file gives the board's size, and not only a pattern.
    pub fn keeps_size(self) -> bool {
        let is_pattern = matches!(self, Self::Plaintext | Self::Life105 | Self::Life106);
        !is_pattern && !self.is_bare_list() && self != Self::Picture
    }

    /// Whether a file records the board's rule and edges.
    pub fn keeps_rule(self) -> bool {
        matches!(self, Self::Rle | Self::Png | Self::Snapshot)
    }

    /// Whether a file records how many generations to run.
    pub fn keeps_life_cycles(self) -> bool {
        self == Self::Course || self.header_numbers().is_some()
    }

    /// Whether a file records the generation that it shows.
    pub fn keeps_generation(self) -> bool {
        matches!(self, Self::Rle | Self::Snapshot)
    }

    /// Whether a file is written with its [comments](crate::WriteOptions::comments).
    pub fn keeps_comments(self) -> bool {
        !matches!(self, Self::Picture | Self::Png | Self::Snapshot)
    }

    /// The error for a kind of edges that gol-core has gained, and this format cannot record.
    pub(crate) fn unknown_edges(self, edges: Edges) -> Error {
        Error::Refused(format!("{self} cannot record {edges} edges"))
    }

    /// Checks that the format gives back the cells of `board`, and otherwise names one that can.
    ///
    /// # Errors
    ///
    /// [`Error::Refused`] if the format is only read, or would lose the board's shape or states.
    pub fn check_holds(self, board: &Board) -> Result<(), Error> {
        let square = board.width() == board.height();
        let in_line = board.width() == 1 || board.height() == 1;
        let cannot = match self {
            Self::Life105 | Self::Life106 | Self::Macrocell => "is read but not written; use .rle",
            Self::Png => "is written by `painting::save_board_png`",
            Self::Course if !square => "must be square; use .txt (a bare grid), .rle or .gol",
            Self::Grid if in_line && looks_like_a_course(board) => {
                "of so few cells in a line could be read back as a course board; use .rle or .gol"
            }
            Self::Rle if board.rule() != Rule::CONWAY && board.has_immortals() => {
                "holds immortals only under Conway's rule; use .gol"
            }
            Self::Course | Self::Grid | Self::Rle | Self::Snapshot => return Ok(()),
            _ if board.has_immortals() => "cannot hold immortals; use .gol, .rle, .dat or .txt",
            _ if !board.rule().is_life_like() && board.rule().states() > 2 => {
                "holds only two states; use .gol, .rle, .dat or .txt"
            }
            _ => return Ok(()),
        };
        Err(Error::Refused(format!("{self} {cannot}")))
    }
}

/// Whether a line of cells is short, or has as many as a course board whose size is the first.
fn looks_like_a_course(line: &Board) -> bool {
    let (cells, side) = (line.size().cells(), u64::from(line.state(0, 0)));
    cells <= MAX_AMBIGUOUS_CELLS || (side * side + 1..=side * side + 3).contains(&cells)
}

impl fmt::Display for Format {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        f.pad(self.words().3)
    }
}
