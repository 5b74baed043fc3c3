//! A trace: the population of each generation, as CSV.
//!
//! A run that is resumed takes its earlier counts from the file. Nothing in that names its job, so
//! the counts themselves must: they have to start as the job does, and lead to the checkpoint.

mod file;

use anyhow::{Context, ensure};
use gol_core::{Control, Tally};

use self::file::TraceFile;
use super::backend::Backend;
use super::options::TraceOptions;

/// The counts of this many take 800 MB.
const MAX_GENERATIONS: u64 = 100_000_000;
/// The most that one call of the engine may count, so that its own copy of them stays small.
pub(super) const GENERATIONS_A_CALL: u64 = 1 << 20;
/// The cell updates that are spent on recognising an earlier trace: a moment, on any kernel. They
/// take a small board far, and it is small boards whose counts could agree by chance.
const UPDATES_TO_RECOGNISE: u64 = 1 << 27;

pub(super) struct Trace<'a> {
    /// Under MPI, only the rank that writes the file has this.
    file: Option<TraceFile<'a>>,
    tally: &'a Tally,
}

impl<'a> Trace<'a> {
    /// A trace of `total` generations, with no counts yet.
    pub(super) fn prepare(
        backend: &dyn Backend,
        options: &'a TraceOptions,
        total: u64,
    ) -> anyhow::Result<Self> {
        ensure!(
            total <= MAX_GENERATIONS,
            "--trace has a limit of {MAX_GENERATIONS} generations; lower -g"
        );
        let mut file = None;
        backend.once(&mut || {
            file = Some(TraceFile::new(&options.path, total)?);
            Ok(())
        })?;
        Ok(Self { file, tally: &options.tally })
    }

    /// The first counts of a job of `total` generations. It advances the job's first board, which
    /// a checkpoint is about to replace.
    pub(super) fn first_counts(
        &self,
        backend: &mut dyn Backend,
        total: u64,
    ) -> anyhow::Result<Vec<u64>> {
        let affordable = UPDATES_TO_RECOGNISE / backend.facts().size.cells();
        let generations = affordable.clamp(1, GENERATIONS_A_CALL).min(total);
        let mut populations = vec![backend.population()];
        backend.advance(generations, &Control::new())?;
        populations.extend(self.take_counts(backend)?);
        Ok(populations)
    }

    /// Goes on from the board on `backend`, which has `done` generations behind it. The job's
    /// counts begin with `first_counts`.
    pub(super) fn resume(
        &mut self,
        backend: &dyn Backend,
        done: u64,
        first_counts: &[u64],
    ) -> anyhow::Result<()> {
        let population = backend.population();
        self.with_file(backend, |file| file.resume(done, first_counts, population))
    }

    /// Adds the generations that the engine has counted since the last call.
    pub(super) fn collect(&mut self, backend: &dyn Backend) -> anyhow::Result<()> {
        let populations = self.take_counts(backend)?;
        if let Some(file) = &mut self.file {
            file.extend(&populations);
        }
        Ok(())
    }

    fn take_counts(&self, backend: &dyn Backend) -> anyhow::Result<Vec<u64>> {
        let own = self.tally.take().context("this kernel cannot count its generations")?;
        Ok(backend.gather_populations(own))
    }

    /// Brings the file up to date.
    pub(super) fn save(&mut self, backend: &dyn Backend) -> anyhow::Result<()> {
        self.with_file(backend, |file| Ok(file.save()?))
    }

    fn with_file(
        &mut self,
        backend: &dyn Backend,
        work: impl Fn(&mut TraceFile<'a>) -> anyhow::Result<()>,
    ) -> anyhow::Result<()> {
        backend.once(&mut || self.file.as_mut().map_or(Ok(()), &work))
    }
}
