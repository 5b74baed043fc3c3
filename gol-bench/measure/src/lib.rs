//! Times contenders side by side, checks every run, and judges their efficiency.
//!
//! Data flows one way, and each step is a value that a test can build:
//!
//! ```text
//!   Spec ──collect──▶ Samples ──analyse──▶ Analysis ──report──▶ table, plot, JSON
//! ```
//!
//! Only `collect` looks at the machine. A saved run is a [`Spec`] and its [`Samples`], so it is
//! judged as a fresh one is, and to repeat it is to run the same spec.
//!
//! | Module | Job |
//! |---|---|
//! | `spec` | What is to be measured, in names and numbers |
//! | `experiment`, `workload` | A spec, with the engines and boards that it names |
//! | `collect` | The stages of a measurement. Start here. |
//! | `samples` | What was measured |
//! | `analysis` | Figures, losses, warnings and the verdict |
//! | `record`, `saved`, `change` | All three together; reading them back; what differs between two |
//! | `report` | Tables and plots |

mod analysis;
mod change;
mod collect;
mod experiment;
#[cfg(test)]
mod made_up;
mod record;
mod report;
mod samples;
mod saved;
mod spec;
pub mod timeline;
mod workload;

pub use analysis::{Advice, Cause, Figure, Grade, Losses, Note, Row, Verdict};
pub use change::{Change, Difference, Trend};
pub use experiment::Experiment;
pub use gol_exec::{AnswerKind, Error, Kind, NamedEngine, Program, Status};
pub use gol_sheet::Format;
pub use record::Record;
pub use report::plot::{Panel, Plot};
pub use report::{ColumnName, TableLayout, TableOptions, legends};
pub use samples::{Detail, IndependentRuns, Probes, Profile, RowSamples, Samples, Timing, Tuning};
pub use spec::{JudgedOn, KernelGenerations, Requirement, Spec, Sweep, WorkloadFacts, parse_share};
pub use workload::Workload;
