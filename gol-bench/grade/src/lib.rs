//! Whether contenders are right, and what that earns them.
//!
//! [`hunt`] looks for a board on which a contender is wrong. [`grading`] builds on it: it checks a
//! class's programs, and times the right ones. Neither prints anything or knows of the command
//! line. They tell a callback of their progress, and stop when a `Control` asks.
#![allow(missing_docs)]

pub mod assignment;
pub mod grading;
pub mod hunt;
