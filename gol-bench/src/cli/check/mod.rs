//! `gol-bench check`.

pub(super) mod replay;
mod scope_args;
mod view_command;

use anyhow::ensure;
use clap::Args;
use gol_core::kernel::Builtin;
use gol_core::{Kernel, Rule, Settings, Size};

pub(super) use self::scope_args::{ScopeArgs, note_untried_states};
use gol_exec::runner::Runner;
use gol_exec::{Error, NamedEngine};
use gol_grade::assignment::{Assignment, Stage};
use gol_grade::check::{Commands, Contender, Extent, Finding, render_findings};
use gol_measure::{Grade, parse_share};
use gol_sheet::{Format, distinct};

use super::console::Exit;
use super::programs::ProgramArgs;
use super::rule_args::RuleArgs;
use super::{console, values};
use crate::terminal::{Progress, interrupted, watched};

/// Look for wrong results in other programs, or in our engines
#[derive(Args)]
#[command(after_help = "\
Examples:
  gol-bench check --exec mine=./life
  gol-bench check --exec conway=./life --immortal 0 --keep-going
  gol-bench check --exec mine=./species --reference ./solution --states 4
  gol-bench check --exec mine=./life --assignment assignment.toml
  gol-bench check --exec 'mine=./life {threads}' --min-size 3 --save-failures failures
  gol-bench check --exec 'go=./gol {input.pgm} {output.pgm} {generations}'
  gol-bench check --engines threads --rule B36/S23 --edges dead")]
pub(super) struct CheckArgs {
    /// Our engines to check [default: all; with --exec, none]
    #[arg(short, long, alias = "engine", value_name = "LIST")]
    #[arg(value_delimiter = ',', value_parser = values::engine())]
    engines: Vec<NamedEngine>,
    /// Their kernels [default: all]
    #[arg(short, long, alias = "kernel", value_name = "LIST")]
    #[arg(value_delimiter = ',', value_parser = values::kernel())]
    kernels: Vec<Builtin>,
    /// How to print the findings
    #[arg(long, value_enum, default_value_t)]
    format: Format,
    /// A program to check; it reads a course file and prints the grid
    #[arg(long, value_name = "NAME=COMMAND", help_heading = "Outside programs")]
    #[arg(value_parser = values::named_command)]
    exec: Vec<(String, String)>,
    #[command(flatten)]
    programs: ProgramArgs,
    /// The size of a start that is built in, if it is not the assignment's
    #[arg(long, requires = "assignment", help_heading = "Outside programs")]
    size: Option<Size>,
    /// Its generations, if they are not the assignment's
    #[arg(
        short,
        long,
        value_name = "N",
        requires = "assignment",
        help_heading = "Outside programs"
    )]
    #[arg(value_parser = values::generations, allow_negative_numbers = true)]
    generations: Option<u64>,
    #[command(flatten)]
    scope: ScopeArgs,
    /// 0 to try no board with immortal cells; any other share tries them
    #[arg(long, value_name = "P", value_parser = parse_share, help_heading = "Checking")]
    immortal: Option<f64>,
    /// Go on past a failure, to the first in each group of cases
    #[arg(long, help_heading = "Checking")]
    keep_going: bool,
    #[command(flatten)]
    rule: RuleArgs,
}

pub(super) fn check(args: &CheckArgs) -> anyhow::Result<Exit> {
    let assignment = args.assignment()?;
    let contenders = args.contenders(&assignment)?;
    let mut check = args.scope.check_of(&assignment)?;
    if args.keep_going {
        check.extent = Extent::EveryGroup;
    }
    let progress = Progress::new();
    let show = |share: f64| progress.show("checking", share);
    let findings = watched(|_| false, |control| check.run(&contenders, control, &show))??;
    progress.clear();
    // A contender that Ctrl-C cut short has no finding.
    let findings: Vec<Finding> = findings.into_iter().flatten().collect();

    let flags = args.as_words();
    let commands = Commands {
        replay: &|contender, found| replay::command(&contender.runner, found, &flags),
        view: &|finding, found| view_command::command(finding, found, &check, &flags),
    };
    console::print(&render_findings(&findings, check.extent, args.format, commands))?;
    note_untried_states(&assignment);
    if assignment.path.is_none() && findings.iter().any(passed_without_being_told_threads) {
        console::note(
            "a command has no {threads}, so a race shows only if that program starts threads by \
             itself, or takes their number from GOL_THREADS or OMP_NUM_THREADS",
        );
    }

    if interrupted() {
        return Err(Error::Interrupted.into());
    }
    Ok(Exit::of_grades(findings.iter().map(Finding::grade)))
}

fn passed_without_being_told_threads(finding: &Finding) -> bool {
    let Runner::Program(program) = &finding.contender.runner else { return false };
    finding.grade() == Grade::Pass && !program.command.takes_threads()
}

impl CheckArgs {
    /// The assignment, with all that the flags change in it.
    fn assignment(&self) -> anyhow::Result<Assignment> {
        let mut assignment = self.programs.open_assignment()?;
        self.scope.apply(&mut assignment, &self.rule, self.immortal);
        if self.size.is_some() || self.generations.is_some() {
            ensure!(
                assignment.scope.only_case.is_some(),
                "--size and -g describe a built-in start, and this assignment has none; \
                 to try a board of your own, use --cases"
            );
            let job = &mut assignment.timing;
            job.size = self.size.or(job.size);
            job.generations = self.generations.or(job.generations);
            assignment.scope.only_case = Some(job.built_in_start(&assignment.scope)?);
        }
        Ok(assignment)
    }

    /// The words of a command line that ask for the same check again.
    fn as_words(&self) -> Vec<String> {
        let mut words = self.scope.as_words(&self.programs, &self.rule, self.immortal);
        if let Some(path) = &self.programs.assignment {
            words.extend(["--assignment".into(), path.display().to_string()]);
        }
        if let Some(size) = self.size {
            words.extend(["--size".into(), size.to_string()]);
        }
        if let Some(generations) = self.generations {
            words.extend(["-g".into(), generations.to_string()]);
        }
        if self.keep_going {
            words.push("--keep-going".into());
        }
        words
    }

    /// The programs, and then each engine with each kernel.
    fn contenders(&self, assignment: &Assignment) -> anyhow::Result<Vec<Contender>> {
        let mut contenders = Vec::new();
        for program in self.programs.programs(&self.exec, assignment, Stage::Checking)? {
            let name = program.name.clone();
            contenders.push(Contender { name, runner: Runner::Program(program) });
        }

        let rule = assignment.scope.rule;
        let engines = self.engines(rule)?;
        let is_unused = engines.is_empty() && !self.kernels.is_empty();
        console::note_if_unused("--kernels", is_unused, "on outside programs; add --engines");
        for engine in engines {
            let kernels =
                self.kernels().into_iter().map(|it| engine.substitute_for(&it).unwrap_or(it));
            for kernel in distinct(kernels) {
                contenders.push(Contender {
                    name: format!("{} / {}", engine.name, kernel.name()),
                    runner: Runner::Engine(engine.clone(), Settings::new().with_kernel(kernel)),
                });
            }
        }

        let names = distinct(contenders.iter().map(|contender| &contender.name));
        ensure!(
            names.len() == contenders.len(),
            "two contenders have the same name; give each its own"
        );
        Ok(contenders)
    }

    fn engines(&self, rule: Rule) -> Result<Vec<NamedEngine>, Error> {
        let mut engines = self.engines.clone();
        if engines.is_empty() && self.exec.is_empty() {
            engines = NamedEngine::all();
            // Where none can run it, all stay, to say why.
            engines.retain(|engine| !rule.is_known() || engine.check_runs(rule).is_ok());
        }
        engines.iter().try_for_each(|engine| engine.check_runs(rule))?;
        Ok(engines)
    }

    fn kernels(&self) -> Vec<Builtin> {
        if self.kernels.is_empty() { Builtin::available() } else { self.kernels.clone() }
    }
}
