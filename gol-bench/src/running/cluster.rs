//! The backend of a run whose board is spread over MPI ranks, and the ways to spread it.
//!
//! Rank 0 has the terminal and the files, except for snapshots, of which each rank reads and writes
//! its own rows.

use std::cell::Cell;
use std::fs::File;
use std::path::Path;
use std::time::{Duration, Instant};

use anyhow::ensure;
use gol_core::timeline::Timeline;
use gol_core::{Board, Control, Digest, Outcome, Size};
use gol_io::Format;
use gol_io::painting::OutputKind;
use gol_io::snapshot::{Header, Origin};
use gol_mpi::{GameOfLife, Slab, World};

use super::backend::{Backend, BoardFacts};
use super::options::RunOptions;
use super::rank_lanes;
use super::start::Start;
use crate::terminal::note;

/// The most cells that may pass through rank 0 as one board: 16384 x 16384.
const MAX_GATHERED: u64 = 1 << 28;
/// Open MPI kills one second after SIGTERM, and the ranks need part of that to stop.
const SLOW_SAVE: Duration = Duration::from_millis(500);

/// The header of `path`, if every rank finds a snapshot there, and of `size` if that is given.
/// Every rank must call this.
pub(crate) fn shared_snapshot(world: &World, path: &Path, size: Option<Size>) -> Option<Header> {
    // To look into a pipe would use up its first bytes.
    let file = path.is_file().then(|| File::open(path).ok()).flatten();
    let header = file.and_then(|file| Header::read(file).ok());
    let header = header.filter(|header| size.is_none_or(|size| size == header.size));
    if world.any(header.is_none()) { None } else { header }
}

/// Removes what an earlier job left when it was killed while saving one of this job's snapshots,
/// and refuses one that some rank could not write. Every rank must call this.
pub(crate) fn prepare_snapshots(world: &World, options: &RunOptions) -> anyhow::Result<()> {
    let output = options.output.as_ref();
    let snapshot = output.filter(|output| output.kind == OutputKind::Board(Format::Snapshot));
    let checkpoint = options.checkpoint.as_ref().map(|checkpoint| &checkpoint.path);
    for path in [snapshot.map(|output| &output.path), checkpoint].into_iter().flatten() {
        if world.rank() == 0 && gol_mpi::clear_unfinished_save(path) {
            note(format_args!(
                "an earlier job was killed while it saved {}, so that save was lost; \
                 its unfinished file is now removed",
                path.display()
            ));
        }
        gol_mpi::check_shared(world, path)?;
    }
    Ok(())
}

/// Deals out a board that only rank 0 has. Every rank must call this, the others with `None`.
pub(crate) fn scatter<'w>(
    world: &'w World,
    whole: Option<Start>,
) -> anyhow::Result<Start<Slab<'w>>> {
    // The other ranks add nothing, so each sum is rank 0's own number.
    let life_cycles = whole.as_ref().and_then(|start| start.life_cycles);
    let count = world.sum(life_cycles.unwrap_or(0));
    let has_count = world.any(life_cycles.is_some());
    let generation = world.sum(whole.as_ref().map_or(0, |start| start.generation));
    let slab = Slab::scatter(world, whole.as_ref().map(|start| &start.board))?;
    let source = whole.and_then(|start| start.source);
    Ok(Start { board: slab, life_cycles: has_count.then_some(count), generation, source })
}

pub(crate) struct Cluster<'w> {
    pub world: &'w World,
    pub engine: GameOfLife,
    pub slab: Slab<'w>,
    /// Whether to say, once, that a save is too slow to outlast `mpirun`.
    pub warns_if_slow: Cell<bool>,
}

impl Backend for Cluster<'_> {
    fn facts(&self) -> BoardFacts {
        BoardFacts { size: self.slab.size(), rule: self.slab.rule(), edges: self.slab.edges() }
    }

    fn population(&self) -> u64 {
        self.slab.population()
    }

    fn digest(&self) -> Digest {
        self.slab.digest()
    }

    fn advance(&mut self, generations: u64, control: &Control) -> anyhow::Result<Outcome> {
        Ok(self.engine.advance(&mut self.slab, generations, control)?)
    }

    fn gather_populations(&self, own: Vec<u64>) -> Vec<u64> {
        let mut populations = vec![0; own.len()];
        for parts in self.world.gather(&own) {
            for (population, part) in populations.iter_mut().zip(parts) {
                *population += part;
            }
        }
        populations
    }

    fn gather_timeline(&self, own: Timeline) -> Timeline {
        rank_lanes::gather(self.world, &own)
    }

    fn worker_name(&self) -> &'static str {
        "rank"
    }

    fn save_snapshot(&self, path: &Path, generation: u64, origin: Origin) -> anyhow::Result<()> {
        let start = Instant::now();
        self.slab.save(path, generation, origin)?;
        if start.elapsed() >= SLOW_SAVE && self.warns_if_slow.replace(false) {
            note(format_args!(
                "a checkpoint takes {:.1} s, and mpirun may kill the ranks 1 s after it is told to \
                 stop, which loses the work since the last one; to stop safely, send SIGTERM to a \
                 rank and not to mpirun",
                start.elapsed().as_secs_f64()
            ));
        }
        Ok(())
    }

    fn load_snapshot(&mut self, path: &Path) -> anyhow::Result<u64> {
        let (slab, header) = Slab::open(self.world, path)?;
        self.slab = slab;
        Ok(header.generation)
    }

    /// `mpirun` gives rank 0 a terminal wherever the output goes, so that says nothing.
    fn would_flood(&self) -> bool {
        self.slab.size().cells() > MAX_GATHERED
    }

    fn once(&self, work: &mut dyn FnMut() -> anyhow::Result<()>) -> anyhow::Result<()> {
        let result = if self.world.rank() == 0 { work() } else { Ok(()) };
        Ok(self.world.agree(result.map_err(|error| format!("{error:#}")))?)
    }

    fn with_board(&self, work: &mut dyn FnMut(&Board) -> anyhow::Result<()>) -> anyhow::Result<()> {
        ensure!(
            self.slab.size().cells() <= MAX_GATHERED,
            "--print board, and -o in any format but .gol, pass the whole board through rank 0, \
             which has a limit of 2^{} cells; use --print count or -o FILE.gol",
            MAX_GATHERED.ilog2()
        );
        let gathered = self.slab.gather()?;
        self.once(&mut || gathered.as_ref().map_or(Ok(()), &mut *work))
    }

    fn any(&self, flag: bool) -> bool {
        self.world.any(flag)
    }
}
