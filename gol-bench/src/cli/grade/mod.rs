//! `gol-bench grade`.

mod args;
mod kept_flags;
mod run;
mod terms;

pub(super) use args::GradeArgs;
pub(super) use run::grade;
