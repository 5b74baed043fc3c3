//! Grading a class, in which each student has a sequential program and a parallel one.
//!
//! A [`Grader`] takes the students of a class list, and fills a gradebook with a mark for each.
//! Nothing that one student's programs do can cost another student a mark.

mod class_list;
mod gradebook;
mod grader;
mod mark;
mod spreadsheet;

pub(crate) use class_list::{Student, read_class};
pub(crate) use grader::{Graded, Grader};
