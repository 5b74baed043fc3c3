//! From an experiment's lists to its rows.

use gol_core::{Board, Settings};

use super::entry::{Entry, Role};
use super::record::{Kind, Sweep, WorkloadFacts};
use super::{Experiment, Workload, validation};
use crate::contender::runner::Runner;
use crate::machine::choice::Cpu;
use crate::machine::{Machine, cpus};
use crate::{Error, NamedEngine, Program, Row, Status};

/// The thread count that a default sweep always reaches: that of the assignment.
const FEWEST_IN_SWEEP: usize = 4;

/// Everything that is going to be timed.
#[derive(Default)]
pub(super) struct Lineup {
    pub boards: Vec<Board>,
    pub workloads: Vec<WorkloadFacts>,
    /// The rows of the table come first, so that an index of one is also its index in the record.
    pub entries: Vec<Entry>,
    /// The CPUs to use, best first. A row of p threads has the first p.
    pub cpus: Vec<usize>,
}

impl Lineup {
    pub(super) fn of(
        experiment: &Experiment,
        machine: &Machine,
        cpus: &[Cpu],
    ) -> Result<Self, Error> {
        let threads = thread_counts(experiment, machine.usable_cpus);
        validation::check(experiment, &threads, machine)?;

        let lineup = Self { cpus: cpus.iter().map(|cpu| cpu.number).collect(), ..Self::default() };
        let mut builder = Builder { experiment, threads, lineup, unshown: Vec::new(), group: 0 };
        for workload in &experiment.workloads {
            let boards = builder.add_boards(workload)?;
            builder.add_engines(&boards)?;
            builder.add_programs(&boards)?;
        }

        let mut lineup = builder.lineup;
        lineup.entries.append(&mut builder.unshown);
        Ok(lineup)
    }
}

fn thread_counts(experiment: &Experiment, cpus: usize) -> Vec<usize> {
    let mut threads = experiment.threads.clone();
    if threads.is_empty() {
        threads.push(cpus);
        if experiment.sweep != Sweep::Compare {
            let powers = (0..).map(|power| 1 << power);
            threads.extend(powers.take_while(|&count| count <= cpus.max(FEWEST_IN_SWEEP)));
        }
    }
    if let Some(requirement) = experiment.requirement {
        threads.push(requirement.threads);
    }
    threads.sort_unstable();
    threads.dedup();
    threads
}

struct Builder<'a> {
    experiment: &'a Experiment,
    threads: Vec<usize>,
    lineup: Lineup,
    /// The entries that are no rows of the table.
    unshown: Vec<Entry>,
    /// The number of the group that is being added.
    group: usize,
}

/// A number of threads, and the index of the board that they get.
#[derive(Clone, Copy)]
struct Step {
    threads: usize,
    board: usize,
}

/// One workload's boards. They differ only in a weak sweep.
struct Boards {
    for_one_thread: Step,
    /// For each of the thread counts.
    sweep: Vec<Step>,
}

/// What all the rows of one contender share.
struct Series {
    runner: Runner,
    kind: Kind,
    baseline: Option<usize>,
}

impl Builder<'_> {
    fn add_boards(&mut self, workload: &Workload) -> Result<Boards, Error> {
        let weak = self.experiment.sweep == Sweep::Weak;
        let board = if weak { workload.grown(1)? } else { workload.make()? };
        self.lineup.workloads.push(WorkloadFacts {
            source: workload.description.clone(),
            width: board.width(),
            height: board.height(),
            rule: board.rule().to_string(),
            edges: board.edges().to_string(),
            digest: board.digest().to_string(),
            generations_chosen: self.experiment.generations.is_none(),
        });
        let first = self.lineup.boards.len();
        self.lineup.boards.push(board);

        let mut sweep = Vec::new();
        for &threads in &self.threads {
            if weak && threads > 1 {
                sweep.push(Step { threads, board: self.lineup.boards.len() });
                self.lineup.boards.push(workload.grown(threads)?);
            } else {
                sweep.push(Step { threads, board: first });
            }
        }
        Ok(Boards { for_one_thread: Step { threads: 1, board: first }, sweep })
    }

    fn add_engines(&mut self, boards: &Boards) -> Result<(), Error> {
        let engines = self.experiment.engines_taking_part();
        if engines.is_empty() {
            return Ok(());
        }
        if self.experiment.kernels.is_empty() {
            return self.add_kernel(&engines, &Settings::new(), boards);
        }
        for settings in &self.experiment.kernels {
            self.add_kernel(&engines, settings, boards)?;
        }
        Ok(())
    }

    /// Adds the baseline, the engines and their estimates, on the kernel of `settings`.
    fn add_kernel(
        &mut self,
        engines: &[NamedEngine],
        settings: &Settings,
        boards: &Boards,
    ) -> Result<(), Error> {
        self.group += 1;
        let baseline = Some(self.lineup.entries.len());
        let series = |engine: &NamedEngine, settings: &Settings| {
            let runner = Runner::Engine(engine.clone(), settings.clone());
            Series { runner, kind: engine.kind, baseline }
        };
        let seq = NamedEngine::baseline();
        self.add_series(&series(&seq, settings), boards);

        let depths = &self.experiment.depths;
        let mut at_each_depth: Vec<Settings> =
            depths.iter().map(|&depth| settings.clone().with_depth(depth)).collect();
        if depths.is_empty() {
            at_each_depth.push(settings.clone());
        }
        for engine in engines {
            let is_the_baseline = engine.name == seq.name && depths.is_empty();
            if !is_the_baseline {
                for settings in &at_each_depth {
                    self.add_series(&series(engine, settings), boards);
                }
            }
        }
        if self.experiment.estimate {
            for settings in &at_each_depth {
                self.add_estimates(&series(&"threads".parse()?, settings), boards);
            }
        }
        Ok(())
    }

    fn add_programs(&mut self, boards: &Boards) -> Result<(), Error> {
        self.group += 1;
        let is_baseline =
            |program: &Program| Some(&program.name) == self.experiment.baseline.as_ref();
        let mut programs: Vec<&Program> = self.experiment.programs.iter().collect();
        programs.sort_by_key(|program| !is_baseline(program));
        let named_baseline = self.experiment.baseline.as_ref().map(|_| self.lineup.entries.len());

        for program in programs {
            for board in &self.lineup.boards[boards.for_one_thread.board..] {
                program.check_accepts(board)?;
            }
            let is_own_baseline = named_baseline.is_none() && program.command.takes_threads();
            let series = Series {
                runner: Runner::Program(program.clone()),
                kind: if is_baseline(program) { Kind::Sequential } else { Kind::Parallel },
                baseline: if is_own_baseline {
                    Some(self.lineup.entries.len())
                } else {
                    named_baseline
                },
            };
            if is_own_baseline && !self.threads.contains(&1) {
                self.add(&series, boards.for_one_thread, Role::Shown);
            }
            self.add_series(&series, boards);
        }
        Ok(())
    }

    /// Adds a row for each thread count, or a single one if the contender has no use for threads.
    fn add_series(&mut self, series: &Series, boards: &Boards) {
        if series.kind != Kind::Parallel {
            return self.add(series, boards.for_one_thread, Role::Shown);
        }
        for &step in &boards.sweep {
            self.add(series, step, Role::Shown);
            // An engine has at most a worker a row, so any later count would repeat this one.
            let is_engine = series.runner.settings().is_some();
            if is_engine && step.threads >= self.lineup.boards[step.board].height() {
                break;
            }
        }
        if self.needs_a_run_on_one_cpu(series) {
            self.add(series, boards.for_one_thread, Role::OneCpu);
        }
    }

    /// A slow baseline flatters, which shows only when a contender is timed against itself.
    fn needs_a_run_on_one_cpu(&self, series: &Series) -> bool {
        if self.threads.contains(&1) {
            return false;
        }
        match series.runner {
            Runner::Program(_) => self.experiment.baseline.is_some(),
            Runner::Engine(..) => self.experiment.requirement.is_some(),
        }
    }

    fn add_estimates(&mut self, series: &Series, boards: &Boards) {
        for &step in &boards.sweep {
            if (2..=self.lineup.boards[step.board].height()).contains(&step.threads) {
                self.add(series, step, Role::Estimate);
            }
        }
    }

    fn add(&mut self, series: &Series, step: Step, role: Role) {
        let mut row = Row {
            engine: series.runner.name().into(),
            threads: step.threads,
            width: self.lineup.boards[step.board].width(),
            height: self.lineup.boards[step.board].height(),
            generations: self.experiment.generations.unwrap_or(1),
            status: if role == Role::Estimate { Status::Estimate } else { Status::Ok },
            kind: series.kind,
            workload: self.lineup.workloads.len() - 1,
            baseline: series.baseline,
            ..Row::default()
        };
        let best = &self.lineup.cpus;
        let cpus = best[..step.threads.min(best.len())].to_vec();
        let mut runner = series.runner.clone();
        match &mut runner {
            Runner::Engine(_, settings) => {
                row.kernel = Some(settings.kernel().name().into());
                row.depth_asked = settings.depth();
                if self.experiment.pin {
                    *settings = pinned(settings, cpus.clone());
                }
            }
            Runner::Program(program) => row.command = Some(program.command.text.clone()),
        }

        let mut entry = Entry::new(row, role, runner, step.board, self.group);
        entry.cpus = cpus;
        match role {
            Role::Shown => self.lineup.entries.push(entry),
            Role::OneCpu | Role::Estimate => self.unshown.push(entry),
        }
    }
}

/// `settings`, under which each worker keeps to one of `cpus`.
fn pinned(settings: &Settings, cpus: Vec<usize>) -> Settings {
    settings.clone().with_worker_setup(move |worker| {
        cpus::confine(&[cpus[worker % cpus.len()]]);
    })
}
