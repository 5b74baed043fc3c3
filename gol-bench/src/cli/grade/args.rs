//! The flags of `grade`.

use std::path::PathBuf;

use clap::Args;

use crate::cli::check::ScopeArgs;
use crate::cli::measure::EfficiencyArgs;
use crate::cli::programs::ProgramArgs;
use crate::cli::report::OutputArgs;
use crate::cli::timing::TimingArgs;

const FOLDER: &str = "A folder of submissions";
const PROGRAMS: &str = "Outside programs";

/// Build, check and time a class's programs, and write their marks
///
/// A folder of submissions is graded by the parts of --assignment, into the folder of --out. Run
/// the same command again to go on after a stop.
///
/// A class list names programs that are built already, and gives verdicts in place of points.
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
    mut_arg("save", |arg| arg.value_name("FILE").help("Also save the gradebook: .csv, or JSON")),
    mut_arg("layout", |arg| arg.hide(true)),
    mut_arg("columns", |arg| arg.hide(true)),
    mut_arg("pin", |arg| arg.hide(true))
)]
pub(in crate::cli) struct GradeArgs {
    /// A folder or a zip file of the students' work, as from Canvas, Moodle, GitHub Classroom or
    /// Gradescope; or a CSV list with the columns `name`, `sequential` and `parallel`, of which the
    /// last two are commands
    #[arg(value_name = "SUBMISSIONS|CLASS.csv")]
    pub class: PathBuf,
    /// The folder for grades.csv, each student's feedback, and your decisions
    #[arg(long, value_name = "MARKS", requires = "assignment", help_heading = FOLDER)]
    pub out: Option<PathBuf>,
    /// A CSV list of the students, whose columns are carried into grades.csv
    #[arg(long, value_name = "FILE", requires = "out", help_heading = FOLDER)]
    pub roster: Option<PathBuf>,
    /// Also time again whoever has no verdict, and wait for steady cores
    #[arg(long, requires = "out", help_heading = FOLDER)]
    pub review: bool,
    /// Grade only this student, from the start; give it once for each
    #[arg(long, value_name = "NAME", requires = "out", conflicts_with = "review")]
    #[arg(help_heading = FOLDER)]
    pub only: Vec<String>,
    /// SUBMISSIONS is one student's folder or zip file
    #[arg(long, requires = "out", help_heading = FOLDER)]
    pub single: bool,
    #[command(flatten)]
    pub efficiency: EfficiencyArgs,
    #[command(flatten)]
    pub timing: TimingArgs,
    /// The sandbox, in place of the assignment's wrapper or our own
    #[arg(long, value_name = "COMMAND", help_heading = PROGRAMS)]
    pub wrapper: Option<String>,
    /// Run the students' code with your own rights
    #[arg(long, overrides_with = "wrapper", help_heading = PROGRAMS)]
    pub no_sandbox: bool,
    #[command(flatten)]
    pub programs: ProgramArgs,
    #[command(flatten)]
    pub scope: ScopeArgs,
    #[command(flatten)]
    pub output: OutputArgs,
}
