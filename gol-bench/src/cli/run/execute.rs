//! A run on either backend, and what the user hears of it.

use super::args::{Print, RunArgs};
use super::{advice, print};
use crate::cli::console::{Exit, fail_with_all, say};
use crate::cli::values::AnyEngine;
use crate::running::{self, Backend, RunEnd, RunOptions};

/// Runs the board on `backend`, and tells the user how that went.
pub(super) fn run_on(
    backend: &mut dyn Backend,
    options: &RunOptions,
    args: &RunArgs,
) -> anyhow::Result<Exit> {
    let wanted = print::choose(args, backend);
    if wanted == Print::Board {
        backend.check_whole_board()?;
    }

    let (report, mut errors) = match running::run(backend, options)? {
        RunEnd::Finished { report, unsaved } => (report, unsaved),
        RunEnd::Interrupted { done } => {
            advice::after_interruption(options, done);
            return Ok(Exit::Interrupted);
        }
    };
    if let Some(output) = &options.output
        && errors.is_empty()
    {
        advice::for_loading(output, args.to, backend.facts());
    }
    if let AnyEngine::Mpi = args.engine {
        // Timed from outside, the job would include the start of `mpirun`.
        say(format_args!("seconds: {}", report.seconds));
    }
    // A file that could not be written does not lose what is printed.
    errors.extend(print::result(wanted, backend, &report, args).err());
    fail_with_all(errors)?;
    Ok(Exit::Done)
}
