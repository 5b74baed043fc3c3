//! Making programs of a submission.
//!
//! ```text
//!   tree    ─ finder     ─ builder ─ command, compilers, sandbox
//!   read      which file   one part  how a build is run
//! ```

mod builder;
mod command;
mod compilers;
mod finder;
mod sandbox;
mod tree;

pub(crate) use builder::{Builder, Built, BuiltPart};
pub use sandbox::Sandbox;
pub(crate) use tree::FileTree;
