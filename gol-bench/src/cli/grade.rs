//! `gol-bench grade`.

use std::path::PathBuf;

use anyhow::ensure;
use clap::Args;
use gol_core::kernel::Builtin;

use super::check::HuntArgs;
use super::console::{self, Exit};
use super::files::Files;
use super::input::RuleArgs;
use super::report::OutputArgs;
use super::timing::{PROGRAM_SIDE, ProgramArgs, TimingArgs, Work};
use super::watch::{self, Progress, watched};
use super::{advice, values};
use crate::checking::grading::{Graded, Grader, Student, read_class};
use crate::machine::cpus;
use crate::measuring::record::Sweep;
use crate::{Error, Experiment, Plot, Requirement};

/// Check a class's programs, time the right ones, and write a gradebook
///
/// With --save, the gradebook is kept up to date after each student: as CSV if its name ends in
/// .csv, else as JSON.
#[derive(Args)]
#[command(after_help = "\
Examples:
  gol-bench grade class.csv --save grades.csv
  gol-bench grade class.csv --require 70%@2 --min-size 3 --save-failures failures --format csv

class.csv:
  name,sequential,parallel
  team-1,./team-1/seq,./team-1/par {threads}")]
// These flags are shared with commands that also take a file, or time our engines.
#[command(
    mut_arg("sizes", |arg| arg.help("N or WxH: the size of the soup to time [default: 512]")),
    mut_arg("generations", |arg| arg.help("Generations of each run [default: chosen by a trial]")),
    mut_arg("threads", |arg| arg.help("Thread counts, like 1,2,4 [default: those required]")),
    mut_arg("rule", |arg| arg.help(RuleArgs::RULE_WITHOUT_FILE)),
    mut_arg("edges", |arg| arg.help(RuleArgs::EDGES_WITHOUT_FILE)),
    mut_arg("save", |arg| arg.value_name("FILE").help("Also save the gradebook: .csv, or JSON")),
    mut_arg("layout", |arg| arg.hide(true)),
    mut_arg("columns", |arg| arg.hide(true)),
    mut_arg("pin", |arg| arg.hide(true))
)]
pub(super) struct GradeArgs {
    /// The columns `name`, `sequential` and `parallel`; the last two are commands
    #[arg(value_name = "CLASS.csv")]
    class: PathBuf,
    /// The efficiency to pass [default: 75%@4, or at the most --threads]
    #[arg(long, value_name = "EFFICIENCY@THREADS")]
    require: Option<Requirement>,
    /// Judge on the adjusted efficiency: against what the cores could do around each run
    #[arg(long)]
    adjust: bool,
    /// Grow the board with the threads, so that each has the cells of --size
    #[arg(long)]
    weak: bool,
    #[command(flatten)]
    timing: TimingArgs,
    #[command(flatten)]
    programs: ProgramArgs,
    #[command(flatten)]
    hunt: HuntArgs,
    #[command(flatten)]
    output: OutputArgs,
}

pub(super) fn grade(args: &GradeArgs) -> anyhow::Result<Exit> {
    let class = read_class(&args.class)?;
    if let Some(note) = &class.note {
        console::note(format_args!("{}: {note}", args.class.display()));
    }
    args.check_flags()?;
    args.output.table.note_fixed_shape("a gradebook");
    let work = args.timing.work(None, PROGRAM_SIDE, &[Builtin::fastest()])?;
    let requirement = args.requirement();
    let most_threads = values::flatten(&args.timing.threads).into_iter().max().unwrap_or(1);
    args.output.plot.check_threads(most_threads.max(requirement.threads))?;
    note_if_out_of_reach(requirement);

    let grader = Grader {
        hunt: args.hunt.hunt(&args.programs, &args.timing.rule)?,
        experiment: &|| args.experiment(work.clone()),
        requirement,
        answer: args.programs.answer.unwrap_or_default(),
        checking_timeout: args.programs.timeout.unwrap_or(ProgramArgs::CHECKING),
        timing_timeout: args.programs.timeout.unwrap_or(ProgramArgs::TIMING),
        spell: &|remedy| advice::spell(Some(&advice::own_command()), remedy),
        save: args.output.save.as_deref(),
    };
    let Graded { gradebook, cut_short } = run_grader(&grader, &class.students)?;

    // The marks so far are shown, whatever ended the grading.
    console::print(&gradebook.render(&args.output.table.options(args.output.format)))?;
    args.output.plot.write(Plot::of(&gradebook.everyone()))?;
    if let Some(error) = cut_short {
        return Err(error.into());
    }
    if watch::interrupted() {
        return Err(Error::Interrupted.into());
    }
    Ok(Exit::of_grades(gradebook.grades()))
}

/// Grades with a progress bar, until the end or Ctrl-C.
fn run_grader(grader: &Grader<'_>, students: &[Student]) -> anyhow::Result<Graded> {
    let progress = Progress::new();
    let show = |stage: &str, share: f64| progress.show(stage, share);
    Ok(watched(|_| false, |control| grader.grade(students, control, &show))??)
}

fn note_if_out_of_reach(requirement: Requirement) {
    let cpus = cpus::usable();
    if requirement.threads > cpus {
        console::note(format_args!(
            "only {cpus} CPUs are usable, so no program can pass {requirement}; \
             try --require 75%@{cpus}"
        ));
    }
}

impl GradeArgs {
    /// Refuses now what would go wrong after the grading.
    fn check_flags(&self) -> anyhow::Result<()> {
        ensure!(
            self.timing.sizes.len() < 2,
            "a gradebook has one row for each name, so give one --size"
        );
        let mut files = Files::new();
        files.reads("the class list", &self.class);
        self.hunt.add_files(&mut files);
        self.output.check_paths(files)
    }

    fn requirement(&self) -> Requirement {
        if let Some(requirement) = self.require {
            return requirement;
        }
        match values::flatten(&self.timing.threads).last() {
            Some(&threads) => Requirement { threads, ..Requirement::ASSIGNMENT },
            None => Requirement::ASSIGNMENT,
        }
    }

    /// What each student is timed on. By default, only the required threads are tried.
    fn experiment(&self, work: Work) -> Experiment {
        let sweep = if self.weak { Sweep::Weak } else { Sweep::Compare };
        let mut experiment = self.timing.experiment(sweep, work);
        if self.adjust {
            experiment = experiment.adjusted();
        }
        if self.timing.threads.is_empty() {
            return experiment.threads([self.requirement().threads]);
        }
        experiment
    }
}
