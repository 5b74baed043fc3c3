//! Measuring: line up the contenders, size the job, and time them in turns, checking every run.
//!
//! | File | Job |
//! |---|---|
//! | `experiment`, `workload`, `validation`, `memory` | What to measure |
//! | `baseline`, `arithmetic`, `rerun` | Whom each row is held against, and what is taken from a saved run |
//! | `lineup`, `entry` | The rows, while they are being measured |
//! | `course` | The stages of a measurement. Start here. |
//! | `sizing`, `oracle`, `authority` | How many generations, and the right answer |
//! | `heat` | Timed runs, with probes of the machine around them |
//! | `start_up` | How much of a program's life is work |
//! | `profiling` | Where a watched run's time went |
//! | `estimate` | Predicting more cores than there are |
//! | `record/` | The samples, and all that follows from them |
//! | `export/` | Tables and plots of a record |
#![allow(missing_docs)]

mod arithmetic;
mod authority;
mod baseline;
mod course;
mod entry;
mod estimate;
mod experiment;
pub mod export;
mod heat;
mod lineup;
mod memory;
mod oracle;
mod profiling;
pub mod record;
mod rerun;
mod sizing;
mod start_up;
pub mod timeline;
mod validation;
mod workload;

pub use experiment::Experiment;
pub use export::plot::PlotFormat;
pub use export::plot::{Panel, Plot};
pub use export::{ColumnName, TableLayout, TableOptions};
pub use gol_exec::{AnswerKind, Error, NamedEngine, Program, Status};
pub use gol_sheet::Format;
pub use record::{Cause, Change, Grade, Losses, Record, Requirement, Row, Trend, Verdict};
pub use workload::Workload;
