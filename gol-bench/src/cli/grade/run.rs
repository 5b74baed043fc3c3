//! From the flags to a grader, and from its grades to the screen.

use std::path::Path;

use anyhow::{anyhow, bail, ensure};
use gol_core::Control;
use gol_exec::Error;
use gol_grade::assignment::Assignment;
use gol_grade::building::Sandbox;
use gol_grade::check::{Check, Extent};
use gol_grade::class::Class;
use gol_grade::grading::{Grader, Grading, Observer, Selection, Timer};
use gol_grade::marks::{Grades, MarksFolder, replace_keeping_edits};
use gol_measure::{Plot, TableOptions};
use gol_sheet::Format;

use super::args::GradeArgs;
use super::kept_flags::Flags;
use super::terms::Terms;
use crate::cli::check::{note_untried_states, replay};
use crate::cli::console::{self, Exit, note};
use crate::cli::files::Files;
use crate::terminal::{Progress, watched};

const NEEDS_LINUX: &str = "\
grading needs Linux, for the sandbox that students' code runs in: on Windows use WSL, and on macOS a \
virtual machine. `check` and `scale` work here, on one program at a time";
const HOW_TO_GET_A_SANDBOX: &str = "\
No student's code has run. The sandbox needs bubblewrap (apt install bubblewrap).
On Ubuntu 24.04 and later, also: sudo sysctl kernel.apparmor_restrict_unprivileged_userns=0
In a container or virtual machine that holds nothing of yours, --no-sandbox does without.";

/// Shows the progress, and keeps the file of `--save` up to date.
struct Reporter<'a> {
    progress: Progress,
    save: Option<&'a Path>,
}

impl Observer for Reporter<'_> {
    fn progress(&self, stage: &str, share: f64) {
        self.progress.show(stage, share);
    }

    fn finished(&self, line: &str) {
        self.progress.say(line);
    }

    fn graded(&self, grades: &Grades<'_>) -> Result<(), Error> {
        let Some(path) = self.save else { return Ok(()) };
        let text = if path.extension().is_some_and(|extension| extension == "csv") {
            grades.for_a_spreadsheet()
        } else {
            grades.render(&TableOptions::new(Format::Json))
        };
        if let Some(aside) = replace_keeping_edits(path, Some(&text))? {
            self.progress.say(&format!(
                "note: what {} held is now in {}",
                path.display(),
                aside.display()
            ));
        }
        Ok(())
    }
}

pub(in crate::cli) fn grade(args: &GradeArgs) -> anyhow::Result<Exit> {
    args.output.table.note_fixed_shape("a gradebook");
    let flags =
        Flags::with_those_kept_in(args.out.as_deref().map(MarksFolder::flags_in).as_deref())?;
    watched(|_| false, |control| grade_with(&flags, control))?
}

fn grade_with(flags: &Flags, control: &Control) -> anyhow::Result<Exit> {
    let args = &flags.args()?;
    let mut terms = Terms::of(args)?;
    // The builds are shell scripts, so macOS can do with another sandbox or none, and Windows cannot.
    let is_in_ours =
        !args.no_sandbox && args.wrapper.is_none() && terms.assignment.wrapper.is_none();
    ensure!(cfg!(target_os = "linux") || (cfg!(unix) && !is_in_ours), NEEDS_LINUX);
    let class = read_class(args, &mut terms.assignment, control)?;
    let assignment = &terms.assignment;
    let selection = selection(args, &class)?;
    check_paths(args, &class)?;
    if assignment.is_timed() {
        // A job that lacks memory would else show only after all the checks.
        terms.experiment.check(args.output.plot.panel)?;
        terms.note_if_out_of_reach();
    }
    let sandbox = sandbox(args, assignment, control)?;
    note_untried_states(assignment);

    // A class list keeps nothing but its grades.
    let temporary = tempfile::tempdir()?;
    let marks = MarksFolder::open(args.out.as_deref().unwrap_or(temporary.path()))?;
    ensure!(
        !args.single || marks.others_than(&class)?.is_empty(),
        "--out has a class's marks, whose grades.csv --single would replace; name the class's \
         folder with --only NAME, or give another --out"
    );
    let check_flags =
        args.scope.as_words(&args.programs, &args.timing.rule, args.timing.soup.immortal);
    // A student may be repeating any group's failure, and not just the first.
    let mut replay_flags =
        vec!["--keep-going".into(), "--assignment".into(), file_name(assignment)];
    replay_flags.extend_from_slice(&check_flags);
    let reporter = Reporter { progress: Progress::new(), save: args.output.save.as_deref() };
    let grader = Grader {
        assignment,
        class: &class,
        selection,
        sandbox: &sandbox,
        check: Check { extent: Extent::EveryGroup, ..args.scope.check_of(assignment)? },
        check_flags,
        replay: &|runner, found| replay::command(runner, found, &replay_flags),
        timer: Timer {
            experiment: &terms.experiment,
            requirement: terms.requirement,
            flags: flags.of_the_job(),
        },
        decisions: &marks.decisions(&class, assignment)?,
        marks: &marks,
        observer: &reporter,
        control,
    };

    let mut grading = Grading::begin(&grader)?;
    marks.save_flags(&flags.to_keep()?)?;
    let result = grading.finish();
    reporter.progress.clear();

    // The marks so far are shown, whatever ended the grading.
    let grades = grading.grades();
    console::print(&grades.render(&args.output.table.options(args.output.format)))?;
    note_untried_states(assignment); // The first has scrolled away.
    if let Some(out) = &args.out {
        say_what_is_next(args, out, &marks, &grades, &result);
    }
    result?;
    args.output.plot.write(Plot::of(&grades.everyone()))?;
    Ok(Exit::of_grades([grades.grade()]))
}

fn read_class(
    args: &GradeArgs,
    assignment: &mut Assignment,
    control: &Control,
) -> anyhow::Result<Class> {
    let path = &args.class;
    let is_a_list =
        path.is_file() && path.extension().is_none_or(|it| !it.eq_ignore_ascii_case("zip"));
    let mut class = if is_a_list && !args.single {
        ensure!(
            args.out.is_none(),
            "--out is for a folder of submissions; for a class list use --save"
        );
        Class::listed(path, assignment)?
    } else {
        path.metadata().map_err(|error| anyhow!("{}: {error}", path.display()))?;
        ensure!(
            args.out.is_some(),
            "a folder of submissions needs --assignment FILE and --out MARKS; \
             `gol-bench assignment new DIR` writes such a file"
        );
        ensure!(
            assignment.has_parts(),
            "{} has no [[part]] to give points for; `gol-bench assignment new DIR` writes an \
             example, and with `--like NAME` adds one to a file that is built in",
            file_name(assignment)
        );
        let class =
            if args.single { Class::single(path)? } else { Class::downloaded(path, control)? };
        ensure!(
            args.single || !class.is_named_for_parts_of(assignment),
            "{} has the parts of one submission, and not students; add --single",
            path.display()
        );
        class
    };
    if let Some(roster) = &args.roster {
        class = class.with_roster(roster)?;
    }
    class.notes.iter().for_each(note);
    Ok(class)
}

fn selection(args: &GradeArgs, class: &Class) -> anyhow::Result<Selection> {
    if let Some(name) = args.only.iter().find(|&name| class.names().all(|known| known != name)) {
        let example = class.names().next().unwrap_or_default();
        bail!("no submission is called {name:?}; give --only a name like {example:?}");
    }
    Ok(match (args.review, args.only.is_empty()) {
        (true, _) => Selection::UnderReview,
        (false, true) => Selection::Unfinished,
        (false, false) => Selection::Named(args.only.clone()),
    })
}

/// Refuses now what would fail after the grading, or would destroy one of its inputs.
fn check_paths(args: &GradeArgs, class: &Class) -> anyhow::Result<()> {
    let mut files = Files::new();
    files.reads("the class", Some(&args.class));
    files.reads("the roster", args.roster.as_deref());
    if let Some(out) = &args.out {
        MarksFolder::files_in(out).iter().for_each(|path| files.writes("--out", Some(path)));
        let submissions = args.class.canonicalize()?;
        for name in class.names() {
            let folder = std::path::absolute(out.join(name))?;
            let nearest = folder.ancestors().find_map(|folder| folder.canonicalize().ok());
            ensure!(
                nearest.is_none_or(|folder| !folder.starts_with(&submissions)),
                "the marks in {} would lie among the submissions; name a folder outside them",
                out.display()
            );
        }
    }
    args.programs.add_files(&mut files);
    args.scope.add_files(&mut files);
    args.output.check_paths(files)
}

fn sandbox(
    args: &GradeArgs,
    assignment: &Assignment,
    control: &Control,
) -> anyhow::Result<Sandbox> {
    if args.no_sandbox {
        note(
            "there is no sandbox: students' code runs with your rights, \
             and could read other submissions or change the marks",
        );
        return Ok(Sandbox::none(assignment));
    }
    let others_work = (!args.single).then_some(args.class.as_path());
    match Sandbox::tried(assignment, args.wrapper.as_deref(), others_work, control) {
        Err(Error::Invalid(cause)) => {
            console::say(format_args!("error: {cause}"));
            HOW_TO_GET_A_SANDBOX.lines().for_each(console::say);
            bail!("there is no sandbox to grade in")
        }
        other => Ok(other?),
    }
}

/// The assignment's file, as a student who has a copy would name it.
fn file_name(assignment: &Assignment) -> String {
    let name = assignment.path.as_deref().and_then(Path::file_name);
    name.unwrap_or_default().to_string_lossy().into_owned()
}

fn say_what_is_next(
    args: &GradeArgs,
    out: &Path,
    marks: &MarksFolder,
    grades: &Grades<'_>,
    result: &Result<(), Error>,
) {
    let [grades_path, import_path] = MarksFolder::files_in(out);
    let decisions = marks.decisions_path();
    console::say(format_args!("The grades are in {}.", grades_path.display()));
    if let Some(import) = grades.import() {
        console::say(format_args!("{} {}.", import_path.display(), import.description));
    }
    if let [first, others @ ..] = &marks.edits_moved_aside()[..] {
        note(format_args!(
            "{} file(s) may have had your edits, and were kept under names like {}; \
             only what is in {} counts",
            1 + others.len(),
            first.display(),
            decisions.display()
        ));
    }
    if let Err(Error::Interrupted) = result {
        note("run the same command again to go on from here");
    } else if grades.has_reviews() {
        note(format_args!("settle the reviews in {}, and run this again", decisions.display()));
        if grades.has_timings_to_review() {
            note(match (args.review, args.efficiency.adjust) {
                (false, false) => {
                    "--review times the undecided again; on a shared machine, add --adjust"
                }
                (false, true) => "--review times the undecided again",
                (true, false) => {
                    "some timings are still undecided; on a shared machine, add --adjust"
                }
                (true, true) => "some timings are still undecided; try a quiet machine",
            });
        }
    }
}
