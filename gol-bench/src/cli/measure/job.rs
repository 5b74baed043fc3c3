//! Which boards, kernels and threads are timed, where the flags leave that open.

use anyhow::ensure;
use gol_core::kernel::Builtin;
use gol_exec::machine::cpus;
use gol_grade::assignment::Assignment;
use gol_grade::hunt::Scope;
use gol_measure::record::Sweep;
use gol_measure::{Experiment, Record, Requirement};

use super::args::MeasureArgs;
use crate::cli::console::note;
use crate::cli::like;
use crate::cli::timing::{PROGRAM_SIDE, TimingArgs};

/// Large enough that bands stay tall on many cores.
const SCALING_SIDE: usize = 4096;
/// Small enough that the naive kernel gets through some generations.
const COMPARING_SIDE: usize = 2048;

impl MeasureArgs {
    /// The flags that say what to time, with the assignment's job where they are silent.
    pub(super) fn timing(
        &self,
        sweep: Sweep,
        assignment: &Assignment,
    ) -> anyhow::Result<TimingArgs> {
        let scope = &assignment.scope;
        ensure!(
            scope.only_case.is_none() || (self.file.is_none() && sweep != Sweep::Weak),
            "a program with a built-in start can be given no FILE, and no --weak"
        );
        ensure!(
            sweep != Sweep::Weak || scope.lets_boards_grow(),
            "--weak needs sizes that the assignment does not allow"
        );
        let mut timing = self.timing.or(assignment)?;
        if self.file.is_some() {
            // The file takes the place of the assignment's soup.
            timing.sizes = self.timing.sizes.clone();
            timing.soup = self.timing.soup.clone();
        }
        if timing.threads.is_empty() {
            timing.threads = threads_within(scope, sweep).into_iter().map(|it| it..=it).collect();
        }
        Ok(timing)
    }

    /// The boards and kernels, as the flags give them.
    pub(super) fn fresh_experiment(
        &self,
        sweep: Sweep,
        timing: &TimingArgs,
    ) -> anyhow::Result<Experiment> {
        self.note_unused_flags();
        let kernels = self.kernels(sweep);
        let all_kernels = self.with_baseline_kernel(kernels.clone());
        let side = self.default_side(sweep, &all_kernels);
        let work = timing.work(self.file.as_deref(), side, &all_kernels)?;
        Ok(with_kernels(timing.experiment(sweep, work), kernels))
    }

    /// The boards and kernels of `saved`, but for what the flags change.
    pub(super) fn experiment_like(
        &self,
        sweep: Sweep,
        saved: &Record,
    ) -> anyhow::Result<Experiment> {
        let kernels = if self.kernels.is_empty() { Vec::new() } else { self.kernels(sweep) };
        let running = if kernels.is_empty() { like::kernels(saved) } else { kernels.clone() };
        let all_kernels = self.with_baseline_kernel(running);
        let work = like::work(saved, self.file.as_deref(), &self.timing, &all_kernels)?;
        Ok(with_kernels(self.timing.experiment(sweep, work), kernels).like(saved))
    }

    /// `kernels`, and the one that `--baseline ENGINE/KERNEL` adds.
    fn with_baseline_kernel(&self, mut kernels: Vec<Builtin>) -> Vec<Builtin> {
        if let Some(name) = &self.baseline
            && let Some((_, kernel)) = name.split_once('/')
            && let Ok(kernel) = kernel.trim().parse()
        {
            kernels.push(kernel);
        }
        kernels
    }

    fn kernels(&self, sweep: Sweep) -> Vec<Builtin> {
        if !self.kernels.is_empty() {
            let mut kernels = Vec::new();
            for &kernel in &self.kernels {
                if !kernels.contains(&kernel) {
                    kernels.push(kernel);
                }
            }
            return kernels;
        }
        let fastest = Builtin::fastest();
        let names_contenders =
            !self.engines.is_empty() || !self.exec.is_empty() || !self.depths.is_empty();
        if sweep != Sweep::Compare || names_contenders {
            return vec![fastest];
        }
        let names_a_job = self.file.is_some()
            || !self.timing.sizes.is_empty()
            || self.timing.generations.is_some();
        if names_a_job {
            note(
                "only the fastest kernel is timed, since the others may take hours on a job of \
                 your own; for all three, add --kernels naive,ghost,auto",
            );
            return vec![fastest];
        }
        vec![Builtin::NAIVE, Builtin::GHOST, fastest]
    }

    /// The side of the soup, where the user names no board.
    fn default_side(&self, sweep: Sweep, kernels: &[Builtin]) -> usize {
        if !self.exec.is_empty() {
            PROGRAM_SIDE
        } else if sweep == Sweep::Scale && !kernels.contains(&Builtin::NAIVE) {
            SCALING_SIDE
        } else {
            COMPARING_SIDE
        }
    }
}

fn with_kernels(mut experiment: Experiment, kernels: Vec<Builtin>) -> Experiment {
    for kernel in kernels {
        experiment = experiment.kernel(kernel);
    }
    experiment
}

/// The thread counts of `scope` that suit this machine. Empty, if it allows any.
fn threads_within(scope: &Scope, sweep: Sweep) -> Vec<usize> {
    let most = match sweep {
        Sweep::Compare => scope.nearest_threads(cpus::usable()),
        _ => scope.nearest_threads(cpus::usable().max(Requirement::ASSIGNMENT.threads)),
    };
    let mut threads = scope.threads.clone();
    threads.retain(|&count| count == most || (count < most && sweep != Sweep::Compare));
    threads
}
