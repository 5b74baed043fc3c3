//! `gol-bench run`: advance one board.

mod advice;
mod args;
#[cfg(feature = "mpi")]
mod cluster;
mod print;
mod vet;

use self::args::Print;
pub(super) use self::args::RunArgs;
use gol_exec::NamedEngine;

use super::console::{Exit, fail_with_all, say};
use super::values::AnyEngine;
use crate::running;
use crate::running::{Local, RunEnd, RunOptions, Site};

pub(super) fn run(mut args: RunArgs) -> anyhow::Result<Exit> {
    if let AnyEngine::Local(engine) = &args.engine {
        args.tuning.choose_a_kernel_for(engine);
    }
    let args = &args;
    let result = match &args.engine {
        AnyEngine::Local(engine) => run_here(args, engine),
        #[cfg(feature = "mpi")]
        AnyEngine::Mpi => cluster::run(args),
        #[cfg(not(feature = "mpi"))]
        AnyEngine::Mpi => anyhow::bail!(
            "this build has no mpi engine; install Open MPI and libclang, and build with \
             `cargo build --release -p gol-bench --features mpi`"
        ),
    };
    result.map_err(advice::for_error)
}

/// Runs with the whole board in this process.
fn run_here(args: &RunArgs, engine: &NamedEngine) -> anyhow::Result<Exit> {
    vet::vet(args)?;
    args.tuning.note_unused_threads(engine);
    let settings = args.tuning.settings(engine);
    let start = args.board.load(args.tuning.footprint(engine.kind, 1))?;
    let options = args.options(&start)?;
    let mut site = Local::new(engine.clone(), settings, start.board);
    run_at(&mut site, &options, args)
}

/// Runs the board at `site`, and tells the user how that went.
fn run_at(site: &mut dyn Site, options: &RunOptions, args: &RunArgs) -> anyhow::Result<Exit> {
    let wanted = print::choose(args, site);
    if wanted == Print::Board {
        site.check_whole_board()?;
    }

    let (report, mut errors) = match running::run(site, options, advice::give_note)? {
        RunEnd::Finished { report, unsaved } => (report, unsaved),
        RunEnd::Interrupted { done, total } => {
            advice::after_interruption(args, done, total);
            return Ok(Exit::Interrupted);
        }
    };
    if let Some(path) = &args.output
        && errors.is_empty()
    {
        advice::for_loading(path, args.to, site.facts());
    }
    if let AnyEngine::Mpi = args.engine {
        // Timed from outside, the job would include the start of `mpirun`.
        say(format_args!("seconds: {}", report.seconds));
    }
    // A file that could not be written does not lose what is printed.
    errors.extend(print::result(wanted, site, &report, args).err());
    fail_with_all(errors)?;
    Ok(Exit::Done)
}
