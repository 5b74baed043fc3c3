//! Where both readers put their rows, a byte to a cell. Only here do those become a board.

use gol_core::{Board, Row, RowBuffer, Size};

use crate::{Error, ReadOptions};

/// The rows so far. They take memory only as they are read, so a wrong size costs none.
#[derive(Default)]
pub(super) struct PackedRows {
    /// The size so far, once there is a row.
    size: Option<Size>,
    live: Vec<u64>,
    /// It ends at the last row that has a state above 1, so most grids need none of it.
    upper: Vec<u64>,
    /// The words of each row in `upper`: as many planes as the rule can need.
    upper_words: usize,
    packed: RowBuffer,
}

impl PackedRows {
    pub(super) fn height(&self) -> usize {
        self.size.map_or(0, Size::height)
    }

    pub(super) fn width(&self) -> Option<usize> {
        self.size.map(Size::width)
    }

    /// Adds a row of `cells`, which is as wide as any before it.
    pub(super) fn push(&mut self, cells: &[u8], options: &ReadOptions) -> Result<(), Error> {
        let y = self.height();
        let size = Size::new(cells.len(), y + 1)?;
        options.check_fits(size)?;
        self.size = Some(size);

        let row = self.packed.pack(cells);
        append_row(&mut self.live, y, row.live, row.live.len())?;
        if let Some(words) = row.immortal {
            self.upper_words = row.live.len() * options.rule.unwrap_or_default().upper_planes();
            append_row(&mut self.upper, y, words, self.upper_words)?;
        }
        Ok(())
    }

    pub(super) fn into_board(self) -> Result<Board, Error> {
        let Some(size) = self.size else {
            return Err(Error::refused("the input is empty: it holds no cells"));
        };
        let mut board = Board::new(size)?;
        let mut upper_rows = self.upper.chunks_exact(self.upper_words.max(1));
        for (y, live) in self.live.chunks_exact(size.words_per_row()).enumerate() {
            board.set_row(y, Row { live, immortal: upper_rows.next() })?;
        }
        Ok(board)
    }
}

/// Makes `words` row `y` of `plane`, padded to `len`, after any empty rows that are missing.
fn append_row(plane: &mut Vec<u64>, y: usize, words: &[u64], len: usize) -> Result<(), Error> {
    let start = y * len;
    let end = start + len;
    // Growing in the usual way would abort the program if memory ran out.
    if plane.try_reserve(end - plane.len()).is_err() {
        let bytes = end as u64 * size_of::<u64>() as u64;
        return Err(gol_core::Error::OutOfMemory { bytes }.into());
    }
    plane.resize(start, 0);
    plane.extend_from_slice(words);
    plane.resize(end, 0);
    Ok(())
}
