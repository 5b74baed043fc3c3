//! The three states of a cell.

/// One cell: dead, alive or immortal.
///
/// `cell as u8` is the number that stands for it in a course file. To count neighbours, ask
/// [`Cell::is_live`]: a comparison with `Cell::Alive` would miss the immortals.
///
/// ```
/// use gol_core::Cell;
///
/// assert_eq!(Cell::from_number(2), Some(Cell::Immortal));
/// assert_eq!(Cell::Alive as u8, 1);
/// assert!(Cell::Immortal.is_live());
/// ```
#[derive(Clone, Copy, Debug, Default, PartialEq, Eq, Hash)]
#[repr(u8)]
pub enum Cell {
    /// An empty cell.
    #[default]
    Dead = 0,
    /// A live cell, subject to the rule.
    Alive = 1,
    /// A cell that never changes, and counts as one live neighbour.
    Immortal = 2,
}

impl Cell {
    /// The cell that 0, 1 or 2 stands for, and `None` for any other number.
    #[inline]
    pub fn from_number(number: u8) -> Option<Self> {
        match number {
            0 => Some(Self::Dead),
            1 => Some(Self::Alive),
            2 => Some(Self::Immortal),
            _ => None,
        }
    }

    /// Whether the cell counts as a live neighbour: it is alive or immortal.
    #[inline]
    pub fn is_live(self) -> bool {
        self != Self::Dead
    }
}

impl From<bool> for Cell {
    /// `true` is alive and `false` is dead.
    #[inline]
    fn from(alive: bool) -> Self {
        if alive { Self::Alive } else { Self::Dead }
    }
}

/// A rule as a function: from a cell and its neighbours to its next state.
///
/// The neighbours come in reading order: NW, N, NE, W, E, SW, S, SE.
pub type Variant = dyn Fn(Cell, [Cell; 8]) -> Cell + Send + Sync;
