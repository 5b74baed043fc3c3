//! What an experiment gives its contenders, and what they give back.

use std::sync::Arc;

use gol_core::{Board, Digest, Size};

use super::job::Answer;
use super::own_state::{OwnState, StateType};

/// What a contender is to advance.
pub enum Input {
    /// A board.
    Board(Board),
    /// A grid, or any other state.
    Own(Arc<OwnState>),
}

/// What became of an [`Input`].
pub enum Output {
    /// That of a board.
    Life(Answer),
    /// That of any other state.
    Own(OwnState),
}

impl Input {
    /// The cells that it stands for.
    pub fn size(&self) -> Size {
        match self {
            Self::Board(board) => board.size(),
            Self::Own(state) => state.size,
        }
    }

    /// The board, if it is one.
    pub fn as_board(&self) -> Option<&Board> {
        match self {
            Self::Board(board) => Some(board),
            Self::Own(_) => None,
        }
    }

    pub(crate) fn state_type(&self) -> StateType {
        match self {
            Self::Board(_) => StateType::of::<Board>(),
            Self::Own(state) => state.type_of_value,
        }
    }

    /// Whether it is a grid.
    pub fn is_grid(&self) -> bool {
        match self {
            Self::Board(_) => false,
            Self::Own(state) => state.grid.is_some(),
        }
    }

    /// Whether an engine can cut it into bands.
    pub fn has_bands(&self) -> bool {
        self.as_board().is_some() || self.is_grid()
    }
}

impl Output {
    /// The digest of a whole board.
    pub fn digest(&self) -> Option<Digest> {
        match self {
            Self::Life(answer) => answer.digest(),
            Self::Own(_) => None,
        }
    }
}
