//! From an experiment's lists to its rows.
//!
//! The rows of a workload belong to *sections*: one for each kernel, one for the programs, and one
//! for the engines with arithmetic of their own. A row's baseline may come after it, so baselines
//! are linked up last.

use std::collections::HashMap;

use gol_core::{Control, Settings};

use super::authority::Authority;
use super::baseline::{Baseline, KernelTeam, Ladder};
use super::entry::{Entry, Role};
use super::oracle::variant_of;
use super::record::{Kind, Sweep, WorkloadFacts};
use super::{Experiment, Workload, arithmetic, memory, validation};
use crate::contender::input::Input;
use crate::contender::job::Job;
use crate::contender::runner::Runner;
use crate::machine::choice::Cpu;
use crate::machine::{Machine, available_memory, cpus};
use crate::{Error, NamedEngine, Program, Row, Status};

/// The thread count that a default sweep always reaches: that of the assignment.
const FEWEST_IN_SWEEP: usize = 4;

/// Everything that is going to be timed.
#[derive(Default)]
pub(super) struct Lineup {
    pub boards: Vec<Input>,
    pub workloads: Vec<WorkloadFacts>,
    /// For each workload, what gives its right answers in place of our kernels.
    pub authorities: Vec<Option<Authority>>,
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
        control: &Control,
    ) -> Result<Self, Error> {
        let threads = thread_counts(experiment, machine.usable_cpus);
        let ladder = Ladder::of(experiment)?;
        validation::check(experiment, &ladder, &threads, machine)?;
        memory::check(experiment, &ladder, &threads, available_memory())?;

        let mut builder = Builder {
            experiment,
            ladder: &ladder,
            threads,
            lineup: Self { cpus: cpus.iter().map(|cpu| cpu.number).collect(), ..Self::default() },
            unlinked: Vec::new(),
            first_section: 0,
            independents: Vec::new(),
        };
        for workload in &experiment.workloads {
            let boards = builder.add_boards(workload)?;
            builder.find_independents(&boards, control)?;
            for (index, team) in ladder.teams.iter().enumerate() {
                builder.add_team(index, team, &boards)?;
            }
            builder.add_programs(&boards)?;
            builder.first_section = builder.independents_section() + 1;
        }
        let mut lineup = Self { entries: link(builder.unlinked), ..builder.lineup };
        for (index, facts) in lineup.workloads.iter_mut().enumerate() {
            let rows = lineup.entries.iter().map(|entry| &entry.row);
            facts.name_variants(rows.filter(|row| row.workload == index));
        }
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
    ladder: &'a Ladder,
    threads: Vec<usize>,
    /// All but its entries.
    lineup: Lineup,
    unlinked: Vec<Unlinked>,
    /// Of the workload that is being added. Sections are numbered on through all the workloads.
    first_section: usize,
    /// The engines that have arithmetic of their own on that workload.
    independents: Vec<NamedEngine>,
}

/// Where to find a contender's rows.
#[derive(Clone, PartialEq, Eq, Hash)]
struct Address {
    section: usize,
    name: String,
}

/// An entry that does not yet know the index of its baseline.
struct Unlinked {
    entry: Entry,
    address: Address,
    baseline: Option<Address>,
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
    section: usize,
    baseline: Option<Address>,
}

impl Series {
    fn address(&self) -> Address {
        Address { section: self.section, name: self.runner.name().into() }
    }
}

impl Builder<'_> {
    fn add_boards(&mut self, workload: &Workload) -> Result<Boards, Error> {
        let weak = self.experiment.sweep == Sweep::Weak;
        let board = if weak { workload.grown(1)? } else { workload.make()? };
        let authority = Authority::over(&board, self.experiment);
        if let Some(authority) = &authority {
            authority.runner.check_accepts(&board)?;
        }
        let mut facts = WorkloadFacts::of(&workload.description, &board);
        if let Some(authority) = authority.as_ref().filter(|_| board.board().is_some()) {
            facts.variant = Some(format!("the rule of {}", authority.name));
        }
        self.lineup.workloads.push(facts);
        self.lineup.authorities.push(authority);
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

    fn programs_section(&self) -> usize {
        self.first_section + self.ladder.teams.len()
    }

    fn independents_section(&self) -> usize {
        self.programs_section() + 1
    }

    fn is_independent(&self, engine: &NamedEngine) -> bool {
        self.independents.iter().any(|independent| independent.name == engine.name)
    }

    fn find_independents(&mut self, boards: &Boards, control: &Control) -> Result<(), Error> {
        self.independents.clear();
        let Some(team) = self.ladder.teams.last() else { return Ok(()) };
        let board = &self.lineup.boards[boards.for_one_thread.board];
        for engine in self.ladder.engines() {
            engine.check_accepts(board)?;
        }
        for engine in &team.engines {
            let job = Job { board, generations: 1, threads: 1, cpus: &[], control };
            if arithmetic::is_its_own(engine, &team.settings, job)? {
                self.independents.push(engine.clone());
            }
        }
        Ok(())
    }

    /// gol-seq is the baseline of the engines that share its arithmetic. Beside others it is still
    /// worth seeing, unless they bring a baseline or a rule of their own.
    fn needs_gol_seq(&self, team: &KernelTeam, boards: &Boards) -> bool {
        let has_rivals = team.engines.iter().any(|engine| !self.is_independent(engine));
        let stands_apart =
            self.experiment.baseline.is_some() || self.experiment.reference.is_some();
        has_rivals || (!stands_apart && self.lineup.boards[boards.for_one_thread.board].has_bands())
    }

    /// The baseline of the engines that run kernel number `team`.
    fn baseline_of_engines(&self, team: usize) -> Address {
        match &self.ladder.baseline {
            Baseline::Engine { engine, .. } if self.is_independent(engine) => {
                Address { section: self.independents_section(), name: engine.name.clone() }
            }
            Baseline::Engine { engine, kernel } => Address {
                section: self.first_section + kernel.unwrap_or(team),
                name: engine.name.clone(),
            },
            Baseline::Program { name, is_for_all: true } => {
                Address { section: self.programs_section(), name: name.clone() }
            }
            Baseline::Program { .. } | Baseline::Unnamed => Address {
                section: self.first_section + team,
                name: self.ladder.gol_seq.name.clone(),
            },
        }
    }

    /// The baseline of an `engine` with arithmetic of its own.
    fn baseline_of_independent(&self, engine: &NamedEngine) -> Address {
        match &self.ladder.baseline {
            Baseline::Engine { .. } => self.baseline_of_engines(0),
            Baseline::Program { name, .. } => {
                Address { section: self.programs_section(), name: name.clone() }
            }
            Baseline::Unnamed => {
                let sequential = self.independents.iter().find(|it| it.kind == Kind::Sequential);
                let name = sequential.unwrap_or(engine).name.clone();
                Address { section: self.independents_section(), name }
            }
        }
    }

    fn baseline_of_program(&self, program: &Program) -> Option<Address> {
        let section = self.programs_section();
        match &self.ladder.baseline {
            Baseline::Engine { .. } => Some(self.baseline_of_engines(0)),
            Baseline::Program { name, .. } => Some(Address { section, name: name.clone() }),
            Baseline::Unnamed if program.command.takes_threads() => {
                Some(Address { section, name: program.name.clone() })
            }
            Baseline::Unnamed => None,
        }
    }

    /// Adds gol-seq, the engines and their estimates, on kernel number `index`.
    fn add_team(&mut self, index: usize, team: &KernelTeam, boards: &Boards) -> Result<(), Error> {
        if team.engines.is_empty() {
            return Ok(());
        }
        let section = self.first_section + index;
        let baseline = self.baseline_of_engines(index);
        let series = |engine: &NamedEngine, settings: &Settings| Series {
            runner: Runner::Engine(engine.clone(), settings.clone()),
            kind: engine.kind,
            section,
            baseline: Some(baseline.clone()),
        };
        let seq = &self.ladder.gol_seq;
        if self.needs_gol_seq(team, boards) {
            self.add_series(&series(seq, &team.settings), boards);
        }

        let depths = &self.experiment.depths;
        let mut at_each_depth: Vec<Settings> =
            depths.iter().map(|&depth| team.settings.clone().with_depth(depth)).collect();
        if depths.is_empty() {
            at_each_depth.push(team.settings.clone());
        }
        for engine in &team.engines {
            let has_its_row = engine.name == seq.name && depths.is_empty();
            if has_its_row {
                continue;
            }
            for settings in &at_each_depth {
                let mut series = series(engine, settings);
                if self.is_independent(engine) {
                    series.section = self.independents_section();
                    series.baseline = Some(self.baseline_of_independent(engine));
                    // Another kernel would change nothing for it.
                    if index + 1 < self.ladder.teams.len() {
                        continue;
                    }
                }
                self.add_series(&series, boards);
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
        let is_baseline =
            |program: &Program| Some(&program.name) == self.experiment.baseline.as_ref();
        let mut programs: Vec<&Program> = self.experiment.programs.iter().collect();
        programs.sort_by_key(|program| !is_baseline(program));

        for program in programs {
            let runner = Runner::Program(program.clone());
            for board in &self.lineup.boards[boards.for_one_thread.board..] {
                runner.check_accepts(board)?;
            }
            let series = Series {
                runner,
                kind: if is_baseline(program) { Kind::Sequential } else { Kind::Parallel },
                section: self.programs_section(),
                baseline: self.baseline_of_program(program),
            };
            self.add_series(&series, boards);
        }
        Ok(())
    }

    /// Adds a row for each thread count, or a single one if the contender has no use for threads.
    fn add_series(&mut self, series: &Series, boards: &Boards) {
        if series.kind != Kind::Parallel {
            return self.add(series, boards.for_one_thread, Role::Shown);
        }
        if !self.threads.contains(&1) {
            if series.baseline == Some(series.address()) {
                self.add(series, boards.for_one_thread, Role::Shown);
            } else if self.may_be_flattered(series) {
                self.add(series, boards.for_one_thread, Role::OneCpu);
            }
        }
        for &step in &boards.sweep {
            self.add(series, step, Role::Shown);
            // An engine has at most a worker a row, so any later count would repeat this one.
            let is_engine = series.runner.settings().is_some();
            let board = &self.lineup.boards[step.board];
            if is_engine && board.has_bands() && step.threads >= board.size().height() {
                break;
            }
        }
    }

    /// A slow baseline flatters, which shows only when a contender is timed against itself on one
    /// CPU. gol-seq with the same kernel is not slow, so there only a verdict needs that.
    fn may_be_flattered(&self, series: &Series) -> bool {
        let usual = Address { section: series.section, name: self.ladder.gol_seq.name.clone() };
        match series.runner {
            Runner::Program(_) => series.baseline.is_some(),
            Runner::Engine(..) => {
                self.experiment.requirement.is_some() || series.baseline != Some(usual)
            }
        }
    }

    fn add_estimates(&mut self, series: &Series, boards: &Boards) {
        for &step in &boards.sweep {
            if (2..=self.lineup.boards[step.board].size().height()).contains(&step.threads) {
                self.add(series, step, Role::Estimate);
            }
        }
    }

    fn add(&mut self, series: &Series, step: Step, role: Role) {
        let mut row = Row {
            engine: series.runner.name().into(),
            threads: step.threads,
            width: self.lineup.boards[step.board].size().width(),
            height: self.lineup.boards[step.board].size().height(),
            generations: self.experiment.generations.unwrap_or(1),
            status: if role == Role::Estimate { Status::Estimate } else { Status::Ok },
            kind: series.kind,
            workload: self.lineup.workloads.len() - 1,
            ..Row::default()
        };
        let best = &self.lineup.cpus;
        let cpus = best[..step.threads.min(best.len())].to_vec();
        let mut runner = series.runner.clone();
        match &mut runner {
            Runner::Engine(_, settings) => {
                let input = &self.lineup.boards[step.board];
                if input.board().is_some() && series.section != self.independents_section() {
                    row.kernel = Some(settings.kernel().name().into());
                }
                row.variant = variant_of(input, settings.kernel());
                row.depth_asked = settings.depth();
                // One thread is kept to its CPU anyway, and a probe must be free to take another.
                if self.experiment.pin && step.threads > 1 {
                    *settings = pinned(settings, cpus.clone());
                }
            }
            Runner::Program(program) => row.command = Some(program.command.text.clone()),
        }

        let baseline = series.baseline.clone();
        let group = baseline.as_ref().map_or(series.section, |baseline| baseline.section);
        let mut entry = Entry::new(row, role, runner, step.board, group);
        entry.cpus = cpus;
        self.unlinked.push(Unlinked { entry, address: series.address(), baseline });
    }
}

/// Puts the rows of the table first, and gives each entry the index of its baseline: the first row
/// at that address, which is on one thread.
fn link(mut unlinked: Vec<Unlinked>) -> Vec<Entry> {
    unlinked.sort_by_key(|it| it.entry.role != Role::Shown);
    let mut first_rows = HashMap::new();
    for (index, it) in unlinked.iter().enumerate() {
        first_rows.entry(it.address.clone()).or_insert(index);
    }

    let mut entries = Vec::new();
    for Unlinked { mut entry, baseline, .. } in unlinked {
        entry.row.baseline = baseline.map(|address| first_rows[&address]);
        entries.push(entry);
    }
    entries
}

/// `settings`, under which each worker keeps to one of `cpus`.
fn pinned(settings: &Settings, cpus: Vec<usize>) -> Settings {
    settings.clone().with_worker_setup(move |worker| {
        cpus::confine(&[cpus[worker % cpus.len()]]);
    })
}
