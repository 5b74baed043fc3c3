//! Running one board to its last generation. Start at [`run`].
//!
//! A run is described by [`RunOptions`], and takes place on a [`Backend`]: this process, or the
//! ranks of an MPI job.

mod backend;
mod checkpoint;
#[cfg(feature = "mpi")]
pub(crate) mod cluster;
mod frames;
mod local;
mod options;
mod output;
#[cfg(feature = "mpi")]
mod rank_lanes;
mod recording;
mod run_loop;
mod start;
mod trace;

pub(crate) use backend::{Backend, BoardFacts};
pub(crate) use local::Local;
pub(crate) use options::{
    CheckpointOptions, IfPresent, OutputOptions, RunOptions, TimelineOptions, TraceOptions,
};
pub(crate) use run_loop::{RunEnd, RunReport, run};
pub(crate) use start::{Source, Start};
