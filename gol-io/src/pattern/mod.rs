//! Patterns: files that list live cells on a plane, and must be placed on a board.
//!
//! Each format only has to give its [`Pattern`] and [`Preamble`], and [`place`] does the rest.
//! A short file can describe a vast pattern, so each is read twice: first for its bounds, which are
//! checked against the limits, and only then to paint a board.

mod geometry;
pub(crate) mod life;
pub(crate) mod macrocell;
mod numbers;
mod paint;
mod placement;
pub(crate) mod plaintext;
pub(crate) mod rle;
mod rle_header;
mod rle_writer;
mod rule_line;
mod runs;

pub(crate) use self::geometry::{MAX_COORDINATE, Position};
pub(crate) use self::placement::{as_asked, check_file_may_ask_for, fold, place};
pub(crate) use self::rle_writer::write as write_rle;
pub(crate) use self::runs::{LiveRun, Pattern, Preamble, Visit};
