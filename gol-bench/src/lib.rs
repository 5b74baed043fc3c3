//! Times Life engines side by side, checks every run, and makes tables and plots of the result.
//!
//! ```no_run
//! use gol_bench::{Experiment, Format, NamedEngine, Workload};
//! use gol_core::{Size, Soup};
//!
//! let record = Experiment::scale(Workload::soup(Soup::new(1), Size::new(256, 256)?))
//!     .engine(NamedEngine::parallel("mine", gol_threads::GameOfLife::new))
//!     .threads([1, 2])
//!     .generations(100)
//!     .require("75%@2".parse()?)
//!     .run()?;
//! assert!(record.all_right());
//! println!("{}", record.render(Format::Markdown));
//! # Ok::<(), Box<dyn std::error::Error>>(())
//! ```
//!
//! An [`Experiment`] yields a [`Record`] of raw samples, from which every table and plot is drawn.
//! Depend on this crate with `default-features = false` to leave out the command line.

#[cfg(feature = "cli")]
mod cli;
#[cfg(feature = "cli")]
mod running;
#[cfg(feature = "cli")]
mod terminal;

#[cfg(feature = "cli")]
pub use cli::CommandLine;
pub use gol_exec::{AnswerKind, Error, NamedEngine, Program, Status};
pub use gol_measure::{
    Advice, Cause, Change, ColumnName, Difference, Experiment, Figure, Grade, Losses, Note, Panel,
    Plot, Record, Requirement, Row, RowSamples, Samples, Spec, TableLayout, TableOptions, Trend,
    Verdict, Workload, timeline,
};
pub use gol_sheet::Format;

/// CI compiles and runs the tutorial's code.
#[cfg(doctest)]
#[doc = include_str!("../../docs/coursework.md")]
struct Tutorial;

#[cfg(doctest)]
#[doc = include_str!("../../README.md")]
struct Readme;

#[cfg(doctest)]
#[doc = include_str!("../../docs/plots.md")]
struct PlotsPage;

#[cfg(doctest)]
#[doc = include_str!("../../docs/crates.md")]
struct CratesPage;
