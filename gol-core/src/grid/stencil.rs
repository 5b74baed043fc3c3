//! Running a user's function over a row, in a way that the compiler can vectorise.
//!
//! A rule like `cell == Ready && firing == 2` reads the neighbours only sometimes. To do sixteen
//! cells at once, the compiler must read them always, and it will not unless it can see that this
//! is safe. It can for an array, whose length is part of its type, but not for a slice. So a row is
//! done in blocks of a fixed length, and such a rule is then about twenty times as fast.

use fearless_simd::Level;

use crate::State;

/// The cells in most blocks, and in those that are left over.
const LONG: usize = 128;
const SHORT: usize = 16;

/// The vectors for rows of cells: the widest that the processor has, up to AVX2.
///
/// A neighbour lies one cell off, so a vector of 64 bytes would always span two cache lines. On an
/// AMD Zen 4 those ran WireWorld a fifth slower.
pub(crate) fn best_level() -> Level {
    #[cfg(target_arch = "x86_64")]
    if let Some(avx2) = Level::new().as_avx2() {
        return Level::Avx2(avx2);
    }
    Level::new()
}

/// Fills `next` by asking `rule` once about each cell of the middle row, and its eight neighbours.
/// The three `rows` have a ghost cell at each end.
pub(crate) fn step_each_cell<S: State>(
    level: Level,
    rows: [&[S]; 3],
    next: &mut [S],
    rule: &impl Fn(S, [S; 8]) -> S,
) {
    let mut done = 0;
    #[cfg(target_arch = "x86_64")]
    if let Some(avx2) = level.as_avx2() {
        done = step_blocks::<S, LONG, { LONG + 2 }>(rows, next, done, |rows, block| {
            x86::step_block(avx2, rows, block, rule);
        });
    }
    #[cfg(not(target_arch = "x86_64"))]
    let _ = level; // Every build uses the vectors of other processors.
    done = step_blocks::<S, LONG, { LONG + 2 }>(rows, next, done, |[above, row, below], block| {
        step_block(above, row, below, block, rule);
    });
    done =
        step_blocks::<S, SHORT, { SHORT + 2 }>(rows, next, done, |[above, row, below], block| {
            step_block(above, row, below, block, rule);
        });
    step_all(rows.map(|row| &row[done..]), &mut next[done..], rule);
}

/// Fills as many blocks of `LEN` cells as fit, from column `start` on, and gives the next column.
/// `PADDED` is `LEN + 2`.
fn step_blocks<S: Copy, const LEN: usize, const PADDED: usize>(
    [above, row, below]: [&[S]; 3],
    next: &mut [S],
    mut start: usize,
    step: impl Fn([&[S; PADDED]; 3], &mut [S; LEN]),
) -> usize {
    while let Some(block) = next[start..].first_chunk_mut::<LEN>() {
        let padded = |row| <[S]>::first_chunk(row).expect("two ghost cells more");
        step([padded(&above[start..]), padded(&row[start..]), padded(&below[start..])], block);
        start += LEN;
    }
    start
}

/// Inlining this would lose what the types of its arguments tell the compiler.
#[inline(never)]
fn step_block<S: Copy, const LEN: usize, const PADDED: usize>(
    above: &[S; PADDED],
    row: &[S; PADDED],
    below: &[S; PADDED],
    next: &mut [S; LEN],
    rule: &impl Fn(S, [S; 8]) -> S,
) {
    step_all([above, row, below], next, rule);
}

/// [`step_block`], compiled for AVX2. A build for any x86 processor has only vectors of 16 bytes.
#[cfg(target_arch = "x86_64")]
mod x86 {
    use std::any::Any;

    use fearless_simd::kernel;
    use fearless_simd::x86::Avx2;

    use super::{LONG, State, step_all};

    // The arrays must be arguments of the function that has the wide vectors. `kernel!` allows it
    // no type parameter, so they pass as `Any`. The compiler sees through that, at no cost.
    kernel!(
        #[inline]
        fn with_avx2(
            _proof: Avx2,
            above: &impl Any,
            row: &impl Any,
            below: &impl Any,
            next: &mut impl Any,
            step: impl Fn([&dyn Any; 3], &mut dyn Any),
        ) {
            step([above, row, below], next);
        }
    );

    pub(super) fn step_block<S: State>(
        proof: Avx2,
        [above, row, below]: [&[S; LONG + 2]; 3],
        next: &mut [S; LONG],
        rule: &impl Fn(S, [S; 8]) -> S,
    ) {
        with_avx2(
            proof,
            above,
            row,
            below,
            next,
            #[inline(always)]
            |[above, row, below], next| {
                let next: &mut [S; LONG] = next.downcast_mut().expect("the type that was passed");
                step_all([as_block(above), as_block(row), as_block(below)], next, rule);
            },
        );
    }

    #[inline(always)]
    fn as_block<S: State>(row: &dyn Any) -> &[S; LONG + 2] {
        row.downcast_ref().expect("the type that was passed")
    }
}

/// Fills `next` as [`step_each_cell`] does, in one plain loop.
#[inline(always)]
pub(crate) fn step_all<S: Copy>(rows: [&[S]; 3], next: &mut [S], rule: &impl Fn(S, [S; 8]) -> S) {
    for (x, cell) in next.iter_mut().enumerate() {
        *cell = step_cell(rows, x, rule);
    }
}

/// The future of `row[x + 1]`.
#[inline(always)]
fn step_cell<S: Copy>(
    [above, row, below]: [&[S]; 3],
    x: usize,
    rule: &impl Fn(S, [S; 8]) -> S,
) -> S {
    let neighbours = [
        above[x],
        above[x + 1],
        above[x + 2],
        row[x],
        row[x + 2],
        below[x],
        below[x + 1],
        below[x + 2],
    ];
    rule(row[x + 1], neighbours)
}
