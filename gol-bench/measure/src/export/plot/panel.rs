//! What a plot can show, and when it cannot.

use std::fmt;

use gol_exec::{Error, Kind, Status};

use super::runs::Runs;
use crate::Row;
use crate::record::stats::Figure;

/// One of the things that a [`Plot`](crate::Plot) shows.
#[derive(Clone, Copy, Debug, PartialEq, Eq, Hash)]
#[cfg_attr(feature = "clap", derive(clap::ValueEnum))]
#[non_exhaustive]
pub enum Panel {
    /// The median time.
    Time,
    /// The speedup over the baseline.
    Speedup,
    /// The efficiency, raw and adjusted.
    Efficiency,
    /// What each parallel row lost, and to what.
    Losses,
    /// Cell updates a second.
    Rate,
}

impl fmt::Display for Panel {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        f.pad(&format!("{self:?}").to_lowercase())
    }
}

impl Panel {
    /// Whether `row` belongs in this panel, even if it failed and has no figure.
    pub(super) fn concerns(self, row: &Row) -> bool {
        match self {
            Self::Time | Self::Speedup | Self::Rate => true,
            Self::Efficiency => row.kind == Kind::Parallel,
            Self::Losses => row.kind == Kind::Parallel && row.threads > 1,
        }
    }

    /// The figure that `row` has for this panel. That of its losses is what they left.
    pub(super) fn figure(self, row: &Row) -> Option<Figure> {
        if !self.concerns(row) {
            return None;
        }
        match self {
            Self::Time => Figure::join(row.median, row.median_interval),
            Self::Speedup => Figure::join(row.speedup, row.speedup_interval),
            Self::Efficiency => row.raw(),
            Self::Losses => Figure::join(Some(1.0 - row.losses?.total()), None),
            Self::Rate => Figure::join(row.rate, row.rate_interval()),
        }
    }

    pub(super) fn has_figures(self, runs: Runs<'_>) -> bool {
        runs.rows().iter().any(|plotted| self.figure(plotted.row).is_some())
    }

    /// Refuses a panel that would be empty even if no row had failed.
    pub(super) fn check(self, runs: Runs<'_>) -> Result<(), Error> {
        let rows = &runs.new.rows;
        if self.has_figures(runs) || rows.is_empty() {
            return Ok(());
        }
        if self == Self::Losses && !runs.new.probed {
            return Err(Error::Invalid(
                "this run was saved before losses were measured; measure it again, or draw \
                 another panel"
                    .into(),
            ));
        }
        let all_timed = rows.iter().all(|row| row.status == Status::Ok);
        if all_timed { Err(self.refusal()) } else { Ok(()) }
    }

    /// Says what a run needs, to have this panel.
    pub fn refusal(self) -> Error {
        let need = match self {
            Self::Time | Self::Rate => "a run that was timed",
            Self::Speedup => "a contender that has a baseline",
            Self::Efficiency => "a parallel contender that has a baseline",
            Self::Losses => "a parallel contender that has a baseline, on two threads or more",
        };
        Error::Invalid(format!("the {self} panel needs {need}; add one, or draw another panel"))
    }
}

impl crate::Experiment {
    /// Refuses, before any measuring, a panel that the record is sure to have no figures for.
    pub fn check_can_draw(&self, panel: Panel) -> Result<(), Error> {
        let ladder = crate::baseline::Ladder::of(self)?;
        let engines: Vec<_> = ladder.engines().collect();
        let has_parallel_engine = engines.iter().any(|engine| engine.kind == Kind::Parallel);
        let has_program_with_baseline = match &self.baseline {
            Some(baseline) => self.programs.iter().any(|program| &program.name != baseline),
            None => self.programs.iter().any(|program| program.command.takes_threads()),
        };
        let has_efficiency = has_parallel_engine || has_program_with_baseline;

        let can_draw = match panel {
            Panel::Time | Panel::Rate => true,
            Panel::Speedup => has_efficiency || !engines.is_empty() || self.baseline.is_some(),
            Panel::Efficiency => has_efficiency || self.estimate,
            Panel::Losses => has_efficiency && self.may_have_several_threads(),
        };
        if can_draw { Ok(()) } else { Err(panel.refusal()) }
    }

    fn may_have_several_threads(&self) -> bool {
        self.threads.is_empty()
            || self.threads.iter().any(|&threads| threads > 1)
            || self.requirement.is_some_and(|requirement| requirement.threads > 1)
    }
}
