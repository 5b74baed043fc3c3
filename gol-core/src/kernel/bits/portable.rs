//! Vectors of plain words, which need no special instructions.

use std::ops::{BitAnd, BitOr, BitXor, Not, Shl, Shr};

use super::vector::Vector;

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

impl<const N: usize, const T: bool> Portable<N, T> {
    /// One operator's result, from the word of each lane.
    #[inline(always)]
    fn lanewise(self, word: impl Fn(usize) -> u64) -> Self {
        if const { N == 1 } { self.with_lanes(word) } else { self.lanewise_by_call(word) }
    }

    /// A stand-in need not be fast. If its operators were inlined, the compiler would have to
    /// optimise every gate of every hot loop once for each lane.
    #[inline(never)]
    fn lanewise_by_call(self, word: impl Fn(usize) -> u64) -> Self {
        self.with_lanes(word)
    }
}

/// Implements an operator from its result for one `$word`, which is in lane `$lane`.
macro_rules! operator {
    (
        $operator:ty,
        $method:ident($($other:ident: $type:ty)?),
        |$word:ident, $lane:pat_param| $result:expr
    ) => {
        impl<const N: usize, const T: bool> $operator for Portable<N, T> {
            type Output = Self;

            #[inline(always)]
            fn $method(self $(, $other: $type)?) -> Self {
                self.lanewise(|lane| {
                    let $word = self.0[lane];
                    let $lane = lane;
                    $result
                })
            }
        }
    };
}

operator!(BitAnd, bitand(other: Self), |word, lane| word & other.0[lane]);
operator!(BitOr, bitor(other: Self), |word, lane| word | other.0[lane]);
operator!(BitXor, bitxor(other: Self), |word, lane| word ^ other.0[lane]);
operator!(Not, not(), |word, _| !word);
operator!(Shl<u32>, shl(bits: u32), |word, _| word << bits);
operator!(Shr<u32>, shr(bits: u32), |word, _| word >> bits);
