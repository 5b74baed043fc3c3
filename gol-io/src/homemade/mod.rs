//! The files that courses and students make up: grids of digits, pictures in two marks, and
//! coordinate lists.
//!
//! No standard describes them. Each is a [`heading`], of titles and numbers, above a body:
//!
//! ```text
//! Glider        14          heading
//! 3 4           17
//! .X..          5 6         body
//! ..X.          5 7
//! XXX.          6 6
//! ```
//!
//! Where the heading ends, and what its numbers mean, shows only in the body. Whatever a reader
//! chooses for the user, or skips, it tells in a note.

pub(crate) mod course;
mod drawing;
pub(crate) mod grid;
mod heading;
mod ink;
mod layout;
pub(crate) mod list;
mod list_layout;
mod pairs;
pub(crate) mod picture;
mod spacing;
mod write;

pub(crate) use self::heading::{NamedRule, is_labelled, rule_above};
pub(crate) use self::write::{write_list, write_picture};
