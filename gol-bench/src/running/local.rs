//! The backend of a run that has its whole board in this process.

use std::io::IsTerminal;
use std::path::Path;

use gol_core::timeline::Timeline;
use gol_core::{Board, Control, Digest, Engine, Outcome};
use gol_io::snapshot::Origin;
use gol_io::{Format, ReadOptions, WriteOptions};

use super::backend::{Backend, BoardFacts};

/// The longest side of a board that is worth printing on a terminal.
const SCREENFUL: usize = 128;

pub(crate) struct Local {
    /// It serves call after call, so that it can go on from where it was stopped.
    pub engine: Box<dyn Engine>,
    pub board: Board,
}

impl Backend for Local {
    fn facts(&self) -> BoardFacts {
        BoardFacts { size: self.board.size(), rule: self.board.rule(), edges: self.board.edges() }
    }

    fn population(&self) -> u64 {
        self.board.population()
    }

    fn digest(&self) -> Digest {
        self.board.digest()
    }

    fn advance(&mut self, generations: u64, control: &Control) -> anyhow::Result<Outcome> {
        if generations == 0 && !self.board.rule().is_known() {
            return Ok(Outcome::new(0, 1)); // No engine can load it, but it can be converted.
        }
        Ok(self.engine.advance(&mut self.board, generations, control)?)
    }

    fn gather_populations(&self, own: Vec<u64>) -> Vec<u64> {
        own
    }

    fn gather_timeline(&self, own: Timeline) -> Timeline {
        own
    }

    fn worker_name(&self) -> &'static str {
        "worker"
    }

    fn save_snapshot(&self, path: &Path, generation: u64, origin: Origin) -> anyhow::Result<()> {
        let mut options = WriteOptions::default();
        options.generation = generation;
        options.origin = Some(origin);
        Ok(gol_io::save_as(path, &self.board, Format::Snapshot, &options)?)
    }

    fn load_snapshot(&mut self, path: &Path) -> anyhow::Result<u64> {
        let loaded = gol_io::open(path, &ReadOptions::default())?;
        self.board = loaded.board;
        Ok(loaded.generation)
    }

    fn would_flood(&self) -> bool {
        let longest_side = self.board.width().max(self.board.height());
        longest_side > SCREENFUL && std::io::stdout().is_terminal()
    }

    fn once(&self, work: &mut dyn FnMut() -> anyhow::Result<()>) -> anyhow::Result<()> {
        work()
    }

    fn with_board(&self, work: &mut dyn FnMut(&Board) -> anyhow::Result<()>) -> anyhow::Result<()> {
        work(&self.board)
    }

    fn any(&self, flag: bool) -> bool {
        flag
    }
}
