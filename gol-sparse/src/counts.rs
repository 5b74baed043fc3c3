//! The population of each generation of a step, without waking a tile to count it.
//!
//! A sleeping tile would repeat its last step, so it would repeat that step's counts too.

use gol_core::Error;
use gol_core::memory::zeroed;

use crate::grid::{STEP, TileGrid};

/// The live cells of one tile after each generation of a step.
pub(crate) type TileCounts = [u32; STEP];

pub(crate) struct StepCounts {
    /// From the last time that each tile was computed.
    of_tiles: Vec<TileCounts>,
    /// Their sums.
    pub populations: [u64; STEP],
}

impl StepCounts {
    /// All zero. That stays right for empty space, and every other tile is awake at first.
    pub(crate) fn new(grid: &TileGrid) -> Result<Self, Error> {
        Ok(Self { of_tiles: zeroed(grid.count())?, populations: [0; STEP] })
    }

    /// Takes the `counts` of a tile that was just computed.
    #[inline(always)]
    pub(crate) fn update(&mut self, tile: usize, counts: TileCounts) {
        let old = std::mem::replace(&mut self.of_tiles[tile], counts);
        for (generation, population) in self.populations.iter_mut().enumerate() {
            *population = *population + u64::from(counts[generation]) - u64::from(old[generation]);
        }
    }
}
