//! The engines that run each kernel, with the baseline among them.

use gol_core::kernel::Builtin;
use gol_core::{Kernel, Settings};
use gol_exec::{Error, NamedEngine};
use gol_sheet::distinct;

use crate::experiment::Experiment;

/// The baseline that an experiment names.
#[derive(Clone)]
pub(super) enum Baseline {
    Unnamed,
    Program,
    /// With the index of its kernel's team, if a kernel was named.
    Engine {
        engine: NamedEngine,
        team: Option<usize>,
    },
}

/// The engines that run one kernel, apart from gol-seq, which joins any that do.
#[derive(Clone)]
pub(super) struct Team {
    pub settings: Settings,
    pub engines: Vec<NamedEngine>,
}

#[derive(Clone)]
pub(super) struct Teams {
    /// There is at least one.
    pub teams: Vec<Team>,
    pub baseline: Baseline,
    /// Under a name that no engine of the user's has.
    pub gol_seq: NamedEngine,
}

impl Teams {
    /// # Errors
    /// If the baseline's name is that of no contender, and of no engine of ours.
    pub(super) fn of(experiment: &Experiment) -> Result<Self, Error> {
        let Experiment { engines, kernels, spec, .. } = experiment;
        let mut gol_seq = NamedEngine::baseline();
        while engines.iter().any(|it| it.name == gol_seq.name && !it.is_ours()) {
            gol_seq.name.insert_str(0, "gol-");
        }
        let kernels = if kernels.is_empty() { vec![Settings::new()] } else { kernels.clone() };
        let teams = kernels.into_iter().map(|settings| Team { settings, engines: engines.clone() });
        let mut all = Self { teams: teams.collect(), baseline: Baseline::Unnamed, gol_seq };
        // A grid has no kernel.
        let has_boards = experiment.workloads.iter().any(|it| it.own_state().is_none());
        if has_boards {
            all.move_engines_to_kernels_that_they_run();
        }
        match &spec.baseline {
            None => {}
            // A program comes first, since many are called `seq`.
            Some(name) if spec.programs.contains(name) => all.baseline = Baseline::Program,
            Some(name) => all.take_engine_as_baseline(name, experiment)?,
        }
        for Team { settings, engines } in all.teams.iter().filter(|_| has_boards) {
            let kernel = settings.kernel();
            if let Some(baseline) = engines.iter().find(|it| it.substitute_for(kernel).is_some()) {
                let (name, kernel) = (&baseline.name, kernel.name());
                return Err(Error::Invalid(format!(
                    "the baseline {name:?} cannot run the {kernel} kernel; name {name}/ghost"
                )));
            }
        }
        Ok(all)
    }

    /// An engine that would run another kernel than its team's joins that kernel's team, so that its
    /// rows say what ran, and are held against the same.
    fn move_engines_to_kernels_that_they_run(&mut self) {
        let mut moving = Vec::new();
        self.teams.retain_mut(|Team { settings, engines }| {
            let had_none = engines.is_empty();
            engines.retain(|engine| {
                let substitute = engine.substitute_for(settings.kernel());
                moving.extend(substitute.map(|kernel| (engine.clone(), kernel)));
                substitute.is_none()
            });
            had_none || !engines.is_empty()
        });
        for (engine, kernel) in moving {
            match self.teams.iter_mut().find(|it| it.settings.kernel().name() == kernel.name()) {
                Some(team) if team.engines.iter().any(|it| it.name == engine.name) => {}
                Some(team) => team.engines.push(engine),
                None => {
                    let settings = Settings::new().with_kernel(kernel);
                    self.teams.push(Team { settings, engines: vec![engine] });
                }
            }
        }
    }

    /// Those that take part on board number `workload` of an [overview](crate::Spec::overview).
    pub(super) fn in_an_overview(&self, workload: usize) -> Self {
        let mut all = self.clone();
        for (index, team) in all.teams.iter_mut().enumerate() {
            if workload == 0 && team.settings.kernel().name() != Builtin::GHOST.name() {
                team.engines = vec![self.gol_seq.clone()];
            } else if workload > 0 && index + 1 < self.teams.len() {
                team.engines.clear();
            }
        }
        all
    }

    /// Every engine that has a row, perhaps more than once.
    pub(super) fn engines(&self) -> impl Iterator<Item = &NamedEngine> {
        self.teams.iter().flat_map(|team| &team.engines)
    }

    /// Takes `ENGINE` or `ENGINE/KERNEL`, and adds it to whichever teams lack it.
    fn take_engine_as_baseline(
        &mut self,
        name: &str,
        experiment: &Experiment,
    ) -> Result<(), Error> {
        let known =
            [experiment.engines.clone(), vec![self.gol_seq.clone()], NamedEngine::all()].concat();
        let find = |name: &str| known.iter().find(|engine| engine.name == name).cloned();
        let with_a_kernel = || {
            let (engine, kernel) = name.split_once('/')?;
            Some((find(engine.trim())?, Some(kernel.trim())))
        };
        let Some((engine, kernel)) = find(name).map(|it| (it, None)).or_else(with_a_kernel) else {
            let names = experiment.spec.programs.iter().chain(known.iter().map(|it| &it.name));
            return Err(Error::Invalid(format!(
                "the baseline {name:?} is the name of no program or engine; choose from {}, \
                 or name an engine with its kernel, like seq/naive",
                distinct(names.map(String::as_str)).join(", ")
            )));
        };
        let team = kernel.map(|kernel| self.team_of(kernel)).transpose()?;
        for (index, Team { engines, .. }) in self.teams.iter_mut().enumerate() {
            if team.is_none_or(|team| team == index)
                && engines.iter().all(|it| it.name != engine.name)
            {
                engines.push(engine.clone());
            }
        }
        self.baseline = Baseline::Engine { engine, team };
        Ok(())
    }

    /// The index of the team of the kernel called `name`. One of ours is put first if it has none.
    fn team_of(&mut self, name: &str) -> Result<usize, Error> {
        // Parsing also turns `auto` into the kernel that it stands for.
        let ours = name.parse::<Builtin>();
        let name = ours.as_ref().map_or(name, |kernel| kernel.name());
        if let Some(index) =
            self.teams.iter().position(|team| team.settings.kernel().name() == name)
        {
            return Ok(index);
        }
        self.teams
            .insert(0, Team { settings: Settings::new().with_kernel(ours?), engines: Vec::new() });
        Ok(0)
    }
}
