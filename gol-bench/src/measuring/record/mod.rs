//! The one record of a measurement: raw samples, and the figures that follow from them.

mod analysis;
mod data;
mod judge;
mod saved;
pub(crate) mod stats;
#[cfg(test)]
pub(crate) mod tests;
mod verdict;
mod warnings;

pub(crate) use data::{Allowance, Kind, Sweep, Timing, WorkloadFacts};
pub use data::{Record, Row, Status};
pub(crate) use saved::VERSION;
pub(crate) use verdict::parse_share;
pub use verdict::{Grade, Requirement, Verdict};
