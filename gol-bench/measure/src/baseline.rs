//! Which contender each row is held against.
//!
//! | The name is that of | Engines are held against | Programs are held against |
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

use gol_core::kernel::Builtin;
use gol_core::{Kernel, Settings};
use gol_exec::{Error, NamedEngine};
use gol_sheet::distinct;

use super::Experiment;

/// The baseline that an experiment names.
pub(super) enum Baseline {
    Unnamed,
    Program {
        name: String,
        is_for_all: bool,
    },
    /// With the index of its kernel among the [`Ladder`]'s, if one was named.
    Engine {
        engine: NamedEngine,
        kernel: Option<usize>,
    },
}

/// The engines that run one kernel, apart from gol-seq, which joins any that do.
pub(super) struct KernelTeam {
    pub settings: Settings,
    pub engines: Vec<NamedEngine>,
}

/// An experiment's engines on each of its kernels, with the baseline among them.
pub(super) struct Ladder {
    pub teams: Vec<KernelTeam>,
    pub baseline: Baseline,
    pub gol_seq: NamedEngine,
}

impl Ladder {
    /// # Errors
    /// If the baseline's name is that of no contender, and of no engine of ours.
    pub(super) fn of(experiment: &Experiment) -> Result<Self, Error> {
        let mut kernels = experiment.kernels.clone();
        if kernels.is_empty() {
            kernels.push(Settings::new());
        }
        let mut gol_seq = NamedEngine::baseline();
        while experiment.engines.iter().any(|it| it.name == gol_seq.name && !it.is_ours()) {
            gol_seq.name.insert_str(0, "gol-");
        }
        let mut ladder = Self { teams: Vec::new(), baseline: Baseline::Unnamed, gol_seq };
        for settings in kernels {
            ladder.teams.push(KernelTeam { settings, engines: experiment.engines_taking_part() });
        }

        let Some(name) = &experiment.baseline else { return Ok(ladder) };
        // A program comes first, since many are called `seq`.
        if experiment.programs.iter().any(|program| program.name == *name) {
            let is_for_all = experiment.baseline_is_for_all;
            ladder.baseline = Baseline::Program { name: name.clone(), is_for_all };
        } else {
            ladder.take_engine_as_baseline(name, experiment)?;
        }
        Ok(ladder)
    }

    /// Every engine that has a row, perhaps more than once.
    pub(super) fn engines(&self) -> impl Iterator<Item = &NamedEngine> {
        self.teams.iter().flat_map(|team| &team.engines)
    }

    fn take_engine_as_baseline(
        &mut self,
        name: &str,
        experiment: &Experiment,
    ) -> Result<(), Error> {
        if let Some(engine) = self.find_engine(name, experiment) {
            for team in &mut self.teams {
                team.include(&engine);
            }
            self.baseline = Baseline::Engine { engine, kernel: None };
            return Ok(());
        }

        if let Some((engine, kernel)) = name.split_once('/')
            && let Some(engine) = self.find_engine(engine.trim(), experiment)
        {
            let index = self.team_of(kernel.trim())?;
            self.teams[index].include(&engine);
            self.baseline = Baseline::Engine { engine, kernel: Some(index) };
            return Ok(());
        }
        Err(unknown_name(name, experiment))
    }

    /// The index of the team of the kernel called `name`. One of ours is put first if it has none.
    fn team_of(&mut self, name: &str) -> Result<usize, Error> {
        if let Some(index) = self.position_of(name) {
            return Ok(index);
        }
        // This also turns `auto` into the kernel that it stands for.
        let kernel: Builtin = name.parse()?;
        if let Some(index) = self.position_of(kernel.name()) {
            return Ok(index);
        }
        let settings = Settings::new().with_kernel(kernel);
        self.teams.insert(0, KernelTeam { settings, engines: Vec::new() });
        Ok(0)
    }

    /// The engine called `name`: one that was added, or else one of ours.
    fn find_engine(&self, name: &str, experiment: &Experiment) -> Option<NamedEngine> {
        let mut named = experiment.engines.iter().chain([&self.gol_seq]);
        named.find(|engine| engine.name == name).cloned().or_else(|| name.parse().ok())
    }

    fn position_of(&self, kernel: &str) -> Option<usize> {
        self.teams.iter().position(|team| team.settings.kernel().name() == kernel)
    }
}

impl KernelTeam {
    pub(super) fn has(&self, engine: &NamedEngine) -> bool {
        self.engines.iter().any(|other| other.name == engine.name)
    }

    fn include(&mut self, engine: &NamedEngine) {
        if !self.has(engine) {
            self.engines.push(engine.clone());
        }
    }
}

fn unknown_name(name: &str, experiment: &Experiment) -> Error {
    let mut names = Vec::new();
    names.extend(experiment.programs.iter().map(|program| program.name.clone()));
    names.extend(experiment.engines.iter().map(|engine| engine.name.clone()));
    names.extend(NamedEngine::builtins().into_iter().map(|engine| engine.name));
    Error::Invalid(format!(
        "the baseline {name:?} is the name of no program or engine; choose from {}, \
         or name an engine with its kernel, like seq/naive",
        distinct(names).join(", ")
    ))
}
