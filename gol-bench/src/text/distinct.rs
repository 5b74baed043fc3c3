//! Leaving out repeats.

use std::collections::HashSet;
use std::hash::Hash;

/// The distinct values, in the order in which they first come.
pub(crate) fn distinct<T: Clone + Eq + Hash>(values: impl IntoIterator<Item = T>) -> Vec<T> {
    let mut seen = HashSet::new();
    values.into_iter().filter(|value| seen.insert(value.clone())).collect()
}
