//! Boards written as the numbers of their states: course boards and bare grids.
//!
//! These are the largest text files, so they are streamed. The [`lexer`] cuts the text into words,
//! [`word`] says what a word stands for, and each reader packs a row as soon as it has one.

mod course;
mod grid;
mod lexer;
mod line_watch;
mod rows;
pub(crate) mod word;
mod write;

pub(crate) use self::course::read as read_course;
pub(crate) use self::grid::read as read_grid;
pub(crate) use self::write::{write_course, write_grid};
