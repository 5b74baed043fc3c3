//! Patterns: files that list live cells on a plane, and must be placed on a board.
//!
//! Each format only has to implement [`runs::Pattern`], and [`place`] does the rest. A short file
//! can describe a vast pattern, so each is read twice: first for its bounds, which are checked
//! against the limits, and only then to paint a board.

mod geometry;
mod life;
mod macrocell;
mod paint;
mod placement;
mod plaintext;
mod rle;
mod rle_writer;
mod rule_line;
mod runs;
mod text;

pub(crate) use self::geometry::{MAX_COORDINATE, Position};
pub(crate) use self::life::{Life, LifeVersion, is_comment as is_life_comment};
pub(crate) use self::macrocell::Macrocell;
pub(crate) use self::placement::{as_asked, check_file_may_ask_for, place};
pub(crate) use self::plaintext::{Plaintext, write as write_plaintext};
pub(crate) use self::rle::{Rle, is_header as is_rle_header};
pub(crate) use self::rle_writer::write as write_rle;
pub(crate) use self::runs::{LiveRun, Pattern, Preamble, Visit};
pub(crate) use self::text::{Text, TextLine};
