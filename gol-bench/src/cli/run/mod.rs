//! `gol-bench run`: advance one board.

mod advice;
mod args;
#[cfg(feature = "mpi")]
mod cluster;
mod execute;
mod in_place;
mod print;
mod validate;

pub(super) use self::args::RunArgs;
use gol_exec::NamedEngine;

use super::console::Exit;
use super::values::AnyEngine;
use crate::running::Local;

pub(super) fn run(mut args: RunArgs) -> anyhow::Result<Exit> {
    if let AnyEngine::Local(engine) = &args.engine {
        args.tuning.choose_a_kernel_for(engine);
    }
    let args = &args;
    match &args.engine {
        AnyEngine::Local(engine) => run_here(args, engine),
        #[cfg(feature = "mpi")]
        AnyEngine::Mpi => cluster::run(args),
        #[cfg(not(feature = "mpi"))]
        AnyEngine::Mpi => anyhow::bail!(
            "this build has no mpi engine; install Open MPI and libclang, and build with \
             `cargo build --release -p gol-bench --features mpi`"
        ),
    }
}

/// Runs with the whole board in this process.
fn run_here(args: &RunArgs, engine: &NamedEngine) -> anyhow::Result<Exit> {
    validate::validate(args)?;
    args.tuning.note_unused_threads(engine);
    let settings = args.tuning.settings(engine);
    let start = args.board.load(args.tuning.footprint(engine.kind, 1))?;
    let options = args.options(&start, start.board.size())?;
    if options.generations > 0 {
        engine.check_runs(start.board.rule())?;
    }
    let engine = engine.build(options.instrument(settings));
    execute::run_on(&mut Local { engine, board: start.board }, &options, args)
}
