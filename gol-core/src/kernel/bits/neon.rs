//! NEON.

use fearless_simd::aarch64::Neon;
use fearless_simd::{SimdBase, u64x2};

use super::vector::{Vector, native_vector};

impl Vector for u64x2<Neon> {
    native_vector!(2);

    /// With two lanes, each either keeps its own word or takes the other's.
    #[inline(always)]
    fn permutation(self, source: impl Fn(usize) -> usize) -> Self {
        self.with_lanes(|lane| if source(lane) == lane { u64::MAX } else { 0 })
    }

    #[inline(always)]
    fn permute(self, keeps: Self) -> Self {
        Vector::select(keeps, self, self.rotate_elements_left::<1>())
    }
}
