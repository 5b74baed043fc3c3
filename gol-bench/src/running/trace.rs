//! A trace: the population of each generation, as CSV.
//!
//! The counts are kept in memory, so that the file can be replaced whole with each checkpoint.

use std::fs::File;
use std::io::Write;
use std::path::Path;

use anyhow::Context;
use gol_core::Tally;
use gol_io::WholeFile;

use super::{RunError, Site};

/// The counts of this many take 800 MB.
const MAX_GENERATIONS: u64 = 100_000_000;
/// The most that one call of the engine may count, so that its own copy of them stays small.
pub(super) const GENERATIONS_A_CALL: u64 = 1 << 20;

pub(super) struct Trace<'a> {
    path: &'a Path,
    /// One for each generation so far. Under MPI, only the rank that writes the file has them.
    populations: Option<Vec<u64>>,
    /// Where the engine leaves its counts.
    pub tally: Tally,
}

impl<'a> Trace<'a> {
    /// A trace of `total` generations. The first `done` come from the file of an earlier run,
    /// and the next from the board.
    pub(super) fn start(
        site: &dyn Site,
        path: &'a Path,
        total: u64,
        done: u64,
    ) -> anyhow::Result<Self> {
        if total > MAX_GENERATIONS {
            return Err(RunError::TraceTooLong { limit: MAX_GENERATIONS }.into());
        }
        let mut trace = Self { path, populations: None, tally: Tally::new() };
        site.once(&mut || {
            WholeFile::check(path)?;
            let mut populations = Vec::new();
            let with_the_first = total as usize + 1;
            populations.try_reserve_exact(with_the_first).map_err(RunError::NoMemoryForTrace)?;
            read_earlier(path, done, &mut populations)?;
            trace.populations = Some(populations);
            Ok(())
        })?;
        trace.extend(&[site.population()]); // Every rank helps to count.
        Ok(trace)
    }

    /// Adds the generations that the engine has counted since the last call.
    pub(super) fn collect(&mut self, site: &dyn Site) -> anyhow::Result<()> {
        let own = self.tally.take().context("this kernel cannot count its generations")?;
        self.extend(&site.gather_populations(own));
        Ok(())
    }

    fn extend(&mut self, more: &[u64]) {
        if let Some(populations) = &mut self.populations {
            populations.extend_from_slice(more);
        }
    }

    /// Replaces the file with the trace so far.
    pub(super) fn save(&self, site: &dyn Site) -> anyhow::Result<()> {
        site.once(&mut || {
            if let Some(populations) = &self.populations {
                write(self.path, populations)?;
            }
            Ok(())
        })
    }
}

/// Adds the counts of the first `done` generations in the file at `path` to `populations`.
fn read_earlier(path: &Path, done: u64, populations: &mut Vec<u64>) -> Result<(), RunError> {
    if done == 0 {
        return Ok(());
    }
    let incomplete = || RunError::TraceIncomplete { path: path.into(), done };
    let file = File::open(path).map_err(|_| incomplete())?;
    let mut rows = csv::Reader::from_reader(gol_io::text(file)).into_deserialize::<(u64, u64)>();
    for expected in 0..done {
        match rows.next() {
            Some(Ok((generation, population))) if generation == expected => {
                populations.push(population);
            }
            _ => return Err(incomplete()),
        }
    }
    Ok(())
}

fn write(path: &Path, populations: &[u64]) -> Result<(), gol_io::Error> {
    WholeFile::write_with(path, |file| {
        writeln!(file, "generation,population")?;
        for (generation, population) in populations.iter().enumerate() {
            writeln!(file, "{generation},{population}")?;
        }
        Ok(())
    })
}
