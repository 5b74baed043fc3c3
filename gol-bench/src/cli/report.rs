//! `gol-bench report`, and the output flags that it shares with the commands that measure.

use std::path::PathBuf;

use clap::Args;
use gol_exec::files::write_text;
use gol_io::WholeFile;
use gol_measure::{Difference, JudgedOn, Plot, Record, Spec, parse_share};
use gol_sheet::Format;

use super::console;
use super::console::Exit;
use super::files::Files;
use super::plot::PlotArgs;
use super::table::TableArgs;
use crate::terminal::DeferredExit;

/// Show a saved run again, or what changed between two
#[derive(Args)]
#[command(after_help = "\
Examples:
  gol-bench report run.json --format latex --plot run.svg
  gol-bench report before.json after.json
  gol-bench report before.json after.json --fail-if-slower=5%")]
pub(super) struct ReportArgs {
    /// A run from --save
    #[arg(value_name = "RUN.json")]
    run: PathBuf,
    /// A later run to compare it with; --plot then draws both, and --save acts on this one
    #[arg(value_name = "NEW.json")]
    newer: Option<PathBuf>,
    /// Exit with 1 if a row of NEW.json is slower beyond noise (and by more than a share, like
    /// =5%), and with 3 if that cannot be told, as across machines or workloads
    #[arg(long, value_name = "SHARE", value_parser = parse_share, requires = "newer")]
    #[arg(num_args = 0..=1, require_equals = true, default_missing_value = "0%")]
    fail_if_slower: Option<f64>,
    /// Judge the run on its adjusted efficiency, and show that in --layout classic
    #[arg(long, conflicts_with = "newer")]
    adjust: bool,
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

impl ReportArgs {
    /// The runs that are read. `--save` may rewrite the one that it saves, which loses nothing.
    fn inputs(&self) -> Files {
        const SAVED: &str = "the run that is reported";

        let mut files = Files::new();
        files.reads(if self.newer.is_some() { "the earlier run" } else { SAVED }, Some(&self.run));
        files.reads(SAVED, self.newer.as_deref());
        files.may_replace("--save", SAVED);
        files
    }
}

impl OutputArgs {
    /// Whether all that comes out is the usual table for people.
    pub(super) fn is_a_brief_table(&self) -> bool {
        let has_files = self.save.is_some() || self.plot.path.is_some();
        !has_files && !self.format.is_for_programs() && !self.table.verbose
    }

    /// Refuses now what would fail after the measuring, or destroy one of the command's `files`.
    pub(super) fn check_paths(&self, mut files: Files) -> anyhow::Result<()> {
        if let Some(path) = &self.save {
            WholeFile::check(path)?;
            files.writes("--save", Some(path));
        }
        if let Some(path) = &self.plot.path {
            Plot::check_extension(path)?;
            WholeFile::check(path)?;
            files.writes("--plot", Some(path));
        }
        files.check()
    }

    /// Prints `record`, and writes its files. One output's failure does not lose the others.
    pub(super) fn show(&self, record: &Record) -> anyhow::Result<()> {
        let mut errors = self.write_files(record, Plot::of(record));
        self.table.note_unused(self.format);
        let options = self.table.options(self.format);
        errors.extend(console::print(&record.render_with(&options)).err());
        if self.format == Format::Csv {
            for line in record.notes(&options) {
                console::say(line);
            }
        }
        console::fail_with_all(errors)
    }

    /// As [`OutputArgs::show`], for what changed from `old` to `new`.
    fn show_changes(&self, old: &Record, new: &Record) -> anyhow::Result<()> {
        let mut errors = self.write_files(new, Plot::before_and_after(old, new));
        let options = self.table.options(self.format);
        self.table.note_fixed_shape("a table of changes");
        let because = "on a table of changes; report one run";
        console::note_if_unused("--explain", options.has_losses, because);
        console::note_if_unused("--verbose", options.is_verbose, because);
        errors.extend(console::print(&new.render_changes(old, options.sheet)).err());
        if self.format == Format::Csv {
            new.warnings_on_changes(old).into_iter().for_each(console::say);
        }
        console::fail_with_all(errors)
    }

    /// Writes each file that was asked for, and gives the errors of those that failed.
    fn write_files(&self, record: &Record, plot: Plot<'_>) -> Vec<anyhow::Error> {
        let mut errors = Vec::new();
        if let Some(path) = &self.save {
            let _deferred = DeferredExit::for_files([path.as_path()]);
            errors.extend(write_text(path, &record.render(Format::Json)).err().map(Into::into));
        }
        errors.extend(self.plot.write(plot).err());
        errors
    }
}

pub(super) fn report(args: &ReportArgs) -> anyhow::Result<Exit> {
    args.output.check_paths(args.inputs())?;
    let mut record = Record::open(&args.run)?;
    if args.adjust {
        let spec = Spec { judged_on: JudgedOn::Adjusted, ..record.spec().clone() };
        record = Record::new(spec, record.samples().clone());
    }
    let Some(newer_path) = &args.newer else {
        args.output.show(&record)?;
        return Ok(Exit::of_record(&record));
    };

    let newer = Record::open(newer_path)?;
    args.output.show_changes(&record, &newer)?;
    if !newer.all_right() {
        return Ok(Exit::Failed);
    }
    match args.fail_if_slower {
        Some(share) => Ok(judge_slowdown(&record, &newer, share)),
        None => Ok(Exit::Done),
    }
}

/// Fails if a row is surely slower by more than `share`. With nothing to go on, it does not pass.
fn judge_slowdown(old: &Record, new: &Record, share: f64) -> Exit {
    let spoils_it = |it: &Difference| matches!(it, Difference::Machine | Difference::Workload);
    if let Some(difference) = new.differences_from(old).into_iter().find(spoils_it) {
        console::say(format_args!("--fail-if-slower gives no verdict: {difference}"));
        return Exit::Inconclusive;
    }
    let changes = new.changes_from(old);
    if changes.iter().any(|change| change.is_slower_by(share)) {
        Exit::Failed
    } else if changes.iter().any(|change| change.ratio_interval.is_some()) {
        Exit::Done
    } else {
        Exit::Inconclusive
    }
}
