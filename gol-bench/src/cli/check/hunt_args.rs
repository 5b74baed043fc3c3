//! The flags that shape a hunt, for `check` and `grade`.

use std::path::PathBuf;

use clap::Args;

use crate::checking::hunt::{Hunt, MinSide, Scope};
use crate::cli::files::Files;
use crate::cli::input::RuleArgs;
use crate::cli::timing::ProgramArgs;
use crate::cli::values;
use crate::machine::cpus;
use crate::{AnswerKind, Error};

#[derive(Args)]
#[command(next_help_heading = "Checking")]
pub(in crate::cli) struct HuntArgs {
    /// Try no board with a shorter side
    #[arg(long, value_name = "N", default_value_t = MinSide::ANY)]
    min_size: MinSide,
    /// Also try each NAME.dat here against its NAME.dat.out
    #[arg(long, value_name = "DIR")]
    cases: Option<PathBuf>,
    /// A program that gives the right answers, for a variant of your own
    #[arg(long, value_name = "COMMAND")]
    reference: Option<String>,
    /// Save each failing board here, with its right answer
    #[arg(long, value_name = "DIR")]
    save_failures: Option<PathBuf>,
    /// Programs to check at once [default: the usable CPUs]
    #[arg(short, long, value_name = "N", value_parser = values::threads)]
    jobs: Option<usize>,
}

impl HuntArgs {
    /// The hunt that these flags ask for.
    pub(in crate::cli) fn hunt(
        &self,
        programs: &ProgramArgs,
        rule: &RuleArgs,
    ) -> Result<Hunt, Error> {
        let reference = match &self.reference {
            Some(command) => Some(programs.program("reference", command, ProgramArgs::CHECKING)?),
            None => None,
        };
        Ok(Hunt {
            scope: Scope {
                rule: rule.rule.unwrap_or_default(),
                edges: rule.edges.unwrap_or_default(),
                min_side: self.min_size,
            },
            cases: self.cases.clone(),
            reference,
            save_failures: self.save_failures.clone(),
            workers: self.jobs.unwrap_or_else(cpus::usable),
        })
    }

    /// Adds what the hunt reads and writes to `files`.
    pub(in crate::cli) fn add_files(&self, files: &mut Files) {
        if let Some(folder) = &self.cases
            && let Ok(entries) = folder.read_dir()
        {
            for entry in entries.flatten() {
                let path = entry.path();
                if path.extension().is_some_and(|it| it == "dat" || it == "gol" || it == "out") {
                    files.reads("one of the cases", &path);
                }
            }
        }
        if let Some(command) = &self.reference {
            files.runs(command);
        }
        if let Some(folder) = &self.save_failures {
            files.writes("--save-failures", folder);
        }
    }

    /// The words of a command line that ask for the same hunt again.
    pub(super) fn as_words(&self, programs: &ProgramArgs, rule: &RuleArgs) -> Vec<String> {
        let mut words = Vec::new();
        if self.min_size != MinSide::ANY {
            words.extend(["--min-size".into(), self.min_size.to_string()]);
        }
        if let Some(folder) = &self.cases {
            words.extend(["--cases".into(), folder.display().to_string()]);
        }
        if let Some(command) = &self.reference {
            words.extend(["--reference".into(), command.clone()]);
        }
        if programs.answer == Some(AnswerKind::Count) {
            words.extend(["--answer".into(), "count".into()]);
        }
        if let Some(timeout) = programs.timeout {
            words.extend(["--timeout".into(), timeout.as_secs_f64().to_string()]);
        }
        if let Some(rule) = rule.rule {
            words.extend(["--rule".into(), rule.to_string()]);
        }
        if let Some(edges) = rule.edges {
            words.extend(["--edges".into(), edges.to_string()]);
        }
        words
    }
}
