//! Grading a folder of submissions by the parts of an assignment.
//!
//! ```text
//!   submission ─ tree  ─ finder ─ workshop ─ checks ─ timing ─ scorecard ─ marks_folder
//!   who          read    which    build      hunt     measure  points      grades, feedback
//! ```
//!
//! The [`Marker`] drives that. Parts are judged apart, and nothing in one submission can end the
//! grading of another. Points that we cannot decide are never zero: they are held for review.

mod checks;
mod feedback;
mod finder;
mod grades;
mod gradescope;
mod marker;
mod marks_folder;
mod roster;
mod scorecard;
mod submission;
mod timing;
mod tree;
mod words;
mod workshop;

pub use grades::Grades;
pub use marker::{Marker, Observer, Selection};
pub use marks_folder::MarksFolder;
pub use roster::Roster;
pub use submission::Submissions;
pub use timing::Timer;
pub use workshop::{Workshop, wrapper_fault};
