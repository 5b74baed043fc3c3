//! The counts of a trace, and the file or stream that they go to.
//!
//! A file is replaced whole at each save. A stream, such as standard output or a pipe, is opened
//! once, gets each row once, and is never read.

use std::fs::File;
use std::io::{self, Write};
use std::path::Path;

use anyhow::{Context, ensure};
use gol_io::{Destination, WholeFile};

const HEADER: &str = "generation,population";

pub(super) struct TraceFile<'a> {
    path: &'a Path,
    outlet: Outlet,
    /// The generation of the first of `populations`. A stream keeps only those not yet sent.
    first: u64,
    populations: Vec<u64>,
}

enum Outlet {
    File,
    /// `None` until the first save. It then stays open, since closing a pipe ends its reader.
    Stream(Option<WholeFile>),
    /// The reader has gone, as `head` does when it has enough. That is no error.
    Abandoned,
}

impl<'a> TraceFile<'a> {
    /// Makes room for `total` generations, and leaves the file as it is.
    pub(super) fn new(path: &'a Path, total: u64) -> anyhow::Result<Self> {
        WholeFile::check(path)?;
        let mut populations = Vec::new();
        let with_the_first = total as usize + 1;
        populations.try_reserve_exact(with_the_first).context("not enough memory for --trace")?;
        let outlet = if Destination::is_stream(path) { Outlet::Stream(None) } else { Outlet::File };
        Ok(Self { path, outlet, first: 0, populations })
    }

    pub(super) fn extend(&mut self, populations: &[u64]) {
        self.populations.extend_from_slice(populations);
    }

    /// Takes up the counts to generation `done`, whose own is `population`. A file must have them
    /// all, and begin with `first_counts`. A stream starts at that generation.
    pub(super) fn resume(
        &mut self,
        done: u64,
        first_counts: &[u64],
        population: u64,
    ) -> anyhow::Result<()> {
        if done == 0 || !matches!(self.outlet, Outlet::File) {
            self.first = done;
            self.populations.push(population);
            return Ok(());
        }
        let (path, advice) = (self.path.display(), "leave out --trace or --resume");
        ensure!(
            self.read_up_to(done).is_some(),
            "{path} lacks the first {done} generations, so the trace cannot go on; {advice}"
        );
        let starts_alike = self.populations.iter().zip(first_counts).all(|(read, own)| read == own);
        ensure!(
            starts_alike && self.populations.last() == Some(&population),
            "{path} is the trace of a different job than the checkpoint; {advice}"
        );
        Ok(())
    }

    /// `None` if the file lacks any generation up to `last`.
    fn read_up_to(&mut self, last: u64) -> Option<()> {
        let text = gol_io::text(File::open(self.path).ok()?);
        let mut rows = csv::Reader::from_reader(text).into_deserialize::<(u64, u64)>();
        for expected in 0..=last {
            let (generation, population) = rows.next()?.ok()?;
            if generation != expected {
                return None;
            }
            self.populations.push(population);
        }
        Some(())
    }

    /// Writes the counts so far.
    pub(super) fn save(&mut self) -> Result<(), gol_io::Error> {
        let sent = match &mut self.outlet {
            Outlet::File => {
                return WholeFile::write_with(self.path, |file| {
                    writeln!(file, "{HEADER}")?;
                    Ok(write_rows(file, self.first, &self.populations)?)
                });
            }
            Outlet::Stream(Some(stream)) => write_rows(stream, self.first, &self.populations),
            Outlet::Stream(unopened) => {
                let stream = unopened.insert(WholeFile::create(self.path)?);
                writeln!(stream, "{HEADER}")?; // Only buffered, so a closed pipe shows below.
                write_rows(stream, self.first, &self.populations)
            }
            Outlet::Abandoned => Ok(()),
        };
        self.first += self.populations.len() as u64;
        self.populations.clear();

        match sent {
            Err(error) if error.kind() == io::ErrorKind::BrokenPipe => {
                self.outlet = Outlet::Abandoned;
                Ok(())
            }
            Err(error) => Err(gol_io::Error::Io(error).in_file(self.path)),
            Ok(()) => Ok(()),
        }
    }
}

/// Writes and flushes a row for each of `populations`, from generation `first` on.
fn write_rows(out: &mut WholeFile, first: u64, populations: &[u64]) -> io::Result<()> {
    for (generation, population) in (first..).zip(populations) {
        writeln!(out, "{generation},{population}")?;
    }
    out.flush()
}
