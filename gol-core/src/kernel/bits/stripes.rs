//! Converting between packed rows and stripes.
//!
//! In each lane, `k` packed words hold 64 stripes of `k` cells. Seen as a matrix of bits with a
//! stripe in each row, the striped layout is its transpose. All lanes are converted at once.

use super::vector::Vector;

/// Turns `k` packed words into `k` striped ones. `packed` has a spare word at its end.
#[inline(always)]
pub(super) fn stripe<V: Vector>(zero: V, packed: &[V::Words], striped: &mut [V::Words]) {
    let k = striped.len();
    let mut matrix = [zero; 64];
    for (chunk, out) in striped.chunks_mut(64).enumerate() {
        let (side, mask) = block_of(zero, out.len());
        matrix[..side].fill(zero);
        for stripe in 0..64 {
            let (word, bit) = position(stripe * k + chunk * 64);
            let mut cells = zero.load(packed[word]) >> bit;
            if bit as usize + out.len() > 64 {
                cells = cells | zero.load(packed[word + 1]) << (64 - bit);
            }
            let row = stripe & (side - 1);
            matrix[row] = matrix[row] | (cells & mask) << (stripe - row) as u32;
        }
        transpose(zero, &mut matrix[..side]);
        for (out, word) in out.iter_mut().zip(&matrix) {
            *out = word.words();
        }
    }
}

/// The inverse of [`stripe`].
#[inline(always)]
pub(super) fn unstripe<V: Vector>(zero: V, striped: &[V::Words], packed: &mut [V::Words]) {
    let k = striped.len();
    let mut matrix = [zero; 64];
    packed.fill(zero.words());
    for (chunk, words) in striped.chunks(64).enumerate() {
        let (side, mask) = block_of(zero, words.len());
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

#[inline(always)]
fn position(cell: usize) -> (usize, u32) {
    (cell / 64, (cell % 64) as u32)
}

/// The side of the smallest square blocks that hold `cells` of a stripe, and a mask of that many bits.
#[inline(always)]
fn block_of<V: Vector>(zero: V, cells: usize) -> (usize, V) {
    (cells.next_power_of_two(), zero.splat(u64::MAX >> (64 - cells)))
}

/// Transposes each square block of bits in `matrix`, whose length is a power of two up to 64, by
/// swapping the two off-diagonal quarters of ever smaller squares.
#[inline(always)]
fn transpose<V: Vector>(zero: V, matrix: &mut [V]) {
    swap_quarters::<V, 32>(zero, matrix);
    swap_quarters::<V, 16>(zero, matrix);
    swap_quarters::<V, 8>(zero, matrix);
    swap_quarters::<V, 4>(zero, matrix);
    swap_quarters::<V, 2>(zero, matrix);
    swap_quarters::<V, 1>(zero, matrix);
}

#[inline(always)]
fn swap_quarters<V: Vector, const HALF: usize>(zero: V, matrix: &mut [V]) {
    // `HALF` ones, then `HALF` zeros, and so on.
    let left = zero.splat(u64::MAX / ((1 << HALF) + 1));
    for square in matrix.chunks_exact_mut(2 * HALF) {
        let (upper, lower) = square.split_at_mut(HALF);
        for (upper, lower) in upper.iter_mut().zip(lower) {
            let differ = (*upper >> HALF as u32 ^ *lower) & left;
            (*upper, *lower) = (*upper ^ differ << HALF as u32, *lower ^ differ);
        }
    }
}
