//! Tables and figures as text, for every command that prints one.

pub(crate) mod numbers;
mod table;

pub(crate) use numbers::{digits, seconds, with_interval};
pub use table::Format;
pub(crate) use table::{Column, Table, json, printable};

/// The distinct values, in the order in which they first come.
pub(crate) fn distinct<T: PartialEq>(values: impl IntoIterator<Item = T>) -> Vec<T> {
    let mut seen = Vec::new();
    for value in values {
        if !seen.contains(&value) {
            seen.push(value);
        }
    }
    seen
}
