//! What each thread of a run was doing, and when.
//!
//! Give a [`Recorder`] to an engine in its settings. Every band that the engine loads through its
//! [`Plan`](crate::Plan) then times its own calls, so the engine needs no code for this.
//!
//! ```
//! use gol_core::timeline::{Activity, Recorder};
//! use gol_core::{Control, Plan, Settings, Size, Soup};
//!
//! let mut board = Soup::new(1).board(Size::new(100, 100)?)?;
//! let recorder = Recorder::new();
//! let settings = Settings::new().with_recorder(recorder.clone());
//! Plan::new(&board, 50, &settings)?.run_in_turn(&mut board, &Control::new())?;
//!
//! let timeline = recorder.timeline();
//! assert_eq!(timeline.lanes.len(), 1);
//! assert!(timeline.lanes[0].spans().iter().any(|span| span.activity == Activity::Compute));
//! # Ok::<(), gol_core::Error>(())
//! ```

mod lane;
mod recorder;
mod span;
mod watched_band;

pub use lane::Lane;
pub use recorder::{Recorder, Timeline};
pub use span::{Activity, Span};
pub(crate) use watched_band::{Clock, Watcher, watched};
