//! Running one board to its last generation, with [`run`].
//!
//! A run is described by [`RunOptions`], and takes place at a [`Site`]: this process, or the ranks
//! of an MPI job. Nothing here knows the command line. Whatever the user could mend with a flag
//! comes back as a [`RunError`] or a [`RunNote`], to which the caller adds that advice.

mod animation;
mod checkpoint;
mod error;
mod options;
mod output;
mod recording;
mod run_loop;
mod site;
mod start;
mod trace;

pub(crate) use checkpoint::RunNote;
pub(crate) use error::RunError;
pub(crate) use gol_io::painting::{OutputKind, Scale};
pub(crate) use options::{
    CheckpointOptions, IfPresent, OutputOptions, RunOptions, TimelineOptions,
};
pub(crate) use run_loop::{RunEnd, RunReport, run};
#[cfg(feature = "mpi")]
pub(crate) use site::cluster;
pub(crate) use site::{BoardFacts, Local, Site};
pub(crate) use start::Start;
