//! An outside program.

use std::sync::Arc;
use std::time::Duration;

use gol_core::Board;

use super::command_line::CommandLine;
use super::launch::Home;
use super::process::Timeout;
use super::protocol::{AnswerKind, Protocol};
use crate::Error;

/// A program in any language, as a contender.
///
/// It reads a course board on standard input, prints the grid, and exits with 0. In its command,
/// `{threads}`, `{width}`, `{height}` and `{generations}` become those numbers, and `{input.EXT}`
/// and `{output.EXT}` become files in that format. There is no sandbox: it runs with your rights.
///
/// ```no_run
/// # use gol_measure as gol_bench;
/// use gol_bench::{Experiment, Program, Workload};
/// use gol_core::{Size, Soup};
///
/// let record = Experiment::scale(Workload::soup(Soup::new(1), Size::new(512, 512)?))
///     .program(Program::new("seq", "./life-seq")?)
///     .program(Program::new("par", "./life {threads}")?)
///     .baseline("seq")
///     .run()?;
/// # Ok::<(), gol_exec::Error>(())
/// ```
#[derive(Clone, Debug)]
pub struct Program {
    /// What tables call it.
    pub name: String,
    /// What starts it.
    pub command: Arc<CommandLine>,
    /// How it is given a board, and answers.
    pub protocol: Arc<Protocol>,
    /// The time allowed for each start.
    pub timeout: Timeout,
    /// The most for all its processes together.
    pub memory_bytes: Option<u64>,
    /// With a home, it runs in its scratch folder. Without one, it runs in our current folder.
    pub(super) home: Option<Arc<Home>>,
}

impl Program {
    /// What messages call a program whose answers count as right.
    pub const AS_REFERENCE: &str = "the reference program";

    /// The least time allowed for each start, unless [`Self::with_timeout`] gives another. A second
    /// is added for every million cell updates.
    pub const DEFAULT_TIMEOUT: Duration = Duration::from_secs(120);
    /// That rule, as a value.
    pub const TIMING_TIMEOUT: Timeout =
        Timeout::Growing { least: Self::DEFAULT_TIMEOUT, updates_a_second: 1_000_000 };

    /// The program that `command` starts. Tables call it `name`.
    ///
    /// Words like `NAME=value` at the front of the command are set in its environment.
    ///
    /// # Errors
    /// The command is split into words as a shell would split it, but no shell runs it. So it is
    /// refused if it uses `|` or the like, and also if a quote or a placeholder is malformed.
    pub fn new(name: &str, command: &str) -> Result<Self, Error> {
        Self::speaking(name, command, Protocol::default(), None)
    }

    /// As [`Self::new`], for any protocol. Paths in `command` are relative to `home`.
    pub fn speaking(
        name: &str,
        command: &str,
        mut protocol: Protocol,
        home: Option<Home>,
    ) -> Result<Self, Error> {
        Ok(Self {
            name: name.into(),
            command: Arc::new(CommandLine::parse(command, &mut protocol)?),
            protocol: Arc::new(protocol),
            timeout: Self::TIMING_TIMEOUT,
            memory_bytes: None,
            home: home.map(Arc::new),
        })
    }

    /// Expects this kind of answer, in place of the whole board.
    #[must_use]
    pub fn with_answer(mut self, answer: AnswerKind) -> Self {
        Arc::make_mut(&mut self.protocol).output.kind = answer;
        self
    }

    /// Ends a run that takes longer than `timeout`.
    #[must_use]
    pub fn with_timeout(self, timeout: Duration) -> Self {
        Self { timeout: Timeout::Fixed(timeout), ..self }
    }

    /// Checks that its input and output formats can hold `board`.
    pub fn check_accepts(&self, board: &Board) -> Result<(), Error> {
        self.protocol.check_holds(board).map_err(|error| {
            Error::Invalid(format!(
                "the program {:?} cannot take this board: {error}, \
                 through {{input.EXT}} and {{output.EXT}}",
                self.name
            ))
        })
    }
}
