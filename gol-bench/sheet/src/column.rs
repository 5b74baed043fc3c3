//! A column of a table: its title, and how to fill its cell from a row.

use super::{Figure, Tone};

const USUAL_INTERVALS: &str = "the 95% confidence interval";

/// How much a column is needed, where there is no room for all of them.
#[derive(Clone, Copy, Debug, PartialEq, Eq, PartialOrd, Ord)]
pub enum Priority {
    /// The first to go.
    Low,
    /// It goes only after every interval has.
    Medium,
    /// It stays, but may lose its intervals.
    High,
    /// It stays as it is.
    Whole,
    /// It tells the rows apart, so each part of a split table has it. A long name is shortened.
    Key,
}

/// What the cells of a column hold.
#[derive(Clone, Copy, PartialEq)]
pub(super) enum Content {
    /// Words, perhaps a user's own. They are aligned left, and never taken for a formula.
    Text,
    /// Our own figures. They are aligned right, and are numbers in JSON.
    Numbers,
}

/// A column for rows of type `R`.
pub struct Column<'a, R> {
    pub(super) title: String,
    pub(super) content: Content,
    pub(super) priority: Priority,
    pub(super) legends: Vec<String>,
    /// What the brackets in its cells hold, if it has any.
    pub(super) intervals: &'static str,
    pub(super) cell: Box<dyn Fn(&R) -> String + 'a>,
    pub(super) tone: fn(&R) -> Option<Tone>,
}

impl<'a, R> Column<'a, R> {
    /// A column of words.
    pub fn text(title: &str, cell: impl Fn(&R) -> String + 'a) -> Self {
        Self {
            title: title.into(),
            content: Content::Text,
            priority: Priority::High,
            legends: Vec::new(),
            intervals: USUAL_INTERVALS,
            cell: Box::new(cell),
            tone: |_| None,
        }
    }

    /// A column of figures that are already rounded for people.
    pub fn numbers(title: &str, cell: impl Fn(&R) -> String + 'a) -> Self {
        Self { content: Content::Numbers, ..Self::text(title, cell) }
    }

    /// A column of words, which some rows may lack.
    pub fn words<T: ToString>(title: &str, cell: impl Fn(&R) -> Option<T> + 'a) -> Self {
        Self::text(title, move |row| cell(row).map(|it| it.to_string()).unwrap_or_default())
    }

    /// A column of numbers, as they print. One that means nothing is empty.
    pub fn exact<N: ToString>(title: &str, cell: impl Fn(&R) -> Option<N> + 'a) -> Self {
        Self { content: Content::Numbers, ..Self::words(title, cell) }
    }

    /// A figure in full and the two ends of its interval, as `TITLE`, `TITLE_low` and `TITLE_high`.
    pub fn with_ends(title: &str, figure: impl Fn(&R) -> Option<Figure> + Copy + 'a) -> [Self; 3] {
        [
            Self::exact(title, move |row| Some(figure(row)?.value)),
            Self::exact(&format!("{title}_low"), move |row| Some(figure(row)?.interval?[0])),
            Self::exact(&format!("{title}_high"), move |row| Some(figure(row)?.interval?[1])),
        ]
    }

    /// What heads it.
    pub fn title(&self) -> &str {
        &self.title
    }

    /// The same column, with another priority than [`Priority::High`].
    pub fn with_priority(self, priority: Priority) -> Self {
        Self { priority, ..self }
    }

    /// The same column, with a line that explains it wherever it is shown to people.
    pub fn with_legend(mut self, legend: impl Into<String>) -> Self {
        self.legends.push(legend.into());
        self
    }

    /// The same column, whose brackets hold these `intervals` and not 95% ones.
    pub fn with_intervals(self, intervals: &'static str) -> Self {
        Self { intervals, ..self }
    }

    /// The same column, whose cells have these colours on a terminal.
    pub fn with_tone(self, tone: fn(&R) -> Option<Tone>) -> Self {
        Self { tone, ..self }
    }
}
