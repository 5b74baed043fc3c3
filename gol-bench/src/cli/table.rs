//! The flags that shape a table, and what the terminal adds to them.

use std::io::IsTerminal;
use std::{env, io};

use clap::Args;
use clap::builder::{PossibleValuesParser, TypedValueParser};
use gol_measure::{ColumnName, TableLayout, TableOptions};
use gol_sheet::Format;

use super::advice;
use super::console::note_if_unused;

/// For a terminal that does not say how wide it is.
const USUAL_WIDTH: usize = 80;

#[derive(Args)]
pub(super) struct TableArgs {
    /// What goes across the table, and what goes down
    #[arg(long, value_enum, default_value_t)]
    layout: TableLayout,
    /// Show these columns, after those that tell the rows apart
    #[arg(long, value_name = "LIST", value_delimiter = ',', value_parser = column_name())]
    columns: Vec<ColumnName>,
    /// Show every row and column, under the machine and the method in full
    #[arg(short, long)]
    pub verbose: bool,
    /// Also show what each parallel row lost to each cause
    #[arg(long)]
    explain: bool,
}

fn column_name() -> impl TypedValueParser<Value = ColumnName> {
    PossibleValuesParser::new(ColumnName::all().map(ColumnName::as_str))
        .try_map(|name| name.parse())
}

impl TableArgs {
    /// The options for a table in `format` on standard output.
    pub(super) fn options(&self, format: Format) -> TableOptions {
        let mut options = TableOptions::new(format)
            .layout(self.layout)
            .columns(self.columns.iter().copied())
            .advice_as(advice::as_flag);
        if self.verbose {
            options = options.verbose();
        }
        if self.explain {
            options = options.with_losses();
        }
        if io::stdout().is_terminal() {
            options = options.width(terminal_width());
            if wants_colour() {
                options = options.coloured();
            }
        }
        options
    }

    /// Notes a choice of columns that a record's table in `format` does not heed.
    pub(super) fn note_unused(&self, format: Format) {
        let has_columns = !self.columns.is_empty();
        if self.layout == TableLayout::Classic {
            note_if_unused("--columns", has_columns, "with --layout classic");
        } else if format.is_for_programs() {
            note_if_unused("--columns", has_columns, "on CSV and JSON, which have every column");
        }
    }

    /// Notes the flags that mean nothing to `table`, whose shape is fixed.
    pub(super) fn note_fixed_shape(&self, table: &str) {
        note_if_unused("--layout", self.layout != TableLayout::default(), &format!("on {table}"));
        note_if_unused("--columns", !self.columns.is_empty(), &format!("on {table}"));
    }
}

fn terminal_width() -> usize {
    terminal_size::terminal_size_of(io::stdout()).map_or(USUAL_WIDTH, |(width, _)| width.0.into())
}

/// By the convention of <https://no-color.org>, an empty `NO_COLOR` counts as none.
fn wants_colour() -> bool {
    let is_refused = env::var_os("NO_COLOR").is_some_and(|value| !value.is_empty());
    !is_refused && env::var_os("TERM").is_none_or(|name| name != "dumb")
}
