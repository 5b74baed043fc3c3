//! The flags that say what to time and how, for `compare`, `scale` and `grade`.

use std::ops::RangeInclusive;
use std::path::Path;
use std::time::Duration;

use anyhow::ensure;
use clap::Args;
use gol_core::Size;
use gol_core::kernel::Builtin;

use super::console::{note, note_unused};
use super::footprint::Footprint;
use super::input::{self, RuleArgs, SoupArgs};
use super::values;
use super::watch::{Progress, watched};
use crate::contender::outside::{AnswerKind, Program};
use crate::measuring::record::Sweep;
use crate::text::distinct;
use crate::{Error, Experiment, Record, Workload};

/// A typical submission takes some tens of milliseconds over a generation of this.
pub(super) const PROGRAM_SIDE: usize = 512;

#[derive(Args)]
pub(super) struct TimingArgs {
    /// Sizes N or WxH: of soups, or of boards to place FILE on
    #[arg(long = "size", alias = "sizes", value_name = "SIZE", value_delimiter = ',')]
    pub sizes: Vec<Size>,
    /// Generations of each run [default: a course file's count, else chosen by a trial]
    #[arg(short, long, value_name = "N", value_parser = values::generations, allow_negative_numbers = true)]
    pub generations: Option<u64>,
    /// Thread counts, like 1,2,4 or 1..16
    #[arg(short, long, alias = "thread", value_name = "LIST", value_delimiter = ',', value_parser = values::counts)]
    pub threads: Vec<RangeInclusive<usize>>,
    /// Timed runs of each contender [default: 15, or as few as 6 if they are long]
    #[arg(long, value_name = "N", value_parser = values::positive)]
    rounds: Option<usize>,
    /// Keep each worker to one CPU, taking physical cores first (Linux)
    #[arg(long)]
    pin: bool,
    #[command(flatten)]
    soup: SoupArgs,
    #[command(flatten)]
    pub rule: RuleArgs,
}

/// The boards to time, and the generations, if they are fixed.
#[derive(Clone)]
pub(super) struct Work(Vec<Workload>, Option<u64>);

impl TimingArgs {
    /// Reads `file`, or describes soups, by default with sides of `side`.
    pub(super) fn work(
        &self,
        file: Option<&Path>,
        side: usize,
        kernels: &[Builtin],
    ) -> anyhow::Result<Work> {
        // The workload, the contenders' copy, and the copy that is being advanced.
        let fits = |size: Size, immortals: bool| {
            kernels.iter().try_for_each(|&kernel| Footprint::of(kernel, 3).check(size, immortals))
        };
        let sizes = distinct(self.sizes.iter().copied());
        let (mut workloads, mut generations) = (Vec::new(), self.generations);
        if let Some(path) = file {
            self.soup.note_unused();
            ensure!(
                path != "-" || self.sizes.len() < 2,
                "standard input can be read only once; give one --size, or a file"
            );
            for size in sizes.iter().copied().map(Some).chain(self.sizes.is_empty().then_some(None))
            {
                let loaded = input::read(path, size)?;
                fits(loaded.board.size(), loaded.board.has_immortals())?;
                generations = generations.or(loaded.life_cycles);
                let name =
                    if path == "-" { "standard input".into() } else { path.to_string_lossy() };
                workloads.push(Workload::board(&name, self.rule.apply(loaded.board)));
            }
        } else {
            let (soup, default) = (self.soup.soup()?, [Size::new(side, side)?]);
            for &size in if self.sizes.is_empty() { &default } else { &sizes[..] } {
                fits(size, self.soup.has_immortals())?;
                let RuleArgs { rule, edges } = self.rule;
                workloads.push(
                    Workload::soup(soup, size)
                        .with_rule(rule.unwrap_or_default())
                        .with_edges(edges.unwrap_or_default()),
                );
            }
        }
        Ok(Work(workloads, generations))
    }

    pub(super) fn experiment(
        &self,
        sweep: Sweep,
        Work(mut workloads, generations): Work,
    ) -> Experiment {
        let mut experiment =
            Experiment::compare(workloads.remove(0)).threads(values::flatten(&self.threads));
        experiment.workloads.extend(workloads);
        (experiment.sweep, experiment.generations, experiment.rounds, experiment.pin) =
            (sweep, generations, self.rounds, self.pin);
        experiment
    }
}

/// Runs an experiment with a progress bar, whose stages start with `prefix`.
pub(super) fn run_experiment(experiment: &Experiment, prefix: &str) -> anyhow::Result<Record> {
    let progress = Progress::new();
    Ok(watched(
        |_| false,
        |control| {
            experiment.run_watched(control, &|stage, share| {
                progress.show(&format!("{prefix}{stage}"), share)
            })
        },
    )??)
}

/// How other programs are run.
#[derive(Args)]
#[command(next_help_heading = "Outside programs")]
pub(super) struct ProgramArgs {
    /// What a program prints [default: board]
    #[arg(long)]
    pub answer: Option<AnswerKind>,
    /// The time allowed for each start of a program [default: 10 when checking, 120 when timing]
    #[arg(long, value_name = "SECONDS", value_parser = values::seconds)]
    pub timeout: Option<Duration>,
}

impl ProgramArgs {
    pub(super) const CHECKING: Duration = Duration::from_secs(10);
    pub(super) const TIMING: Duration = Duration::from_secs(120);

    pub(super) fn program(
        &self,
        name: &str,
        command: &str,
        default_timeout: Duration,
    ) -> Result<Program, Error> {
        Program::new(
            name,
            command,
            self.answer.unwrap_or_default(),
            self.timeout.unwrap_or(default_timeout),
        )
    }

    pub(super) fn programs(
        &self,
        execs: &[(String, String)],
        default_timeout: Duration,
    ) -> Result<Vec<Program>, Error> {
        let flags = [("--answer", self.answer.is_some()), ("--timeout", self.timeout.is_some())];
        note_unused(if execs.is_empty() { &flags } else { &[] }, "without --exec");
        for (_, command) in execs {
            let words = command.split('{').skip(1).filter_map(|rest| Some(rest.split_once('}')?.0));
            for word in words.filter(|word| Program::is_near_placeholder(word)) {
                note(format_args!(
                    "{{{word}}} is no placeholder, and is passed on as it is; there are {}",
                    Program::NUMBERS.join(", ")
                ));
            }
        }
        execs.iter().map(|(name, command)| self.program(name, command, default_timeout)).collect()
    }
}
