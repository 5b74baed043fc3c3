//! `run -e mpi`: every rank reads the same flags, and takes its part of the board.
//!
//! A step that can fail on one rank alone goes through [`World::agree`], or the others would wait
//! for ever.

use anyhow::{bail, ensure};
use gol_core::Size;
use gol_exec::Kind;
use gol_exec::machine::footprint::Footprint;
use gol_io::Format;
use gol_io::painting::OutputKind;
use gol_mpi::{GameOfLife, Slab, World};

use super::args::RunArgs;
use super::execute::run_on;
use super::validate::validate;
use crate::cli::console::Exit;
use crate::cli::input::BoardArgs;
use crate::cli::launcher;
use crate::running::cluster::Cluster;
use crate::running::{RunOptions, Source, Start, cluster};
use crate::terminal::set_quiet;

pub(super) fn run(args: &RunArgs) -> anyhow::Result<Exit> {
    let world = &World::join()?;
    check_ranks_have_met(world)?;
    set_quiet(world.rank() > 0);
    ensure!(
        args.tuning.threads.is_none(),
        "--threads cannot be used with the mpi engine; choose the ranks with `mpirun -n N`"
    );
    world.agree(validate(args))?;

    let start = load(world, &args.board, args.tuning.footprint(Kind::Sequential, 1))?;
    let mut options = world.agree(args.options(&start, start.board.size()))?;
    agree_on_format(world, &mut options);
    let (rule, edges) = args.board.rule.or(start.board.rule(), start.board.edges());
    cluster::prepare_snapshots(world, &options)?;
    let mut backend = Cluster {
        world,
        engine: GameOfLife::new(options.instrument(args.tuning.kernel_and_depth())),
        slab: start.board.with_rule(rule).with_edges(edges),
        warns_if_slow: options.checkpoint.is_some().into(),
    };
    run_on(&mut backend, &options, args)
}

/// A file that is saved over itself may keep its own format, which only rank 0 has seen.
fn agree_on_format(world: &World, options: &mut RunOptions) {
    let Some(output) = &mut options.output else { return };
    for format in Format::all() {
        if world.any(world.rank() == 0 && output.kind == OutputKind::Board(format)) {
            output.kind = OutputKind::Board(format);
        }
    }
}

/// Under another MPI library's launcher, each process takes itself for a whole job of one rank.
fn check_ranks_have_met(world: &World) -> anyhow::Result<()> {
    if world.size() == 1
        && let Some(copies) = launcher::copies()
    {
        bail!(
            "{copies}, but MPI does not join them, so each would run the whole job; use the mpirun \
             of the MPI library that gol-bench was built with, or give srun the --mpi=TYPE for it"
        );
    }
    Ok(())
}

/// Each rank makes its own rows of a soup, or reads its own of a snapshot. Any other board is read
/// whole by rank 0, and dealt out. `footprint` is that of one rank.
fn load<'w>(
    world: &'w World,
    board: &BoardArgs,
    footprint: Footprint,
) -> anyhow::Result<Start<Slab<'w>>> {
    if let Some(size) = board.soup_size() {
        let soup = board.soup.soup(&board.rule)?;
        check_slabs_fit(world, footprint.under(soup.rule()), size, board.soup.has_immortals())?;
        board.reading.note_unused();
        let slab = Slab::soup(world, &soup, size)?;
        return Ok(Start::fresh(slab));
    }

    if let Some(path) = &board.file
        && board.reading.is_default()
        && let Some(header) = cluster::shared_snapshot(world, path, board.size)
    {
        board.soup.note_unused();
        let footprint = footprint.under(board.rule.named().unwrap_or(header.rule));
        check_slabs_fit(world, footprint, header.size, header.immortals)?;
        let (slab, _) = Slab::open(world, path)?;
        let has_rule = (header.rule, header.edges) != Default::default();
        let source = Some(Source { format: Format::Snapshot, has_rule, comments: Vec::new() });
        return Ok(Start { generation: header.generation, source, ..Start::fresh(slab) });
    }

    let whole = if world.rank() == 0 { board.load(footprint).map(Some) } else { Ok(None) };
    let whole = world.agree(whole)?;
    cluster::scatter(world, whole)
}

/// Fails if any machine lacks the memory for the slabs of all its ranks.
fn check_slabs_fit(
    world: &World,
    of_one_rank: Footprint,
    size: Size,
    immortals: bool,
) -> anyhow::Result<()> {
    let of_this_machine = Footprint { processes: world.size_here(), ..of_one_rank };
    let largest_slab = Size::new(size.width(), size.height().div_ceil(world.size()))?;
    world.agree(of_this_machine.check_fits(largest_slab, immortals))?;
    Ok(())
}
