//! From a record to text and pictures.

mod changes;
mod columns;
mod heading;
mod numbers;
mod panel;
mod plot;
mod table;
#[cfg(test)]
mod tests;

pub(crate) use heading::distinct;
pub(crate) use numbers::{digits, seconds, with_interval};
pub use table::Format;
pub(crate) use table::{Column, Table, json, printable};
