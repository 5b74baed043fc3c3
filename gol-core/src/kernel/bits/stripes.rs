//! Converting between packed rows and stripes.
//!
//! In each lane, `k` packed words hold 64 stripes of `k` cells. Seen as a matrix of bits with a
//! stripe in each row, the striped layout is its transpose. All lanes are converted at once.
//!
//! A transpose needs a square. Long stripes are therefore taken in *chunks* of 64 cells, and short
//! ones are laid in several small squares side by side, which are all transposed together. If `k`
//! were 2 and a word had 4 bits, with bit 0 on the left:
//!
//! ```text
//!   packed       a stripe to each row of a square      each square transposed
//!   a b c d               a b │ e f                          a c │ e g
//!   e f g h               c d │ g h                          b d │ f h
//! ```
//!
//! Now word `i` holds cell `i` of every stripe, and stripe `s` is bit `s`.

use super::vector::Vector;

/// Turns `k` packed words into `k` striped ones.
///
/// For each chunk, it cuts every stripe's cells out of `packed`, puts them in their row of their
/// square, and transposes the squares.
#[inline(always)]
pub(super) fn stripe<V: Vector>(zero: V, packed: &[V::Words], striped: &mut [V::Words]) {
    let k = striped.len();
    debug_assert!(packed.len() == k);
    let mut matrix = [zero; 64];
    for (chunk, out) in striped.chunks_mut(64).enumerate() {
        let (side, mask) = square_for(zero, out.len());
        matrix[..side].fill(zero);
        for stripe in 0..64 {
            let (word, bit) = position(stripe * k + chunk * 64);
            let mut cells = zero.load(packed[word]) >> bit;
            if bit as usize + out.len() > 64 {
                // The cells run on into the next word.
                cells = cells | zero.load(packed[word + 1]) << (64 - bit);
            }
            // The row is `stripe % side`, and the square starts at bit `stripe - row`.
            let row = stripe & (side - 1);
            matrix[row] = matrix[row] | (cells & mask) << (stripe - row) as u32;
        }
        transpose(zero, &mut matrix[..side]);
        for (out, word) in out.iter_mut().zip(&matrix) {
            *out = word.words();
        }
    }
}

/// The inverse of [`stripe`]: it transposes first, and then pastes each stripe into `packed`.
#[inline(always)]
pub(super) fn unstripe<V: Vector>(zero: V, striped: &[V::Words], packed: &mut [V::Words]) {
    let k = striped.len();
    debug_assert!(packed.len() == k);
    let mut matrix = [zero; 64];
    packed.fill(zero.words());
    for (chunk, words) in striped.chunks(64).enumerate() {
        let (side, mask) = square_for(zero, words.len());
        for (row, &word) in matrix.iter_mut().zip(words) {
            *row = zero.load(word);
        }
        transpose(zero, &mut matrix[..side]);
        for stripe in 0..64 {
            let row = stripe & (side - 1);
            let cells = matrix[row] >> (stripe - row) as u32 & mask;
            let (word, bit) = position(stripe * k + chunk * 64);
            packed[word] = (zero.load(packed[word]) | cells << bit).words();
            if bit as usize + words.len() > 64 {
                packed[word + 1] = (zero.load(packed[word + 1]) | cells >> (64 - bit)).words();
            }
        }
    }
}

/// The word and the bit of a packed `cell`.
#[inline(always)]
fn position(cell: usize) -> (usize, u32) {
    (cell / 64, (cell % 64) as u32)
}

/// The side of the smallest squares that hold `cells` of a stripe, and a mask of `cells` bits.
#[inline(always)]
fn square_for<V: Vector>(zero: V, cells: usize) -> (usize, V) {
    (cells.next_power_of_two(), zero.splat(u64::MAX >> (64 - cells)))
}

/// Transposes each square of bits in `matrix`, whose length is a power of two up to 64.
///
/// To transpose a square, swap the two quarters that are off its diagonal, and then transpose all
/// four quarters in the same way:
///
/// ```text
///   P Q      P R      Pᵀ Rᵀ
///   R S  →   Q S  →   Qᵀ Sᵀ
/// ```
///
/// Each call below does that swap in every square of one size. A size that is larger than the
/// matrix finds no squares, and does nothing.
#[inline(always)]
fn transpose<V: Vector>(zero: V, matrix: &mut [V]) {
    debug_assert!(matrix.len().is_power_of_two() && matrix.len() <= 64);
    swap_quarters::<V, 32>(zero, matrix);
    swap_quarters::<V, 16>(zero, matrix);
    swap_quarters::<V, 8>(zero, matrix);
    swap_quarters::<V, 4>(zero, matrix);
    swap_quarters::<V, 2>(zero, matrix);
    swap_quarters::<V, 1>(zero, matrix);
}

/// Swaps the upper right and lower left quarters of every square whose side is `2 * HALF`.
#[inline(always)]
fn swap_quarters<V: Vector, const HALF: usize>(zero: V, matrix: &mut [V]) {
    // `HALF` ones, then `HALF` zeros, and so on.
    let left = zero.splat(u64::MAX / ((1 << HALF) + 1));
    for square in matrix.chunks_exact_mut(2 * HALF) {
        let (upper, lower) = square.split_at_mut(HALF);
        for (upper, lower) in upper.iter_mut().zip(lower) {
            // To swap two bits, flip both if they differ.
            let differ = (*upper >> HALF as u32 ^ *lower) & left;
            *upper = *upper ^ differ << HALF as u32;
            *lower = *lower ^ differ;
        }
    }
}
