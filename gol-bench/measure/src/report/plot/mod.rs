//! Pictures of a record, or of two.
//!
//! | File | Job |
//! |---|---|
//! | `page` | Which charts a picture has, and where. Start here. |
//! | `panel` | What can be shown, and when it cannot |
//! | `runs` | The rows of one run or two, and their names |
//! | `gauge` | A panel's figures, with their unit, axis and guides |
//! | `curves`, `bars` | From rows to charts |
//! | `caption` | The words under the charts |
//!
//! [`gol_sheet::chart`] turns the charts into SVG, PDF and PNG.

mod bars;
mod caption;
mod curves;
mod gauge;
mod page;
mod panel;
mod runs;
#[cfg(test)]
mod tests;

use std::io::Write;
use std::path::Path;

use gol_io::WholeFile;
use gol_sheet::chart::Scene;

pub use self::panel::Panel;
use gol_exec::Error;

use self::runs::Runs;
use crate::Record;

impl Record {
    /// An SVG picture with every panel that suits this record. [`Plot`] draws one panel alone, two
    /// runs together, and other kinds of file.
    pub fn plot(&self) -> String {
        Plot::of(self).svg()
    }
}

/// A picture of one run, or of two.
///
/// A sweep of threads, sizes or depths is drawn as curves, and anything else as bars. The caption
/// has the machine, the workloads, the verdicts and the warnings. The whole picture is 10 inches
/// wide, and [one panel](Self::only) fits a column of 3.5 inches. PDF and PNG need the feature
/// `pdf-png`, which is on by default.
///
/// ```no_run
/// # use gol_measure as gol_bench;
/// use gol_bench::{Experiment, Panel, Plot, Workload};
/// use gol_core::{Size, Soup};
///
/// let workload = Workload::soup(Soup::new(1), Size::new(64, 64)?);
/// let record = Experiment::scale(workload).threads([1, 2]).generations(10).rounds(6).run()?;
///
/// let folder = tempfile::tempdir()?;
/// Plot::of(&record).only(Panel::Efficiency)?.save(folder.path().join("efficiency.svg"))?;
/// # Ok::<(), gol_exec::Error>(())
/// ```
#[derive(Clone, Copy, Debug)]
#[must_use]
pub struct Plot<'a> {
    runs: Runs<'a>,
    panel: Option<Panel>,
}

impl<'a> Plot<'a> {
    /// Every panel that suits `record`.
    pub fn of(record: &'a Record) -> Self {
        Self { runs: Runs { old: None, new: record }, panel: None }
    }

    /// Two runs in the same panels, with the `old` one paler.
    pub fn before_and_after(old: &'a Record, new: &'a Record) -> Self {
        Self { runs: Runs { old: Some(old), new }, panel: None }
    }

    /// One panel alone, at the width of a report's column.
    ///
    /// # Errors
    ///
    /// If such a run has no figures for it, as one without threads has no losses. Where they are
    /// missing because a contender failed, the panel is drawn, and its caption says so.
    pub fn only(self, panel: Panel) -> Result<Self, Error> {
        panel.check(self.runs)?;
        Ok(Self { panel: Some(panel), ..self })
    }

    /// The text of an SVG file.
    pub fn svg(&self) -> String {
        self.scene().svg()
    }

    /// The bytes of a PDF file, with its font embedded.
    #[cfg(feature = "pdf-png")]
    pub fn pdf(&self) -> Vec<u8> {
        self.scene().pdf()
    }

    /// The bytes of a PNG file, at 300 dots to the inch unless that would be over 32 million.
    #[cfg(feature = "pdf-png")]
    pub fn png(&self) -> Vec<u8> {
        self.scene().png()
    }

    /// Writes a file, whole or not at all, of the kind that its name ends in.
    ///
    /// # Errors
    ///
    /// If that is not `.svg`, `.pdf` or `.png`, or the file cannot be written.
    pub fn save(&self, path: impl AsRef<Path>) -> Result<(), Error> {
        let path = path.as_ref();
        let bytes = writer_for(path)?(&self.scene());
        Ok(WholeFile::write_with(path, |file| Ok(file.write_all(&bytes)?))?)
    }

    /// Finds out before a run whether [`Self::save`] knows the extension of `path`.
    pub fn check_extension(path: &Path) -> Result<(), Error> {
        writer_for(path).map(drop)
    }

    fn scene(&self) -> Scene {
        match self.panel {
            Some(panel) => page::one_panel(self.runs, panel),
            None => page::whole(self.runs),
        }
    }
}

/// What makes the bytes of the kind of file that the name of `path` ends in.
fn writer_for(path: &Path) -> Result<fn(&Scene) -> Vec<u8>, Error> {
    let problem = match path.extension().unwrap_or_default().to_ascii_lowercase().to_str() {
        Some("svg") => return Ok(|scene| scene.svg().into_bytes()),
        #[cfg(feature = "pdf-png")]
        Some("pdf") => return Ok(Scene::pdf),
        #[cfg(feature = "pdf-png")]
        Some("png") => return Ok(Scene::png),
        #[cfg(not(feature = "pdf-png"))]
        Some("pdf" | "png") => "turn on gol-bench's feature `pdf-png`, or end the name in .svg",
        _ => "the name of a plot must end in .svg, .pdf or .png",
    };
    Err(Error::Invalid(format!("cannot draw {path:?}: {problem}")))
}
