//! `run -e mpi`.

use std::fs::File;
use std::path::Path;

use anyhow::ensure;
use gol_core::{Board, Control, Digest, Edges, Outcome, Plan, Rule, Size};
use gol_io::snapshot::{Header, Origin};
use gol_mpi::{GameOfLife, Slab, World};

use super::site::Site;
use super::{RunArgs, job};
use crate::cli::console::{self, Exit};
use crate::cli::footprint::Footprint;
use crate::cli::input::Start;
use crate::measuring::record::Kind;

/// The most cells that may pass through rank 0 as one board: 16384 x 16384.
const MAX_GATHERED: u64 = 1 << 28;

pub(super) fn run(args: &RunArgs) -> anyhow::Result<Exit> {
    let world = &World::join()?;
    console::set_quiet(world.rank() > 0);
    ensure!(
        args.tuning.threads.is_none(),
        "--threads cannot be used with the mpi engine; choose the ranks with `mpirun -n N`"
    );
    world.agree(args.vet())?;

    let Start { board: slab, life_cycles, generation } = load(world, args)?;
    let (rule, edges) = (
        args.board.rule.rule.unwrap_or(slab.rule()),
        args.board.rule.edges.unwrap_or(slab.edges()),
    );
    let (engine, slab) =
        (GameOfLife::new(args.tuning.kernel_and_depth()), slab.with_rule(rule).with_edges(edges));
    job::run(args, "mpi", Start { board: Cluster { world, engine, slab }, life_cycles, generation })
}

fn load<'w>(world: &'w World, args: &RunArgs) -> anyhow::Result<Start<Slab<'w>>> {
    let alone = args.tuning.footprint(Kind::Sequential, 1);
    let footprint = Footprint { processes: world.size_here(), ..alone };
    let fits = |size: Size, immortals: bool| {
        let tallest = Size::new(size.width(), Plan::share(size.height(), world.size(), 0).len())?;
        anyhow::Ok(world.agree(footprint.check(tallest, immortals))?)
    };
    if let Some(size) = args.board.soup_size() {
        fits(size, args.board.soup.has_immortals())?;
        return Ok(Start {
            board: Slab::soup(world, &args.board.soup.soup()?, size)?,
            life_cycles: None,
            generation: 0,
        });
    }

    let path = args.board.file.as_deref().filter(|path| path.is_file());
    let header = path.and_then(|path| Header::read(File::open(path).ok()?).ok());
    let snapshot =
        path.zip(header.filter(|header| args.board.size.is_none_or(|size| size == header.size)));
    if let (false, Some((path, header))) = (world.any(snapshot.is_none()), snapshot) {
        args.board.soup.note_unused();
        fits(header.size, header.immortals)?;
        return Ok(Start {
            board: Slab::open(world, path)?.0,
            life_cycles: None,
            generation: header.generation,
        });
    }

    let whole = world.agree((world.rank() == 0).then(|| args.board.load(alone)).transpose())?;
    // Only rank 0 knows these, so each is the sum over the ranks.
    let from_root = |value: fn(&Start) -> u64| world.sum(whole.as_ref().map_or(0, value));
    let (count, has_count) = (
        from_root(|start| start.life_cycles.unwrap_or(0)),
        from_root(|start| start.life_cycles.is_some().into()),
    );
    Ok(Start {
        life_cycles: (has_count == 1).then_some(count),
        generation: from_root(|start| start.generation),
        board: Slab::scatter(world, whole.as_ref().map(|start| &start.board))?,
    })
}

struct Cluster<'w> {
    world: &'w World,
    engine: GameOfLife,
    slab: Slab<'w>,
}

impl Site for Cluster<'_> {
    /// `mpirun` gives rank 0 a terminal wherever the output goes, so that says nothing.
    fn would_flood(&self) -> bool {
        self.slab.size().cells() > MAX_GATHERED
    }

    fn shape(&self) -> (Size, Rule, Edges) {
        (self.slab.size(), self.slab.rule(), self.slab.edges())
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

    fn save_snapshot(&self, path: &Path, generation: u64, origin: Origin) -> anyhow::Result<()> {
        Ok(self.slab.save(path, generation, origin)?)
    }

    fn load_snapshot(&mut self, path: &Path) -> anyhow::Result<u64> {
        let header;
        (self.slab, header) = Slab::open(self.world, path)?;
        Ok(header.generation)
    }

    fn once(&self, work: &mut dyn FnMut() -> anyhow::Result<()>) -> anyhow::Result<()> {
        Ok(self.world.agree(if self.world.rank() == 0 { work() } else { Ok(()) })?)
    }

    fn with_board(&self, work: &mut dyn FnMut(&Board) -> anyhow::Result<()>) -> anyhow::Result<()> {
        ensure!(
            self.slab.size().cells() <= MAX_GATHERED,
            "--print board, and -o in any format but .gol, pass the whole board through rank 0, which has a limit of \
             2^28 cells; use --print count or -o FILE.gol"
        );
        Ok(self.world.agree(self.slab.gather()?.as_ref().map_or(Ok(()), work))?)
    }

    fn any(&self, flag: bool) -> bool {
        self.world.any(flag)
    }

    fn finished(&self, seconds: f64) {
        console::say(format_args!("seconds: {seconds}"));
    }
}
