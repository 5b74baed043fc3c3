//! The slow, obvious step that every kernel and engine is held to. It shares no logic with them.

use crate::{Board, Cell, Error, Grid, Rule, State};

/// Advances `board` under its own rule and edges.
///
/// It visits each cell, counts its neighbours, and builds a new board for every generation. Use it
/// to check a faster answer on a small board, and an [`Engine`](crate::Engine) for real work.
///
/// ```
/// use gol_core::{Board, reference};
///
/// let mut glider: Board = "01000 00100 11100 00000 00000".parse()?;
/// reference::advance(&mut glider, 4)?;
/// assert_eq!(glider, "00000 00100 00010 01110 00000".parse()?); // One down, and one right.
/// # Ok::<(), gol_core::Error>(())
/// ```
///
/// # Errors
/// [`Error::OutOfMemory`] if a second board does not fit, and [`Error::Invalid`] if the rule is
/// unknown or lacks the state of a cell.
pub fn advance(board: &mut Board, generations: u64) -> Result<(), Error> {
    board.check_states()?;
    if board.rule().is_life_like() {
        return advance_with(board, generations, &function_of(board.rule()));
    }
    let mut grid = board.to_grid()?;
    advance_grid(&mut grid, generations)?;
    let after = Board::from_states(board.rule(), board.size(), |x, y| grid.get(x, y))?;
    *board = after.with_edges(board.edges());
    board.check_states()
}

/// `rule`, as a function of a cell and its neighbours.
pub(crate) fn function_of(rule: Rule) -> impl Fn(Cell, [Cell; 8]) -> Cell + Send + Sync {
    let (birth, survival) = rule.masks();
    move |cell, neighbours| {
        let live = neighbours.iter().filter(|&&neighbour| neighbour != Cell::Dead).count();
        match cell {
            Cell::Immortal => Cell::Immortal,
            Cell::Alive if survival & (1 << live) != 0 => Cell::Alive,
            Cell::Dead if birth & (1 << live) != 0 => Cell::Alive,
            _ => Cell::Dead,
        }
    }
}

/// Advances `board` under a [`Variant`](crate::Variant), in place of its rule.
pub fn advance_with(
    board: &mut Board,
    generations: u64,
    next: &dyn Fn(Cell, [Cell; 8]) -> Cell,
) -> Result<(), Error> {
    for _ in 0..generations {
        let next_at = |x, y| next(board.get(x, y), board.neighbours(x, y));
        let after = Board::from_fn(board.size(), next_at)?;
        *board = after.with_rule(board.rule()).with_edges(board.edges());
    }
    Ok(())
}

/// Advances `grid` under its own rule and edges, a cell at a time, with no bands and no ghosts.
///
/// # Errors
/// [`Error::OutOfMemory`] if a second grid does not fit.
pub fn advance_grid<S: State>(grid: &mut Grid<S>, generations: u64) -> Result<(), Error> {
    for _ in 0..generations {
        let next_at = |x, y| grid.rule().next(grid.get(x, y), grid.neighbours(x, y));
        let after = Grid::from_fn(grid.rule().clone(), grid.size(), next_at)?;
        *grid = after.with_edges(grid.edges());
    }
    Ok(())
}
