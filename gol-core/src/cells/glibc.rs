//! The sequence of glibc's `rand()`, which the C courses fill their boards from.

/// Each value is the sum of the two that came this many places before it.
const SHORT_LAG: usize = 3;
const LONG_LAG: usize = 31;

/// The first values come from the seed, by Park and Miller's multiplicative generator.
const SEED_MULTIPLIER: i64 = 16_807;
const SEED_MODULUS: i64 = i32::MAX as i64;

/// The first value that is a sum. The three before it only repeat the first three.
const FIRST_SUM: usize = LONG_LAG + SHORT_LAG;
/// The first value that `rand()` returns. Earlier ones are too like the seed, and are thrown away.
const FIRST_RESULT: usize = 344;

/// glibc's additive generator.
pub(crate) struct GlibcRand {
    /// Value `i` of the sequence is at `i % LONG_LAG`.
    recent: [u32; LONG_LAG],
    /// Where the next value goes, in place of the one from `LONG_LAG` places before it.
    index: usize,
}

impl GlibcRand {
    /// The state after `srand(seed)`, which takes a seed of 0 for 1.
    pub(crate) fn new(seed: u32) -> Self {
        let mut recent = [0; LONG_LAG];
        recent[0] = seed.max(1);
        for i in 1..LONG_LAG {
            let previous = i64::from(recent[i - 1].cast_signed());
            recent[i] = (SEED_MULTIPLIER * previous).rem_euclid(SEED_MODULUS) as u32;
        }
        let mut rand = Self { recent, index: FIRST_SUM % LONG_LAG };
        for _ in FIRST_SUM..FIRST_RESULT {
            rand.draw();
        }
        rand
    }

    /// The next result of `rand()`.
    #[inline]
    pub(crate) fn draw(&mut self) -> u32 {
        let index = self.index;
        let short_back =
            if index < SHORT_LAG { index + (LONG_LAG - SHORT_LAG) } else { index - SHORT_LAG };
        let value = self.recent[index].wrapping_add(self.recent[short_back]);
        self.recent[index] = value;
        self.index = if index == LONG_LAG - 1 { 0 } else { index + 1 };
        // The lowest bit is the least random, and glibc drops it.
        value >> 1
    }
}

#[cfg(test)]
mod tests {
    #[test]
    fn starts_as_glibc_does() {
        let mut rand = super::GlibcRand::new(1);
        for expected in [1804289383, 846930886, 1681692777] {
            assert_eq!(rand.draw(), expected);
        }
    }
}
