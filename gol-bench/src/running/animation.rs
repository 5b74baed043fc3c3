//! GIF animations: which generations they show, and writing them a frame at a time.

use std::path::{Path, PathBuf};

use anyhow::anyhow;
use gol_core::{Board, Size};
use gol_io::WholeFile;

use super::picture::palette;
use super::{RunError, Scale};

/// How long each frame shows, in GIF's hundredths of a second.
const FRAME_DELAY: u16 = 8;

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

/// A GIF that is being written. Its file appears only when it is finished.
pub(super) struct Animation {
    encoder: gif::Encoder<WholeFile>,
    path: PathBuf,
    scale: Scale,
}

impl Animation {
    pub(super) fn create(path: &Path, size: Size, scale: Scale) -> anyhow::Result<Self> {
        let (width, height) = scale.dimensions(size);
        let file = WholeFile::create(path)?;
        let mut encoder = gif::Encoder::new(file, width, height, &palette())?;
        encoder.set_repeat(gif::Repeat::Infinite)?;
        Ok(Self { encoder, path: path.into(), scale })
    }

    /// Adds `board` as the next frame.
    pub(super) fn add(&mut self, board: &Board) -> anyhow::Result<()> {
        let (width, height) = self.scale.dimensions(board.size());
        let len = usize::from(width) * usize::from(height);
        let mut pixels = Vec::new();
        // The encoder needs up to as much again, and would abort without it.
        pixels.try_reserve_exact(2 * len).map_err(RunError::NoMemoryForFrame)?;
        pixels.shrink_to(len);
        for row in self.scale.rows(board) {
            pixels.extend(row);
        }

        let frame = gif::Frame {
            width,
            height,
            buffer: pixels.into(),
            delay: FRAME_DELAY,
            ..gif::Frame::default()
        };
        self.encoder.write_frame(&frame).map_err(|error| in_file(&self.path, &error))
    }

    pub(super) fn finish(self) -> anyhow::Result<()> {
        let file = self.encoder.into_inner().map_err(|error| in_file(&self.path, &error))?;
        file.commit()?;
        Ok(())
    }
}

fn in_file(path: &Path, error: &gif::EncodingError) -> anyhow::Error {
    anyhow!("{}: {error}", path.display())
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
