//! The site of a run that has its whole board in this process.

use std::io::IsTerminal;
use std::path::Path;

use gol_core::timeline::Timeline;
use gol_core::{Board, Control, Digest, Engine, Outcome, Settings};
use gol_exec::NamedEngine;
use gol_io::snapshot::Origin;
use gol_io::{Format, ReadOptions, WholeFile, WriteOptions};

use super::{BoardFacts, Onlookers, Site};

/// The longest side of a board that is worth printing on a terminal.
const SCREENFUL: usize = 128;

pub(crate) struct Local {
    engine: NamedEngine,
    settings: Settings,
    /// It serves call after call, so that it can go on from where it was stopped.
    built: Box<dyn Engine>,
    /// What that was built with: `settings`, and its onlookers.
    built_with: Settings,
    pub board: Board,
}

impl Local {
    pub(crate) fn new(engine: NamedEngine, settings: Settings, board: Board) -> Self {
        let built = engine.build(settings.clone());
        Self { engine, built, built_with: settings.clone(), settings, board }
    }
}

impl Site for Local {
    fn facts(&self) -> BoardFacts {
        BoardFacts { size: self.board.size(), rule: self.board.rule(), edges: self.board.edges() }
    }

    fn population(&self) -> u64 {
        self.board.population()
    }

    fn digest(&self) -> Digest {
        self.board.digest()
    }

    fn advance(
        &mut self,
        generations: u64,
        control: &Control,
        onlookers: Onlookers<'_>,
    ) -> anyhow::Result<Outcome> {
        if !onlookers.are_those_of(&self.built_with) {
            self.built_with = onlookers.added_to(&self.settings);
            self.built = self.engine.build(self.built_with.clone());
        }
        Ok(self.built.advance(&mut self.board, generations, control)?)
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
        WholeFile::write_with(path, |file| {
            gol_io::write(file, &self.board, Format::Snapshot, &options)
        })?;
        Ok(())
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

#[cfg(test)]
mod tests {
    use std::sync::atomic::{AtomicUsize, Ordering::Relaxed};

    use gol_core::timeline::{Activity, Recorder};

    use super::*;

    #[test]
    fn one_engine_serves_every_recorded_call() {
        static BUILT: AtomicUsize = AtomicUsize::new(0);
        let engine = NamedEngine::parallel("counted", |settings: Settings| {
            BUILT.fetch_add(usize::from(settings.recorder().is_some()), Relaxed);
            gol_seq::GameOfLife::new(settings)
        });
        let mut site = Local::new(engine, Settings::new(), "010 010 010".parse().unwrap());
        let recorder = Recorder::new();
        for _ in 0..3 {
            recorder.restart();
            let onlookers = Onlookers { recorder: Some(&recorder), tally: None };
            site.advance(1, &Control::new(), onlookers).unwrap();

            let timeline = recorder.timeline();
            let spans = timeline.lanes[0].spans();
            assert_eq!(spans.iter().filter(|span| span.activity == Activity::Load).count(), 1);
        }
        assert_eq!(BUILT.load(Relaxed), 1);
    }
}
