//! What a reader is given.

use gol_core::{Board, Rule, Size};

use crate::error::MIB;
use crate::{Error, FormatChoice, Suggestion};

/// How to read a board.
///
/// By default the file decides everything, and memory is not checked. More fields may come, so
/// start from the default and set those that you need. For files from strangers, set
/// [`ReadOptions::memory`]: a few bytes can ask for a vast board.
///
/// ```
/// use gol_core::Size;
/// use gol_io::ReadOptions;
///
/// let mut options = ReadOptions::default();
/// options.size = Some(Size::new(5, 3)?);
/// options.memory = Some(1 << 20);
///
/// let loaded = gol_io::read("3o!".as_bytes(), &options)?;
/// assert_eq!(loaded.board, "00000 01110 00000".parse()?);
/// # Ok::<(), gol_io::Error>(())
/// ```
#[derive(Clone, Debug)]
#[non_exhaustive]
pub struct ReadOptions {
    /// The board to place the file's cells on, in place of the one that the file names.
    pub size: Option<Size>,
    /// The memory that there is for a board, in bytes. A larger one is refused before allocating.
    pub memory: Option<u64>,
    /// Read the file as this format, whatever it looks like.
    pub from: Option<FormatChoice>,
    /// The rule to give the board, in place of the file's. Only under one of many states may a
    /// course board or a grid have cells above 2.
    pub rule: Option<Rule>,
    /// Swap dead and alive in what the file draws. A margin around that stays dead.
    pub invert: bool,
    /// Gives the words for a [`Suggestion`] in a note or an error. By default they are plain words.
    pub spell_suggestion: fn(Suggestion) -> String,
}

impl Default for ReadOptions {
    fn default() -> Self {
        Self {
            size: None,
            memory: None,
            from: None,
            rule: None,
            invert: false,
            spell_suggestion: |suggestion| suggestion.to_string(),
        }
    }
}

impl ReadOptions {
    /// The caller's words for `suggestion`.
    pub(crate) fn spell(&self, suggestion: Suggestion) -> String {
        (self.spell_suggestion)(suggestion)
    }

    /// The highest number that a cell written in digits may be.
    pub(crate) fn last_state(&self) -> u8 {
        (self.rule.unwrap_or_default().states() - 1) as u8
    }

    /// The same, with the file's `rule` unless the caller has named one.
    pub(crate) fn or_rule(&self, rule: Option<Rule>) -> Self {
        Self { rule: self.rule.or(rule), ..self.clone() }
    }

    /// The caller's rule, if it has many states.
    pub(crate) fn rule_of_many_states(&self) -> Option<Rule> {
        self.rule.filter(|rule| !rule.is_life_like())
    }

    /// Checks that a board of `size` fits in [`Self::memory`].
    pub(crate) fn check_fits(&self, size: Size) -> Result<(), Error> {
        let planes = 1 + self.rule_of_many_states().map_or(0, Rule::upper_planes);
        let row_bytes = (size.words_per_row() * size_of::<u64>()) as u64;
        let needed = row_bytes * size.height() as u64 * planes as u64;
        if let Some(memory) = self.memory
            && needed > memory
        {
            return Err(Error::Refused(format!(
                "a {size} board is too large for memory: it needs {} MiB, \
                 and the limit here is {} MiB",
                needed.div_ceil(MIB),
                memory / MIB
            )));
        }
        Ok(())
    }

    /// An empty board of `size`, if it fits in [`Self::memory`].
    pub(crate) fn new_board(&self, size: Size) -> Result<Board, Error> {
        self.check_fits(size)?;
        Ok(Board::new(size)?)
    }
}
