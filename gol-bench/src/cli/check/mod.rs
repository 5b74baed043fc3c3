//! `gol-bench check`.

mod hunt_args;
mod replay;

use anyhow::ensure;
use clap::Args;
use gol_core::kernel::Builtin;
use gol_core::{Kernel, Settings};

pub(super) use self::hunt_args::HuntArgs;
use super::console::{self, Exit};
use super::input::RuleArgs;
use super::timing::ProgramArgs;
use super::values;
use super::watch::{self, Progress, watched};
use crate::checking::hunt::{Contender, Finding, Hunt, render_findings};
use crate::contender::runner::Runner;
use crate::text::distinct;
use crate::{Error, Format, NamedEngine};

/// Hunt for wrong results in other programs, or in our engines
#[derive(Args)]
#[command(after_help = "\
Examples:
  gol-bench check --exec mine=./life
  gol-bench check --exec 'mine=./life {threads}' --min-size 3 --save-failures failures
  gol-bench check --exec 'go=./gol {input.pgm} {output.pgm} {generations}'
  gol-bench check --engines threads --rule B36/S23 --edges dead")]
#[command(
    mut_arg("rule", |arg| arg.help(RuleArgs::RULE_WITHOUT_FILE)),
    mut_arg("edges", |arg| arg.help(RuleArgs::EDGES_WITHOUT_FILE)),
    mut_arg("timeout", |arg| arg.help("The time allowed for each start of a program [default: 10]"))
)]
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
    #[command(flatten)]
    hunt: HuntArgs,
    #[command(flatten)]
    rule: RuleArgs,
}

pub(super) fn check(args: &CheckArgs) -> anyhow::Result<Exit> {
    let contenders = args.contenders()?;
    let hunt = args.hunt.hunt(&args.programs, &args.rule)?;
    let findings = run_hunt(&hunt, &contenders)?;

    let flags = args.hunt.as_words(&args.programs, &args.rule);
    console::print(&render_findings(&findings, args.format, &|contender, found| {
        replay::command(&contender.runner, found, &flags)
    }))?;

    if watch::interrupted() {
        return Err(Error::Interrupted.into());
    }
    let any_failed = findings.iter().any(|finding| finding.counterexample.is_some());
    Ok(if any_failed { Exit::Failed } else { Exit::Done })
}

/// Runs a hunt with a progress bar. A contender that Ctrl-C cut short has no finding.
fn run_hunt(hunt: &Hunt, contenders: &[Contender]) -> anyhow::Result<Vec<Finding>> {
    let progress = Progress::new();
    let show = |share: f64| progress.show("checking", share);
    let findings = watched(|_| false, |control| hunt.run(contenders, control, &show))??;
    Ok(findings.into_iter().flatten().collect())
}

impl CheckArgs {
    /// The programs, and then each engine with each kernel.
    fn contenders(&self) -> anyhow::Result<Vec<Contender>> {
        let mut contenders = Vec::new();
        for program in self.programs.programs(&self.exec, ProgramArgs::CHECKING)? {
            let name = program.name.clone();
            contenders.push(Contender { name, runner: Runner::Program(program) });
        }

        let engines = self.engines();
        console::note_unused(
            &[("--kernels", engines.is_empty() && !self.kernels.is_empty())],
            "on outside programs; add --engines",
        );
        for engine in engines {
            for kernel in self.kernels() {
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

    fn engines(&self) -> Vec<NamedEngine> {
        if self.engines.is_empty() && self.exec.is_empty() {
            return NamedEngine::builtins();
        }
        self.engines.clone()
    }

    fn kernels(&self) -> Vec<Builtin> {
        if self.kernels.is_empty() { Builtin::available() } else { self.kernels.clone() }
    }
}
