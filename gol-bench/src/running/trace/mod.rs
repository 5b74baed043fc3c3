//! A trace: the population of each generation, as CSV.
//!
//! A run that is resumed takes its earlier counts from the file. Nothing in that names its job, so
//! the counts themselves must: they have to start as the job does, and lead to the checkpoint.

mod file;

use std::path::Path;

use anyhow::Context;
use gol_core::{Control, Tally};

use self::file::TraceFile;
use super::site::Onlookers;
use super::{RunError, Site};

/// The counts of this many take 800 MB.
const MAX_GENERATIONS: u64 = 100_000_000;
/// The most that one call of the engine may count, so that its own copy of them stays small.
pub(super) const GENERATIONS_A_CALL: u64 = 1 << 20;
/// The cell updates that are spent on recognising an earlier trace: a moment, on any kernel. They
/// take a small board far, and it is small boards whose counts could agree by chance.
const OPENING_UPDATES: u64 = 1 << 27;

pub(super) struct Trace<'a> {
    /// Under MPI, only the rank that writes the file has this.
    file: Option<TraceFile<'a>>,
    /// Where the engine leaves its counts.
    pub tally: Tally,
}

impl<'a> Trace<'a> {
    /// A trace of `total` generations, with no counts yet.
    pub(super) fn prepare(site: &dyn Site, path: &'a Path, total: u64) -> anyhow::Result<Self> {
        if total > MAX_GENERATIONS {
            return Err(RunError::TraceTooLong { limit: MAX_GENERATIONS }.into());
        }
        let mut file = None;
        site.once(&mut || {
            file = Some(TraceFile::new(path, total)?);
            Ok(())
        })?;
        Ok(Self { file, tally: Tally::new() })
    }

    /// Starts at generation 0, with the board at `site`.
    pub(super) fn start(&mut self, site: &dyn Site) {
        let population = site.population(); // Every rank helps to count.
        if let Some(file) = &mut self.file {
            file.extend(&[population]);
        }
    }

    /// The first counts of a job of `total` generations. It advances the job's first board, which
    /// a checkpoint is about to replace.
    pub(super) fn opening(&self, site: &mut dyn Site, total: u64) -> anyhow::Result<Vec<u64>> {
        let affordable = OPENING_UPDATES / site.facts().size.cells();
        let generations = affordable.clamp(1, GENERATIONS_A_CALL).min(total);
        let mut populations = vec![site.population()];
        let onlookers = Onlookers { recorder: None, tally: Some(&self.tally) };
        site.advance(generations, &Control::new(), onlookers)?;
        populations.extend(self.take_counts(site)?);
        Ok(populations)
    }

    /// Goes on from the board at `site`, which has `done` generations behind it. The job's counts
    /// begin with `opening`.
    pub(super) fn resume(
        &mut self,
        site: &dyn Site,
        done: u64,
        opening: &[u64],
    ) -> anyhow::Result<()> {
        let population = site.population();
        site.once(&mut || {
            if let Some(file) = &mut self.file {
                file.resume(done, opening, population)?;
            }
            Ok(())
        })
    }

    /// Adds the generations that the engine has counted since the last call.
    pub(super) fn collect(&mut self, site: &dyn Site) -> anyhow::Result<()> {
        let populations = self.take_counts(site)?;
        if let Some(file) = &mut self.file {
            file.extend(&populations);
        }
        Ok(())
    }

    fn take_counts(&self, site: &dyn Site) -> anyhow::Result<Vec<u64>> {
        let own = self.tally.take().context("this kernel cannot count its generations")?;
        Ok(site.gather_populations(own))
    }

    /// Brings the file up to date.
    pub(super) fn save(&mut self, site: &dyn Site) -> anyhow::Result<()> {
        site.once(&mut || {
            if let Some(file) = &mut self.file {
                file.save()?;
            }
            Ok(())
        })
    }
}
