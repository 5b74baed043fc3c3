//! The flags that say what to time and how, for `compare`, `scale` and `grade`.

use std::ops::RangeInclusive;
use std::path::Path;

use anyhow::ensure;
use clap::Args;
use gol_core::Size;
use gol_grade::assignment::Assignment;
use gol_measure::{Experiment, Record, Sweep, Workload};
use gol_sheet::distinct;

use super::input::{ReadingArgs, SoupArgs};
use super::rule_args::RuleArgs;
use super::{input, values};
use crate::terminal::{Progress, watched};

/// A typical submission takes some tens of milliseconds over a generation of this.
pub(super) const PROGRAM_SIDE: usize = 512;
/// What a record calls a board that was piped in.
pub(super) const STANDARD_INPUT: &str = "standard input";

#[derive(Args, Clone)]
pub(super) struct TimingArgs {
    /// Sizes N or WxH: of soups, or of boards to place FILE on
    #[arg(long = "size", alias = "sizes", value_name = "SIZE", value_delimiter = ',')]
    pub sizes: Vec<Size>,
    /// Generations of each run [default: a course file's count, else chosen by a trial]
    #[arg(short, long, value_name = "N")]
    #[arg(value_parser = values::generations, allow_negative_numbers = true)]
    pub generations: Option<u64>,
    /// Thread counts, like 1,2,4 or 1..16 [default: from the cores and CPUs]
    #[arg(short, long, alias = "thread", value_name = "LIST")]
    #[arg(value_delimiter = ',', value_parser = values::counts)]
    pub threads: Vec<RangeInclusive<usize>>,
    /// How many times each contender is timed [default: 6 or more, as time allows]
    #[arg(long, value_name = "N", value_parser = values::positive)]
    pub rounds: Option<usize>,
    /// Keep each worker of an engine to one CPU (Linux)
    #[arg(long, hide = !cfg!(target_os = "linux"))]
    pin: bool,
    #[command(flatten)]
    reading: ReadingArgs,
    #[command(flatten)]
    pub soup: SoupArgs,
    #[command(flatten)]
    pub rule: RuleArgs,
}

/// The boards to time.
pub(super) struct Work {
    /// There is at least one.
    workloads: Vec<Workload>,
    /// `None` leaves the choice to a trial.
    pub generations: Option<u64>,
}

impl TimingArgs {
    /// These flags, with what `assignment` says wherever they are silent.
    pub(super) fn or(&self, assignment: &Assignment, sweep: Sweep) -> anyhow::Result<Self> {
        let mut args = self.clone();
        if assignment.path.is_none() {
            return Ok(args);
        }
        let Assignment { scope, timing: job, .. } = assignment;
        ensure!(
            sweep != Sweep::Weak || scope.lets_boards_grow(),
            "--weak needs sizes that the assignment does not allow"
        );
        args.rule.rule = self.rule.rule.or(Some(scope.rule));
        args.rule.edges = self.rule.edges.or(Some(scope.edges));
        args.generations = self.generations.or(job.generations);
        args.rounds = self.rounds.or(job.rounds);
        if self.sizes.is_empty() {
            let side = scope.sides.nearest(PROGRAM_SIDE);
            args.sizes.push(job.size.unwrap_or(Size::new(side, side)?));
        }
        if self.threads.is_empty() {
            args.threads = job.threads.iter().map(|&count| count..=count).collect();
        }
        if let Some(soup) = job.soup
            && let Some(recipe) = SoupArgs::from_recipe(&soup.to_string())
        {
            args.soup = self.soup.or(&recipe);
        }
        ensure!(
            scope.only_case.is_none() || args.sizes.len() == 1,
            "a program with a built-in start has one size; give one --size"
        );
        Ok(args)
    }

    /// Reads `file`, or describes soups, by default with sides of `side`.
    pub(super) fn work(&self, file: Option<&Path>, side: usize) -> anyhow::Result<Work> {
        match file {
            Some(path) => self.work_from_file(path),
            None => self.work_from_soups(Size::new(side, side)?),
        }
    }

    fn work_from_file(&self, path: &Path) -> anyhow::Result<Work> {
        self.soup.note_unused();
        ensure!(
            path != "-" || self.sizes.len() < 2,
            "standard input can be read only once; give one --size, or a file"
        );
        let name = if path == "-" { STANDARD_INPUT.into() } else { path.to_string_lossy() };
        let mut sizes = distinct(self.sizes.iter().copied().map(Some));
        if sizes.is_empty() {
            sizes.push(None); // The file's own.
        }

        let mut work = Work { workloads: Vec::new(), generations: self.generations };
        for size in sizes {
            let loaded = input::read(path, size, self.reading, &self.rule)?;
            work.generations = work.generations.or(loaded.life_cycles);
            work.workloads.push(Workload::board(&name, self.rule.apply(loaded.board)));
        }
        Ok(work)
    }

    fn work_from_soups(&self, default: Size) -> anyhow::Result<Work> {
        self.reading.note_unused();
        let soup = self.soup.soup(&self.rule)?;
        let mut sizes = distinct(self.sizes.iter().copied());
        if sizes.is_empty() {
            sizes.push(default);
        }

        let mut workloads = Vec::new();
        for size in sizes {
            workloads
                .push(Workload::soup(soup, size).with_edges(self.rule.edges.unwrap_or_default()));
        }
        Ok(Work { workloads, generations: self.generations })
    }

    /// An experiment on `work` under these flags, with no contenders yet.
    pub(super) fn experiment(&self, sweep: Sweep, mut work: Work) -> Experiment {
        let first = Experiment::new(sweep, work.workloads.remove(0));
        let mut experiment = work.workloads.into_iter().fold(first, Experiment::workload);
        experiment.spec.generations = work.generations;
        experiment.spec.threads = values::flatten(&self.threads);
        experiment.spec.rounds = self.rounds;
        experiment.spec.pinned = self.pin;
        experiment
    }
}

/// Runs an experiment with a progress bar, until the end or Ctrl-C.
pub(super) fn run_experiment(experiment: &Experiment) -> anyhow::Result<Record> {
    let progress = Progress::new();
    let show = |stage: &str, share: f64| progress.show(stage, share);
    let record = watched(|_| false, |control| experiment.run_watched(control, &show))??;
    Ok(record.with_command(std::env::args_os().skip(1).map(|word| word.to_string_lossy().into())))
}
