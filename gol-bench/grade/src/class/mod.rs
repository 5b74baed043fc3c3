//! Who has handed in what.
//!
//! A [`Class`] comes from a download of submissions, or from a list of commands. A roster then
//! says which student each submission is from.

mod class_list;
mod download;
mod gradescope_export;
mod matching;
mod roster;
mod spreadsheet;
mod submission;

pub(crate) use matching::Matcher;
pub(crate) use roster::Roster;
pub use submission::Class;
pub(crate) use submission::{Source, Submission, Work, is_clutter, is_document, is_zip};
