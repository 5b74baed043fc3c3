//! Which generations an animation shows.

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
