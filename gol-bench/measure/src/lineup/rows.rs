//! The rows of one workload.

use gol_core::Settings;
use gol_exec::input::Input;
use gol_exec::runner::Runner;
use gol_exec::{Error, Kind, NamedEngine, Program, Status};

use super::Lineup;
use super::sections::{Address, Section, Sections, of_program};
use crate::baseline::KernelTeam;
use crate::entry::{Entry, Role};
use crate::oracle::variant_of;
use crate::{Experiment, Row};

pub(super) struct RowBuilder<'a> {
    pub experiment: &'a Experiment,
    pub sections: Sections<'a>,
    pub lineup: &'a Lineup,
    /// That of the workload.
    pub index: usize,
    pub for_one_thread: Step,
    /// For each of the thread counts, from the least.
    pub sweep: Vec<Step>,
}

/// A number of threads, and the index of the input that they get.
#[derive(Clone, Copy)]
pub(super) struct Step {
    pub threads: usize,
    pub input: usize,
}

/// An entry that does not yet know the index of its baseline.
pub(super) struct Unlinked {
    pub entry: Entry,
    pub address: Address,
    pub baseline: Option<Address>,
    /// Whether it goes after all the rows that were asked for, so as not to move those.
    pub comes_last: bool,
}

/// What all the rows of one contender share.
struct Series {
    runner: Runner,
    kind: Kind,
    address: Address,
    baseline: Option<Address>,
}

impl Series {
    fn has_own_arithmetic(&self) -> bool {
        matches!(self.address.section, Section::Own(_))
    }
}

impl RowBuilder<'_> {
    pub(super) fn all(&self) -> Result<Vec<Unlinked>, Error> {
        let mut rows = Vec::new();
        for (index, team) in self.sections.ladder.teams.iter().enumerate() {
            for series in self.series_of_team(index, team) {
                rows.extend(self.rows_of(&series));
            }
            if self.experiment.estimate && !team.engines.is_empty() {
                rows.extend(self.estimates(index, team)?);
            }
        }
        for series in self.series_of_programs()? {
            rows.extend(self.rows_of(&series));
        }
        Ok(rows)
    }

    /// gol-seq and the engines, on kernel number `index`.
    fn series_of_team(&self, index: usize, team: &KernelTeam) -> Vec<Series> {
        let gol_seq = &self.sections.ladder.gol_seq;
        let mut all = Vec::new();
        if self.needs_gol_seq(team) {
            all.push(self.series(gol_seq, &team.settings, index));
        }
        for engine in &team.engines {
            let is_gol_seq = engine.is_ours() && engine.name == gol_seq.name;
            let has_its_rows = match self.sections.address(engine, index).section {
                Section::Own(first_alike) => first_alike != index,
                _ => is_gol_seq && self.experiment.depths.is_empty(),
            };
            if has_its_rows {
                continue;
            }
            if engine.has_settings() {
                let at_each_depth = self.at_each_depth(team);
                all.extend(at_each_depth.iter().map(|it| self.series(engine, it, index)));
            } else {
                all.push(self.series(engine, &team.settings, index));
            }
        }
        all
    }

    /// gol-seq is the baseline of the engines that share its arithmetic. Beside others it is still
    /// worth seeing, unless they bring a baseline or a rule of their own.
    fn needs_gol_seq(&self, team: &KernelTeam) -> bool {
        if team.engines.is_empty() {
            return false;
        }
        let Experiment { estimate, baseline, reference, .. } = self.experiment;
        let has_rivals = team.engines.iter().any(|it| !self.sections.has_own_arithmetic(it));
        let is_worth_seeing = baseline.is_none()
            && reference.is_none()
            && self.input(self.for_one_thread).has_bands();
        has_rivals || *estimate || is_worth_seeing
    }

    fn at_each_depth(&self, team: &KernelTeam) -> Vec<Settings> {
        let depths = &self.experiment.depths;
        if depths.is_empty() {
            return vec![team.settings.clone()];
        }
        depths.iter().map(|&depth| team.settings.clone().with_depth(depth)).collect()
    }

    fn series(&self, engine: &NamedEngine, settings: &Settings, team: usize) -> Series {
        Series {
            runner: Runner::Engine(engine.clone(), settings.clone()),
            kind: engine.kind,
            address: self.sections.address(engine, team),
            baseline: Some(self.sections.baseline_of_engine(engine, team)),
        }
    }

    fn series_of_programs(&self) -> Result<Vec<Series>, Error> {
        let is_baseline =
            |program: &Program| Some(&program.name) == self.experiment.baseline.as_ref();
        let mut programs: Vec<&Program> = self.experiment.programs.iter().collect();
        programs.sort_by_key(|program| !is_baseline(program));

        let mut all = Vec::new();
        for program in programs {
            let runner = Runner::Program(program.clone());
            for input in &self.lineup.inputs[self.for_one_thread.input..] {
                runner.check_accepts(input)?;
            }
            all.push(Series {
                runner,
                kind: if is_baseline(program) { Kind::Sequential } else { Kind::Parallel },
                address: of_program(&program.name),
                baseline: self.sections.baseline_of_program(program),
            });
        }
        Ok(all)
    }

    /// A row for each thread count, or a single one if the contender has no use for threads.
    fn rows_of(&self, series: &Series) -> Vec<Unlinked> {
        if series.kind != Kind::Parallel {
            return vec![self.row(series, self.for_one_thread, Role::Shown)];
        }
        let mut rows = Vec::new();
        if self.sweep[0].threads > 1 {
            if series.baseline.as_ref() == Some(&series.address) {
                let row = self.row(series, self.for_one_thread, Role::Shown);
                rows.push(Unlinked { comes_last: series.has_own_arithmetic(), ..row });
            } else if self.may_be_flattered(series) {
                rows.push(self.row(series, self.for_one_thread, Role::OneCpu));
            }
        }
        for &step in &self.sweep {
            rows.push(self.row(series, step, Role::Shown));
            // A band has at least one row, so any later count would repeat this one.
            let has_bands = matches!(series.address.section, Section::Kernel(_));
            if has_bands && step.threads >= self.input(step).size().height() {
                break;
            }
        }
        rows
    }

    /// A slow baseline flatters, which shows only when a contender is timed against itself on one
    /// CPU. gol-seq with the same kernel is not slow, so there only a verdict needs that.
    fn may_be_flattered(&self, series: &Series) -> bool {
        match series.address.section {
            Section::Programs | Section::Own(_) => series.baseline.is_some(),
            Section::Kernel(team) => {
                let usual = self.sections.of_gol_seq(team);
                self.experiment.requirement.is_some() || series.baseline != Some(usual)
            }
        }
    }

    fn estimates(&self, index: usize, team: &KernelTeam) -> Result<Vec<Unlinked>, Error> {
        let mut rows = Vec::new();
        for settings in self.at_each_depth(team) {
            let series = self.series(&"threads".parse()?, &settings, index);
            for &step in &self.sweep {
                if (2..=self.input(step).size().height()).contains(&step.threads) {
                    rows.push(self.row(&series, step, Role::Estimate));
                }
            }
        }
        Ok(rows)
    }

    fn row(&self, series: &Series, step: Step, role: Role) -> Unlinked {
        let input = self.input(step);
        let mut row = Row {
            engine: series.runner.name().into(),
            threads: step.threads,
            width: input.size().width(),
            height: input.size().height(),
            generations: self.experiment.generations.unwrap_or(1),
            status: if role == Role::Estimate { Status::Estimate } else { Status::Ok },
            kind: series.kind,
            workload: self.index,
            ..Row::default()
        };
        let best = &self.lineup.cpus;
        let cpus = best[..step.threads.min(best.len())].to_vec();
        let mut runner = series.runner.clone();
        match &mut runner {
            Runner::Engine(_, settings) => {
                let kernel = match input {
                    _ if series.has_own_arithmetic() => Row::OWN_KERNEL,
                    Input::Board(_) => settings.kernel().name(),
                    Input::Own(_) => Row::GRID_KERNEL,
                };
                row.kernel = Some(kernel.into());
                row.variant = variant_of(input, settings.kernel());
                row.depth_asked = settings.depth();
                *settings = self.experiment.settings_on(settings, step.threads, &cpus);
            }
            Runner::Program(program) => row.command = Some(program.command.text.clone()),
        }

        Unlinked {
            entry: Entry::new(row, role, runner, step.input, cpus),
            address: series.address.clone(),
            baseline: series.baseline.clone(),
            comes_last: false,
        }
    }

    fn input(&self, step: Step) -> &Input {
        &self.lineup.inputs[step.input]
    }
}
