//! Formats by name, as a user chooses one.

use std::fmt;
use std::str::FromStr;

use crate::error::quoted;
use crate::{Error, Format, Marks};

/// A format that a user chose by its [name](Format::name), perhaps with a picture's marks.
///
/// `picture:.X` is a picture in which `.` is dead and `X` alive. What `Display` gives parses back.
///
/// ```
/// use gol_io::{Format, FormatChoice, ReadOptions};
///
/// let choice: FormatChoice = "picture:ab".parse()?;
/// assert_eq!(choice.format, Format::Picture);
///
/// let mut options = ReadOptions::default();
/// options.from = Some(choice);
/// assert_eq!(gol_io::read("abb\nbbb".as_bytes(), &options)?.board, "011 111".parse()?);
/// # Ok::<(), gol_io::Error>(())
/// ```
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
#[non_exhaustive]
pub struct FormatChoice {
    /// The format.
    pub format: Format,
    /// For a picture, its marks. Without them a reader guesses, and a writer takes the default.
    pub marks: Option<Marks>,
}

impl FormatChoice {
    /// Whether an empty board is written as nothing but white space.
    pub fn may_be_blank(self) -> bool {
        self.format.is_bare_list() || self.marks.is_some_and(|marks| marks.dead() == ' ')
    }
}

impl From<Format> for FormatChoice {
    fn from(format: Format) -> Self {
        Self { format, marks: None }
    }
}

impl FromStr for FormatChoice {
    type Err = Error;

    fn from_str(text: &str) -> Result<Self, Error> {
        if let Some(marks) = text.strip_prefix("picture:") {
            let [dead, alive] = marks.chars().collect::<Vec<_>>()[..] else {
                return Err(Error::refused("write two marks, dead and then alive: picture:.X"));
            };
            return Ok(Self { format: Format::Picture, marks: Some(Marks::new(dead, alive)?) });
        }
        let name = text.replace(' ', "-");
        for format in Format::all() {
            if name.eq_ignore_ascii_case(format.name()) {
                return Ok(format.into());
            }
        }
        Err(Error::Refused(format!(
            "no format is called {}; use one of: {}",
            quoted(text.as_bytes()),
            Format::all().map(Format::name).collect::<Vec<_>>().join(" ")
        )))
    }
}

impl fmt::Display for FormatChoice {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        f.write_str(self.format.name())?;
        if let Some(marks) = self.marks {
            write!(f, ":{}{}", marks.dead(), marks.alive())?;
        }
        Ok(())
    }
}
