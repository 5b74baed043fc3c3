//! A team on blocks, which exchange columns and then rows.
//!
//! ```text
//!     c r r r r c       1. columns: each block gets `|` from the blocks beside it
//!     | · · · · |       2. rows: it gets `r` from those above and below, and with
//!     | · · · · |          them the corners `c`, which were their `|`
//!     c r r r r c
//! ```
//!
//! So four neighbours do for eight. There is no barrier: each block counts what it has posted, and
//! its neighbours watch that count.

use std::sync::atomic::{
    AtomicU64,
    Ordering::{Acquire, Release},
};

use crossbeam::utils::CachePadded;
use gol_core::strategy::{Part, Run, Split, Strategy, wait_for};
use gol_core::{Error, Flank, Side};

/// A thread for each block, which waits only for its neighbours.
#[derive(Clone, Copy, Debug, Default)]
pub struct Blocks;

impl Strategy for Blocks {
    fn split(&self) -> Split {
        Split::Blocks
    }

    fn run(&self, run: &Run<'_>, parts: Vec<Part<'_>>) -> Result<(), Error> {
        let columns = Posted::new(parts.len());
        let rows = Posted::new(parts.len());
        run.on_threads(parts, |mut part| {
            let beside = Flank::BOTH.map(|flank| part.beside(flank));
            let above_and_below = Side::BOTH.map(|side| part.neighbour(side));
            for exchange in run.exchanges() {
                part.post_columns();
                columns.meet(part.index(), beside, exchange);
                part.collect_columns();

                part.post_rims();
                rows.meet(part.index(), above_and_below, exchange);
                part.collect_ghosts();

                part.advance();
            }
        })
    }
}

/// For how many exchanges each block has posted. Each count has a cache line to itself.
struct Posted(Vec<CachePadded<AtomicU64>>);

impl Posted {
    fn new(blocks: usize) -> Self {
        Self((0..blocks).map(|_| CachePadded::default()).collect())
    }

    /// Says that `block` has posted for `exchange`, and waits until its `neighbours` have too.
    fn meet(&self, block: usize, neighbours: [usize; 2], exchange: u64) {
        self.0[block].store(exchange + 1, Release);
        for neighbour in neighbours {
            wait_for(|| (self.0[neighbour].load(Acquire) > exchange).then_some(()));
        }
    }
}
