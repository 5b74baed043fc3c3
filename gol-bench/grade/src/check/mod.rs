//! Looking for a board on which a program or an engine is wrong.
//!
//! Every contender faces the same tests, simplest first, up to the first that it fails, or the
//! first in each group. A failure is repeated alone, to tell a steady fault from a race, and a
//! steady one is shrunk to a small board. A contender's fault is a [`Finding`], and never an error.

mod case_files;
mod cases;
mod finding;
mod group;
mod neighbourhoods;
mod one_contender;
mod repeat;
mod report;
mod run;
mod samples;
mod scope;
mod shrinker;
mod test;
mod tester;

pub(crate) use case_files::save;
pub use finding::{Contender, Extent, Finding};
pub(crate) use group::Group;
pub use report::{Commands, render_findings};
pub use run::Check;
pub use scope::{MinSide, Scope, Shapes, Sides, is_square};
pub use test::{Counterexample, Test};
