//! GIF animations: which generations they show, and writing them a frame at a time.

use std::path::Path;

use gol_core::{Board, Size};
use gol_io::painting::{GifFile, Pixels, Scale, board_palette, board_rows};

use super::RunError;

/// Frames spread evenly over a run: frame `i` shows generation `i * total / gaps`, rounded down.
///
/// The last generation is always a frame, and so is the first if there are two frames or more.
pub(super) struct FrameSchedule {
    total: u64,
    /// One less than the frames.
    gaps: u64,
}

impl FrameSchedule {
    /// At most `frames`, over a run of `total` generations.
    pub(super) fn new(total: u64, frames: u64) -> Self {
        Self { total, gaps: total.min(frames - 1) }
    }

    /// The first generation from `done` on that is a frame.
    pub(super) fn next_from(&self, done: u64) -> u64 {
        if self.gaps == 0 {
            return self.total;
        }
        // The products can pass 64 bits.
        let total = u128::from(self.total);
        let gaps = u128::from(self.gaps);
        let frame = (u128::from(done) * gaps).div_ceil(total);
        (frame * total / gaps) as u64
    }
}

/// The GIF of a run. Its file appears only when it is finished.
pub(super) struct Film {
    file: GifFile,
    scale: Scale,
}

impl Film {
    pub(super) fn create(path: &Path, size: Size, scale: Scale) -> anyhow::Result<Self> {
        let file =
            GifFile::create(path, scale.dimensions(size), Pixels::Indexed(&board_palette()))?;
        Ok(Self { file, scale })
    }

    /// Adds `board` as the next frame.
    pub(super) fn add(&mut self, board: &Board) -> anyhow::Result<()> {
        match self.file.add(board_rows(board, self.scale)) {
            Err(gol_io::Error::Board(gol_core::Error::OutOfMemory { .. })) => {
                Err(RunError::NoMemoryForFrame.into())
            }
            result => Ok(result?),
        }
    }

    pub(super) fn finish(self) -> anyhow::Result<()> {
        Ok(self.file.finish()?)
    }
}

#[cfg(test)]
mod tests {
    use super::*;

    fn generations_shown(total: u64, frames: u64) -> Vec<u64> {
        let schedule = FrameSchedule::new(total, frames);
        (0..=total).filter(|&done| schedule.next_from(done) == done).collect()
    }

    #[test]
    fn frames_are_spread_from_the_first_generation_to_the_last() {
        assert_eq!(generations_shown(10, 4), [0, 3, 6, 10]);
        assert_eq!(generations_shown(2, 100), [0, 1, 2]);
        assert_eq!(generations_shown(10, 1), [10]);
        assert_eq!(generations_shown(0, 100), [0]);
        assert_eq!(FrameSchedule::new(u64::MAX, 3).next_from(1), u64::MAX / 2);
    }
}
