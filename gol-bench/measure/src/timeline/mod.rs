//! Timelines as files: an SVG picture, or Trace Event JSON for Perfetto.
//!
//! A [`Chart`] is a [`Timeline`](gol_core::timeline::Timeline) with a title. Make one from a
//! recorder, or take those of an experiment from
//! [`Record::timeline_charts`](crate::Record::timeline_charts).
//!
//! ```
//! # use gol_measure as gol_bench;
//! use gol_bench::timeline::{self, Chart};
//! use gol_core::timeline::Recorder;
//! use gol_core::{Control, Engine, Settings, Size, Soup};
//!
//! let mut board = Soup::new(1).board(Size::new(256, 256)?)?;
//! let recorder = Recorder::new();
//! let settings = Settings::new().with_threads(2).with_recorder(recorder.clone());
//! gol_threads::GameOfLife::new(settings).advance(&mut board, 100, &Control::new())?;
//!
//! let charts = [Chart::new("Two threads", recorder.timeline()).with_note("On my laptop.")];
//! assert!(timeline::svg(&charts).contains("On my laptop."));
//! assert!(timeline::trace_events(&charts).contains("compute"));
//! # Ok::<(), gol_core::Error>(())
//! ```
//!
//! However long the runs and however many the workers, a file has a bounded size. Detail is given
//! up for that, but the total time of each activity is kept, and the file says what was done.

mod chart;
mod file;
mod picture;
mod strip;
#[cfg(test)]
mod tests;
mod trace_events;
mod window;

pub use chart::Chart;
pub use file::{check_extension, save};
pub use picture::svg;
pub use trace_events::trace_events;
