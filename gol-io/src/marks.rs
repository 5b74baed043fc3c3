//! The two characters that draw a picture.

use crate::Error;

/// The characters that stand for a dead and a live cell in a [picture](crate::Format::Picture).
///
/// The default is `-` and `@`, which Swarthmore's programs print.
///
/// ```
/// use gol_io::{Format, Marks, WriteOptions};
///
/// let mut options = WriteOptions::default();
/// options.marks = Some(Marks::new('.', 'X')?);
///
/// let mut file = Vec::new();
/// gol_io::write(&mut file, &"010 001".parse()?, Format::Picture, &options)?;
/// assert_eq!(file, b".X.\n..X\n");
/// # Ok::<(), gol_io::Error>(())
/// ```
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub struct Marks {
    dead: char,
    alive: char,
}

impl Marks {
    /// The dead mark may be a space.
    ///
    /// # Errors
    ///
    /// [`Error::Refused`] if the marks are the same, or if one is of those that part cells: blanks,
    /// commas, semicolons, bars, quotes and brackets.
    pub fn new(dead: char, alive: char) -> Result<Self, Error> {
        if dead != alive && (dead == ' ' || is_mark(dead)) && is_mark(alive) {
            return Ok(Self { dead, alive });
        }
        Err(Error::Refused(format!(
            "{dead:?} and {alive:?} cannot draw a picture: the marks must differ, \
             and be none of {PUNCTUATION}"
        )))
    }

    /// The mark of a dead cell.
    pub fn dead(self) -> char {
        self.dead
    }

    /// The mark of a live cell.
    pub fn alive(self) -> char {
        self.alive
    }
}

impl Default for Marks {
    fn default() -> Self {
        Self { dead: '-', alive: '@' }
    }
}

/// What stands between and around cells, beside blanks.
const PUNCTUATION: &str = ",;|\"'()[]{}";
/// It follows some symbols to make them emoji, and takes no room.
pub(crate) const EMOJI_SELECTOR: char = '\u{FE0F}';

/// Whether `character` can stand for a cell.
pub(crate) fn is_mark(character: char) -> bool {
    let is_unseen =
        character.is_whitespace() || character.is_control() || character == EMOJI_SELECTOR;
    !is_unseen && !PUNCTUATION.contains(character)
}
