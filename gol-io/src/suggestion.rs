//! The choices that a reader's messages may suggest to the user.

use std::fmt;

use crate::FormatChoice;

/// A choice that a note or an error suggests to the user.
///
/// Only the calling program knows how its user makes such a choice: by a flag, a menu or a field.
/// So a reader asks [`ReadOptions::spell_suggestion`](crate::ReadOptions::spell_suggestion) for
/// the words. They should be a noun phrase, as the plain words of `Display` are.
///
/// ```
/// use gol_io::{ReadOptions, Suggestion};
///
/// fn as_setting(suggestion: Suggestion) -> String {
///     match suggestion {
///         Suggestion::Size { width, height } => format!("board = [{width}, {height}]"),
///         other => other.to_string(),
///     }
/// }
///
/// let too_wide = "x = 5, y = 1, rule = B3/S23:T2,2\n5o!".as_bytes();
/// let mut options = ReadOptions::default();
/// options.spell_suggestion = as_setting;
/// let error = gol_io::read(too_wide, &options).unwrap_err();
/// assert!(error.to_string().ends_with("it needs at least board = [5, 1]"));
/// ```
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
#[non_exhaustive]
pub enum Suggestion {
    /// A board of this size. A pattern may need more than a [`gol_core::Size`] can hold.
    Size {
        /// The number of columns.
        width: u64,
        /// The number of rows.
        height: u64,
    },
    /// A board of whatever size the user likes.
    AnySize,
    /// Reading the file as this format.
    From(FormatChoice),
    /// Reading the file as whatever format the user knows it to be.
    AnyFormat,
    /// Swapping dead and alive.
    Invert,
    /// Reading the cells under a rule of more states.
    AnyRule,
}

impl fmt::Display for Suggestion {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        match self {
            Self::Size { width, height } => write!(f, "a size of {width}x{height}"),
            Self::AnySize => write!(f, "a size of your own"),
            Self::From(choice) => write!(f, "the format `{choice}`"),
            Self::AnyFormat => write!(f, "a format of your choice"),
            Self::Invert => write!(f, "inverted reading"),
            Self::AnyRule => write!(f, "a rule that has them, or give their number"),
        }
    }
}
