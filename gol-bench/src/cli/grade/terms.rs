//! What the flags of `grade` and the assignment file ask for, between them.

use anyhow::{bail, ensure};
use gol_core::Size;
use gol_core::kernel::Builtin;
use gol_exec::machine::footprint::{Footprint, shortage};
use gol_exec::machine::{available_memory, cpus};
use gol_grade::assignment::Assignment;
use gol_measure::Sweep;
use gol_measure::{Experiment, Requirement};

use super::args::GradeArgs;
use crate::cli::measure::EfficiencyArgs;
use crate::cli::timing::{PROGRAM_SIDE, TimingArgs, Work};
use crate::cli::{console, values};

/// The fewest repeats with which an interval leaves out the slowest run and the fastest. With a
/// fixed count, no student's turn waits for steady cores, and so takes about 20 seconds.
const FIRST_REPEATS: usize = 9;

pub(super) struct Terms {
    pub assignment: Assignment,
    timing: TimingArgs,
    work: Work,
    pub requirement: Requirement,
    sweep: Sweep,
    is_adjusted: bool,
}

impl Terms {
    pub(super) fn of(args: &GradeArgs) -> anyhow::Result<Self> {
        ensure!(
            args.timing.sizes.len() < 2,
            "a gradebook has one row for each name, so give one --size"
        );
        let mut assignment = args.assignment.open()?;
        args.programs.apply(&mut assignment);
        args.scope.apply(&mut assignment, &args.timing.rule, args.timing.soup.immortal);

        let EfficiencyArgs { require, adjust, weak } = args.efficiency;
        let mut timing = args.timing.or(&assignment)?;
        if args.out.is_some() && !args.review {
            timing.rounds.get_or_insert(FIRST_REPEATS);
        }
        let threads = values::flatten(&timing.threads);
        let requirement = match (require.or(assignment.timing.require), threads.last()) {
            (Some(requirement), _) => requirement,
            (None, Some(&threads)) => Requirement { threads, ..Requirement::ASSIGNMENT },
            (None, None) => Requirement::ASSIGNMENT,
        };
        // A mark rests on the required threads alone, so only a flag adds others.
        if args.timing.threads.is_empty() {
            timing.threads = vec![requirement.threads..=requirement.threads];
        }
        let most_threads = values::flatten(&timing.threads).into_iter().max().unwrap_or(1);
        let most_threads = most_threads.max(requirement.threads);
        args.output.plot.check_threads(most_threads)?;
        if weak {
            ensure!(
                assignment.scope.lets_boards_grow(),
                "--weak needs sizes that the assignment does not allow"
            );
            check_room_to_grow(&timing, most_threads)?;
        }

        Ok(Self {
            work: timing.work(None, PROGRAM_SIDE)?,
            assignment,
            timing,
            requirement,
            sweep: if weak { Sweep::Weak } else { Sweep::Compare },
            is_adjusted: adjust,
        })
    }

    /// What each student is timed on.
    pub(super) fn experiment(&self) -> Experiment {
        let experiment = self.timing.experiment(self.sweep, self.work.clone());
        if self.is_adjusted { experiment.adjusted() } else { experiment }
    }

    pub(super) fn note_untried_states(&self) {
        if self.assignment.reference.is_some() && self.assignment.scope.rule.is_life_like() {
            console::note(
                "programs are tried on no state above 2; if the reference has more, give \
                 --states N, or `states` under [scope]",
            );
        }
    }

    pub(super) fn note_if_out_of_reach(&self) {
        let requirement = self.requirement;
        let cpus = cpus::usable();
        if requirement.threads > cpus {
            let within_reach = Requirement { threads: cpus, ..requirement };
            console::note(format_args!(
                "only {cpus} CPUs are usable, so no program can pass {requirement}; \
                 try --require {within_reach}"
            ));
        }
    }
}

/// Refuses a weak sweep whose largest board lacks memory, which would else show only after all the
/// checks.
fn check_room_to_grow(timing: &TimingArgs, threads: usize) -> anyhow::Result<()> {
    /// The one that is kept, and the one on which the right answer is found.
    const BOARD_COPIES: usize = 2;

    let size = timing.sizes.first().copied().unwrap_or(Size::new(PROGRAM_SIDE, PROGRAM_SIDE)?);
    let footprint = Footprint::of(Builtin::fastest(), BOARD_COPIES)
        .under(timing.rule.named().unwrap_or_default());
    let needed = footprint.bytes(size, timing.soup.has_immortals()) * threads as f64;
    if let Some(shortage) = shortage(needed, available_memory()) {
        bail!(
            "{size} cells for each of {threads} threads are too large for memory: \
             the job {shortage}; use a smaller --size"
        );
    }
    Ok(())
}
