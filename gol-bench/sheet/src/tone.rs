//! The few things that colour marks. The words always say the same without it.

use anstyle::{AnsiColor, Style};

/// The meaning of a colour.
#[derive(Clone, Copy, Debug, PartialEq)]
pub enum Tone {
    /// A pass.
    Good,
    /// Neither a pass nor a failure.
    Doubtful,
    /// A failure.
    Bad,
    /// The fastest row.
    Best,
}

impl Tone {
    /// `text` between the escapes that colour it.
    pub(super) fn paint(self, text: &str) -> String {
        let colour = match self {
            Self::Good => AnsiColor::Green,
            Self::Doubtful => AnsiColor::Yellow,
            Self::Bad => AnsiColor::Red,
            Self::Best => AnsiColor::Cyan,
        };
        let style = Style::new().bold().fg_color(Some(colour.into()));
        format!("{style}{text}{style:#}")
    }
}

/// A sentence of the finding that a table ends with.
pub struct Remark {
    /// The whole sentence.
    pub text: String,
    /// The word to colour where it first comes, such as a verdict.
    pub(super) marked: Option<(String, Tone)>,
}

impl Remark {
    /// A sentence without colour.
    pub fn plain(text: String) -> Self {
        Self { text, marked: None }
    }

    /// A sentence in which `word` has the colour of `tone`.
    pub fn marking(text: String, word: impl ToString, tone: Tone) -> Self {
        Self { text, marked: Some((word.to_string(), tone)) }
    }
}
