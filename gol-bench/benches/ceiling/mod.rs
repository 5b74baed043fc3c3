//! The ceiling: vector logic instructions a second, times the cells in a vector, over the gates of
//! the smallest known circuit. No loads, stores or shifts are counted.

use std::hint::black_box;

const LOOPS: usize = 500_000;
/// Enough independent results to keep every port busy.
const CHAINS: usize = 12;

/// A burst of logic instructions, and the cell updates that as many could at best compute.
pub(crate) struct Burst {
    pub kernel: &'static str,
    pub updates: f64,
    pub run: Box<dyn Fn()>,
}

/// A burst for each x86 vector kernel that this processor has.
#[cfg(target_arch = "x86_64")]
pub(crate) fn bursts() -> Vec<Burst> {
    use std::arch::x86_64::*;

    use fearless_simd::{Level, kernel};

    kernel!(
        fn two_input(_proof: Avx2) {
            let mut chains = black_box([_mm256_set1_epi8(1); CHAINS]);
            let (a, b) = black_box((chains[0], chains[1]));
            // Alternating gates, since the compiler would cancel an XOR that is repeated.
            for _ in 0..black_box(LOOPS / 2) {
                for chain in &mut chains {
                    *chain = _mm256_xor_si256(_mm256_andnot_si256(*chain, a), b);
                }
            }
            black_box(chains);
        }
    );
    kernel!(
        fn three_input(_proof: Avx512) {
            let mut chains = black_box([_mm512_set1_epi8(1); CHAINS]);
            let (a, b) = black_box((chains[0], chains[1]));
            for _ in 0..black_box(LOOPS) {
                for chain in &mut chains {
                    *chain = _mm512_ternarylogic_epi64::<0x96>(*chain, a, b);
                }
            }
            black_box(chains);
        }
    );

    let burst = |kernel, cells: f64, gates: f64, run| Burst {
        kernel,
        updates: (LOOPS * CHAINS) as f64 * cells / gates,
        run,
    };
    let avx2 = Level::new()
        .as_avx2()
        .map(|proof| burst("avx2", 256.0, 16.5, Box::new(move || two_input(proof))));
    let avx512 = Level::new()
        .as_avx512()
        .map(|proof| burst("avx512", 512.0, 7.5, Box::new(move || three_input(proof))));
    avx2.into_iter().chain(avx512).collect()
}

#[cfg(not(target_arch = "x86_64"))]
pub(crate) fn bursts() -> Vec<Burst> {
    Vec::new()
}
