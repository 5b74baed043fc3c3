//! Measuring: line up the contenders, size the job, and time them in turns, checking every run.

mod allowance;
mod entry;
mod estimate;
mod experiment;
mod lineup;
mod oracle;
mod rounds;
mod sizing;
mod workload;

pub use experiment::Experiment;
pub use workload::Workload;
