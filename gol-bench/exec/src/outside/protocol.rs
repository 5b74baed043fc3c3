//! How a program is called, where it finds its board, and how it gives its answer and its time.
//!
//! The default is our own assignment's: a course board on standard input, and a grid on standard
//! output. The names of files are relative to the run's scratch folder, and may hold placeholders.

use std::path::Path;

use gol_core::Board;
use gol_io::{Format, FormatChoice};

use super::pattern::Pattern;
use super::placeholders::{INPUT, OUTPUT, Values};

/// In the name of an answer's file, this stands for any letters, and for any folders too.
pub const WILDCARD: char = '*';
/// The start of the name of a folder that lies outside the one that the program starts in.
pub const UP: &str = "../";

/// All that a course says of how its programs are run.
#[derive(Clone, Debug, Default)]
pub struct Protocol {
    /// The words before the program, such as `mpirun -n {threads}`.
    pub launcher: String,
    /// The words after it.
    pub arguments: String,
    /// Variables, each as `NAME=value`.
    pub environment: Vec<String>,
    /// Folders that the program expects to find.
    pub folders: Vec<String>,
    /// More of them, which start with [`UP`]. They are kept apart, because a command that is
    /// shown to a user must make nothing outside the user's own folder.
    pub outer_folders: Vec<String>,
    /// Where the board comes from.
    pub input: Input,
    /// Where the answer goes.
    pub output: Output,
    /// How long a run is taken to have lasted.
    pub clock: Clock,
    /// The fewest generations that it can be asked for.
    pub min_generations: u64,
}

/// Where the board comes from.
#[derive(Clone, Debug)]
pub enum Input {
    /// Standard input.
    Standard(FormatChoice),
    /// The file of this name.
    File(String, FormatChoice),
    /// The program makes its own, and also knows how far to advance it.
    BuiltIn,
}

impl Default for Input {
    fn default() -> Self {
        Self::Standard(Format::Course.into())
    }
}

impl Input {
    /// The format that the board is written in.
    pub fn format(&self) -> Option<FormatChoice> {
        match self {
            Self::Standard(format) | Self::File(_, format) => Some(*format),
            Self::BuiltIn => None,
        }
    }

    /// The name of its file.
    pub fn file(&self) -> Option<&str> {
        match self {
            Self::File(name, _) => Some(name),
            Self::Standard(_) | Self::BuiltIn => None,
        }
    }
}

/// What a program prints.
///
/// A whole board is the better evidence, since a count can be right by chance. A count is for a
/// program that cannot be made to print its board.
///
/// ```
/// # use gol_measure as gol_bench;
/// use gol_bench::{AnswerKind, Program};
///
/// let program = Program::new("counter", "./life")?.with_answer(AnswerKind::Count);
/// # Ok::<(), gol_exec::Error>(())
/// ```
#[derive(Clone, Copy, Debug, Default, PartialEq)]
#[cfg_attr(feature = "clap", derive(clap::ValueEnum))]
#[non_exhaustive]
pub enum AnswerKind {
    /// The grid.
    #[default]
    Board,
    /// Anything, as long as the last integer is the live count.
    Count,
}

/// Where the answer goes, and in what form.
#[derive(Clone, Debug, Default)]
pub struct Output {
    /// A board, or a count.
    pub kind: AnswerKind,
    /// `None` for standard output.
    pub file: Option<String>,
    /// `None` for a grid, spaced as our course spaces it.
    pub format: Option<FormatChoice>,
    /// What finds a count. Without it, that is the last integer.
    pub count: Option<Pattern>,
}

/// How long a run is taken to have lasted.
#[derive(Clone, Debug, Default)]
pub enum Clock {
    /// What it prints as `seconds: X` on standard error, or else its wall time less its start-up.
    #[default]
    Usual,
    /// The same, but the pattern finds the seconds, on either output.
    Printed(Pattern),
    /// Its wall time, whatever it prints.
    Wall,
}

impl Protocol {
    /// Checks that the formats of the input and of the answer can hold `board`.
    pub fn check_holds(&self, board: &Board) -> Result<(), gol_io::Error> {
        if let Some(choice) = self.input.format() {
            choice.format.check_holds(board)?;
        }
        match self.output.format.map(|choice| choice.format) {
            // We only read these, so we are asked only what they could say.
            Some(format) if !format.is_written() => Format::Pbm.check_holds(board),
            Some(format) => format.check_holds(board),
            None => Ok(()),
        }
    }

    /// Adds its files to `values`, as they are called from outside `folder`. They answer to their
    /// role, `{input}`, and to their name, `{input.pgm}`.
    pub fn name_files(&self, values: &mut Values, folder: &Path) {
        for (role, name) in [(INPUT, self.input.file()), (OUTPUT, self.output.file.as_deref())] {
            if let Some(name) = name {
                let path = folder.join(values.fill(name));
                values.set(role, path.display());
                values.set(&format!("{{{name}}}"), path.display());
            }
        }
    }

    /// The folders that must be there before a run: those asked for, and those of its two files.
    pub fn needed_folders(&self, values: &Values) -> Vec<String> {
        let mut folders: Vec<&str> = self.folders.iter().map(String::as_str).collect();
        for name in [self.input.file(), self.output.file.as_deref()].into_iter().flatten() {
            let known_start = name.split(WILDCARD).next().unwrap_or_default();
            if let Some((folder, _)) = known_start.rsplit_once('/') {
                folders.push(folder);
            }
        }
        folders.into_iter().map(|folder| values.fill(folder)).collect()
    }

    /// How many folders the program may go up from the one that it starts in.
    pub(super) fn depth(&self) -> usize {
        self.outer_folders.iter().map(|name| levels_up(name)).max().unwrap_or(0)
    }

    /// The generations of a run that shows the cost of starting, if that is to be taken off.
    pub fn start_up_generations(&self) -> Option<u64> {
        match (&self.input, &self.clock) {
            (Input::BuiltIn, _) | (_, Clock::Wall) => None,
            _ => Some(self.min_generations),
        }
    }
}

/// How many times [`UP`] starts `name`.
pub fn levels_up(name: &str) -> usize {
    (name.len() - name.trim_start_matches(UP).len()) / UP.len()
}
