//! Other people's programs as engines. Without a [`Wrapper`](launch::Wrapper) there is no sandbox:
//! they run with the user's own rights.
//!
//! A [`Program`] is a command and the [`Protocol`](protocol::Protocol) that it speaks. One run
//! writes the board into a scratch folder, launches the command, keeps it within its limits, ends
//! whatever it left running, and reads its answer. A fault is laid on the program only if it is not
//! the machine's.

mod answer;
pub mod command_line;
mod family;
mod hints;
pub mod launch;
pub mod pattern;
pub mod placeholders;
pub mod process;
mod program;
pub mod protocol;
pub mod run;
mod said;
mod sanitizer;
pub mod scratch;
pub mod shell;

pub use program::Program;
pub use protocol::AnswerKind;
