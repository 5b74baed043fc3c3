//! AVX2 and AVX-512.

use std::arch::x86_64::{
    __m256i, __m512i, _mm256_permutevar8x32_epi32, _mm512_permutexvar_epi64,
    _mm512_ternarylogic_epi64,
};

use fearless_simd::x86::{Avx2, Avx512};
use fearless_simd::{SimdInto, kernel, u64x4, u64x8};

use super::vector::{Vector, native_vector};

impl Vector for u64x4<Avx2> {
    native_vector!(4);

    /// AVX2 permutes by halves of a lane, so each lane names its two.
    #[inline(always)]
    fn permutation(self, source: impl Fn(usize) -> usize) -> Self {
        self.with_lanes(|lane| (2 * source(lane) as u64 + 1) << 32 | (2 * source(lane) as u64))
    }

    #[inline(always)]
    fn permute(self, permutation: Self) -> Self {
        kernel!(
            #[inline(always)]
            fn permute(_proof: Avx2, vector: __m256i, halves: __m256i) -> __m256i {
                _mm256_permutevar8x32_epi32(vector, halves)
            }
        );
        permute(self.simd, self.into(), permutation.into()).simd_into(self.simd)
    }
}

impl Vector for u64x8<Avx512> {
    native_vector!(8);
    const TERNARY: bool = true;

    #[inline(always)]
    fn permute(self, permutation: Self) -> Self {
        kernel!(
            #[inline(always)]
            fn permute(_proof: Avx512, vector: __m512i, lanes: __m512i) -> __m512i {
                _mm512_permutexvar_epi64(lanes, vector)
            }
        );
        permute(self.simd, self.into(), permutation.into()).simd_into(self.simd)
    }

    #[inline(always)]
    fn ternary<const TABLE: i32>(a: Self, b: Self, c: Self) -> Self {
        kernel!(
            #[inline(always)]
            fn gate<const TABLE: i32>(
                _proof: Avx512,
                a: __m512i,
                b: __m512i,
                c: __m512i,
            ) -> __m512i {
                _mm512_ternarylogic_epi64::<TABLE>(a, b, c)
            }
        );
        gate::<TABLE>(a.simd, a.into(), b.into(), c.into()).simd_into(a.simd)
    }
}
