//! From an experiment's lists to its rows.

use gol_core::{Board, Settings};

use super::Experiment;
use super::entry::Entry;
use crate::contender::runner::Runner;
use crate::machine::{Machine, cpus};
use crate::measuring::record::Kind;
use crate::measuring::record::{Sweep, WorkloadFacts};
use crate::{Error, NamedEngine, Row, Status};

const MAX_ROWS: usize = 10_000;

pub(super) struct Lineup<'a> {
    experiment: &'a Experiment,
    pub threads: Vec<usize>,
    pub boards: Vec<Board>,
    pub workloads: Vec<WorkloadFacts>,
    /// The measured rows, and then the estimates.
    pub entries: Vec<Entry>,
    /// The current workload's board for one thread, and for each of `threads`.
    base_board: usize,
    board_for: Vec<usize>,
    groups: usize,
}

impl<'a> Lineup<'a> {
    pub(super) fn of(experiment: &'a Experiment, machine: &Machine) -> Result<Self, Error> {
        let threads = thread_counts(experiment, machine.usable_cpus);
        validate(experiment, &threads, machine)?;
        let mut lineup = Self {
            experiment,
            threads,
            boards: vec![],
            workloads: vec![],
            entries: vec![],
            base_board: 0,
            board_for: vec![],
            groups: 0,
        };
        let engines: Vec<NamedEngine> = match (&experiment.engines[..], &experiment.programs[..]) {
            ([], []) => NamedEngine::dense().collect(),
            (named, _) => named.to_vec(),
        };
        let default_kernel = [Settings::new()];
        let kernels =
            if experiment.kernels.is_empty() { &default_kernel } else { &experiment.kernels[..] };

        let mut estimates = Vec::new();
        for workload in 0..experiment.workloads.len() {
            lineup.add_boards(workload)?;
            for settings in kernels.iter().filter(|_| !engines.is_empty()) {
                estimates.extend(lineup.add_kernel(&engines, settings)?);
            }
            lineup.add_programs()?;
        }
        lineup.entries.extend(estimates);
        if experiment.requirement.is_some()
            && !lineup.entries.iter().any(|entry| entry.row.kind == Kind::Parallel)
        {
            return Err(Error::Invalid(
                "a requirement needs a parallel engine or program to judge".into(),
            ));
        }

        let cores = cpus::cores_first();
        for entry in
            lineup.entries.iter_mut().filter(|entry| experiment.pin || entry.row.command.is_some())
        {
            entry.cpus = cores[..entry.threads.min(cores.len())].to_vec();
        }
        Ok(lineup)
    }

    fn add_boards(&mut self, index: usize) -> Result<(), Error> {
        let (workload, weak) =
            (&self.experiment.workloads[index], self.experiment.sweep == Sweep::Weak);
        let board = workload.make(weak.then_some(1))?;
        self.workloads.push(WorkloadFacts {
            source: workload.description.clone(),
            width: board.width(),
            height: board.height(),
            rule: board.rule().to_string(),
            edges: board.edges().to_string(),
            digest: board.digest().to_string(),
            generations_chosen: self.experiment.generations.is_none(),
        });
        self.base_board = self.boards.len();
        self.boards.push(board);
        self.board_for = vec![self.base_board; self.threads.len()];
        for (board, &threads) in self
            .board_for
            .iter_mut()
            .zip(&self.threads)
            .filter(|&(_, &threads)| weak && threads > 1)
        {
            *board = self.boards.len();
            self.boards.push(workload.make(Some(threads))?);
        }
        Ok(())
    }

    /// Adds the baseline and the engines on one kernel. Gives back the estimates, which go last.
    fn add_kernel(
        &mut self,
        engines: &[NamedEngine],
        settings: &Settings,
    ) -> Result<Vec<Entry>, Error> {
        self.groups += 1;
        let (baseline, mut estimates) = (Some(self.entries.len()), Vec::new());
        let seq = NamedEngine::baseline();
        self.entries.extend(self.rows(
            Runner::Engine(seq.clone(), settings.clone()),
            Kind::Sequential,
            baseline,
        ));

        let depths = &self.experiment.depths;
        let at_depths: Vec<Settings> = if depths.is_empty() {
            vec![settings.clone()]
        } else {
            depths.iter().map(|&depth| settings.clone().with_depth(depth)).collect()
        };
        for engine in engines.iter().filter(|engine| engine.name != seq.name || !depths.is_empty())
        {
            for settings in &at_depths {
                self.entries.extend(self.rows(
                    Runner::Engine(engine.clone(), settings.clone()),
                    engine.kind,
                    baseline,
                ));
            }
        }
        for settings in at_depths.into_iter().filter(|_| self.experiment.estimate) {
            estimates.extend(self.rows(
                Runner::Engine("threads".parse()?, settings),
                Kind::Parallel,
                baseline,
            ));
        }
        estimates.retain(|entry| {
            entry.threads > 1 && entry.threads <= self.boards[entry.board].height()
        });
        estimates.iter_mut().for_each(|entry| entry.row.status = Status::Estimate);
        Ok(estimates)
    }

    fn add_programs(&mut self) -> Result<(), Error> {
        self.groups += 1;
        let programs = &self.experiment.programs;
        let mut named = &None;
        let place;
        if let Some(name) = &self.experiment.baseline {
            place = programs.iter().position(|program| program.name == *name);
            if place.is_none() {
                return Err(Error::Invalid(format!("the baseline {name:?} is no program")));
            }
            named = &place;
        }
        let shared = named.map(|_| self.entries.len());
        let others = (0..programs.len()).filter(|&index| Some(index) != *named);
        for index in named.iter().copied().chain(others) {
            let (program, first) = (&programs[index], self.entries.len());
            self.boards[self.base_board..]
                .iter()
                .try_for_each(|board| program.check_accepts(board))?;
            let kind = if Some(index) == *named { Kind::Sequential } else { Kind::Parallel };
            let baseline = shared.or(program.command.takes_threads().then_some(first));
            if baseline == Some(first) && kind == Kind::Parallel && !self.threads.contains(&1) {
                self.entries.push(self.row(
                    Runner::Program(program.clone()),
                    kind,
                    baseline,
                    1,
                    self.base_board,
                ));
            }
            self.entries.extend(self.rows(Runner::Program(program.clone()), kind, baseline));
        }
        Ok(())
    }

    /// A row for each thread count, or a single one if `kind` has no use for threads.
    fn rows(&self, runner: Runner, kind: Kind, baseline: Option<usize>) -> Vec<Entry> {
        if kind != Kind::Parallel {
            return vec![self.row(runner, kind, baseline, 1, self.base_board)];
        }
        // An engine has at most a worker a row, so any count past the first that reaches that would repeat it.
        let is_capped = |(&threads, &board): (&usize, &usize)| {
            runner.settings().is_some() && threads >= self.boards[board].height()
        };
        let counts = self.threads.iter().zip(&self.board_for);
        let counts = counts
            .clone()
            .take(counts.clone().position(is_capped).map_or(usize::MAX, |last| last + 1));
        counts
            .map(|(&threads, &board)| self.row(runner.clone(), kind, baseline, threads, board))
            .collect()
    }

    fn row(
        &self,
        runner: Runner,
        kind: Kind,
        baseline: Option<usize>,
        threads: usize,
        board: usize,
    ) -> Entry {
        let row = Row {
            engine: runner.name().into(),
            kernel: runner.settings().map(|settings| settings.kernel().name().into()),
            depth_asked: runner.settings().and_then(Settings::depth),
            command: if let Runner::Program(program) = &runner {
                Some(program.command.text.clone())
            } else {
                None
            },
            width: self.boards[board].width(),
            height: self.boards[board].height(),
            generations: self.experiment.generations.unwrap_or(1),
            workload: self.workloads.len() - 1,
            threads,
            kind,
            baseline,
            ..Row::default()
        };
        Entry::new(row, runner, board, self.groups)
    }
}

fn thread_counts(experiment: &Experiment, cpus: usize) -> Vec<usize> {
    let mut threads = match (&experiment.threads[..], experiment.sweep) {
        ([], Sweep::Compare) => vec![cpus],
        ([], _) => (0..)
            .map(|power| 1 << power)
            .take_while(|&threads| threads <= cpus.max(4))
            .chain([cpus])
            .collect(),
        (asked, _) => asked.to_vec(),
    };
    threads.extend(experiment.requirement.map(|requirement| requirement.threads));
    threads.sort_unstable();
    threads.dedup();
    threads
}

fn validate(experiment: &Experiment, threads: &[usize], machine: &Machine) -> Result<(), Error> {
    let Experiment { engines, programs, kernels, depths, workloads, .. } = experiment;
    let names = engines
        .iter()
        .map(|engine| &engine.name)
        .chain(programs.iter().map(|program| &program.name));
    let names_repeat =
        names.collect::<std::collections::HashSet<_>>().len() < engines.len() + programs.len();
    let lists = [
        engines.len() + programs.len() + 3,
        kernels.len(),
        depths.len(),
        workloads.len(),
        threads.len(),
    ];
    let rows = lists.into_iter().fold(1, |rows: usize, len| rows.saturating_mul(len.max(1)));
    let (most_threads, most_rounds) = (Settings::MAX_THREADS, Experiment::MAX_ROUNDS);
    let faults = [
        (
            threads.iter().any(|count| !(1..=most_threads).contains(count)),
            format!("threads are from 1 to {most_threads}"),
        ),
        (depths.contains(&0), "a depth must be at least 1".into()),
        (
            experiment.rounds.is_some_and(|rounds| !(1..=most_rounds).contains(&rounds)),
            format!("rounds are from 1 to {most_rounds}"),
        ),
        (names_repeat, "two contenders have the same name; give each its own".into()),
        (
            rows > MAX_ROWS,
            format!("these lists make more than the limit of {MAX_ROWS} rows; shorten them"),
        ),
        (
            experiment.pin && machine.affinity.is_none(),
            "pinning needs Linux; leave out --pin".into(),
        ),
        (
            experiment.estimate && engines.is_empty() && !programs.is_empty(),
            "an estimate is only for gol-threads; add --engines threads".into(),
        ),
    ];
    faults
        .into_iter()
        .find(|fault| fault.0)
        .map_or(Ok(()), |(_, message)| Err(Error::Invalid(message)))
}
