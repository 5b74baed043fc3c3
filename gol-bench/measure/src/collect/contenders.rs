//! Who takes part on one workload, and whom each is held against.
//!
//! | The baseline is named as | Engines are held against | Programs are held against |
//! |---|---|---|
//! | nothing | gol-seq, same kernel | themselves on one CPU, if they take `{threads}` |
//! | a program | gol-seq, same kernel; or the program, if it is for all | the program |
//! | `ENGINE` | that engine, same kernel | that engine, first kernel |
//! | `ENGINE/KERNEL` | that one row | that one row |
//!
//! An engine with arithmetic of its own is held against whatever is named. With no name, it is held
//! against the first sequential engine that has its own too, or else against itself on one thread.
//!
//! A baseline always runs on one thread, since a probe is a copy of it on each CPU.

use gol_core::strategy::Split;
use gol_core::{BlockShape, Settings};
use gol_exec::input::Input;
use gol_exec::runner::Runner;
use gol_exec::{Error, Kind, NamedEngine, Status};

use super::reference::variant_of;
use super::teams::{Baseline, Team, Teams};
use crate::experiment::Experiment;
use crate::samples::{RowSamples, Tuning};
use crate::spec::Spec;

/// An engine on one kernel with one tuning, or a program.
pub(super) struct Contender {
    pub runner: Runner,
    /// What all its rows have in common.
    pub row: RowSamples,
    /// The index of its baseline among the contenders.
    pub baseline: Option<usize>,
    /// Whether that is gol-seq with the same kernel, which is known not to be slow.
    pub is_held_against_gol_seq: bool,
    /// The index of an engine's team.
    team: Option<usize>,
}

impl Contender {
    pub(super) fn has_own_arithmetic(&self) -> bool {
        self.row.kernel.as_deref() == Some(RowSamples::OWN_KERNEL)
    }
}

/// The contenders on `input`. The engines named in `own` have arithmetic of their own.
pub(super) fn on(
    input: &Input,
    experiment: &Experiment,
    teams: &Teams,
    own: &[&str],
) -> Result<Vec<Contender>, Error> {
    let mut list = List { all: Vec::new(), input, experiment, teams, own };
    for (index, team) in teams.teams.iter().enumerate().filter(|(_, team)| !team.engines.is_empty())
    {
        list.add_team(index, team)?;
    }
    list.add_programs();
    for index in 0..list.all.len() {
        let contender = &list.all[index];
        let baseline = list.baseline_of(contender);
        let gol_seq = contender.team.and_then(|team| list.engine(&teams.gol_seq.name, team));
        list.all[index].is_held_against_gol_seq =
            baseline == gol_seq && !contender.has_own_arithmetic();
        list.all[index].baseline = baseline;
    }
    Ok(list.all)
}

/// Each of `plain`, with every combination of those lists in `spec` that `engine` heeds.
fn tunings(
    engine: &NamedEngine,
    plain: Vec<Settings>,
    spec: &Spec,
) -> Result<Vec<Settings>, Error> {
    let all = crossed(plain, &spec.depths, Settings::with_depth);
    Ok(match engine.split() {
        Some(Split::ManyBands { .. }) => {
            crossed(all, &spec.bands_per_thread, Settings::with_bands_per_thread)
        }
        Some(Split::Blocks) => {
            let shapes = spec.block_shapes.iter().map(|name| name.parse());
            let shapes: Vec<BlockShape> = shapes.collect::<Result<_, _>>()?;
            crossed(all, &shapes, Settings::with_block_shape)
        }
        Some(Split::Bands) | None => all,
    })
}

/// Each of `all` with each of the `values`, if there are any.
fn crossed<T: Copy>(
    all: Vec<Settings>,
    values: &[T],
    with: fn(Settings, T) -> Settings,
) -> Vec<Settings> {
    if values.is_empty() {
        return all;
    }
    all.iter().flat_map(|it| values.iter().map(|&value| with(it.clone(), value))).collect()
}

struct List<'a> {
    all: Vec<Contender>,
    input: &'a Input,
    experiment: &'a Experiment,
    teams: &'a Teams,
    own: &'a [&'a str],
}

impl List<'_> {
    fn add_team(&mut self, index: usize, team: &Team) -> Result<(), Error> {
        let Experiment { spec, reference, .. } = self.experiment;
        let gol_seq = &self.teams.gol_seq;
        // gol-seq is the baseline of the engines that share its arithmetic. Beside others it is
        // still worth seeing, unless they bring a baseline or a rule of their own.
        let is_needed = spec.estimate || team.engines.iter().any(|engine| !self.is_own(engine));
        if is_needed || (spec.baseline.is_none() && reference.is_none() && self.input.has_bands()) {
            self.add_engine(gol_seq, team.settings.clone(), index, Status::Ok);
        }

        let mut engines: Vec<_> = team.engines.iter().map(|it| (it.clone(), Status::Ok)).collect();
        if spec.estimate {
            engines.push(("threads".parse()?, Status::Estimate));
        }
        for (engine, status) in engines {
            // All that an engine with arithmetic of its own can take from a kernel is its variant.
            let is_there = status == Status::Ok && self.engine(&engine.name, index).is_some();
            let mut tried = vec![team.settings.clone()];
            if engine.has_settings() && !(is_there && self.is_own(&engine)) {
                tried = tunings(&engine, tried, spec)?;
            }
            for settings in tried {
                if !is_there || Tuning::of(&settings) != Tuning::default() {
                    self.add_engine(&engine, settings, index, status);
                }
            }
        }
        Ok(())
    }

    fn add_engine(
        &mut self,
        engine: &NamedEngine,
        settings: Settings,
        team: usize,
        status: Status,
    ) {
        let kernel = match self.input {
            _ if self.is_own(engine) => RowSamples::OWN_KERNEL,
            Input::Board(_) => settings.kernel().name(),
            Input::Own(_) => RowSamples::GRID_KERNEL,
        };
        let row = RowSamples {
            kind: engine.kind,
            kernel: Some(kernel.into()),
            variant: variant_of(self.input, settings.kernel()),
            tuning: Tuning::of(&settings),
            status,
            ..RowSamples::default()
        };
        self.add(Runner::Engine(engine.clone(), settings), row, Some(team));
    }

    /// Adds the programs, with one that is the baseline first.
    fn add_programs(&mut self) {
        let Experiment { spec, programs, .. } = self.experiment;
        let (baseline, others): (Vec<_>, Vec<_>) =
            programs.iter().partition(|program| Some(&program.name) == spec.baseline.as_ref());
        for (programs, kind) in [(baseline, Kind::Sequential), (others, Kind::Parallel)] {
            for program in programs {
                self.add(
                    Runner::Program(program.clone()),
                    RowSamples { kind, ..RowSamples::default() },
                    None,
                );
            }
        }
    }

    fn add(&mut self, runner: Runner, mut row: RowSamples, team: Option<usize>) {
        row.engine = runner.name().into();
        row.command = runner.command().map(String::from);
        self.all.push(Contender {
            runner,
            row,
            baseline: None,
            is_held_against_gol_seq: false,
            team,
        });
    }

    fn is_own(&self, engine: &NamedEngine) -> bool {
        !engine.is_ours() && self.own.contains(&engine.name.as_str())
    }

    /// The table at the top of this file.
    fn baseline_of(&self, contender: &Contender) -> Option<usize> {
        let spec = &self.experiment.spec;
        let named_program = || self.program(spec.baseline.as_ref()?);
        match (&self.teams.baseline, contender.team, &contender.runner) {
            (Baseline::Engine { engine, team }, own_team, _) => {
                self.engine(&engine.name, team.or(own_team).unwrap_or(0))
            }
            (Baseline::Unnamed, _, Runner::Program(program)) => {
                self.program(&program.name).filter(|_| program.command.takes_threads())
            }
            (_, None, _) => named_program(),
            (Baseline::Program, ..)
                if spec.baseline_is_for_all || contender.has_own_arithmetic() =>
            {
                named_program()
            }
            (_, Some(team), _) if contender.has_own_arithmetic() => {
                let is_plain =
                    |it: &&Contender| it.has_own_arithmetic() && it.row.kind == Kind::Sequential;
                self.engine(&self.all.iter().find(is_plain).unwrap_or(contender).row.engine, team)
            }
            (_, Some(team), _) => self.engine(&self.teams.gol_seq.name, team),
        }
    }

    /// The index of the engine called `name`, as it runs the kernel of `team`.
    fn engine(&self, name: &str, team: usize) -> Option<usize> {
        let variant = variant_of(self.input, self.teams.teams[team].settings.kernel());
        self.all.iter().position(|it| {
            let runs_that =
                it.team == Some(team) || (it.has_own_arithmetic() && it.row.variant == variant);
            runs_that && it.row.engine == name && it.row.status != Status::Estimate
        })
    }

    fn program(&self, name: &str) -> Option<usize> {
        self.all.iter().position(|it| it.team.is_none() && it.row.engine == name)
    }
}
