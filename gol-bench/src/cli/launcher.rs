//! What a launcher, such as `mpirun` or `srun`, says about this process in its environment.
//!
//! This needs no MPI, so it works before MPI starts, under another library's launcher, and in a
//! build without the feature. In each list of variables, Slurm's comes last: `mpirun` inside a
//! Slurm job passes those on, though they then describe its own daemons.

use std::env;
use std::ffi::OsString;
use std::fmt;

use crate::terminal::{note, set_quiet};

/// Where launchers put a process's rank.
const RANK_VARIABLES: [&str; 4] = ["OMPI_COMM_WORLD_RANK", "PMIX_RANK", "PMI_RANK", "SLURM_PROCID"];
/// Where they put the number of processes.
const SIZE_VARIABLES: [&str; 3] = ["OMPI_COMM_WORLD_SIZE", "PMI_SIZE", SLURM_SIZE];
const SLURM_SIZE: &str = "SLURM_STEP_NUM_TASKS";
/// Set in the shell that `srun --pty` gives. What is typed there runs once, whatever the tasks.
const SLURM_TERMINAL: &str = "SLURM_PTY_PORT";

/// The processes that a launcher started together, of which this is one.
pub(super) struct Copies {
    count: usize,
    /// The variable that says so.
    variable: &'static str,
}

impl fmt::Display for Copies {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        write!(f, "a launcher started {} copies of gol-bench (says {})", self.count, self.variable)
    }
}

/// The copies of this process, if a launcher started more than one.
pub(super) fn copies() -> Option<Copies> {
    let variable = SIZE_VARIABLES.into_iter().find(|name| env::var_os(name).is_some())?;
    if variable == SLURM_SIZE && env::var_os(SLURM_TERMINAL).is_some() {
        return None;
    }
    let count = env::var(variable).ok()?.parse().ok()?;
    if count > 1 { Some(Copies { count, variable }) } else { None }
}

/// Bad usage is found before MPI starts, when only the launcher's variables give the rank.
pub(super) fn quieten_other_ranks() {
    set_quiet(asks_for_mpi() && !is_first());
}

/// Has the first of several copies say that they do not share their work. It is no error, since a
/// script may give each copy a job of its own.
pub(super) fn note_whole_copies() {
    let Some(copies) = copies() else { return };
    if asks_for_mpi() || !is_first() {
        return;
    }
    let needs =
        if cfg!(feature = "mpi") { "" } else { ", which needs a build with --features mpi" };
    note(format_args!(
        "{copies}, and each does the whole of its job; ranks share a board only in \
         `run -e mpi`{needs}"
    ));
}

/// Whether this is a launcher's first process, or there is no launcher.
fn is_first() -> bool {
    let rank = RANK_VARIABLES.into_iter().find_map(env::var_os);
    rank.is_none_or(|rank| rank == "0")
}

/// Whether the command line, which may not parse, names the mpi engine.
fn asks_for_mpi() -> bool {
    const IN_ONE_WORD: [&str; 3] = ["-empi", "-e=mpi", "--engine=mpi"];

    let args: Vec<OsString> = env::args_os().collect();
    args.windows(2).any(|pair| {
        let (before, word) = (&pair[0], &pair[1]);
        let follows_flag = before == "-e" || before == "--engine";
        (follows_flag && word == "mpi") || IN_ONE_WORD.iter().any(|spelling| word == spelling)
    })
}
