//! Which rows of a workload belong together, and whom each is held against.
//!
//! The module `baseline` has the rules, as a table.

use gol_exec::input::Input;
use gol_exec::job::Job;
use gol_exec::{Error, Kind, NamedEngine, Program};

use crate::baseline::{Baseline, Ladder};
use crate::oracle::variant_of;
use crate::{Experiment, arithmetic};

/// Rows that do the same arithmetic. A number is that of a kernel's team.
#[derive(Clone, Copy, PartialEq, Eq, Hash)]
pub(super) enum Section {
    Kernel(usize),
    /// The engines with arithmetic of their own. All that they can take from a kernel is its
    /// variant, so they have rows only under the first kernel with each.
    Own(usize),
    Programs,
}

/// Where to find a contender's rows.
#[derive(Clone, PartialEq, Eq, Hash)]
pub(super) struct Address {
    pub section: Section,
    pub name: String,
}

pub(super) struct Sections<'a> {
    pub ladder: &'a Ladder,
    /// The engines that have arithmetic of their own.
    own: Vec<NamedEngine>,
    /// For each team, the first whose kernel computes the same rule.
    first_alike: Vec<usize>,
}

impl<'a> Sections<'a> {
    /// Sorts the engines by watching them do `trial`.
    pub(super) fn of(
        experiment: &Experiment,
        ladder: &'a Ladder,
        trial: Job<'_, Input>,
    ) -> Result<Self, Error> {
        for engine in ladder.engines() {
            engine.check_accepts(trial.board)?;
        }
        // An earlier team may be there only for a baseline.
        let team = ladder.teams.last().expect("there is a kernel");
        let mut own = Vec::new();
        for engine in &team.engines {
            let threads = if engine.kind == Kind::Parallel { trial.threads } else { 1 };
            let settings = experiment.settings_on(&team.settings, threads, trial.cpus);
            if arithmetic::is_its_own(engine, &settings, Job { threads, ..trial })? {
                own.push(engine.clone());
            }
        }

        let rule_of = |team: usize| variant_of(trial.board, ladder.teams[team].settings.kernel());
        let has_everyone = |index: usize| own.iter().all(|engine| ladder.teams[index].has(engine));
        let mut first_alike = Vec::new();
        for index in 0..ladder.teams.len() {
            let is_alike = |&other: &usize| has_everyone(other) && rule_of(other) == rule_of(index);
            first_alike.push((0..ladder.teams.len()).find(is_alike).unwrap_or(index));
        }
        Ok(Self { ladder, own, first_alike })
    }

    pub(super) fn has_own_arithmetic(&self, engine: &NamedEngine) -> bool {
        !engine.is_ours() && self.own.iter().any(|own| own.name == engine.name)
    }

    /// Where the rows of `engine` are, for the kernel of `team`.
    pub(super) fn address(&self, engine: &NamedEngine, team: usize) -> Address {
        let section = if self.has_own_arithmetic(engine) {
            Section::Own(self.first_alike[team])
        } else {
            Section::Kernel(team)
        };
        Address { section, name: engine.name.clone() }
    }

    pub(super) fn baseline_of_engine(&self, engine: &NamedEngine, team: usize) -> Address {
        let is_own = self.has_own_arithmetic(engine);
        match &self.ladder.baseline {
            Baseline::Engine { engine, kernel } => self.address(engine, kernel.unwrap_or(team)),
            Baseline::Program { name, is_for_all } if *is_for_all || is_own => of_program(name),
            Baseline::Unnamed if is_own => {
                let sequential = self.own.iter().find(|own| own.kind == Kind::Sequential);
                self.address(sequential.unwrap_or(engine), team)
            }
            Baseline::Program { .. } | Baseline::Unnamed => self.of_gol_seq(team),
        }
    }

    pub(super) fn baseline_of_program(&self, program: &Program) -> Option<Address> {
        match &self.ladder.baseline {
            Baseline::Engine { engine, kernel } => Some(self.address(engine, kernel.unwrap_or(0))),
            Baseline::Program { name, .. } => Some(of_program(name)),
            Baseline::Unnamed if program.command.takes_threads() => Some(of_program(&program.name)),
            Baseline::Unnamed => None,
        }
    }

    pub(super) fn of_gol_seq(&self, team: usize) -> Address {
        self.address(&self.ladder.gol_seq, team)
    }
}

pub(super) fn of_program(name: &str) -> Address {
    Address { section: Section::Programs, name: name.into() }
}
