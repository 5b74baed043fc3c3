//! A board spread over the ranks.

use std::ops::Range;

use gol_core::{Board, Digest, Edges, Plan, Row, Rule, Size, Soup};
use mpi::traits::{Communicator, Destination, Source};

use crate::{Error, World};

/// This rank's rows of a board that is spread over all the ranks, rank 0's at the top.
pub struct Slab<'w> {
    pub(crate) world: &'w World,
    pub(crate) size: Size,
    pub(crate) rows: Range<usize>,
    /// The rows. With more ranks than rows, a rank that has none holds one dead row, which only
    /// records the width, the rule and the edges.
    pub(crate) board: Board,
}

impl<'w> Slab<'w> {
    /// Has each rank make its own rows of a board of `size`, with `make`.
    pub(crate) fn from_rows(
        world: &'w World,
        size: Size,
        make: impl FnOnce(Range<usize>) -> Result<Board, gol_io::Error>,
    ) -> Result<Self, Error> {
        let rows = Plan::share(size.height(), world.size(), world.rank());
        let board = if rows.is_empty() { dead_rows(size.width(), 1) } else { make(rows.clone()) };
        Ok(Self { world, size, rows, board: world.agree(board)? })
    }

    /// Has each rank make its own rows of `soup`.
    pub fn soup(world: &'w World, soup: &Soup, size: Size) -> Result<Self, Error> {
        Self::from_rows(world, size, |rows| Ok(soup.rows(size.width(), rows)?))
    }

    /// Spreads a board that rank 0 holds. The other ranks pass `None`.
    pub fn scatter(world: &'w World, whole: Option<&Board>) -> Result<Self, Error> {
        let facts =
            whole.map(|board| format!("{} {} {}", board.size(), board.rule(), board.edges()));
        let facts = world.text_from(0, &facts.unwrap_or_default());
        let parse = || {
            let mut words = facts.split(' ');
            Some((
                words.next()?.parse().ok()?,
                words.next()?.parse().ok()?,
                words.next()?.parse().ok()?,
            ))
        };
        let (size, rule, edges): (Size, _, _) =
            parse().ok_or_else(|| Error("rank 0 has no board".into()))?;
        let mut slab = Self::from_rows(world, size, |rows| dead_rows(size.width(), rows.len()))?;

        let mut result = Ok(());
        if let (0, Some(whole)) = (world.rank(), whole) {
            slab.others_rows().for_each(|(rank, y)| send_row(world, rank, whole.row(y)));
            result = slab.rows.clone().try_for_each(|y| slab.board.set_row(y, whole.row(y)));
        } else {
            for y in 0..slab.rows.len() {
                result = result.and(receive_row(world, 0, &mut slab.board, y));
            }
        }
        world.agree(result)?;
        Ok(slab.with_rule(rule).with_edges(edges))
    }

    /// The whole board on rank 0, and `None` on the others. Only for boards that fit on one rank.
    pub fn gather(&self) -> Result<Option<Board>, Error> {
        let world = self.world;
        let Some(mut whole) =
            world.agree((world.rank() == 0).then(|| Board::new(self.size)).transpose())?
        else {
            (0..self.rows.len()).for_each(|y| send_row(world, 0, self.board.row(y)));
            return world.agree(Ok::<_, Error>(None));
        };
        let mut result = self.rows.clone().try_for_each(|y| whole.set_row(y, self.board.row(y)));
        for (rank, y) in self.others_rows() {
            result = result.and(receive_row(world, rank, &mut whole, y));
        }
        world.agree(result.map(|()| Some(whole.with_rule(self.rule()).with_edges(self.edges()))))
    }

    /// The same cells under another rule.
    #[must_use]
    pub fn with_rule(self, rule: Rule) -> Self {
        Self { board: self.board.with_rule(rule), ..self }
    }

    /// The same cells within other edges.
    #[must_use]
    pub fn with_edges(self, edges: Edges) -> Self {
        Self { board: self.board.with_edges(edges), ..self }
    }

    /// The size of the whole board.
    pub fn size(&self) -> Size {
        self.size
    }

    /// The rule.
    pub fn rule(&self) -> Rule {
        self.board.rule()
    }

    /// What lies past the edges of the whole board.
    pub fn edges(&self) -> Edges {
        self.board.edges()
    }

    /// The live cells of the whole board.
    pub fn population(&self) -> u64 {
        self.world.sum(self.board.population())
    }

    /// The digest of the whole board.
    pub fn digest(&self) -> Digest {
        Digest::from_parts(self.size, [self.world.sum(self.board.digest_part(self.rows.start))])
    }

    /// Whether the whole board has any immortals.
    pub(crate) fn has_immortals(&self) -> bool {
        self.world.any(self.board.has_immortals())
    }

    /// Each row that is not rank 0's, with its owner.
    fn others_rows(&self) -> impl Iterator<Item = (usize, usize)> + use<> {
        let (height, ranks) = (self.size.height(), self.world.size());
        (1..ranks).flat_map(move |rank| Plan::share(height, ranks, rank).map(move |y| (rank, y)))
    }
}

fn dead_rows(width: usize, rows: usize) -> Result<Board, gol_io::Error> {
    Ok(Board::new(Size::new(width, rows)?)?)
}

fn send_row(world: &World, to: usize, row: Row<'_>) {
    world
        .ranks
        .process_at_rank(to as i32)
        .send(&[row.live, row.immortal.unwrap_or_default()].concat()[..]);
}

fn receive_row(
    world: &World,
    from: usize,
    board: &mut Board,
    y: usize,
) -> Result<(), gol_core::Error> {
    let (words, _) = world.ranks.process_at_rank(from as i32).receive_vec::<u64>();
    let (live, immortal) = words.split_at(board.size().words_per_row());
    board.set_row(y, Row { live, immortal: Some(immortal).filter(|words| !words.is_empty()) })
}
