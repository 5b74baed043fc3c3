//! What the flags of `grade` and the assignment file ask for, between them.

use anyhow::ensure;
use gol_exec::machine::cpus;
use gol_grade::assignment::Assignment;
use gol_measure::{Experiment, Requirement, Sweep};

use super::args::GradeArgs;
use crate::cli::measure::EfficiencyArgs;
use crate::cli::timing::PROGRAM_SIDE;
use crate::cli::{console, values};

/// The fewest repeats with which an interval leaves out the slowest run and the fastest. With a
/// fixed count, no student's turn waits for steady cores, and so takes about 20 seconds.
const FIRST_REPEATS: usize = 9;

pub(super) struct Terms {
    pub assignment: Assignment,
    pub requirement: Requirement,
    /// What each student is timed on.
    pub experiment: Experiment,
}

impl Terms {
    pub(super) fn of(args: &GradeArgs) -> anyhow::Result<Self> {
        ensure!(
            args.timing.sizes.len() < 2,
            "a gradebook has one row for each name, so give one --size"
        );
        let mut assignment = args.programs.open_assignment()?;
        args.scope.apply(&mut assignment, &args.timing.rule, args.timing.soup.immortal);

        let EfficiencyArgs { require, adjust, weak } = args.efficiency;
        let sweep = if weak { Sweep::Weak } else { Sweep::Compare };
        let mut timing = args.timing.or(&assignment, sweep)?;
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
        let mut experiment = timing.experiment(sweep, timing.work(None, PROGRAM_SIDE)?);
        if adjust {
            experiment = experiment.adjusted();
        }
        Ok(Self { assignment, requirement, experiment: experiment.require(requirement) })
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
