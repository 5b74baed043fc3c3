//! The slow, obvious step that every kernel and engine is held to. It shares no logic with them.

use crate::{Board, Cell, Error};

/// Advances `board` under its own rule and edges.
pub fn advance(board: &mut Board, generations: u64) -> Result<(), Error> {
    let (birth, survival) = board.rule().masks();
    advance_with(board, generations, &|cell, neighbours| {
        let live = neighbours.iter().filter(|&&neighbour| neighbour != Cell::Dead).count();
        match cell {
            Cell::Immortal => Cell::Immortal,
            Cell::Alive if survival & (1 << live) != 0 => Cell::Alive,
            Cell::Dead if birth & (1 << live) != 0 => Cell::Alive,
            _ => Cell::Dead,
        }
    })
}

/// Advances `board` under a [`Variant`](crate::Variant), in place of its rule.
pub fn advance_with(
    board: &mut Board,
    generations: u64,
    next: &dyn Fn(Cell, [Cell; 8]) -> Cell,
) -> Result<(), Error> {
    for _ in 0..generations {
        let after =
            Board::from_fn(board.size(), |x, y| next(board.get(x, y), board.neighbours(x, y)))?;
        *board = after.with_rule(board.rule()).with_edges(board.edges());
    }
    Ok(())
}
