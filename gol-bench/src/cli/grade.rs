//! `gol-bench grade`.

use std::path::PathBuf;

use anyhow::ensure;
use clap::Args;
use gol_core::kernel::Builtin;

use super::check::HuntArgs;
use super::console::{self, Exit};
use super::report::{OutputArgs, write_text};
use super::timing::{PROGRAM_SIDE, ProgramArgs, TimingArgs, Work, run_experiment};
use super::{values, watch};
use crate::checking::{Finding, Mark, Student, gradebook, read_class};
use crate::contender::outside::Program;
use crate::contender::runner::Runner;
use crate::measuring::record::Sweep;
use crate::text::printable;
use crate::{Error, Experiment, Format, Grade, Requirement};

const ROLES: [&str; 2] = ["sequential", "parallel"];

/// Check a class's programs, time the right ones, and write a gradebook
///
/// With --save, the gradebook is kept up to date after each student: as CSV if its name ends in .csv, else as JSON.
#[derive(Args)]
#[command(after_help = "\
Examples:
  gol-bench grade class.csv --save grades.csv
  gol-bench grade class.csv --require 70%@2 --min-size 3 --save-failures failures --format csv

class.csv:
  name,sequential,parallel
  team-1,./team-1/seq,./team-1/par {threads}")]
pub(super) struct GradeArgs {
    /// The columns `name`, `sequential` and `parallel`; the last two are commands
    #[arg(value_name = "CLASS.csv")]
    class: PathBuf,
    /// The efficiency to pass [default: 75%@4, or at the most --threads]
    #[arg(long, value_name = "EFFICIENCY@THREADS")]
    require: Option<Requirement>,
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
    let students = read_class(&args.class)?;
    let is_class = |path: &PathBuf| {
        path.canonicalize()
            .is_ok_and(|path| args.class.canonicalize().is_ok_and(|class| class == path))
    };
    ensure!(
        !args.output.save.as_ref().is_some_and(is_class),
        "--save would replace the class list; name another file"
    );
    ensure!(
        args.timing.sizes.len() < 2,
        "a gradebook has one row for each name, so give one --size"
    );
    args.output.check_paths()?;
    let work = args.timing.work(None, PROGRAM_SIDE, &[Builtin::fastest()])?;
    let threads = values::flatten(&args.timing.threads)
        .last()
        .copied()
        .unwrap_or(Requirement::ASSIGNMENT.threads);
    let requirement = args.require.unwrap_or(Requirement { threads, ..Requirement::ASSIGNMENT });
    let cpus = crate::machine::cpus::usable();
    if requirement.threads > cpus {
        console::note(format_args!(
            "only {cpus} CPUs are usable, so no program can pass {requirement}; try --require 75%@{cpus}"
        ));
    }

    let mut marks = check_class(args, &students)?;
    let saved_as = if args
        .output
        .save
        .as_ref()
        .is_some_and(|path| path.extension().is_some_and(|ext| ext == "csv"))
    {
        Format::Csv
    } else {
        Format::Json
    };
    let save = |marks: &[Mark]| {
        write_text(args.output.save.as_deref(), || {
            gradebook(marks, requirement, saved_as).render(saved_as)
        })
    };
    let mut result = save(&marks);
    for (index, student) in students.iter().enumerate() {
        if marks[index].checked
            && marks[index].failure.is_none()
            && result.is_ok()
            && !watch::interrupted()
        {
            let prefix =
                format!("{} ({} of {}): ", printable(&student.name), index + 1, students.len());
            result = time(args, student, work.clone(), requirement, &prefix, &mut marks[index])
                .and_then(|()| save(&marks));
        }
    }

    console::print(&gradebook(&marks, requirement, args.output.format).render(args.output.format))?;
    write_text(args.output.plot.as_deref(), || Mark::together(&marks).plot())?;
    result?;
    if watch::interrupted() {
        Err(Error::Interrupted.into())
    } else {
        Ok(Exit::of_grades(marks.iter().map(|mark| mark.grade().unwrap_or(Grade::Inconclusive))))
    }
}

fn programs(
    args: &GradeArgs,
    student: &Student,
    timeout: std::time::Duration,
) -> Result<Vec<Program>, String> {
    let program = |(role, command): (&str, &String)| {
        args.programs.program(role, command, timeout).map_err(|error| format!("{role}: {error}"))
    };
    ROLES.into_iter().zip(&student.commands).map(program).collect()
}

/// Each student's mark, before any timing.
fn check_class(args: &GradeArgs, students: &[Student]) -> anyhow::Result<Vec<Mark>> {
    let submissions: Vec<_> =
        students.iter().map(|student| programs(args, student, ProgramArgs::CHECKING)).collect();
    let mut contenders = Vec::new();
    for (student, programs) in students.iter().zip(&submissions) {
        let named = |program: &Program| {
            (format!("{} {}", student.name, program.name), Runner::Program(program.clone()))
        };
        contenders.extend(programs.iter().flatten().map(named));
    }
    let findings = args.hunt.hunt(&contenders, &args.programs, &args.timing.rule)?;

    let mut pairs = findings.chunks(ROLES.len());
    let mark = |(student, submission): (&Student, Result<_, String>)| {
        let (checked, failure) = match submission {
            Err(fault) => (true, Some(fault)),
            Ok(_) => {
                let pair = pairs.next().unwrap_or_default();
                let failure = |(role, finding): (&str, &Option<Finding>)| {
                    Some(format!("{role}: {}", finding.as_ref()?.summary()?))
                };
                (pair.iter().all(Option::is_some), ROLES.into_iter().zip(pair).find_map(failure))
            }
        };
        Mark { name: student.name.clone(), checked, obstacle: None, failure, record: None }
    };
    Ok(students.iter().zip(submissions).map(mark).collect())
}

fn time(
    args: &GradeArgs,
    student: &Student,
    work: Work,
    requirement: Requirement,
    prefix: &str,
    mark: &mut Mark,
) -> anyhow::Result<()> {
    let mut experiment: Experiment = args
        .timing
        .experiment(if args.weak { Sweep::Weak } else { Sweep::Compare }, work)
        .require(requirement);
    if args.timing.threads.is_empty() {
        experiment = experiment.threads([requirement.threads]);
    }
    let reference = args
        .hunt
        .reference
        .as_ref()
        .map(|command| args.programs.program("reference", command, ProgramArgs::TIMING));
    if let Some(reference) = reference {
        experiment = experiment.reference(reference?);
    }
    for program in programs(args, student, ProgramArgs::TIMING).map_err(anyhow::Error::msg)? {
        experiment = experiment.program(program);
    }
    experiment = experiment.baseline(ROLES[0]);

    let record = match run_experiment(&experiment, prefix) {
        Ok(record) if record.interrupted => return Err(Error::Interrupted.into()),
        Ok(record) => record,
        // Its formats cannot hold this board, say. That is no reason to stop the class.
        Err(error) if matches!(error.downcast_ref(), Some(Error::Invalid(_))) => {
            mark.obstacle = Some(format!("not timed: {error}"));
            return Ok(());
        }
        Err(error) => return Err(error),
    };
    mark.failure = record.rows.iter().find_map(|row| {
        Some(format!("{}: {} while being timed: {}", row.engine, row.status, row.failure.as_ref()?))
    });
    mark.record = Some(record);
    Ok(())
}
