//! Tables and figures as text, for every command that prints one.
//!
//! A command lists its [`Column`]s, and makes a [`Table`] of its rows. Each [`Format`] has a file,
//! which is the one place that makes users' text safe for it. A terminal and a page of LaTeX are
//! only so wide: `fit` decides what gives way, and `ruler` measures, shortens and wraps.

mod aligned;
mod column;
mod csv;
mod distinct;
mod fit;
mod json;
mod latex;
mod markdown;
pub(crate) mod numbers;
mod printable;
mod ruler;
mod sheet;
mod table;
#[cfg(test)]
mod tests;
mod tone;

pub(crate) use column::{Column, Priority};
pub(crate) use distinct::{distinct, grouped};
pub(crate) use json::json;
#[cfg(feature = "cli")]
pub(crate) use markdown::{markdown_code, markdown_text};
pub(crate) use numbers::{digits, seconds, with_interval};
pub(crate) use printable::printable;
pub(crate) use ruler::shortened;
#[cfg(feature = "cli")]
pub(crate) use ruler::wrapped;
pub use sheet::Format;
pub(crate) use sheet::Sheet;
pub(crate) use table::Table;
pub(crate) use tone::{Remark, Tone};
