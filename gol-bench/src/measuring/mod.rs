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
//! | `patience` | Naming an engine that does not return |
//! | `start_up` | How much of a program's life is work |
//! | `profiling` | Where a watched run's time went |
//! | `estimate` | Predicting more cores than there are |
//! | `record/` | The samples, and all that follows from them |
//! | `export/` | Tables and plots of a record |

mod arithmetic;
mod authority;
mod baseline;
mod course;
mod entry;
mod estimate;
mod experiment;
pub(crate) mod export;
mod heat;
mod lineup;
mod memory;
mod oracle;
mod patience;
mod profiling;
pub(crate) mod record;
mod rerun;
mod sizing;
mod start_up;
mod validation;
mod workload;

pub use experiment::Experiment;
#[cfg(feature = "cli")]
pub(crate) use export::plot::PlotFormat;
pub use export::plot::{Panel, Plot};
pub use export::{ColumnName, TableLayout, TableOptions};
pub use workload::Workload;
