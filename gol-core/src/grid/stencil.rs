//! Running a user's function over a row, in a way that the compiler can vectorise.
//!
//! A rule like `cell == Ready && firing == 2` reads the neighbours only sometimes. To do sixteen
//! cells at once, the compiler must read them always, and it will not unless it can see that this
//! is safe. It can for an array, whose length is part of its type, but not for a slice. So a row is
//! done in blocks of a fixed length, and such a rule is then about twenty times as fast.

/// Fills `next` by asking `rule` once about each cell of the middle row, and its eight neighbours.
/// The three `rows` have a ghost cell at each end.
pub(crate) fn step_each_cell<S: Copy>(
    rows: [&[S]; 3],
    next: &mut [S],
    rule: &impl Fn(S, [S; 8]) -> S,
) {
    let mut done = step_blocks::<S, 128, 130>(rows, next, 0, rule);
    done = step_blocks::<S, 16, 18>(rows, next, done, rule);
    for (x, cell) in next.iter_mut().enumerate().skip(done) {
        *cell = step_cell(rows, x, rule);
    }
}

/// Fills as many blocks of `LEN` cells as fit, from column `start` on, and gives the next column.
/// `PADDED` is `LEN + 2`.
fn step_blocks<S: Copy, const LEN: usize, const PADDED: usize>(
    rows: [&[S]; 3],
    next: &mut [S],
    mut start: usize,
    rule: &impl Fn(S, [S; 8]) -> S,
) -> usize {
    while let Some(block) = next[start..].first_chunk_mut::<LEN>() {
        let [above, row, below] =
            rows.map(|row| row[start..].first_chunk::<PADDED>().expect("two ghost cells more"));
        step_block(above, row, below, block, rule);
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
    for (x, cell) in next.iter_mut().enumerate() {
        *cell = step_cell([above, row, below], x, rule);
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
