//! An outside program, and the protocol that it speaks.

use std::fs::File;
use std::path::Path;
use std::process::{Command, ExitStatus, Stdio};
use std::time::Duration;

use gol_core::Board;
use gol_io::{Format, WriteOptions};

use super::answer::{self, AnswerKind};
use super::command_line::{CommandLine, Numbers};
use super::process::{self, Limits};
use crate::contender::job::{Answer, Attempt, Fault, Finished, Job, Times, Watching};
use crate::{Error, Status};

/// The variables in which a program finds its number of threads.
pub(crate) const THREAD_VARIABLES: [&str; 2] = ["GOL_THREADS", "OMP_NUM_THREADS"];

/// Output is endless once it passes this, and so much more for each cell.
const OUTPUT_BYTES: u64 = 64 << 20;
const OUTPUT_BYTES_PER_CELL: u64 = 32;

/// A program in any language, as a contender.
///
/// It reads a course board on standard input, prints the grid, and exits with 0. In its command,
/// `{threads}`, `{width}`, `{height}` and `{generations}` become those numbers, and `{input.EXT}`
/// and `{output.EXT}` become files in that format. There is no sandbox: it runs with your rights.
///
/// ```no_run
/// use gol_bench::{Experiment, Program, Workload};
/// use gol_core::{Size, Soup};
///
/// let record = Experiment::scale(Workload::soup(Soup::new(1), Size::new(512, 512)?))
///     .program(Program::new("seq", "./life-seq")?)
///     .program(Program::new("par", "./life {threads}")?)
///     .baseline("seq")
///     .run()?;
/// # Ok::<(), gol_bench::Error>(())
/// ```
#[derive(Clone, Debug)]
pub struct Program {
    pub(crate) name: String,
    pub(crate) command: CommandLine,
    answer: AnswerKind,
    timeout: Duration,
}

impl Program {
    /// The time allowed for each start, unless [`Self::with_timeout`] gives another.
    pub const DEFAULT_TIMEOUT: Duration = Duration::from_secs(120);

    /// The program that `command` starts. Tables call it `name`.
    ///
    /// # Errors
    /// The command is split into words as a shell would split it, but no shell runs it. So it is
    /// refused if it uses `|` or the like, and also if a quote or a placeholder is malformed.
    pub fn new(name: &str, command: &str) -> Result<Self, Error> {
        Ok(Self {
            name: name.into(),
            command: CommandLine::parse(command)?,
            answer: AnswerKind::Board,
            timeout: Self::DEFAULT_TIMEOUT,
        })
    }

    /// Expects this kind of answer, in place of the whole board.
    #[must_use]
    pub fn with_answer(self, answer: AnswerKind) -> Self {
        Self { answer, ..self }
    }

    /// Ends a run that takes longer than `timeout`.
    #[must_use]
    pub fn with_timeout(self, timeout: Duration) -> Self {
        Self { timeout, ..self }
    }

    /// Checks that its input and output formats can hold `board`.
    pub(crate) fn check_accepts(&self, board: &Board) -> Result<(), Error> {
        let mut formats = vec![self.input_format()];
        formats.extend(self.output_format());
        for format in formats {
            if let Err(error) = format.check_holds(board) {
                return Err(Error::Invalid(format!(
                    "the program {:?} cannot take this board: {error}, \
                     through {{input.EXT}} and {{output.EXT}}",
                    self.name
                )));
            }
        }
        Ok(())
    }

    /// Runs it once, with its files in a folder of their own.
    pub(crate) fn run(&self, job: Job<'_>, watching: Watching) -> Result<Attempt, Error> {
        let scratch = tempfile::Builder::new().prefix("gol-bench-").tempdir()?;
        let folder = scratch.path();
        let stdout = folder.join("stdout");
        let stderr = folder.join("stderr");
        let answer_path = match &self.command.output {
            Some(file) => folder.join(&file.name),
            None => stdout.clone(),
        };

        let mut command = self.command_for(job, folder);
        command.stdin(self.write_input(job, folder)?);
        command.stdout(File::create(&stdout)?);
        command.stderr(File::create(&stderr)?);
        let limits = Limits {
            timeout: self.timeout,
            outputs: &[&stdout, &stderr, &answer_path],
            bytes: OUTPUT_BYTES + OUTPUT_BYTES_PER_CELL * job.board.size().cells(),
        };
        let ended = match process::run(command, &limits, job, watching)? {
            Ok(ended) => ended,
            Err(fault) => return Ok(Err(fault)),
        };

        let said = answer::tail(&stderr);
        if !ended.status.success() {
            return Ok(Err(crash(ended.status, &said)));
        }
        let read = answer::read(self.answer, &answer_path, self.output_format(), job.board);
        let reported = answer::reported_seconds(&said);
        let times = Times { wall: ended.wall, cpu: ended.cpu, reported };
        Ok(read.map(|(answer, note)| Finished {
            answer,
            times,
            outcome: None,
            timeline: ended.timeline,
            peak_memory_bytes: ended.peak_memory_bytes,
            note,
        }))
    }

    /// The answer of a reference program, whose failure leaves nothing to check against.
    pub(crate) fn trusted_answer(&self, job: Job<'_>) -> Result<Answer, Error> {
        match self.run(job, Watching::Off)? {
            Ok(run) => Ok(run.answer),
            Err(Fault { status, detail }) => Err(Error::Invalid(format!(
                "the reference program failed on a {} board: {status}: {detail}",
                job.board.size()
            ))),
        }
    }

    fn input_format(&self) -> Format {
        self.command.input.as_ref().map_or(Format::Course, |file| file.format)
    }

    /// `None` if the answer is on standard output.
    fn output_format(&self) -> Option<Format> {
        self.command.output.as_ref().map(|file| file.format)
    }

    /// Writes the board into `folder`, and gives the program's standard input.
    fn write_input(&self, job: Job<'_>, folder: &Path) -> Result<Stdio, Error> {
        let named = self.command.input.as_ref();
        let path = folder.join(named.map_or("stdin", |file| &file.name));
        let mut options = WriteOptions::default();
        options.life_cycles = Some(job.generations);
        gol_io::write(File::create(&path)?, job.board, self.input_format(), &options)?;
        Ok(if named.is_some() { Stdio::null() } else { File::open(&path)?.into() })
    }

    fn command_for(&self, job: Job<'_>, folder: &Path) -> Command {
        let numbers =
            Numbers { threads: job.threads, size: job.board.size(), generations: job.generations };
        let fill = |word: &String| self.command.fill(word, numbers, folder);
        let mut command = Command::new(fill(&self.command.words[0]));
        command.args(self.command.words[1..].iter().map(fill));
        for variable in THREAD_VARIABLES {
            command.env(variable, job.threads.to_string());
        }
        command
    }
}

/// The fault of a program that ended badly, with the last line that it `said` on standard error.
fn crash(status: ExitStatus, said: &str) -> Fault {
    let mut detail = format!("it ended with {status}");
    if let Some(line) = said.lines().map(str::trim).rfind(|line| !line.is_empty()) {
        detail += &format!("; it said: {}", answer::excerpt(line));
    }
    Fault { status: Status::Crashed, detail }
}
