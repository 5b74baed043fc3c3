//! From a record to text and pictures.

mod breakdown;
mod changes;
mod columns;
mod heading;
pub(crate) mod plot;
#[cfg(test)]
mod tests;
