//! What a course asks of its programs, said once in a file.
//!
//! An [`Assignment`] makes the programs and the check that follow from it. The default one stands
//! for no file at all: our own assignment, with programs that run in the current folder.

mod mistake;
mod part;
mod reader;
mod shipped;
pub mod starter;
mod terms;
mod values;

pub(crate) use mistake::Mistake;
pub(crate) use part::{Part, Points};
pub use shipped::{SHIPPED, Shipped};
pub use terms::{Assignment, Limits, Reference, Stage, TimingJob};
