//! Tables and figures as text, for every command that prints one.
//!
//! A command lists its [`Column`]s, and makes a [`Table`] of its rows. Each [`Format`] has a file,
//! which is the one place that makes users' text safe for it.

mod aligned;
mod column;
mod csv;
mod distinct;
mod json;
mod latex;
mod markdown;
pub(crate) mod numbers;
mod printable;
mod table;

pub(crate) use column::Column;
pub(crate) use distinct::distinct;
pub(crate) use json::json;
pub(crate) use numbers::{digits, seconds, with_interval};
pub(crate) use printable::printable;
pub use table::Format;
pub(crate) use table::Table;
