//! Tables and charts for gol-bench. This crate knows nothing of Life.
//!
//! For tables, start at `table.rs`. A caller lists its [`Column`]s, and makes a [`Table`] of its
//! rows. Each [`Format`] has a file, which is the one place that makes users' text safe for it. A
//! terminal and a page of LaTeX are only so wide: `fit` decides what gives way, and `ruler`
//! measures, shortens and wraps.
//!
//! For pictures, start at [`chart`].

mod aligned;
pub mod chart;
mod column;
mod csv;
mod distinct;
mod figure;
mod fit;
mod json;
mod latex;
mod markdown;
pub mod numbers;
mod printable;
mod render;
mod ruler;
mod sheet;
mod table;
#[cfg(test)]
mod tests;
mod tone;

pub use column::{Column, Priority};
pub use distinct::{distinct, grouped};
pub use figure::{Figure, Interval};
pub use json::json;
pub use markdown::{markdown_code, markdown_text};
pub use numbers::{digits, seconds};
pub use printable::printable;
pub use ruler::{shortened, wrapped};
pub use sheet::{Format, Sheet};
pub use table::Table;
pub use tone::{Remark, Tone};
