//! Other people's programs as engines. This is no sandbox: they run with the user's own rights.

mod answer;
pub(crate) mod command_line;
mod process;
pub(crate) mod program;

pub use answer::AnswerKind;
pub use program::Program;
