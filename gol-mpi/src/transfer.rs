//! Moving a whole board between rank 0 and the slabs, a row to a message.
//!
//! A rank that fails to store a row still receives the rest, or their sender would wait for ever.
//! The ranks agree on the result only when every row has been sent.

use std::ops::Range;
use std::str::FromStr;

use gol_core::{Board, Row};
use mpi::traits::{Destination, Source};

use crate::slab::dead_rows;
use crate::{Error, Slab, World};

impl<'w> Slab<'w> {
    /// Spreads a board that rank 0 holds. The other ranks pass `None`.
    ///
    /// # Errors
    /// If rank 0 passes `None` too, or a rank has no memory for its rows.
    pub fn scatter(world: &'w World, whole: Option<&Board>) -> Result<Self, Error> {
        let size = from_rank_zero(world, whole.map(Board::size))?;
        let rule = from_rank_zero(world, whole.map(Board::rule))?;
        let edges = from_rank_zero(world, whole.map(Board::edges))?;
        let mut slab = Self::from_rows(world, size, |rows| dead_rows(size.width(), rows.len()))?;
        let result = match whole {
            Some(whole) if world.rank() == 0 => slab.deal_out(whole),
            _ => receive_rows(world, 0, &mut slab.board, 0..slab.rows.len()),
        };
        world.agree(result)?;
        Ok(slab.with_rule(rule).with_edges(edges))
    }

    /// The whole board on rank 0, and `None` on the others.
    ///
    /// # Errors
    /// If the board does not fit in the memory of rank 0.
    pub fn gather(&self) -> Result<Option<Board>, Error> {
        let world = self.world;
        let mut whole = world.on_rank_zero(|| Board::new(self.size))?;
        let result = match &mut whole {
            Some(whole) => self.collect_into(whole),
            None => {
                send_rows(world, 0, &self.board, 0..self.rows.len());
                Ok(())
            }
        };
        world.agree(result)?;
        Ok(whole.map(|board| board.with_rule(self.rule()).with_edges(self.edges())))
    }

    /// Rank 0's part in a scatter: it sends the others their rows, and copies its own.
    fn deal_out(&mut self, whole: &Board) -> Result<(), gol_core::Error> {
        for rank in 1..self.world.size() {
            send_rows(self.world, rank, whole, self.rows_of(rank));
        }
        copy_rows(whole, &mut self.board, self.rows.clone())
    }

    /// Rank 0's part in a gather: it copies its own rows, and receives those of the others.
    fn collect_into(&self, whole: &mut Board) -> Result<(), gol_core::Error> {
        let mut result = copy_rows(&self.board, whole, self.rows.clone());
        for rank in 1..self.world.size() {
            let received = receive_rows(self.world, rank, whole, self.rows_of(rank));
            result = result.and(received);
        }
        result
    }
}

/// Tells every rank a `fact` about rank 0's board. It travels as text, such as `640x480`.
fn from_rank_zero<T: ToString + FromStr>(world: &World, fact: Option<T>) -> Result<T, Error> {
    let text = world.text_from(0, &fact.map(|fact| fact.to_string()).unwrap_or_default());
    text.parse().map_err(|_| Error("rank 0 has no board".into()))
}

/// Rank 0's rows are at the top, so they have the same numbers in its slab as in the whole board.
fn copy_rows(from: &Board, to: &mut Board, rows: Range<usize>) -> Result<(), gol_core::Error> {
    for y in rows {
        to.set_row(y, from.row(y))?;
    }
    Ok(())
}

/// A message holds a row's live words, and then its immortal ones if the board has that plane.
fn send_rows(world: &World, to: usize, board: &Board, rows: Range<usize>) {
    for y in rows {
        let row = board.row(y);
        let words = [row.live, row.immortal.unwrap_or_default()].concat();
        world.process(to).send(&words[..]);
    }
}

/// Receives all of `rows` into `board`, and gives the first failure to store one.
fn receive_rows(
    world: &World,
    from: usize,
    board: &mut Board,
    rows: Range<usize>,
) -> Result<(), gol_core::Error> {
    let mut result = Ok(());
    for y in rows {
        let (words, _status) = world.process(from).receive_vec::<u64>();
        let (live, rest) = words.split_at(board.size().words_per_row());
        let immortal = if rest.is_empty() { None } else { Some(rest) };
        let stored = board.set_row(y, Row { live, immortal });
        result = result.and(stored);
    }
    result
}
