//! What the programs earned, and the files that say so.
//!
//! ```text
//!   scorecard ─┐                       ┌─ feedback, gradescope    for one student
//!              ├─ ruling ─── marks ────┤
//!   decisions ─┘                       └─ grades, columns, import for the class
//! ```
//!
//! A scorecard holds only what was seen, and the decisions only what the teacher said. All points,
//! and whether they are final, follow from those two in `ruling`, each time that they are shown.

mod columns;
mod decisions;
mod edits;
mod feedback;
mod folder;
mod grades;
mod gradescope;
mod import;
mod migration;
mod ruling;
mod scorecard;
#[cfg(test)]
mod tests;

pub(crate) use columns::failure_in;
pub use decisions::Decisions;
pub use edits::replace_keeping_edits;
pub(crate) use folder::BOARDS;
pub use folder::MarksFolder;
pub use grades::Grades;
pub use import::Import;
pub(crate) use ruling::Marks;
pub(crate) use scorecard::{
    GroupCard, GroupVerdict, PartCard, PartOutcome, SUBMISSION, Scorecard, TimingState,
};
