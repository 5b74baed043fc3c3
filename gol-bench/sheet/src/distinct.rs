//! Leaving out repeats, or gathering them, in time that grows only with their number.

use std::collections::{HashMap, HashSet};
use std::hash::Hash;

/// The distinct values, in the order in which they first come.
pub fn distinct<T: Clone + Eq + Hash>(values: impl IntoIterator<Item = T>) -> Vec<T> {
    let mut seen = HashSet::new();
    values.into_iter().filter(|value| seen.insert(value.clone())).collect()
}

/// `values` in groups that share a `key`, in the order in which they first come. None is empty.
pub fn grouped<T, K: Eq + Hash>(
    values: impl IntoIterator<Item = T>,
    key: impl Fn(&T) -> K,
) -> Vec<Vec<T>> {
    let mut places = HashMap::new();
    let mut groups: Vec<Vec<T>> = Vec::new();
    for value in values {
        let place = *places.entry(key(&value)).or_insert(groups.len());
        if place == groups.len() {
            groups.push(Vec::new());
        }
        groups[place].push(value);
    }
    groups
}
