//! What a reader gives back.

use gol_core::Board;

use crate::Format;
use crate::error::quoted;
use crate::text::{Text, TextLine};

/// A board, and what else its file said.
///
/// [`open`](crate::open) and [`read`](crate::read()) give one. Where a file leaves something open,
/// such as the size of the board under a pattern, the reader chooses and says so in
/// [`Loaded::notes`]. It prints nothing, so the caller should show them.
#[derive(Clone, Debug)]
#[non_exhaustive]
pub struct Loaded {
    /// The cells, with the rule that was asked for, or else the file's, or else Conway's. The edges
    /// are the file's, or else a torus.
    pub board: Board,
    /// Whether the file itself names a rule or edges other than Conway's on a torus.
    pub has_rule: bool,
    /// The format that was found.
    pub format: Format,
    /// The count that ends a course file.
    pub life_cycles: Option<u64>,
    /// The generation that the file says it shows, or else 0.
    pub generation: u64,
    /// The lines that hold no cells: comments, titles and text below the board. They stay bytes,
    /// since they come in any encoding.
    pub comments: Vec<Vec<u8>>,
    /// Choices made for the user, who should be told.
    pub notes: Vec<String>,
    /// The last line of the heading, or 0 if there is none.
    pub(crate) end_of_heading: u64,
}

impl Loaded {
    pub(crate) fn new(board: Board, format: Format) -> Self {
        Self {
            board,
            has_rule: false,
            format,
            life_cycles: None,
            generation: 0,
            comments: Vec::new(),
            notes: Vec::new(),
            end_of_heading: 0,
        }
    }

    /// Adds `lines` to the comments.
    pub(crate) fn keep<'a>(&mut self, lines: impl IntoIterator<Item = TextLine<'a>>) {
        self.comments.extend(lines.into_iter().map(|line| line.bytes.to_vec()));
    }

    /// Notes that `titles` are skipped, though nothing marks them as comments.
    pub(crate) fn note_titles(&mut self, titles: &[TextLine<'_>]) {
        let [first, others @ ..] = titles else { return };
        let more = match others.len() {
            0 => String::new(),
            count => format!(", with {count} more"),
        };
        let (line, start) = (first.number, quoted(first.bytes));
        self.notes.insert(0, format!("line {line}, {start}, is skipped as a title{more}"));
    }

    /// Keeps the text below a board as comments, and notes that it is skipped.
    pub(crate) fn skip_footer(&mut self, footer: Text<'_>) {
        let Some(first) = footer.filled_lines().next() else { return };
        let (line, start) = (first.number, quoted(first.bytes));
        self.notes.push(format!("the text from line {line}, {start}, is skipped"));
        self.keep(footer.filled_lines());
    }
}
