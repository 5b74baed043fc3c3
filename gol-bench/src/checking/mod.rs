//! Hunting for wrong results in a program or an engine, and grading a class of programs.

mod class_list;
mod finding;
mod gradebook;
mod hunt;
mod trials;

pub(crate) use class_list::{Student, read_class};
pub(crate) use finding::{Finding, findings_table};
pub(crate) use gradebook::{Mark, gradebook};
pub(crate) use hunt::{Hunt, HuntOptions, in_parallel};
