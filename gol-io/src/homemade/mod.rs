//! The files that courses and students make up: pictures in two marks, and coordinate lists.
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
//! What the numbers mean shows only in the body. So each kind is first *found*, which never fails
//! and allocates no board, and lets [`crate::guess`] ask how well it fits. Only then is it read.
//! Whatever is chosen for the user, or skipped, is told in a note.

mod drawing;
mod heading;
mod ink;
mod list;
mod list_layout;
mod pairs;
mod picture;
mod picture_layout;
mod write;

pub(crate) use self::heading::{Heading, is_comment};
pub(crate) use self::list::List;
pub(crate) use self::picture::Picture;
pub(crate) use self::write::{write_list, write_picture};
