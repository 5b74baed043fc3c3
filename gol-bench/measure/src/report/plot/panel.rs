//! What a plot can show, and when it cannot.

use std::fmt;

use gol_exec::{Error, Kind, Status};

use super::runs::Runs;
use crate::{Figure, Row};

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
            Self::Time => row.time_figure(),
            Self::Speedup => row.speedup_figure(),
            Self::Efficiency => row.raw(),
            Self::Losses => Figure::join(Some(1.0 - row.losses?.total()), None),
            Self::Rate => row.rate_figure(),
        }
    }

    pub(super) fn has_figures(self, runs: Runs<'_>) -> bool {
        runs.rows().iter().any(|plotted| self.figure(plotted.row).is_some())
    }

    /// Refuses a panel that would be empty even if no row had failed.
    pub(super) fn check(self, runs: Runs<'_>) -> Result<(), Error> {
        let rows = runs.new.rows();
        if self.has_figures(runs) || rows.is_empty() {
            return Ok(());
        }
        if self == Self::Losses
            && rows.iter().any(|row| self.concerns(row) && row.efficiency.is_some())
        {
            let cause = "no run of this record was watched, so it has no losses; measure it again";
            return Err(Error::Invalid(cause.into()));
        }
        let all_timed = rows.iter().all(|row| row.status == Status::Ok);
        if all_timed { Err(self.refusal()) } else { Ok(()) }
    }

    /// Says what a run needs, to have this panel.
    pub(crate) fn refusal(self) -> Error {
        let need = match self {
            Self::Time | Self::Rate => "a run that was timed",
            Self::Speedup => "a contender that has a baseline",
            Self::Efficiency => "a parallel contender that has a baseline",
            Self::Losses => "a parallel contender that has a baseline, on two threads or more",
        };
        Error::Invalid(format!(
            "the {self} panel needs {need}; add one, or draw another panel. A program is its own \
             baseline if it has {{threads}} in its command"
        ))
    }
}
