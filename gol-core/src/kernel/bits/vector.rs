//! What the algorithm asks of an instruction set, and the portable answer.

use std::ops::{BitAnd, BitOr, BitXor, Not, Shl, Shr};

use bytemuck::{Pod, Zeroable};

/// Some lanes of 64 bits. Shifts act on each lane alone.
///
/// A value proves that the processor has its instructions, so new values are made from an old one.
/// Everything that handles vectors is `inline(always)`, down from a call of [`Vector::enabled`]:
/// only code inlined there is compiled with those instructions.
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

    fn load(self, words: Self::Words) -> Self;

    fn words(self) -> Self::Words;

    /// The argument of [`Vector::permute`] that fills each lane from lane `source(lane)`.
    #[inline(always)]
    fn permutation(self, source: impl Fn(usize) -> usize) -> Self {
        self.with_lanes(|lane| source(lane) as u64)
    }

    #[inline(always)]
    fn permute(self, permutation: Self) -> Self {
        let (words, sources) = (self.words(), permutation.words());
        self.with_lanes(|lane| words.as_ref()[sources.as_ref()[lane] as usize % Self::LANES])
    }

    /// Each bit of the result is bit `4a + 2b + c` of `TABLE`.
    #[inline(always)]
    fn ternary<const TABLE: i32>(a: Self, b: Self, c: Self) -> Self {
        let term = |row: i32| {
            let literal = |input: Self, bit: i32| if row & bit == 0 { !input } else { input };
            literal(a, 4) & literal(b, 2) & literal(c, 1)
        };
        (0..8).filter(|row| TABLE >> row & 1 == 1).fold(a.splat(0), |sum, row| sum | term(row))
    }

    #[inline(always)]
    fn with_lanes(self, lane: impl Fn(usize) -> u64) -> Self {
        let mut words = Self::Words::zeroed();
        for (index, word) in words.as_mut().iter_mut().enumerate() {
            *word = lane(index);
        }
        self.load(words)
    }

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

/// Plain words. One lane is the `bits` kernel; more stand in for wider processors in tests.
#[derive(Clone, Copy)]
pub(super) struct Portable<const LANES: usize, const TERNARY: bool>(pub [u64; LANES]);

impl<const N: usize, const T: bool> Vector for Portable<N, T> {
    type Words = [u64; N];
    const TERNARY: bool = T;

    #[inline(never)]
    fn enabled<R>(self, work: impl FnOnce() -> R) -> R {
        work()
    }

    #[inline(always)]
    fn load(self, words: [u64; N]) -> Self {
        Self(words)
    }

    #[inline(always)]
    fn words(self) -> [u64; N] {
        self.0
    }
}

macro_rules! lanewise {
    ($operator:ty, $method:ident($($other:ident: $type:ty)?), |$word:ident, $lane:pat_param| $result:expr) => {
        impl<const N: usize, const T: bool> $operator for Portable<N, T> {
            type Output = Self;

            #[inline(always)]
            fn $method(self $(, $other: $type)?) -> Self {
                self.with_lanes(|lane| {
                    let ($word, $lane) = (self.0[lane], lane);
                    $result
                })
            }
        }
    };
}

lanewise!(BitAnd, bitand(other: Self), |word, lane| word & other.0[lane]);
lanewise!(BitOr, bitor(other: Self), |word, lane| word | other.0[lane]);
lanewise!(BitXor, bitxor(other: Self), |word, lane| word ^ other.0[lane]);
lanewise!(Not, not(), |word, _| !word);
lanewise!(Shl<u32>, shl(bits: u32), |word, _| word << bits);
lanewise!(Shr<u32>, shr(bits: u32), |word, _| word >> bits);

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
