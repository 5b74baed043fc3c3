//! From a record to text and pictures.

mod breakdown;
mod changes;
mod columns;
mod heading;
mod panel;
mod plot;
#[cfg(test)]
mod tests;
