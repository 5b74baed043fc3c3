//! `gol-bench grade SUBMISSIONS --assignment FILE --out MARKS`.

use std::path::{Path, PathBuf};

use anyhow::{bail, ensure};
use clap::Args;
use gol_exec::Error;
use gol_grade::assignment::Assignment;
use gol_grade::grading::{
    Grades, Marker, MarksFolder, Observer, Roster, Selection, Submissions, Timer, Workshop,
    wrapper_fault,
};
use gol_grade::hunt::{Extent, Hunt};
use gol_measure::Plot;

use super::{GradeArgs, Terms};
use crate::cli::check::replay;
use crate::cli::console;
use crate::cli::console::{Exit, note, note_no_effect};
use crate::cli::files::Files;
use crate::cli::watch::{Progress, watched};

/// The fewest repeats with which an interval leaves out the slowest run and the fastest. With a
/// fixed count, no student's turn waits for steady cores, and so takes about 20 seconds.
const FIRST_REPEATS: usize = 9;

#[derive(Args)]
#[command(next_help_heading = "A folder of submissions")]
pub(super) struct FolderArgs {
    /// The folder for grades.csv and each student's feedback
    #[arg(long, value_name = "MARKS", requires = "assignment")]
    pub out: Option<PathBuf>,
    /// A CSV list of the students, whose columns are carried into grades.csv
    #[arg(long, value_name = "FILE", requires = "out")]
    roster: Option<PathBuf>,
    /// Also time again whoever has undecided points, and wait for steady cores
    #[arg(long, requires = "out")]
    review: bool,
    /// Grade only this student, from the start; give it once for each
    #[arg(long, value_name = "NAME", requires = "out", conflicts_with = "review")]
    only: Vec<String>,
    /// SUBMISSIONS is one student's folder or zip file
    #[arg(long, requires = "out")]
    single: bool,
}

impl Observer for Progress {
    fn progress(&self, stage: &str, share: f64) {
        self.show(stage, share);
    }

    fn finished(&self, line: &str) {
        self.say(line);
    }
}

pub(super) fn grade(args: &GradeArgs) -> anyhow::Result<Exit> {
    let Some(out) = &args.folder.out else {
        bail!(
            "a folder of submissions needs --assignment FILE and --out MARKS; \
             `gol-bench assignment new DIR` writes such a file"
        );
    };
    let mut terms = args.terms()?;
    if !args.folder.review {
        terms.timing.rounds.get_or_insert(FIRST_REPEATS);
    }
    let assignment = &terms.assignment;
    ensure!(
        !assignment.parts.is_empty(),
        "{} has no [[part]] to give points for; `gol-bench assignment new DIR` writes an \
         example, and with `--like NAME` adds one to a file that is built in",
        file_name(assignment)
    );
    let submissions = list_submissions(args, assignment)?;
    let names = submissions.names();
    let selection = args.folder.selection(&names)?;
    let roster = args.folder.read_roster()?;
    check_paths(args, out)?;
    let hunt_words =
        args.hunt.as_words(&args.programs, &args.timing.rule, args.timing.soup.immortal);
    let workshop = Workshop::new(assignment, &hunt_words)?;
    check_sandbox(assignment)?;
    if assignment.parts.iter().any(|part| part.efficiency_points.is_some()) {
        terms.note_if_out_of_reach();
    }

    let marks = MarksFolder::create(out, &args.class, &names)?;
    ensure!(
        !(args.folder.single && marks.has_others_than(&names)?),
        "{} has a class's marks, whose grades.csv --single would replace; name the class's \
         folder with --only NAME, or give another --out",
        out.display()
    );
    let mut grades = Grades::new(assignment, &names, roster.as_ref());
    let progress = Progress::new();
    // A student may be repeating any group's failure, and not just the first.
    let mut replay_words =
        vec!["--keep-going".into(), "--assignment".into(), file_name(assignment)];
    replay_words.extend(hunt_words);
    let marker = Marker {
        submissions: &submissions,
        selection,
        workshop,
        hunt: Hunt { extent: Extent::EveryGroup, ..args.hunt.hunt_for(assignment)? },
        replay: &|runner, found| replay::command(runner, found, &replay_words),
        timer: Timer {
            experiment: &|| terms.experiment(),
            requirement: terms.requirement,
            job: format!("{:?} {}", terms.sweep, terms.work.describe()),
        },
        marks: &marks,
        observer: &progress,
    };
    let result = watched(|_| false, |control| marker.grade(&mut grades, control))?;
    drop(progress);

    // The marks so far are shown, whatever ended the grading.
    show(args, &terms, &grades)?;
    console::say(format_args!("The grades are in {}.", marks.grades_path().display()));
    if let Err(Error::Interrupted) = result {
        note("run the same command again to go on from here");
    } else if grades.has_timings_to_review() {
        note(how_to_review(args));
    }
    result?;
    Ok(Exit::of_grades(grades.grades()))
}

/// What to do about undecided timings, beyond what `args` did already.
fn how_to_review(args: &GradeArgs) -> &'static str {
    match (args.folder.review, args.efficiency.adjust) {
        (false, false) => {
            "add --review to time the undecided again, and on a shared machine also --adjust"
        }
        (false, true) => "add --review to time the undecided again",
        (true, false) => "some timings are still undecided; on a shared machine, add --adjust",
        (true, true) => "some timings are still undecided; try a quiet machine, or decide by hand",
    }
}

fn list_submissions(args: &GradeArgs, assignment: &Assignment) -> anyhow::Result<Submissions> {
    if args.folder.single {
        return Ok(Submissions::single(&args.class)?);
    }
    ensure!(
        !args.class.is_file(),
        "--out is for a folder of submissions; for one zip file add --single, \
         and for a class list use --save"
    );
    let submissions = Submissions::in_folder(&args.class)?;
    ensure!(
        !submissions.are_named_for(&assignment.parts),
        "{} has the parts of one submission, and not students; add --single",
        args.class.display()
    );
    if !submissions.passed_over.is_empty() {
        note(format_args!(
            "a submission is a folder or a zip file, so these are passed over: {}",
            submissions.passed_over.join(", ")
        ));
    }
    Ok(submissions)
}

fn check_paths(args: &GradeArgs, out: &Path) -> anyhow::Result<()> {
    let mut files = Files::new();
    if let Some(roster) = &args.folder.roster {
        files.reads("the roster", roster);
    }
    files.writes("--out", &MarksFolder::grades_in(out));
    if args.output.save.is_some() {
        note_no_effect("--save", "with --out, which saves grades.csv");
    }
    args.check_paths(files)
}

/// Says so if there is no sandbox, and refuses one that would fail every student.
fn check_sandbox(assignment: &Assignment) -> anyhow::Result<()> {
    if assignment.wrapper.is_none() {
        note(
            "there is no sandbox: students' code runs with your rights, \
             and could read other submissions or change the marks",
        );
    }
    if let Some(fault) = watched(|_| false, |control| wrapper_fault(assignment, control))?? {
        bail!("{fault}; mend that, or add --no-sandbox");
    }
    Ok(())
}

/// The assignment's file, as a student who has a copy would name it.
fn file_name(assignment: &Assignment) -> String {
    let name = assignment.path.as_deref().and_then(Path::file_name);
    name.unwrap_or_default().to_string_lossy().into_owned()
}

fn show(args: &GradeArgs, terms: &Terms, grades: &Grades<'_>) -> anyhow::Result<()> {
    console::print(&grades.render(&args.output.table.options(args.output.format)))?;
    args.output.plot.write(Plot::of(&grades.everyone(terms.requirement)))
}

impl FolderArgs {
    fn selection(&self, names: &[&str]) -> anyhow::Result<Selection> {
        if self.review {
            return Ok(Selection::UnderReview);
        }
        if self.only.is_empty() {
            return Ok(Selection::Unfinished);
        }
        for name in &self.only {
            ensure!(
                names.contains(&name.as_str()),
                "no submission is called {name:?}; give --only a name like {:?}",
                names[0]
            );
        }
        Ok(Selection::Named(self.only.clone()))
    }

    fn read_roster(&self) -> anyhow::Result<Option<Roster>> {
        let Some(path) = &self.roster else { return Ok(None) };
        let roster = Roster::read(path)?;
        if let Some(passed_over) = &roster.note {
            note(format_args!("{}: {passed_over}", path.display()));
        }
        Ok(Some(roster))
    }
}
