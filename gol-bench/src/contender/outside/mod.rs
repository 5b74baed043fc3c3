//! Other people's programs as engines. Without a [`Wrapper`](launch::Wrapper) there is no sandbox:
//! they run with the user's own rights.
//!
//! A [`Program`] is a command and the [`Protocol`](protocol::Protocol) that it speaks. One run
//! writes the board into a scratch folder, launches the command, keeps it within its limits, ends
//! whatever it left running, and reads its answer. A fault is laid on the program only if it is not
//! the machine's.

// Only an assignment file, and so only the command line, asks for much of what is here.
#![cfg_attr(not(feature = "cli"), expect(dead_code))]

mod answer;
pub(crate) mod command_line;
mod family;
mod hints;
pub(crate) mod launch;
pub(crate) mod pattern;
pub(crate) mod process;
mod program;
pub(crate) mod protocol;
pub(crate) mod run;
mod said;
pub(crate) mod scratch;

pub use answer::AnswerKind;
pub use program::Program;
