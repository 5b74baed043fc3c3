//! `gol-bench report`, and the output flags that it shares with the commands that measure.

use std::io::Write;
use std::path::{Path, PathBuf};

use anyhow::ensure;
use clap::Args;
use gol_io::WholeFile;

use super::advice;
use super::console::{self, Exit};
use super::plot::PlotArgs;
use super::table::TableArgs;
use super::watch::Patient;
use crate::{Format, Plot, Record};

/// Show a saved run again, or what changed between two
#[derive(Args)]
#[command(after_help = "\
Examples:
  gol-bench report run.json --format latex --plot run.svg
  gol-bench report before.json after.json")]
pub(super) struct ReportArgs {
    /// A run from --save
    #[arg(value_name = "RUN.json")]
    run: PathBuf,
    /// A later run to compare it with; --plot then draws both, and --save acts on this one
    #[arg(value_name = "NEW.json")]
    newer: Option<PathBuf>,
    #[command(flatten)]
    output: OutputArgs,
}

#[derive(Args)]
#[command(next_help_heading = "Output")]
pub(super) struct OutputArgs {
    /// How to print the table
    #[arg(long, value_enum, default_value_t)]
    pub format: Format,
    #[command(flatten)]
    pub table: TableArgs,
    /// Also save the result as JSON
    #[arg(long, value_name = "RUN.json")]
    pub save: Option<PathBuf>,
    #[command(flatten)]
    pub plot: PlotArgs,
}

impl OutputArgs {
    /// Refuses now what would fail after the measuring.
    pub(super) fn check_paths(&self) -> anyhow::Result<()> {
        self.plot.check_format()?;
        ensure!(
            self.save.is_none() || self.plot.path != self.save,
            "--save and --plot need a file each"
        );
        Ok(self.save.iter().chain(&self.plot.path).try_for_each(|path| WholeFile::check(path))?)
    }

    pub(super) fn show(&self, record: &Record) -> anyhow::Result<()> {
        // One output's failure does not lose the others.
        let saved = self.write_files(record, Plot::of(record));
        self.table.note_unused(self.format);
        let printed = console::print(&record.render_with(&self.table.options(self.format)));
        if self.format == Format::Csv {
            record.notes().iter().for_each(console::say);
        }
        saved.and(printed)
    }

    fn write_files(&self, record: &Record, plot: Plot<'_>) -> anyhow::Result<()> {
        write_text(self.save.as_deref(), || record.render(Format::Json)).and(self.plot.write(plot))
    }
}

/// Writes a file whole, if it was asked for.
pub(super) fn write_text(path: Option<&Path>, text: impl FnOnce() -> String) -> anyhow::Result<()> {
    let _patient = Patient::for_files(path);
    Ok(path.map_or(Ok(()), |path| {
        WholeFile::write_with(path, |file| Ok(file.write_all(text().as_bytes())?))
    })?)
}

fn open(path: &Path) -> anyhow::Result<Record> {
    let mut record = Record::open(path)?;
    advice::put_as_commands(&mut record);
    Ok(record)
}

pub(super) fn report(args: &ReportArgs) -> anyhow::Result<Exit> {
    let record = open(&args.run)?;
    let newer = args.newer.as_deref().map(open).transpose()?;
    args.output.check_paths()?;
    let Some(newer) = newer else {
        args.output.show(&record)?;
        return Ok(Exit::of_record(&record));
    };
    args.output.write_files(&newer, Plot::before_and_after(&record, &newer))?;
    console::print(&newer.render_changes(&record, args.output.format))?;
    if args.output.format == Format::Csv {
        newer.differences_from(&record).iter().for_each(console::say);
    }
    Ok(if newer.all_right() { Exit::Done } else { Exit::Failed })
}
