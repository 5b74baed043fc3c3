//! Which boards, kernels and threads are timed, where the flags leave that open.

use anyhow::ensure;
use gol_core::Size;
use gol_core::kernel::Builtin;
use gol_exec::machine::cpus;
use gol_grade::assignment::Assignment;
use gol_grade::check::Scope;
use gol_measure::Sweep;

use super::args::MeasureArgs;
use crate::cli::console::note;
use crate::cli::timing::{PROGRAM_SIDE, TimingArgs};

/// Large enough that bands stay tall on many cores.
const SCALING_SIDE: usize = 4096;
/// Small enough that the naive kernel gets through some generations.
const COMPARING_SIDE: usize = 2048;
/// Small enough that, with `ghost`, what an exchange costs tells the strategies apart.
const SEPARATING_SIDE: usize = 256;
/// The sides of a break-even. Those over [`PROGRAM_SIDE`] would take a program too long.
const BREAK_EVEN_SIDES: [usize; 7] = [32, 64, 128, 256, 512, 1024, 2048];

/// Fills in the boards and the kernel of a break-even. Every engine runs `ghost`, and with that it
/// exchanges in each generation, as a student's program does.
pub(super) fn for_break_even(
    flags: &mut MeasureArgs,
    assignment: &mut Assignment,
) -> anyhow::Result<()> {
    if flags.timing.sizes.is_empty() {
        for side in BREAK_EVEN_SIDES {
            if flags.exec.is_empty() || side <= PROGRAM_SIDE {
                let side = assignment.scope.sides.nearest(side);
                flags.timing.sizes.push(Size::new(side, side)?);
            }
        }
    }
    if flags.kernels.is_empty() && (flags.exec.is_empty() || !flags.engines.is_empty()) {
        flags.kernels.push(Builtin::GHOST);
    }
    // No one count suits all the boards.
    assignment.timing.generations = None;
    Ok(())
}

/// The `flags` that say what to time, with the assignment's job where they are silent.
pub(super) fn timing(
    flags: &TimingArgs,
    has_file: bool,
    sweep: Sweep,
    assignment: &Assignment,
) -> anyhow::Result<TimingArgs> {
    let scope = &assignment.scope;
    ensure!(
        scope.only_case.is_none() || (!has_file && sweep != Sweep::Weak),
        "a program with a built-in start can be given no FILE, and no --weak"
    );
    let mut timing = flags.or(assignment, sweep)?;
    if has_file {
        // The file takes the place of the assignment's soup.
        timing.sizes = flags.sizes.clone();
        timing.soup = flags.soup.clone();
    }
    if timing.threads.is_empty() {
        timing.threads = threads_within(scope, sweep).into_iter().map(|it| it..=it).collect();
    }
    Ok(timing)
}

/// Makes an overview of a `compare` that names no contenders, unless it has a job of its own.
/// It gives the kernels of that overview.
pub(super) fn overview(has_own_job: bool, timing: &mut TimingArgs) -> anyhow::Result<Vec<Builtin>> {
    if has_own_job || !timing.sizes.is_empty() || timing.generations.is_some() {
        note(
            "only the fastest kernel is timed, since the others may take hours on a job of your \
             own; for all three, and for the engine blocks, add --kernels naive,ghost,auto",
        );
        return Ok(Vec::new());
    }
    for side in [SEPARATING_SIDE, COMPARING_SIDE] {
        timing.sizes.push(Size::new(side, side)?);
    }
    Ok(vec![Builtin::NAIVE, Builtin::GHOST, Builtin::fastest()])
}

/// The side of the soup, where the user names no board.
pub(super) fn side(sweep: Sweep, has_programs: bool, has_naive_kernel: bool) -> usize {
    match sweep {
        _ if has_programs => PROGRAM_SIDE,
        Sweep::Scale if !has_naive_kernel => SCALING_SIDE,
        _ => COMPARING_SIDE,
    }
}

/// The thread counts of `scope` that suit this machine. Empty, if it allows any.
fn threads_within(scope: &Scope, sweep: Sweep) -> Vec<usize> {
    let usual = sweep.default_threads(cpus::usable_cores(), cpus::usable());
    let most = scope.nearest_threads(usual.into_iter().max().unwrap_or(1));
    let mut threads = scope.threads.clone();
    threads.retain(|&count| count == most || (count < most && sweep != Sweep::Compare));
    threads
}
