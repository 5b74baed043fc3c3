//! Runs one contender once, on chosen CPUs, and says how long it took.
//!
//! A contender is an engine in this process or an outside [`Program`]. Either way it is given a
//! [`Job`](job::Job), and gives an answer with a [`Sample`](job::Sample), or else a
//! [`Fault`](job::Fault). This crate does not know whether the answer is right.
//!
//! | Module | Job |
//! |---|---|
//! | [`runner`] | Running either kind of contender. Start here. |
//! | [`job`], [`input`] | What goes in, and what comes out |
//! | [`engines`], [`own_state`] | Engines by name, and states that are no boards |
//! | [`outside`] | Starting a program, keeping it within limits, and reading its answer |
//! | [`machine`] | The CPUs and the memory, and what a run takes of them |
//! | [`files`] | Reading and writing small files, with errors that name them |

pub mod engines;
mod error;
pub mod files;
mod function;
mod function_engines;
mod in_process;
pub mod input;
pub mod job;
pub mod machine;
pub mod outside;
pub mod own_state;
mod plain_reference;
pub mod runner;
mod status;
mod watcher;

pub use engines::NamedEngine;
pub use error::Error;
pub use outside::{AnswerKind, Program};
pub use status::{Kind, Status};
pub use watcher::with_watcher;
