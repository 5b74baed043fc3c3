//! `gol-bench run`: advance one board.

mod args;
mod checkpoint;
#[cfg(feature = "mpi")]
mod cluster;
mod job;
mod output;
mod site;
mod trace;

pub(super) use self::args::RunArgs;
use self::site::Local;
use super::console::Exit;
use super::input::Start;
use super::values::AnyEngine;

pub(super) fn run(args: &RunArgs) -> anyhow::Result<Exit> {
    match &args.engine {
        AnyEngine::Local(engine) => {
            args.vet()?;
            let settings = args.tuning.settings(engine);
            let Start { board, life_cycles, generation } =
                args.board.load(args.tuning.footprint(engine.kind, 1))?;
            let board = Local { engine: engine.build(settings), board };
            job::run(args, &engine.name, Start { board, life_cycles, generation })
        }
        #[cfg(feature = "mpi")]
        AnyEngine::Mpi => cluster::run(args),
        #[cfg(not(feature = "mpi"))]
        AnyEngine::Mpi => anyhow::bail!(
            "this build has no mpi engine; install Open MPI and libclang, and build with \
             `cargo build --release -p gol-bench --features mpi`"
        ),
    }
}
