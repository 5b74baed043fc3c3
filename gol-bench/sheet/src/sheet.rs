//! What a table is written on: its format and, for a terminal, its width and colours.

/// How to write a table.
///
/// CSV and JSON are for programs, and keep their columns and keys in every release. The others are
/// for people, and their layout may change.
#[derive(Clone, Copy, Debug, Default, PartialEq, Eq)]
#[cfg_attr(feature = "clap", derive(clap::ValueEnum))]
#[non_exhaustive]
pub enum Format {
    /// Aligned text, for a terminal.
    #[default]
    Table,
    /// Markdown, with a pipe table.
    Markdown,
    /// One header row, then data only.
    Csv,
    /// A LaTeX table with a caption, which fits a plain article and needs no packages.
    Latex,
    /// For programs. That of a measurement has the raw samples.
    Json,
}

impl Format {
    /// Whether figures are written in full, under titles that never change.
    pub fn is_for_programs(self) -> bool {
        matches!(self, Self::Csv | Self::Json)
    }
}

/// A format, with what only [`Format::Table`] heeds.
#[derive(Clone, Copy, Debug, Default)]
pub struct Sheet {
    /// The format.
    pub format: Format,
    /// The most columns of text in a line, if there is a limit.
    pub width: Option<usize>,
    /// Whether escapes for colour may be written.
    pub has_colour: bool,
}

impl From<Format> for Sheet {
    fn from(format: Format) -> Self {
        Self { format, ..Self::default() }
    }
}
