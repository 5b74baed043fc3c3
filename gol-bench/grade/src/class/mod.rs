//! Who has handed in what.
//!
//! A [`Class`] comes from a download of submissions, or from a list of commands. A roster then
//! says which student each submission is from.

mod class_list;
mod commands;
mod download;
mod gradescope_export;
mod matching;
mod roster;
mod seating;
mod spreadsheet;
mod submission;

pub(crate) use commands::Command;
pub(crate) use matching::Matcher;
pub(crate) use roster::Roster;
pub(crate) use seating::{Seat, Seating};
pub use submission::Class;
pub(crate) use submission::{Source, Submission, Work, is_document, is_zip};
