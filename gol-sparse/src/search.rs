//! Noticing that the whole board repeats.
//!
//! Brent's method keeps one mark, compares each new state with it, and moves it after ever longer
//! waits. Tiles do just that, after every step.
//!
//! A dense run shows its board only between stints, and a period of 11,480 takes 1,435 stints of
//! 512 to land on one mark again. So a board that is small enough keeps many marks, and its stints
//! vary in length. Two of them then meet on the cycle much as two people in a room share a
//! birthday: after about the square root of the period.

use gol_core::{Board, Error, Kernel};

use crate::cycle::{BoardMark, TileMark};

/// The generations of a dense stint: enough to pay for converting the board there and back.
const STINT: u64 = 512;
/// A board of up to this many cells converts in no time. Its stints start at one generation and
/// grow, so that a short run can find its period too.
const SMALL_BOARD_CELLS: u64 = 1 << 14;
/// The square of this passes the period of a glider on any such board.
const MOST_MARKS: u64 = 256;
/// The cells of all the marks together, unless one alone has more: 2 MiB of them.
const MARKED_CELLS: u64 = 1 << 24;

/// All that is known on the way to a repeat. Its generations count from when it began.
pub(crate) struct Search {
    /// The generation that the board shows.
    pub age: u64,
    /// While the board is in tiles.
    pub in_tiles: Option<TileSearch>,
    /// Each with its generation.
    marks: Vec<(BoardMark, u64)>,
    most_marks: usize,
    patience: Patience,
    longest_stint: u64,
    looks: u64,
}

impl Search {
    pub(crate) fn new(board: &Board) -> Self {
        let cells = board.size().cells();
        Self {
            age: 0,
            in_tiles: None,
            marks: Vec::new(),
            most_marks: (MARKED_CELLS / cells).clamp(1, MOST_MARKS) as usize,
            patience: Patience::new(),
            longest_stint: if cells <= SMALL_BOARD_CELLS { 1 } else { STINT },
            looks: 0,
        }
    }

    /// Drops the marks once a repeat is found. With nothing left to look for, stints can be long.
    pub(crate) fn end(&mut self) {
        self.marks.clear();
        self.longest_stint = STINT;
    }

    /// The generations of the next dense stint. With many marks, each is one shorter than the last,
    /// down to half the longest, so that the looks do not fall in step with a period.
    pub(crate) fn stint(&self) -> u64 {
        if self.most_marks == 1 {
            return self.longest_stint;
        }
        self.longest_stint - self.looks % self.longest_stint.div_ceil(2)
    }

    /// Looks at `board` after a stint. If it is as at a mark, gives the generations since then.
    pub(crate) fn look(
        &mut self,
        board: &Board,
        kernel: &dyn Kernel,
    ) -> Result<Option<u64>, Error> {
        if let Some((_, then)) = self.marks.iter().rfind(|(mark, _)| mark.matches(board)) {
            return Ok(Some(self.age - then));
        }
        self.looks += 1;
        if self.patience.runs_out() {
            self.marks.clear();
            self.longest_stint = STINT.min(2 * self.longest_stint);
        }
        if self.marks.len() < self.most_marks {
            self.marks.push((BoardMark::on(board, kernel)?, self.age));
        }
        Ok(None)
    }
}

/// The part of a search that lasts as long as the board is in tiles.
pub(crate) struct TileSearch {
    pub mark: TileMark,
    marked_at: u64,
    patience: Patience,
}

impl TileSearch {
    /// `mark` is on the present, which is generation `age`.
    pub(crate) fn new(mark: TileMark, age: u64) -> Self {
        Self { mark, marked_at: age, patience: Patience::new() }
    }

    /// As [`Search::look`], after the step that led to generation `age`.
    pub(crate) fn look(&mut self, age: u64) -> Option<u64> {
        if self.mark.matches() {
            return Some(age - self.marked_at);
        }
        if self.patience.runs_out() {
            self.mark.set();
            self.marked_at = age;
        }
        None
    }
}

/// When to move the mark. Each wait is half as long again, so one at last outlasts any period.
struct Patience {
    waited: u64,
    limit: u64,
}

impl Patience {
    fn new() -> Self {
        Self { waited: 0, limit: 1 }
    }

    /// Counts one comparison, and says whether it is time for a new mark.
    fn runs_out(&mut self) -> bool {
        self.waited += 1;
        if self.waited < self.limit {
            return false;
        }
        self.waited = 0;
        self.limit += self.limit.div_ceil(2);
        true
    }
}
