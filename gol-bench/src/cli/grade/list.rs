//! `gol-bench grade CLASS.csv`.

use gol_exec::Error;
use gol_grade::grading::{Graded, Grader, Student, read_class};
use gol_measure::Plot;

use super::GradeArgs;
use crate::cli::console::Exit;
use crate::cli::files::Files;
use crate::cli::watch::{Progress, watched};
use crate::cli::{console, watch};

pub(super) fn grade(args: &GradeArgs) -> anyhow::Result<Exit> {
    let class = read_class(&args.class)?;
    if let Some(note) = &class.note {
        console::note(format_args!("{}: {note}", args.class.display()));
    }
    let mut files = Files::new();
    files.reads("the class list", &args.class);
    args.check_paths(files)?;
    let terms = args.terms()?;
    terms.note_if_out_of_reach();

    let grader = Grader {
        assignment: &terms.assignment,
        hunt: args.hunt.hunt_for(&terms.assignment)?,
        experiment: &|| terms.experiment(),
        requirement: terms.requirement,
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
