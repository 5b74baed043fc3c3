//! Contenders: the engines and outside programs that are timed and checked, and how to run one
//! once.
#![allow(missing_docs)]

pub mod engines;
mod error;
mod functions;
mod in_process;
pub mod input;
pub mod job;
pub mod machine;
pub mod outside;
pub mod own_state;
pub mod plain_reference;
pub mod runner;
mod status;

pub use engines::NamedEngine;
pub use error::Error;
pub use outside::{AnswerKind, Program};
pub use status::{Kind, Status};
