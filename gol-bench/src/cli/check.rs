//! `gol-bench check`, and the flags that it shares with `grade`.

use std::path::PathBuf;
use std::sync::Mutex;

use anyhow::{Context, ensure};
use clap::Args;
use gol_core::kernel::Builtin;
use gol_core::{Kernel, Settings};

use super::console::{self, Exit};
use super::input::RuleArgs;
use super::timing::ProgramArgs;
use super::values;
use super::watch::{self, Progress, watched};
use crate::checking::{Finding, Hunt, HuntOptions, findings_table, in_parallel};
use crate::contender::outside::AnswerKind;
use crate::contender::runner::Runner;
use crate::machine::cpus;
use crate::{Error, Format, NamedEngine};

/// Hunt for wrong results in other programs, or in our engines
#[derive(Args)]
#[command(after_help = "\
Examples:
  gol-bench check --exec mine=./life
  gol-bench check --exec 'mine=./life {threads}' --min-size 3 --save-failures failures
  gol-bench check --exec 'go=./gol {input.pgm} {output.pgm} {generations}'
  gol-bench check --engines threads --rule B36/S23 --edges dead")]
pub(super) struct CheckArgs {
    /// Our engines to check [default: all; with --exec, none]
    #[arg(short, long, alias = "engine", value_name = "LIST", value_delimiter = ',', value_parser = values::engine())]
    engines: Vec<NamedEngine>,
    /// Their kernels [default: all]
    #[arg(short, long, alias = "kernel", value_name = "LIST", value_delimiter = ',', value_parser = values::kernel())]
    kernels: Vec<Builtin>,
    /// How to print the findings
    #[arg(long, value_enum, default_value_t)]
    format: Format,
    /// A program to check; it reads a course file and prints the grid
    #[arg(long, value_name = "NAME=COMMAND", value_parser = values::named_command, help_heading = "Outside programs")]
    exec: Vec<(String, String)>,
    #[command(flatten)]
    programs: ProgramArgs,
    #[command(flatten)]
    hunt: HuntArgs,
    #[command(flatten)]
    rule: RuleArgs,
}

#[derive(Args)]
#[command(next_help_heading = "Checking")]
pub(super) struct HuntArgs {
    /// Try no board with a shorter side
    #[arg(long, value_name = "N", default_value_t = 1)]
    min_size: usize,
    /// Also try each NAME.dat here against its NAME.dat.out
    #[arg(long, value_name = "DIR")]
    cases: Option<PathBuf>,
    /// A program that gives the right answers, for a variant of your own
    #[arg(long, value_name = "COMMAND")]
    pub reference: Option<String>,
    /// Save each failing board here, with its right answer
    #[arg(long, value_name = "DIR")]
    save_failures: Option<PathBuf>,
    /// Programs to check at once [default: the usable CPUs]
    #[arg(short, long, value_name = "N", value_parser = values::threads)]
    jobs: Option<usize>,
}

impl HuntArgs {
    /// Checks each contender. One that Ctrl-C cut short gives `None`.
    pub(super) fn hunt(
        &self,
        contenders: &[(String, Runner)],
        programs: &ProgramArgs,
        rule: &RuleArgs,
    ) -> anyhow::Result<Vec<Option<Finding>>> {
        if let Some(folder) = &self.save_failures {
            let writable =
                std::fs::create_dir_all(folder).and_then(|()| tempfile::tempfile_in(folder));
            writable.with_context(|| format!("{} cannot be written", folder.display()))?;
        }
        let reference = self
            .reference
            .as_ref()
            .map(|command| programs.program("reference", command, ProgramArgs::CHECKING));
        let jobs = self.jobs.unwrap_or_else(cpus::usable);
        let options = HuntOptions {
            rule: rule.rule.unwrap_or_default(),
            edges: rule.edges.unwrap_or_default(),
            min_size: self.min_size,
            cases: self.cases.clone(),
            reference: reference.transpose()?,
            jobs,
        };

        let (progress, done) = (Progress::new(), Mutex::new(0.0));
        let advance = |share: f64| {
            if let Ok(mut done) = done.lock() {
                *done += share / contenders.len() as f64;
                progress.show("checking", *done);
            }
        };
        let results = watched(
            |_| false,
            |control| {
                let hunt = Hunt::new(options, control)?;
                Ok::<_, Error>(in_parallel(contenders, jobs, |(name, runner)| {
                    hunt.check(name, runner, &advance)
                }))
            },
        )??;
        let finish =
            |(result, number): (Result<Finding, Error>, usize)| match (result, &self.save_failures)
            {
                (Err(Error::Interrupted), _) => Ok(None),
                (Ok(mut finding), Some(folder)) => {
                    finding.save(folder, number).map(|()| Some(finding))
                }
                (result, _) => result.map(Some),
            };
        Ok(results.into_iter().zip(1..).map(finish).collect::<Result<_, Error>>()?)
    }

    /// The flags that make `check` repeat this hunt.
    fn flags(&self, programs: &ProgramArgs, rule: &RuleArgs) -> Vec<String> {
        let flags = [
            ("--min-size", (self.min_size > 1).then(|| self.min_size.to_string())),
            ("--cases", self.cases.as_ref().map(|folder| folder.display().to_string())),
            ("--reference", self.reference.clone()),
            ("--answer", (programs.answer == Some(AnswerKind::Count)).then(|| "count".into())),
            ("--timeout", programs.timeout.map(|timeout| timeout.as_secs_f64().to_string())),
            ("--rule", rule.rule.map(|rule| rule.to_string())),
            ("--edges", rule.edges.map(|edges| edges.to_string())),
        ];
        flags
            .into_iter()
            .filter_map(|(flag, value)| Some([flag.to_owned(), value?]))
            .flatten()
            .collect()
    }
}

pub(super) fn check(args: &CheckArgs) -> anyhow::Result<Exit> {
    let programs = args.programs.programs(&args.exec, ProgramArgs::CHECKING)?;
    let engines = if args.engines.is_empty() && programs.is_empty() {
        NamedEngine::builtins()
    } else {
        args.engines.clone()
    };
    let kernels = if args.kernels.is_empty() { Builtin::available() } else { args.kernels.clone() };
    console::note_unused(
        &[("--kernels", engines.is_empty() && !args.kernels.is_empty())],
        "on outside programs; add --engines",
    );

    let mut contenders: Vec<_> = programs
        .into_iter()
        .map(|program| (program.name.clone(), Runner::Program(program)))
        .collect();
    for (engine, &kernel) in
        engines.iter().flat_map(|engine| kernels.iter().map(move |kernel| (engine, kernel)))
    {
        let runner = Runner::Engine(engine.clone(), Settings::new().with_kernel(kernel));
        contenders.push((format!("{} / {}", engine.name, kernel.name()), runner));
    }
    let names = crate::text::distinct(contenders.iter().map(|(name, _)| name));
    ensure!(
        names.len() == contenders.len(),
        "two contenders have the same name; give each its own"
    );

    let findings: Vec<Finding> =
        args.hunt.hunt(&contenders, &args.programs, &args.rule)?.into_iter().flatten().collect();
    let (flags, brief) =
        (args.hunt.flags(&args.programs, &args.rule), args.format == Format::Table);
    let details = findings.iter().filter(|_| brief).filter_map(|finding| finding.details(&flags));
    let parts: Vec<String> = [findings_table(&findings, &flags, brief).render(args.format)]
        .into_iter()
        .chain(details)
        .collect();
    console::print(&parts.join("\n"))?;
    if watch::interrupted() {
        return Err(Error::Interrupted.into());
    }
    Ok(if findings.iter().any(|finding| finding.failure.is_some()) {
        Exit::Failed
    } else {
        Exit::Done
    })
}
