//! The site of a run whose board is spread over MPI ranks, and the ways to spread it.
//!
//! Rank 0 has the terminal and the files, except for snapshots, of which each rank reads and writes
//! its own rows.

mod checkpoint_watch;

use std::fs::File;
use std::path::Path;

use gol_core::timeline::Timeline;
use gol_core::{Board, Control, Digest, Outcome, Plan, Settings, Size};
use gol_io::Format;
use gol_io::snapshot::{Header, Origin};
use gol_mpi::{GameOfLife, Slab, World};

pub(crate) use self::checkpoint_watch::{CheckpointWatch, clear_unfinished_saves};
use super::{BoardFacts, Onlookers, Site, rank_lanes};
use crate::running::{OutputKind, RunError, RunOptions, Start};

/// The most cells that may pass through rank 0 as one board: 16384 x 16384.
const MAX_GATHERED: u64 = 1 << 28;

/// The size of the largest slab of a board of `size`, which is rank 0's.
pub(crate) fn largest_slab(world: &World, size: Size) -> anyhow::Result<Size> {
    let rows = Plan::share(size.height(), world.size(), 0);
    Ok(Size::new(size.width(), rows.len())?)
}

/// The header of `path`, if every rank finds a snapshot there, and of `size` if that is given.
/// Every rank must call this.
pub(crate) fn shared_snapshot(world: &World, path: &Path, size: Option<Size>) -> Option<Header> {
    let header = own_snapshot(path, size);
    if world.any(header.is_none()) { None } else { header }
}

/// As [`shared_snapshot`], for this rank alone.
fn own_snapshot(path: &Path, size: Option<Size>) -> Option<Header> {
    // To look into a pipe would use up its first bytes.
    if !path.is_file() {
        return None;
    }
    let file = File::open(path).ok()?;
    let header = Header::read(file).ok()?;
    if size.is_some_and(|size| size != header.size) {
        return None;
    }
    Some(header)
}

/// Refuses, before the run, a snapshot of its result that some rank could not write. A checkpoint
/// needs no such test, since the first is saved at the start. Every rank must call this.
pub(crate) fn check_output_is_shared(world: &World, options: &RunOptions) -> anyhow::Result<()> {
    if let Some(output) = &options.output
        && OutputKind::choose(&output.path, output.format)? == OutputKind::Board(Format::Snapshot)
    {
        gol_mpi::check_shared(world, &output.path)?;
    }
    Ok(())
}

/// Deals out a board that only rank 0 has. Every rank must call this, the others with `None`.
pub(crate) fn scatter<'w>(
    world: &'w World,
    whole: Option<&Start>,
) -> anyhow::Result<Start<Slab<'w>>> {
    // The other ranks add nothing, so each sum is rank 0's own number.
    let life_cycles = whole.and_then(|start| start.life_cycles);
    let count = world.sum(life_cycles.unwrap_or(0));
    let has_count = world.any(life_cycles.is_some());
    let generation = world.sum(whole.map_or(0, |start| start.generation));
    let slab = Slab::scatter(world, whole.map(|start| &start.board))?;
    Ok(Start { board: slab, life_cycles: has_count.then_some(count), generation })
}

pub(crate) struct Cluster<'w> {
    pub world: &'w World,
    pub settings: Settings,
    pub slab: Slab<'w>,
    pub checkpoint: Option<CheckpointWatch>,
}

impl Cluster<'_> {
    fn is_too_large_to_gather(&self) -> bool {
        self.slab.size().cells() > MAX_GATHERED
    }

    /// Makes the `result` of rank 0's work that of every rank.
    fn share(&self, result: anyhow::Result<()>) -> anyhow::Result<()> {
        let Err(as_text) = self.world.agree(result.as_ref()) else { return Ok(()) };
        // Only text travels between ranks. Rank 0, which reports the error, keeps it with its type.
        result?;
        Err(as_text.into())
    }
}

impl Site for Cluster<'_> {
    fn facts(&self) -> BoardFacts {
        BoardFacts { size: self.slab.size(), rule: self.slab.rule(), edges: self.slab.edges() }
    }

    fn population(&self) -> u64 {
        self.slab.population()
    }

    fn digest(&self) -> Digest {
        self.slab.digest()
    }

    fn advance(
        &mut self,
        generations: u64,
        control: &Control,
        onlookers: Onlookers<'_>,
    ) -> anyhow::Result<Outcome> {
        let engine = GameOfLife::new(onlookers.added_to(&self.settings));
        Ok(engine.advance(&mut self.slab, generations, control)?)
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
        let save = || self.slab.save(path, generation, origin);
        match &self.checkpoint {
            Some(watch) if watch.is_for(path) => watch.save(self.world, generation, save)?,
            _ => save()?,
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
        self.is_too_large_to_gather()
    }

    fn once(&self, work: &mut dyn FnMut() -> anyhow::Result<()>) -> anyhow::Result<()> {
        let result = if self.world.rank() == 0 { work() } else { Ok(()) };
        self.share(result)
    }

    fn with_board(&self, work: &mut dyn FnMut(&Board) -> anyhow::Result<()>) -> anyhow::Result<()> {
        if self.is_too_large_to_gather() {
            return Err(RunError::TooLargeToGather { log_limit: MAX_GATHERED.ilog2() }.into());
        }
        let result = match self.slab.gather()? {
            Some(board) => work(&board),
            None => Ok(()),
        };
        self.share(result)
    }

    fn any(&self, flag: bool) -> bool {
        self.world.any(flag)
    }
}
