//! Grading a class: try the course's own solution, build and check everyone, and then time the
//! programs that are right.
//!
//! Parts are judged apart, and nothing in one submission can end the grading of another.

mod checks;
mod earlier;
mod grader;
mod stages;
mod timing;

pub use checks::Replay;
pub use grader::{Grader, Observer, Selection};
pub use stages::Grading;
pub use timing::Timer;
