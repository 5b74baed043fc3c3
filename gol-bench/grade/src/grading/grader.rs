//! The course of grading a class: check everyone, then time the right ones, saving after each.
//!
//! Many programs are checked at once, but only one runs while it is timed.

use std::path::Path;

use gol_core::Control;
use gol_exec::runner::Runner;
use gol_exec::{Error, Program};
use gol_measure::{Experiment, Requirement};
use gol_sheet::printable;

use super::class_list::Student;
use super::gradebook::Gradebook;
use super::mark::{Mark, Standing};
use crate::assignment::{Assignment, Stage};
use crate::hunt::{Contender, Finding, Hunt};

/// What a student's two programs are called, in records and in failures.
const SEQUENTIAL: &str = "sequential";
const PARALLEL: &str = "parallel";

/// How a class is to be graded.
pub struct Grader<'a> {
    /// How the programs are called, and their limits.
    pub assignment: &'a Assignment,
    /// What the programs are checked on.
    pub hunt: Hunt,
    /// Makes what each student is timed on: an experiment that has no contenders yet.
    pub experiment: &'a dyn Fn() -> Experiment,
    pub requirement: Requirement,
    /// A file that is kept up to date with the gradebook.
    pub save: Option<&'a Path>,
}

/// The marks of a class, as far as grading got.
pub struct Graded {
    pub gradebook: Gradebook,
    /// Why it ended before everyone had been timed and saved, if it did.
    pub cut_short: Option<Error>,
}

impl Grader<'_> {
    /// Grades `students`, and tells `progress` the stage and the share of it that is done.
    ///
    /// # Errors
    /// Those of [`Hunt::run`]. Once the class has been checked there are marks to keep, so a later
    /// error, or a stop by `control`, comes back beside them.
    pub fn grade(
        &self,
        students: &[Student],
        control: &Control,
        progress: &(dyn Fn(&str, f64) + Sync),
    ) -> Result<Graded, Error> {
        let marks = self.check_class(students, control, &|share| progress("checking", share))?;
        let mut gradebook = Gradebook { requirement: self.requirement, marks };
        let cut_short = self.time_class(students, &mut gradebook, control, progress).err();
        Ok(Graded { gradebook, cut_short })
    }

    /// Each student's mark, before any timing.
    fn check_class(
        &self,
        students: &[Student],
        control: &Control,
        progress: &(dyn Fn(f64) + Sync),
    ) -> Result<Vec<Mark>, Error> {
        let mut submissions = Vec::new();
        let mut contenders = Vec::new();
        for student in students {
            let submission = self.programs(student, Stage::Checking);
            if let Ok(programs) = &submission {
                contenders.extend(programs.iter().map(|program| contender(student, program)));
            }
            submissions.push(submission);
        }

        // The findings are in the contenders' order, so each student takes the next few.
        let mut findings = self.hunt.run(&contenders, control, progress)?.into_iter();
        let mut marks = Vec::new();
        for (student, submission) in students.iter().zip(submissions) {
            let standing = match submission {
                Ok(programs) => {
                    let own: Vec<_> = findings.by_ref().take(programs.len()).collect();
                    standing_after_checks(&own)
                }
                Err(error) => Standing::wrong(&error.to_string()),
            };
            marks.push(Mark { name: student.name.clone(), standing });
        }
        Ok(marks)
    }

    /// Times each student whose programs are right.
    fn time_class(
        &self,
        students: &[Student],
        gradebook: &mut Gradebook,
        control: &Control,
        progress: &dyn Fn(&str, f64),
    ) -> Result<(), Error> {
        self.save(gradebook)?;
        for (index, student) in students.iter().enumerate() {
            if control.is_stopped() {
                return Err(Error::Interrupted);
            }
            if let Standing::Right = gradebook.marks[index].standing {
                let name = printable(&student.name);
                let turn = format!("{name} ({} of {})", index + 1, students.len());
                let progress = |stage: &str, share| progress(&format!("{turn}: {stage}"), share);
                gradebook.marks[index].standing = self.time(student, control, &progress)?;
                self.save(gradebook)?;
            }
        }
        Ok(())
    }

    /// Times one student's parallel program against the sequential one.
    fn time(
        &self,
        student: &Student,
        control: &Control,
        progress: &dyn Fn(&str, f64),
    ) -> Result<Standing, Error> {
        let mut experiment = (self.experiment)().require(self.requirement).baseline(SEQUENTIAL);
        for program in self.programs(student, Stage::Timing)? {
            experiment = experiment.program(program);
        }
        if let Some(reference) = self.assignment.reference(Stage::Timing)? {
            experiment = experiment.reference(reference);
        }

        match experiment.run_watched(control, progress) {
            // A mark from fewer repeats than the others had would not be fair.
            Ok(record) if record.samples().interrupted => Err(Error::Interrupted),
            Ok(record) => Ok(Standing::after_timing(record)),
            // Its formats cannot hold this board, say. That is no reason to stop the class.
            Err(Error::Invalid(obstacle)) => Ok(Standing::Untimeable { obstacle }),
            Err(error) => Err(error),
        }
    }

    /// The student's programs, the sequential one first. It is an error if a command is malformed.
    fn programs(&self, student: &Student, stage: Stage) -> Result<Vec<Program>, Error> {
        let mut programs = Vec::new();
        for (role, command) in [(SEQUENTIAL, &student.sequential), (PARALLEL, &student.parallel)] {
            let program = self
                .assignment
                .program(role, command, Path::new("."), stage)
                .map_err(|error| Error::Invalid(format!("{role}: {error}")))?;
            programs.push(program);
        }
        Ok(programs)
    }

    fn save(&self, gradebook: &Gradebook) -> Result<(), Error> {
        match self.save {
            Some(path) => gradebook.save(path),
            None => Ok(()),
        }
    }
}

fn contender(student: &Student, program: &Program) -> Contender {
    Contender {
        name: format!("{} {}", student.name, program.name),
        runner: Runner::Program(program.clone()),
    }
}

/// Where the findings on a student's programs leave them. One that was cut short is `None`.
fn standing_after_checks(findings: &[Option<Finding>]) -> Standing {
    for finding in findings.iter().flatten() {
        if let Some(found) = &finding.counterexample {
            let role = finding.contender.runner.name();
            return Standing::wrong(&format!("{role}: {}", found.summary()));
        }
    }
    if findings.iter().all(Option::is_some) { Standing::Right } else { Standing::Unchecked }
}
