//! The flags that `compare` and `scale` share, and the experiment that they ask for.

use std::ops::RangeInclusive;
use std::path::{Path, PathBuf};

use clap::Args;
use gol_core::kernel::Builtin;
use gol_core::strategy::Split;
use gol_core::{BlockShape, Kernel};
use gol_exec::{Kind, NamedEngine};
use gol_grade::assignment::{Assignment, Stage};
use gol_measure::{Experiment, Record, Sweep};
use gol_sheet::distinct;

use super::defaults;
use crate::cli::console::{Exit, note, note_if_unused};
use crate::cli::files::Files;
use crate::cli::programs::ProgramArgs;
use crate::cli::report::OutputArgs;
use crate::cli::timing::{TimingArgs, run_experiment};
use crate::cli::tuning::note_unused_cuts;
use crate::cli::{like, timeline, values};
use crate::terminal::interrupted;

#[derive(Args)]
pub(super) struct MeasureArgs {
    /// A board or a pattern, or - for standard input [default: a soup]
    pub file: Option<PathBuf>,
    /// Repeat the work of a run from --save; other flags change it
    #[arg(long, value_name = "RUN.json")]
    like: Option<PathBuf>,
    /// Engines; seq runs beside them [default: all that use threads for compare, and
    /// threads,rayon for scale; with --exec, none]
    #[arg(short, long, alias = "engine", value_name = "LIST")]
    #[arg(value_delimiter = ',', value_parser = values::engine())]
    pub engines: Vec<NamedEngine>,
    /// Kernels [default: auto]
    #[arg(short, long, alias = "kernel", value_name = "LIST")]
    #[arg(value_delimiter = ',', value_parser = values::kernel())]
    pub kernels: Vec<Builtin>,
    /// Generations between ghost exchanges [default: the kernel's choice]
    #[arg(long = "depth", alias = "depths", value_name = "LIST")]
    #[arg(value_delimiter = ',', value_parser = values::counts)]
    pub depths: Vec<RangeInclusive<usize>>,
    /// Bands for each thread, in the engines that steal them: rayon and tasks [default: their choice]
    #[arg(long, value_name = "LIST", value_delimiter = ',', value_parser = values::counts)]
    bands_per_thread: Vec<RangeInclusive<usize>>,
    /// For the blocks engine: square, rows, columns, or how many lie side by side [default: square]
    #[arg(
        long = "block-shape",
        alias = "block-shapes",
        value_name = "LIST",
        value_delimiter = ','
    )]
    block_shapes: Vec<BlockShape>,
    /// What speedups are measured against: an engine, ENGINE/KERNEL like seq/naive, or the --exec
    /// that is the sequential version of the others [default: seq, with the same kernel]
    #[arg(long, value_name = "NAME")]
    pub baseline: Option<String>,
    #[command(flatten, next_help_heading = "Job")]
    pub timing: TimingArgs,
    /// Another program as an engine; it reads a course file and prints the grid
    #[arg(long, value_name = "NAME=COMMAND")]
    #[arg(value_parser = values::named_command, help_heading = "Outside programs")]
    pub exec: Vec<(String, String)>,
    /// Measure our engines too against the program that --baseline names, and not against seq
    #[arg(long, requires = "baseline", help_heading = "Outside programs")]
    baseline_for_all: bool,
    #[command(flatten)]
    pub programs: ProgramArgs,
    #[command(flatten)]
    pub output: OutputArgs,
}

impl MeasureArgs {
    /// The run that `--like` names.
    pub(super) fn saved_run(&self) -> anyhow::Result<Option<Record>> {
        let Some(path) = &self.like else { return Ok(None) };
        let saved = Record::open(path)?;
        if self.exec.is_empty() && self.engines.is_empty() {
            like::refuse_programs(&saved)?;
        }
        for program in &saved.spec().programs {
            if self.exec.iter().all(|(name, _)| name != program) {
                note(format_args!("the program {program:?} is left out: no --exec names it"));
            }
        }
        Ok(Some(saved))
    }

    pub(super) fn experiment(
        &self,
        sweep: Sweep,
        saved: Option<&Record>,
        assignment: &Assignment,
    ) -> anyhow::Result<Experiment> {
        let programs = self.programs.programs(&self.exec, assignment, Stage::Timing)?;
        let mut kernels = self.kernels.clone();
        let mut experiment = if let Some(saved) = saved {
            let work = like::work(saved, self.file.as_deref(), &self.timing)?;
            self.timing.experiment(sweep, work).like(saved)
        } else {
            let mut timing =
                defaults::timing(&self.timing, self.file.is_some(), sweep, assignment)?;
            self.note_unused_flags();
            if kernels.is_empty() && sweep == Sweep::Compare && self.names_no_contenders() {
                let has_own_job = self.file.is_some() || self.baseline.is_some();
                kernels = defaults::overview(has_own_job, &mut timing)?;
            }
            let is_naive = |name: &String| name.ends_with(Builtin::NAIVE.name());
            let has_naive = kernels.contains(&Builtin::NAIVE) || self.baseline.iter().any(is_naive);
            let side = defaults::side(sweep, !self.exec.is_empty(), has_naive);
            timing.experiment(sweep, timing.work(self.file.as_deref(), side)?)
        };

        let spec = &mut experiment.spec;
        spec.overview = self.kernels.is_empty() && !kernels.is_empty();
        spec.kernels = distinct(kernels.iter().map(|kernel| kernel.name().into()));
        spec.depths = values::flatten(&self.depths);
        spec.bands_per_thread = values::flatten(&self.bands_per_thread);
        spec.block_shapes = distinct(self.block_shapes.iter().map(BlockShape::to_string));
        spec.baseline = self.baseline.clone();
        spec.baseline_is_for_all = self.baseline_for_all;
        if let Some(reference) = assignment.reference(Stage::Timing)? {
            experiment = experiment.reference(reference);
        }
        experiment = self.engines.iter().cloned().fold(experiment, Experiment::engine);
        Ok(programs.into_iter().fold(experiment, Experiment::program))
    }

    fn names_no_contenders(&self) -> bool {
        let is_tuned =
            self.depths.len() + self.bands_per_thread.len() + self.block_shapes.len() > 0;
        self.engines.is_empty() && self.exec.is_empty() && !is_tuned
    }

    /// Whether nothing is wanted but a brief table, of threads and generations that are left to us.
    pub(super) fn wants_only_a_first_look(&self) -> bool {
        let is_open = self.timing.threads.is_empty() && self.timing.generations.is_none();
        is_open && self.like.is_none() && self.exec.is_empty() && self.output.is_a_brief_table()
    }

    fn baseline_is_a_program(&self) -> bool {
        self.exec.iter().any(|(name, _)| Some(name) == self.baseline.as_ref())
    }

    pub(super) fn run(
        &self,
        experiment: &Experiment,
        timeline: Option<&Path>,
    ) -> anyhow::Result<Exit> {
        experiment.check(self.output.plot.panel)?;
        let record = run_experiment(experiment)?;
        // One output's failure does not lose the other.
        let shown = self.output.show(&record);
        if let Some(path) = timeline {
            timeline::save_rows(path, &record)?;
        }
        shown?;
        Ok(if interrupted() { Exit::Interrupted } else { Exit::of_record(&record) })
    }

    /// Everything that is read, given the `saved` run that `--like` names.
    pub(super) fn inputs(&self, saved: Option<&Record>) -> Files {
        let mut files = Files::new();
        files.reads("the board", self.file.as_deref());
        if let Some(saved) = saved.filter(|_| self.file.is_none()) {
            let path = like::saved_file(&saved.spec().workloads[0].source).ok();
            files.reads("the saved run's board", path.as_deref());
        }
        files.reads("--like", self.like.as_deref());
        for (_, command) in &self.exec {
            files.runs(command);
        }
        self.programs.add_files(&mut files);
        files
    }

    fn note_unused_flags(&self) {
        if self.baseline_is_a_program() && !self.engines.is_empty() && !self.baseline_for_all {
            note(
                "our engines are still measured against gol-seq; to measure them against the \
                 program too, add --baseline-for-all",
            );
        }
        let (has_engines, has_programs) = (!self.engines.is_empty(), !self.exec.is_empty());
        let baseline_is_an_engine = self.baseline.is_some() && !self.baseline_is_a_program();
        if has_programs && !has_engines && !baseline_is_an_engine {
            let because = "on outside programs; add --engines";
            note_if_unused("--kernels", !self.kernels.is_empty(), because);
            note_if_unused("--depth", !self.depths.is_empty(), because);
        }
        if has_engines || has_programs {
            let splits: Vec<Split> = self.engines.iter().filter_map(NamedEngine::split).collect();
            let given = [!self.bands_per_thread.is_empty(), !self.block_shapes.is_empty()];
            note_unused_cuts(given, &splits, "these contenders, each of which");
        }
        let is_sequential = self.engines.iter().all(|engine| engine.kind != Kind::Parallel);
        if has_engines && is_sequential && !has_programs && !baseline_is_an_engine {
            note_if_unused(
                "--threads",
                !self.timing.threads.is_empty(),
                "without a parallel engine",
            );
        }
    }
}
