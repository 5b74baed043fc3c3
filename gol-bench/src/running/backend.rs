//! Where a run's board lives: in this process, or spread over MPI ranks.
//!
//! Under MPI every rank runs the same code, and most calls of a [`Backend`] wait for all the
//! others. So every rank must make the same calls in the same order. Work that is for one rank,
//! such as reading a file, goes inside [`Backend::once`], and whatever one rank alone knows must
//! pass through [`Backend::any`] before it decides which call comes next.

use std::fmt;
use std::path::Path;

use gol_core::timeline::Timeline;
use gol_core::{Board, Control, Digest, Edges, Outcome, Rule, Size};
use gol_io::WholeFile;
use gol_io::snapshot::Origin;

/// What stays the same about a board from one generation to the next.
#[derive(Clone, Copy, PartialEq)]
pub(crate) struct BoardFacts {
    pub size: Size,
    pub rule: Rule,
    pub edges: Edges,
}

impl fmt::Display for BoardFacts {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        write!(f, "{}, {}, {}", self.size, self.rule, self.edges)
    }
}

/// A board and its engine. Under MPI a call succeeds on every rank, or fails on every rank.
pub(crate) trait Backend {
    fn facts(&self) -> BoardFacts;

    fn population(&self) -> u64;

    fn digest(&self) -> Digest;

    /// Advances the board by `generations`, or by fewer if `control` is stopped.
    fn advance(&mut self, generations: u64, control: &Control) -> anyhow::Result<Outcome>;

    /// The populations of the whole board, for [`Backend::once`], from this process's part of them.
    fn gather_populations(&self, own: Vec<u64>) -> Vec<u64>;

    /// The timeline of the whole job, for [`Backend::once`], from that of this process.
    fn gather_timeline(&self, own: Timeline) -> Timeline;

    /// What a worker is called here.
    fn worker_name(&self) -> &'static str;

    /// Saves the board as showing `generation` of the job that began with `origin`.
    fn save_snapshot(&self, path: &Path, generation: u64, origin: Origin) -> anyhow::Result<()>;

    /// Replaces the board with a snapshot that has the same facts, and gives its generation.
    fn load_snapshot(&mut self, path: &Path) -> anyhow::Result<u64>;

    /// Whether the board is too large to print without being asked.
    fn would_flood(&self) -> bool;

    /// Runs `work` once for the whole job, where files and the terminal are.
    fn once(&self, work: &mut dyn FnMut() -> anyhow::Result<()>) -> anyhow::Result<()>;

    /// As [`Backend::once`], with the whole board.
    fn with_board(&self, work: &mut dyn FnMut(&Board) -> anyhow::Result<()>) -> anyhow::Result<()>;

    /// Whether `flag` is true anywhere in the job.
    fn any(&self, flag: bool) -> bool;

    /// Fails now if a file could not be saved at `path`. A file that is there is left as it is.
    fn check_writable(&self, path: &Path) -> anyhow::Result<()> {
        self.once(&mut || Ok(WholeFile::check(path)?))
    }

    /// Fails now if [`Backend::with_board`] would fail after the run.
    fn check_whole_board(&self) -> anyhow::Result<()> {
        self.with_board(&mut |_| Ok(()))
    }
}
