//! The flags that ask for a plot.

use std::path::PathBuf;

use crate::terminal::DeferredExit;
use clap::Args;
use gol_measure::{Panel, Plot};

#[derive(Args)]
pub(super) struct PlotArgs {
    /// Also draw it, as .svg, .pdf or .png
    #[arg(id = "plot", long, value_name = "PICTURE")]
    pub path: Option<PathBuf>,
    /// Draw only this panel, at the width of a report's column
    #[arg(long, value_enum, requires = "plot")]
    pub panel: Option<Panel>,
}

impl PlotArgs {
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
