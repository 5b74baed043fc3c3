//! The flags that ask for a plot.

use std::path::PathBuf;

use crate::terminal::DeferredExit;
use clap::Args;
use gol_measure::{Experiment, Panel, Plot, PlotFormat};

#[derive(Args)]
pub(super) struct PlotArgs {
    /// Also draw it, as .svg, .pdf or .png
    #[arg(id = "plot", long, value_name = "PICTURE")]
    pub path: Option<PathBuf>,
    /// Draw only this panel, at the width of a report's column
    #[arg(long, value_enum, requires = "plot")]
    panel: Option<Panel>,
}

impl PlotArgs {
    /// Refuses a file of a kind that cannot be drawn.
    pub(super) fn check_format(&self) -> anyhow::Result<()> {
        if let Some(path) = &self.path {
            PlotFormat::of(path)?;
        }
        Ok(())
    }

    /// Refuses a panel that `experiment` will have no figures for.
    pub(super) fn check_panel(&self, experiment: &Experiment) -> anyhow::Result<()> {
        if let Some(panel) = self.panel {
            experiment.check_can_draw(panel)?;
        }
        Ok(())
    }

    /// The same for programs that are known to have a baseline, and get up to `most_threads`.
    pub(super) fn check_threads(&self, most_threads: usize) -> anyhow::Result<()> {
        if self.panel == Some(Panel::Losses) && most_threads < 2 {
            return Err(Panel::Losses.refusal().into());
        }
        Ok(())
    }

    /// Writes `plot`, or its one panel, if that was asked for.
    pub(super) fn write(&self, mut plot: Plot<'_>) -> anyhow::Result<()> {
        let Some(path) = &self.path else { return Ok(()) };
        if let Some(panel) = self.panel {
            plot = plot.only(panel)?;
        }
        let _deferred = DeferredExit::for_files([path.as_path()]);
        Ok(plot.save(path)?)
    }
}
