//! Measuring: line up the contenders, size the job, and time them in turns, checking every run.

mod allowance;
mod entry;
mod estimate;
mod experiment;
mod export;
mod lineup;
mod oracle;
pub(crate) mod record;
mod rounds;
mod sizing;
mod workload;

pub use experiment::Experiment;
pub use workload::Workload;
