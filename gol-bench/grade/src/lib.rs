//! Whether programs are right, and what that earns them.
//!
//! ```text
//!   assignment   what the course asks
//!   class        who handed in what      ─┐
//!   building     files into programs      ├─ grading drives these, in this order
//!   check        right or wrong           │
//!   marks        points and feedback     ─┘
//! ```
//!
//! Start with [`grading::Grading`], and then `marks/ruling.rs`, the one place that makes a mark
//! final. Nothing here prints, or knows of the command line.

pub mod assignment;
pub mod building;
pub mod check;
pub mod class;
pub mod grading;
pub mod marks;
mod parallel;
mod words;
