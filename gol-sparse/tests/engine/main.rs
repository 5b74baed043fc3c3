//! The engine against the reference, and when things go wrong.

mod common;
mod failures;
mod skipping;
