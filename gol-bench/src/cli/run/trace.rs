//! `--trace`: the population of each generation.
//!
//! The counts are kept in memory, so that the file can be replaced whole with each checkpoint.

use std::fs::File;
use std::io::Write;
use std::path::Path;

use anyhow::{Context, ensure};
use gol_io::WholeFile;

const MAX_GENERATIONS: u64 = 100_000_000;

pub(super) struct Trace<'a> {
    path: &'a Path,
    populations: Vec<u64>,
}

impl<'a> Trace<'a> {
    /// A trace of `total` generations. The first `done` come from the file that an earlier run left.
    pub(super) fn start(path: &'a Path, total: u64, done: u64) -> anyhow::Result<Self> {
        ensure!(
            total <= MAX_GENERATIONS,
            "--trace has a limit of {MAX_GENERATIONS} generations; lower -g"
        );
        WholeFile::check(path)?;
        let mut populations = Vec::new();
        populations
            .try_reserve_exact(total as usize + 1)
            .context("not enough memory for --trace")?;
        if let (true, Ok(file)) = (done > 0, File::open(path)) {
            let rows = csv::Reader::from_reader(gol_io::text(file))
                .into_deserialize::<(u64, u64)>()
                .zip(0..done);
            populations.extend(rows.map_while(|(row, generation)| {
                row.ok().filter(|row| row.0 == generation).map(|row| row.1)
            }));
        }
        ensure!(
            populations.len() as u64 == done,
            "{} lacks the first {done} generations, so the trace cannot go on; leave out --trace or --resume",
            path.display()
        );
        Ok(Self { path, populations })
    }

    pub(super) fn push(&mut self, population: u64) {
        self.populations.push(population);
    }

    pub(super) fn save(&self) -> anyhow::Result<()> {
        Ok(WholeFile::write_with(self.path, |file| {
            writeln!(file, "generation,population")?;
            Ok((0u64..).zip(&self.populations).try_for_each(|(generation, population)| {
                writeln!(file, "{generation},{population}")
            })?)
        })?)
    }
}
