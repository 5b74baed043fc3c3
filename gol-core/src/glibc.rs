//! The sequence of glibc's `rand()`, which the C courses fill their boards from.

/// An additive generator: each value is the sum of those 3 and 31 places before it.
pub(crate) struct GlibcRand {
    /// Value `i` of the sequence is at `i % 31`.
    recent: [u32; 31],
    index: usize,
}

impl GlibcRand {
    /// The state after `srand(seed)`.
    pub(crate) fn new(seed: u32) -> Self {
        let mut recent = [seed.max(1); 31];
        for i in 1..31 {
            let previous = i64::from(recent[i - 1].cast_signed());
            recent[i] = (16807 * previous).rem_euclid(i64::from(i32::MAX)) as u32;
        }
        // Values 31 to 33 repeat the first three, and those before 344 are thrown away.
        let mut rand = Self { recent, index: 34 % 31 };
        for _ in 34..344 {
            rand.draw();
        }
        rand
    }

    /// The next result of `rand()`.
    #[inline]
    pub(crate) fn draw(&mut self) -> u32 {
        let three_back = if self.index < 3 { self.index + 28 } else { self.index - 3 };
        let value = self.recent[self.index].wrapping_add(self.recent[three_back]);
        self.recent[self.index] = value;
        self.index = if self.index == 30 { 0 } else { self.index + 1 };
        value >> 1
    }
}

#[cfg(test)]
mod tests {
    #[test]
    fn starts_as_glibc_does() {
        let mut rand = super::GlibcRand::new(1);
        assert_eq!([(); 3].map(|()| rand.draw()), [1804289383, 846930886, 1681692777]);
    }
}
