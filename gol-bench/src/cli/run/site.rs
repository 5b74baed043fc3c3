//! Where a run's board lives: in this process, or spread over MPI ranks.

use std::io::IsTerminal;
use std::path::Path;

use gol_core::{Board, Control, Digest, Edges, Engine, Outcome, Rule, Size};
use gol_io::snapshot::Origin;
use gol_io::{Format, ReadOptions, WholeFile, WriteOptions};

/// A board and its engine. Under MPI every rank makes every call, and gets the same result.
pub(super) trait Site {
    fn shape(&self) -> (Size, Rule, Edges);
    fn population(&self) -> u64;
    fn digest(&self) -> Digest;
    fn advance(&mut self, generations: u64, control: &Control) -> anyhow::Result<Outcome>;
    fn save_snapshot(&self, path: &Path, generation: u64, origin: Origin) -> anyhow::Result<()>;

    /// Replaces the board with a snapshot of the same shape, and gives its generation.
    fn load_snapshot(&mut self, path: &Path) -> anyhow::Result<u64>;

    /// Whether the board is too large to print without being asked.
    fn would_flood(&self) -> bool;

    /// Runs `work` once for the whole job, where files and the terminal are.
    fn once(&self, work: &mut dyn FnMut() -> anyhow::Result<()>) -> anyhow::Result<()> {
        work()
    }

    /// As [`Site::once`], with the whole board.
    fn with_board(&self, work: &mut dyn FnMut(&Board) -> anyhow::Result<()>) -> anyhow::Result<()>;

    /// Whether `flag` is true anywhere in the job.
    fn any(&self, flag: bool) -> bool {
        flag
    }

    /// Hears how long the engine took in all.
    fn finished(&self, _seconds: f64) {}
}

pub(super) struct Local {
    pub engine: Box<dyn Engine>,
    pub board: Board,
}

impl Site for Local {
    fn would_flood(&self) -> bool {
        const SCREENFUL: usize = 128;
        self.board.width().max(self.board.height()) > SCREENFUL && std::io::stdout().is_terminal()
    }

    fn shape(&self) -> (Size, Rule, Edges) {
        (self.board.size(), self.board.rule(), self.board.edges())
    }

    fn population(&self) -> u64 {
        self.board.population()
    }

    fn digest(&self) -> Digest {
        self.board.digest()
    }

    fn advance(&mut self, generations: u64, control: &Control) -> anyhow::Result<Outcome> {
        Ok(self.engine.advance(&mut self.board, generations, control)?)
    }

    fn save_snapshot(&self, path: &Path, generation: u64, origin: Origin) -> anyhow::Result<()> {
        let mut options = WriteOptions::default();
        (options.generation, options.origin) = (generation, Some(origin));
        Ok(WholeFile::write_with(path, |file| {
            gol_io::write(file, &self.board, Format::Snapshot, &options)
        })?)
    }

    fn load_snapshot(&mut self, path: &Path) -> anyhow::Result<u64> {
        let loaded = gol_io::open(path, &ReadOptions::default())?;
        self.board = loaded.board;
        Ok(loaded.generation)
    }

    fn with_board(&self, work: &mut dyn FnMut(&Board) -> anyhow::Result<()>) -> anyhow::Result<()> {
        work(&self.board)
    }
}
