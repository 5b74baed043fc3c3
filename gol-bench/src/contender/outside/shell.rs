//! Writing commands for a user to paste into a shell.

use std::path::Path;

use gol_core::conformance::Case;

/// `word`, as a shell must be given it.
pub(crate) fn quote(word: &str) -> String {
    shlex::try_quote(word).map_or_else(|_| format!("{word:?}"), Into::into)
}

/// Where a command's course file comes from.
#[derive(Clone, Copy)]
pub(crate) enum Source<'a> {
    File(&'a Path),
    /// It is small enough to write out.
    Inline(&'a Case),
}

impl Source<'_> {
    /// `command`, with the file on its standard input.
    pub(crate) fn feed(self, command: &str) -> String {
        match self {
            Self::File(path) => format!("{command} < {}", quote(&path.to_string_lossy())),
            Self::Inline(Case { board, generations, .. }) => {
                let row = |row: &Vec<u8>| {
                    row.iter().map(|cell| format!("{cell} ")).collect::<String>() + "\\n"
                };
                let rows: String = board.to_rows().iter().map(row).collect();
                format!("printf '{}\\n{rows}{generations}\\n' | {command}", board.width())
            }
        }
    }
}
