//! `gol-bench grade`: its flags, and what its two forms share.

mod folder;
mod list;

use std::path::PathBuf;

use anyhow::{bail, ensure};
use clap::Args;
use gol_core::Size;
use gol_core::kernel::Builtin;
use gol_exec::machine::footprint::{Footprint, shortage};
use gol_exec::machine::{available_memory, cpus};
use gol_grade::assignment::Assignment;
use gol_measure::Sweep;
use gol_measure::{Experiment, Requirement};

use self::folder::FolderArgs;
use super::assignment_args::AssignmentArgs;
use super::check::HuntArgs;
use super::console::Exit;
use super::files::Files;
use super::input::RuleArgs;
use super::measure::EfficiencyArgs;
use super::report::OutputArgs;
use super::timing::{PROGRAM_SIDE, ProgramArgs, TimingArgs, Work};
use super::{console, values};

/// Build, check and time a class's programs, and write their marks
///
/// A folder of submissions is graded by the parts of --assignment, into the folder of --out. Run
/// the same command again to go on after a stop.
///
/// A class list names programs that are built already. With --save, its gradebook is kept up to
/// date after each student: as CSV if its name ends in .csv, else as JSON.
#[derive(Args)]
#[command(after_help = "\
Examples:
  gol-bench assignment new lab
  gol-bench grade submissions --assignment lab/assignment.toml --out marks
  gol-bench grade submissions --assignment lab/assignment.toml --out marks --review
  gol-bench grade class.csv --save grades.csv
  gol-bench grade class.csv --require 70%@2 --min-size 3 --save-failures failures --format csv

class.csv:
  name,sequential,parallel
  team-1,./team-1/seq,./team-1/par {threads}")]
// These flags are shared with commands that also take a file, or time our engines.
#[command(
    mut_arg("require", |arg| arg.help(
        "The efficiency to pass [default: the assignment's, or 75%@4, or at the most --threads]"
    )),
    mut_arg("sizes", |arg| arg.help("N or WxH: the size of the soup to time [default: 512]")),
    mut_arg("generations", |arg| arg.help("Generations of each run [default: chosen by a trial]")),
    mut_arg("threads", |arg| arg.help("Thread counts, like 1,2,4 [default: those required]")),
    mut_arg("rounds", |arg| arg.help("Repeats [default: 9 for a folder, else from 6 to 15]")),
    mut_arg("rule", |arg| arg.help(RuleArgs::RULE_WITHOUT_FILE)),
    mut_arg("edges", |arg| arg.help(RuleArgs::EDGES_WITHOUT_FILE)),
    mut_arg("save", |arg| arg.value_name("FILE").help("Also save the gradebook: .csv, or JSON")),
    mut_arg("layout", |arg| arg.hide(true)),
    mut_arg("columns", |arg| arg.hide(true)),
    mut_arg("pin", |arg| arg.hide(true))
)]
pub(super) struct GradeArgs {
    /// A folder with a folder or a zip file for each student; or a CSV list with the columns
    /// `name`, `sequential` and `parallel`, of which the last two are commands
    #[arg(value_name = "SUBMISSIONS|CLASS.csv")]
    class: PathBuf,
    #[command(flatten)]
    efficiency: EfficiencyArgs,
    #[command(flatten)]
    timing: TimingArgs,
    #[command(flatten)]
    folder: FolderArgs,
    #[command(flatten)]
    assignment: AssignmentArgs,
    /// Leave out the assignment's wrapper, as where it cannot run
    #[arg(long, requires = "assignment", help_heading = "Outside programs")]
    no_sandbox: bool,
    #[command(flatten)]
    programs: ProgramArgs,
    #[command(flatten)]
    hunt: HuntArgs,
    #[command(flatten)]
    output: OutputArgs,
}

pub(super) fn grade(args: &GradeArgs) -> anyhow::Result<Exit> {
    args.output.table.note_fixed_shape("a gradebook");
    if args.class.is_dir() || args.folder.out.is_some() {
        folder::grade(args)
    } else {
        list::grade(args)
    }
}

/// What the flags and the assignment file ask for, between them.
struct Terms {
    assignment: Assignment,
    timing: TimingArgs,
    work: Work,
    requirement: Requirement,
    sweep: Sweep,
    is_adjusted: bool,
}

impl GradeArgs {
    fn terms(&self) -> anyhow::Result<Terms> {
        ensure!(
            self.timing.sizes.len() < 2,
            "a gradebook has one row for each name, so give one --size"
        );
        let mut assignment = self.assignment.open()?;
        self.programs.apply(&mut assignment);
        self.hunt.apply(&mut assignment, &self.timing.rule, self.timing.soup.immortal);
        if self.no_sandbox {
            assignment.wrapper = None;
        }

        let EfficiencyArgs { require, adjust, weak } = self.efficiency;
        let mut timing = self.timing.or(&assignment)?;
        let threads = values::flatten(&timing.threads);
        let requirement = match (require.or(assignment.timing.require), threads.last()) {
            (Some(requirement), _) => requirement,
            (None, Some(&threads)) => Requirement { threads, ..Requirement::ASSIGNMENT },
            (None, None) => Requirement::ASSIGNMENT,
        };
        // A mark rests on the required threads alone, so only a flag adds others.
        if self.timing.threads.is_empty() {
            timing.threads = vec![requirement.threads..=requirement.threads];
        }
        let most_threads = values::flatten(&timing.threads).into_iter().max().unwrap_or(1);
        let most_threads = most_threads.max(requirement.threads);
        self.output.plot.check_threads(most_threads)?;
        if weak {
            ensure!(
                assignment.scope.lets_boards_grow(),
                "--weak needs sizes that the assignment does not allow"
            );
            check_room_to_grow(&timing, most_threads)?;
        }

        Ok(Terms {
            work: timing.work(None, PROGRAM_SIDE)?,
            assignment,
            timing,
            requirement,
            sweep: if weak { Sweep::Weak } else { Sweep::Compare },
            is_adjusted: adjust,
        })
    }

    /// Refuses now what would fail after the grading, or destroy one of `files`.
    fn check_paths(&self, mut files: Files) -> anyhow::Result<()> {
        self.assignment.add_file(&mut files);
        self.programs.add_files(&mut files);
        self.hunt.add_files(&mut files);
        self.output.check_paths(files)
    }
}

/// Refuses a weak sweep whose largest board lacks memory, which would else show only after all the
/// checks.
fn check_room_to_grow(timing: &TimingArgs, threads: usize) -> anyhow::Result<()> {
    /// The one that is kept, and the one on which the right answer is found.
    const BOARD_COPIES: usize = 2;

    let size = timing.sizes.first().copied().unwrap_or(Size::new(PROGRAM_SIDE, PROGRAM_SIDE)?);
    let footprint = Footprint::of(Builtin::fastest(), BOARD_COPIES);
    let needed = footprint.bytes(size, timing.soup.has_immortals()) * threads as f64;
    if let Some(shortage) = shortage(needed, available_memory()) {
        bail!(
            "{size} cells for each of {threads} threads are too large for memory: \
             the job {shortage}; use a smaller --size"
        );
    }
    Ok(())
}

impl Terms {
    /// What each student is timed on.
    fn experiment(&self) -> Experiment {
        let experiment = self.timing.experiment(self.sweep, self.work.clone());
        if self.is_adjusted { experiment.adjusted() } else { experiment }
    }

    fn note_if_out_of_reach(&self) {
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
