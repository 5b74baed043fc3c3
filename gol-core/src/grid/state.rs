//! What a cell of a grid holds.

use std::fmt::Debug;

/// What a cell of a [`Grid`](crate::Grid) holds. Numbers are states, and so is any type of your own
/// with `#[derive(Clone, Copy, Debug, PartialEq)]`.
pub trait State: Copy + Debug + PartialEq + Send + Sync + 'static {}

impl<S: Copy + Debug + PartialEq + Send + Sync + 'static> State for S {}

/// Whether two cells are equal. A NaN is not equal even to itself, and would fail right work.
pub(crate) fn is_same<S: State>(one: S, other: S) -> bool {
    let has_nan = |cell: S| cell.ne(&cell);
    // The rest of a state that holds a NaN can be compared only as text.
    one == other || (has_nan(one) && format!("{one:?}") == format!("{other:?}"))
}
