//! Grading a class.
//!
//! A [`Grader`] takes the students of a class list, each with a sequential program and a parallel
//! one, and fills a gradebook with a mark for each. A [`Marker`] takes a folder of submissions,
//! builds them, and gives points.
//!
//! Nothing that one student's programs do can cost another student a mark.

mod class_list;
mod folders;
mod gradebook;
mod grader;
mod mark;
mod spreadsheet;

pub use class_list::{Student, read_class};
pub use folders::{
    Grades, Marker, MarksFolder, Observer, Roster, Selection, Submissions, Timer, Workshop,
    wrapper_fault,
};
pub use grader::{Graded, Grader};
