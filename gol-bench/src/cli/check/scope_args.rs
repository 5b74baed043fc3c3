//! The flags that shape a check, for `check` and `grade`.

use std::fmt::Display;
use std::path::PathBuf;

use clap::Args;
use gol_exec::{AnswerKind, Error};
use gol_grade::assignment::Assignment;
use gol_grade::check::{Check, MinSide};

use crate::cli::console::note;
use crate::cli::files::Files;
use crate::cli::programs::ProgramArgs;
use crate::cli::rule_args::{RuleArgs, rule_as_words};
use crate::cli::values;

#[derive(Args)]
#[command(next_help_heading = "Checking")]
pub(in crate::cli) struct ScopeArgs {
    /// Try no board with a shorter side [default: 1]
    #[arg(long, value_name = "N")]
    min_size: Option<MinSide>,
    /// Try no board with a longer side, unless no shorter one is allowed
    #[arg(long, value_name = "N", value_parser = values::positive)]
    max_size: Option<usize>,
    /// Also try each NAME.dat here against its NAME.dat.out, and each failure that was saved here
    #[arg(long, value_name = "DIR")]
    cases: Option<PathBuf>,
    /// Save each failing board here, with its right answer
    #[arg(long, value_name = "DIR")]
    save_failures: Option<PathBuf>,
    /// Programs to check at once [default: the usable CPUs]
    #[arg(short, long, value_name = "N", value_parser = values::threads)]
    jobs: Option<usize>,
}

/// A reference program may know of more states than are tried, and so pass a wrong variant.
pub(in crate::cli) fn note_untried_states(assignment: &Assignment) {
    if assignment.reference.is_some() && assignment.scope.rule.is_life_like() {
        note("if the reference has states above 2, give --states N, or `states` under [scope]");
    }
}

impl ScopeArgs {
    /// Changes in `assignment` whatever these flags, `rule` and the share of `immortal` cells name.
    pub(in crate::cli) fn apply(
        &self,
        assignment: &mut Assignment,
        rule: &RuleArgs,
        immortal: Option<f64>,
    ) {
        let scope = &mut assignment.scope;
        if let Some(share) = immortal {
            scope.immortals = share > 0.0;
        }
        scope.set_game(rule.named(), rule.edges);
        if let Some(MinSide(least)) = self.min_size {
            scope.sides = scope.sides.starting_at(least);
        }
        if let Some(most) = self.max_size {
            scope.sides = scope.sides.ending_at(most);
        }
        if let Some(folder) = &self.cases {
            assignment.cases = Some(folder.clone());
        }
    }

    /// The check of `assignment`, to which these flags have been applied.
    pub(in crate::cli) fn check_of(&self, assignment: &Assignment) -> Result<Check, Error> {
        let mut check = assignment.check()?;
        check.save_failures = self.save_failures.clone();
        check.workers = self.jobs.unwrap_or(check.workers);
        Ok(check)
    }

    /// Adds what the check reads and writes to `files`.
    pub(in crate::cli) fn add_files(&self, files: &mut Files) {
        if let Some(folder) = &self.cases
            && let Ok(entries) = folder.read_dir()
        {
            for entry in entries.flatten() {
                let path = entry.path();
                let extension = path.extension().unwrap_or_default();
                if ["dat", "gol", "out", "toml"].iter().any(|kind| extension == *kind) {
                    files.reads("one of the cases", Some(&path));
                }
            }
        }
        files.writes("--save-failures", self.save_failures.as_deref());
    }

    /// The words of a command line that ask for the same check again.
    ///
    /// They go into the fingerprints of a marks folder, so their order and spelling must stay.
    pub(in crate::cli) fn as_words(
        &self,
        programs: &ProgramArgs,
        rule: &RuleArgs,
        immortal: Option<f64>,
    ) -> Vec<String> {
        let flag = |name: &str, value: &dyn Display| [name.to_owned(), value.to_string()];
        let is_a_count = programs.answer == Some(AnswerKind::Count);
        let flags = [
            self.min_size.map(|MinSide(side)| flag("--min-size", &side)),
            self.max_size.map(|side| flag("--max-size", &side)),
            self.cases.as_ref().map(|folder| flag("--cases", &folder.display())),
            programs.reference.as_ref().map(|command| flag("--reference", command)),
            is_a_count.then(|| flag("--answer", &"count")),
            programs.timeout.map(|time| flag("--timeout", &time.0.as_secs_f64())),
            rule.named().map(rule_as_words),
            rule.edges.map(|edges| flag("--edges", &edges)),
            immortal.map(|share| flag("--immortal", &share)),
        ];
        flags.into_iter().flatten().flatten().collect()
    }
}
