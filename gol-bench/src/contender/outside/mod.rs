//! Other people's programs as engines. This is no sandbox: they run with the user's own rights.

mod answer;
mod process;
mod program;
pub(crate) mod shell;

pub(crate) use answer::AnswerKind;
pub(crate) use program::Program;
