//! What a caller can choose about a record's table.

use std::fmt;

use gol_sheet::{Format, Sheet};

use crate::analysis::Advice;

/// How [`Record::render_with`](crate::Record::render_with) shapes a table.
///
/// By default it has the columns that tell most about the run, and ends with the finding. Whatever
/// is chosen, the CSV and JSON of [`TableLayout::Rows`] hold everything.
///
/// ```
/// # use gol_measure as gol_bench;
/// use gol_bench::{Experiment, Format, TableLayout, TableOptions, Workload};
/// use gol_core::{Size, Soup};
///
/// let workload = Workload::soup(Soup::new(1), Size::new(16, 16)?);
/// let record = Experiment::scale(workload).threads([1, 2]).generations(2).rounds(1).run()?;
///
/// let classic = TableOptions::new(Format::Latex).layout(TableLayout::Classic);
/// assert!(record.render_with(&classic).contains(r"\label{tab:efficiency}"));
///
/// let narrow = TableOptions::new(Format::Table).columns(["rate".parse()?]).width(60);
/// assert!(record.render_with(&narrow).lines().all(|line| line.chars().count() <= 60));
/// # Ok::<(), gol_exec::Error>(())
/// ```
#[derive(Clone, Debug, Default)]
#[must_use]
pub struct TableOptions {
    /// The format, and the room that there is.
    pub sheet: Sheet,
    pub(super) layout: TableLayout,
    pub(super) columns: Vec<ColumnName>,
    /// Whether it is [`verbose`](Self::verbose).
    pub is_verbose: bool,
    pub(super) is_adjusted: bool,
    /// Whether it is [`with_losses`](Self::with_losses).
    pub has_losses: bool,
    put_advice: Option<fn(Advice) -> String>,
}

/// A column of a table for people, for [`TableOptions::columns`]. Parse it from its name, such as
/// `karp-flatt`.
#[derive(Clone, Copy, Debug, PartialEq, Eq, Hash)]
pub struct ColumnName(pub(super) &'static str);

impl ColumnName {
    /// Its name.
    pub fn as_str(self) -> &'static str {
        self.0
    }
}

impl fmt::Display for ColumnName {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        f.pad(self.0)
    }
}

/// What goes across a table, and what goes down.
#[derive(Clone, Copy, Debug, Default, PartialEq, Eq)]
#[cfg_attr(feature = "clap", derive(clap::ValueEnum))]
#[non_exhaustive]
pub enum TableLayout {
    /// A row for each contender at each thread count.
    #[default]
    Rows,
    /// Efficiencies alone: threads across, and engines or sizes down.
    Classic,
}

impl TableOptions {
    /// The table that [`Record::render`](crate::Record::render) gives.
    pub fn new(format: Format) -> Self {
        Self { sheet: format.into(), ..Self::default() }
    }

    /// Chooses the layout.
    pub fn layout(self, layout: TableLayout) -> Self {
        Self { layout, ..self }
    }

    /// Shows these columns in this order, after any others that are needed to tell the rows apart.
    /// It bears only on [`TableLayout::Rows`].
    pub fn columns(self, columns: impl IntoIterator<Item = ColumnName>) -> Self {
        Self { columns: columns.into_iter().collect(), ..self }
    }

    /// Shows every row, column and reason, under all that is known of the machine and the method.
    pub fn verbose(self) -> Self {
        Self { is_verbose: true, ..self }
    }

    /// Fills [`TableLayout::Classic`] with adjusted efficiencies. A record that was judged on them
    /// does so anyway.
    pub fn adjusted(self) -> Self {
        Self { is_adjusted: true, ..self }
    }

    /// Adds, for people, a table of what each parallel row lost to each cause.
    pub fn with_losses(self) -> Self {
        Self { has_losses: true, ..self }
    }

    /// Fits [`Format::Table`] to a terminal of so many columns. A number is never cut, so a line
    /// may still be too long for a very narrow one.
    pub fn width(mut self, columns: usize) -> Self {
        self.sheet.width = Some(columns);
        self
    }

    /// Marks the verdicts and the fastest row of [`Format::Table`] with a terminal's colours.
    pub fn coloured(mut self) -> Self {
        self.sheet.has_colour = true;
        self
    }

    /// Words each piece of advice as `put` does: as a flag, say. That is to follow "try".
    pub fn advice_as(self, put: fn(Advice) -> String) -> Self {
        Self { put_advice: Some(put), ..self }
    }

    /// `text`, with any `advice` after it.
    pub fn advised(&self, text: &str, advice: Option<Advice>) -> String {
        Advice::after(text, advice, self.put_advice.unwrap_or(|advice| advice.to_string()))
    }
}
