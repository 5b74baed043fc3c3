//! What the machine itself allows. Independent runs share nothing and never wait for each other,
//! so no engine can be expected to scale better than they do.

use std::thread;
use std::time::Instant;

use gol_core::{Board, Control, Engine, Kernel, Settings, Size, Soup};

use crate::Error;
use crate::machine::cpus;
use crate::measuring::record::Allowance;

pub(super) struct Probe {
    board: Board,
    generations: u64,
    engine: gol_seq::GameOfLife,
    /// The CPUs to pin to, if any.
    cpus: Vec<usize>,
    pub allowance: Allowance,
}

impl Probe {
    /// A probe of some 30 ms with the kernel of `settings`, on a soup no larger than `size`.
    pub(super) fn new(
        runs: usize,
        size: Size,
        settings: Settings,
        cpus: Vec<usize>,
    ) -> Result<Self, Error> {
        let kernel: &dyn Kernel = settings.kernel();
        let side =
            (size.cells() as f64).min(0.003 * kernel.rate()).sqrt().clamp(256.0, 4096.0) as usize;
        let generations = (0.03 * kernel.rate() / (side * side) as f64).max(1.0) as u64;
        let board = Soup::new(1).board(Size::new(side, side)?)?;
        Ok(Self {
            board,
            generations,
            engine: gol_seq::GameOfLife::new(settings),
            cpus,
            allowance: Allowance { runs, ..Allowance::default() },
        })
    }

    pub(super) fn sample(&mut self) -> Result<(), Error> {
        let (alone, together) = (self.time(1)?, self.time(self.allowance.runs)?);
        self.allowance.alone.push(alone);
        self.allowance.together.push(together);
        Ok(())
    }

    /// The time until the last of `runs` is done.
    fn time(&self, runs: usize) -> Result<f64, gol_core::Error> {
        let boards = (0..runs).map(|_| self.board.try_clone()).collect::<Result<Vec<_>, _>>()?;
        let start = Instant::now();
        thread::scope(|scope| {
            let spawn = |(run, mut board): (usize, Board)| {
                let cpu = self.cpus.get(run..=run).unwrap_or_default();
                let work = move || {
                    cpus::confined(cpu, || {
                        self.engine.advance(&mut board, self.generations, &Control::new())
                    })
                };
                thread::Builder::new()
                    .spawn_scoped(scope, work)
                    .map_err(|error| gol_core::Error::ThreadStart(error.to_string()))
            };
            let threads =
                boards.into_iter().enumerate().map(spawn).collect::<Result<Vec<_>, _>>()?;
            threads
                .into_iter()
                .try_for_each(|thread| thread.join().expect("engines catch panics").map(drop))
        })?;
        Ok(start.elapsed().as_secs_f64())
    }
}
