//! What the algorithm asks of an instruction set.

use std::ops::{BitAnd, BitOr, BitXor, Not, Shl, Shr};

use bytemuck::{Pod, Zeroable};

/// Some lanes of 64 bits. Shifts act on each lane alone.
///
/// A value proves that the processor has its instructions, so new values are made from an old one.
/// Everything that handles vectors is `inline(always)`, down from a call of [`Vector::enabled`]:
/// only code inlined there is compiled with those instructions. The unit tests need no speed, so
/// for them the largest pieces stay apart, and compile in half the time.
pub(super) trait Vector:
    Copy
    + Send
    + Sync
    + 'static
    + BitAnd<Output = Self>
    + BitOr<Output = Self>
    + BitXor<Output = Self>
    + Not<Output = Self>
    + Shl<u32, Output = Self>
    + Shr<u32, Output = Self>
{
    /// The vector as it lies in memory.
    type Words: Pod + Send + AsRef<[u64]> + AsMut<[u64]>;
    const LANES: usize = size_of::<Self::Words>() / 8;
    /// Whether any function of three inputs is one instruction.
    const TERNARY: bool = false;

    /// Runs `work` with this vector's instructions enabled.
    fn enabled<R>(self, work: impl FnOnce() -> R) -> R;

    /// The vector that holds `words`. The value of `self` plays no part.
    fn load(self, words: Self::Words) -> Self;

    /// The inverse of [`Vector::load`].
    fn words(self) -> Self::Words;

    /// The argument of [`Vector::permute`] that fills each lane from lane `source(lane)`.
    #[inline(always)]
    fn permutation(self, source: impl Fn(usize) -> usize) -> Self {
        self.with_lanes(|lane| source(lane) as u64)
    }

    /// Moves whole lanes, as a [`Vector::permutation`] says.
    #[inline(always)]
    fn permute(self, permutation: Self) -> Self {
        let words = self.words();
        let sources = permutation.words();
        self.with_lanes(|lane| words.as_ref()[sources.as_ref()[lane] as usize % Self::LANES])
    }

    /// Any gate of three inputs: each bit of the result is bit `4a + 2b + c` of `TABLE`.
    ///
    /// The circuits call it only where [`Vector::TERNARY`] is set, and a processor that has the
    /// instruction overrides it. So this body serves only the stand-ins in tests. It is not
    /// inlined, which spares the compiler a copy for every gate.
    #[inline(never)]
    fn ternary<const TABLE: i32>(a: Self, b: Self, c: Self) -> Self {
        let mut result = a.splat(0);
        for row in 0..8 {
            if TABLE >> row & 1 == 1 {
                let a_matches = if row & 4 == 0 { !a } else { a };
                let b_matches = if row & 2 == 0 { !b } else { b };
                let c_matches = if row & 1 == 0 { !c } else { c };
                result = result | (a_matches & b_matches & c_matches);
            }
        }
        result
    }

    /// The vector whose lanes hold `lane(0)`, `lane(1)` and so on.
    #[inline(always)]
    fn with_lanes(self, lane: impl Fn(usize) -> u64) -> Self {
        let mut words = Self::Words::zeroed();
        for (index, word) in words.as_mut().iter_mut().enumerate() {
            *word = lane(index);
        }
        self.load(words)
    }

    /// A mask: all ones in the lanes that are `chosen`, and zeros in the rest.
    #[inline(always)]
    fn lanes_where(self, chosen: impl Fn(usize) -> bool) -> Self {
        self.with_lanes(|lane| if chosen(lane) { u64::MAX } else { 0 })
    }

    /// The vector with `word` in every lane.
    #[inline(always)]
    fn splat(self, word: u64) -> Self {
        self.with_lanes(|_| word)
    }

    /// The bits of `yes` where `self` is set, and of `no` elsewhere.
    #[inline(always)]
    fn select(self, yes: Self, no: Self) -> Self {
        (self & yes) | (!self & no)
    }
}

/// Evaluates `$work` with the instructions of the vector `$zero` enabled.
macro_rules! enabled {
    ($zero:expr, $work:expr) => {
        $zero.enabled(
            #[inline(always)]
            || $work,
        )
    };
}
pub(super) use enabled;

/// The items of [`Vector`] that are the same for every vector from `fearless_simd`.
#[cfg(any(target_arch = "x86_64", target_arch = "aarch64"))]
macro_rules! native_vector {
    ($lanes:literal) => {
        type Words = [u64; $lanes];

        #[inline(always)]
        fn enabled<R>(self, work: impl FnOnce() -> R) -> R {
            fearless_simd::Simd::vectorize(self.simd, work)
        }

        #[inline(always)]
        fn load(self, words: Self::Words) -> Self {
            fearless_simd::SimdFrom::simd_from(self.simd, words)
        }

        #[inline(always)]
        fn words(self) -> Self::Words {
            self.into()
        }
    };
}
#[cfg(any(target_arch = "x86_64", target_arch = "aarch64"))]
pub(super) use native_vector;
