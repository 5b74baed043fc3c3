//! A program's command line, and the protocol that it speaks.

use std::fs::File;
use std::path::{Path, PathBuf};
use std::process::{Command, Stdio};
use std::time::Duration;

use gol_core::Board;
use gol_core::conformance::Case;
use gol_io::{Format, WriteOptions};

use super::answer::{self, AnswerKind};
use super::process::{self, Limits};
use super::shell::Source;
use crate::contender::job::{Answer, Attempt, Fault, Finished, Job};
use crate::{Error, Status};

#[derive(Clone, Debug)]
pub(crate) struct Program {
    pub name: String,
    /// As the user wrote it.
    pub command: String,
    pub answer: AnswerKind,
    pub timeout: Duration,
    words: Vec<String>,
    /// The names in the `{input.EXT}` and `{output.EXT}` placeholders, with their formats.
    input: Option<(String, Format)>,
    output: Option<(String, Format)>,
}

impl Program {
    pub(crate) const NUMBERS: [&str; 4] = ["{threads}", "{width}", "{height}", "{generations}"];

    /// Whether `word`, found in braces, looks like a misspelt placeholder.
    pub(crate) fn is_near_placeholder(word: &str) -> bool {
        let braced = format!("{{{word}}}");
        !Self::NUMBERS.contains(&braced.as_str())
            && Self::NUMBERS.iter().any(|known| braced.to_lowercase().starts_with(&known[..4]))
    }

    /// Splits `command` into words as a shell would. No shell runs it.
    pub(crate) fn new(
        name: &str,
        command: &str,
        answer: AnswerKind,
        timeout: Duration,
    ) -> Result<Self, Error> {
        let invalid = |cause: &str| Error::Invalid(format!("the command {command:?} {cause}"));
        let words = shlex::split(command).ok_or_else(|| invalid("has an unclosed quote"))?;
        if words.is_empty() {
            return Err(Error::Invalid("no command was given".into()));
        } else if let Some(word) = command.split_whitespace().find(|&word| {
            ["<", ">", "|", "&&", ";"].contains(&word) && words.iter().any(|own| own == word)
        }) {
            return Err(invalid(&format!(
                "uses `{word}`, but no shell runs it; write sh -c '...' if you need one"
            )));
        }
        let file = |role: &str| -> Result<_, Error> {
            if command.contains(&format!("{{{role}}}")) {
                return Err(invalid(&format!(
                    "needs an extension in {{{role}}} to give the format, as in {{{role}.dat}}"
                )));
            }
            let mut names = command
                .split('{')
                .filter_map(|rest| Some(rest.split_once('}')?.0))
                .filter(|name| {
                    name.strip_prefix(role)
                        .and_then(|rest| rest.strip_prefix('.'))
                        .is_some_and(|ext| ext.chars().all(char::is_alphanumeric))
                });
            let Some(name) = names.next() else { return Ok(None) };
            if names.any(|other| other != name) {
                return Err(invalid(&format!("names more than one {role} file")));
            }
            Ok(Some((name.to_owned(), Format::for_path(Path::new(name))?)))
        };
        Ok(Self {
            name: name.into(),
            command: command.into(),
            answer,
            timeout,
            input: file("input")?,
            output: file("output")?,
            words,
        })
    }

    pub(crate) fn takes_threads(&self) -> bool {
        self.command.contains(Self::NUMBERS[0])
    }

    /// Whether it is told both sides, and so can be expected to handle boards that are not square.
    pub(crate) fn takes_any_shape(&self) -> bool {
        self.command.contains(Self::NUMBERS[1]) && self.command.contains(Self::NUMBERS[2])
    }

    /// Checks that its input and output formats can hold `board`.
    pub(crate) fn check_accepts(&self, board: &Board) -> Result<(), Error> {
        let input = self.input.as_ref().map_or(Format::Course, |(_, format)| *format);
        let mut formats =
            [input].into_iter().chain(self.output.as_ref().map(|(_, format)| *format));
        formats.try_for_each(|format| format.check_holds(board)).map_err(|error| {
            Error::Invalid(format!("the program {:?} cannot take this board: {error}, through {{input.EXT}} and {{output.EXT}}", self.name))
        })
    }

    pub(crate) fn run(&self, job: Job<'_>) -> Result<Attempt, Error> {
        let folder = tempfile::Builder::new().prefix("gol-bench-").tempdir()?;
        let path = |name: &str| folder.path().join(name);
        let (input_name, format) =
            self.input.as_ref().map_or(("stdin", Format::Course), |(name, format)| (name, *format));
        let mut options = WriteOptions::default();
        options.life_cycles = Some(job.generations);
        gol_io::write(File::create(path(input_name))?, job.board, format, &options)?;

        let mut words = self.words.iter().map(|word| self.fill(word, job, folder.path()));
        let mut command = Command::new(words.next().unwrap_or_default());
        command
            .args(words)
            .envs(["GOL_THREADS", "OMP_NUM_THREADS"].map(|name| (name, job.threads.to_string())));
        command.stdin(if self.input.is_some() {
            Stdio::null()
        } else {
            File::open(path(input_name))?.into()
        });
        command.stdout(File::create(path("stdout"))?).stderr(File::create(path("stderr"))?);

        let answer_path = path(self.output.as_ref().map_or("stdout", |(name, _)| name));
        let outputs: [PathBuf; 3] = [path("stdout"), path("stderr"), answer_path.clone()];
        let limits = Limits {
            timeout: self.timeout,
            outputs: &outputs,
            bytes: (64 << 20) + 32 * job.board.size().cells(),
        };
        let ended = match process::run(command, &limits, job.cpus, job.control)? {
            Ok(ended) => ended,
            Err(fault) => return Ok(Err(fault)),
        };

        let stderr = answer::tail(&path("stderr"));
        if !ended.status.success() {
            let last_words = stderr.lines().map(str::trim).rfind(|line| !line.is_empty());
            let said = last_words
                .map(|line| format!("; it said: {}", answer::excerpt(line)))
                .unwrap_or_default();
            return Ok(Err(Fault {
                status: Status::Crashed,
                detail: format!("it ended with {}{said}", ended.status),
            }));
        }
        let format = self.output.as_ref().map(|(_, format)| *format);
        Ok(answer::read(self.answer, &answer_path, format, job.board).map(|(answer, note)| {
            Finished {
                answer,
                wall: ended.wall,
                outcome: None,
                reported: answer::reported_seconds(&stderr),
                cpu: ended.cpu,
                note,
            }
        }))
    }

    /// The answer of a `--reference` program, whose failure leaves nothing to check against.
    pub(crate) fn trusted_answer(&self, job: Job<'_>) -> Result<Answer, Error> {
        self.run(job)?.map(|run| run.answer).map_err(|Fault { status, detail }| {
            Error::Invalid(format!(
                "the --reference program failed on a {} board: {status}: {detail}",
                job.board.size()
            ))
        })
    }

    /// A shell command that runs it on the course file `source`, with any files in the current folder.
    pub(crate) fn shell_command(&self, source: Source<'_>, case: &Case) -> String {
        let Case { board, generations, threads } = case;
        let files = self.input.iter().chain(&self.output);
        let command = Self::fill_numbers(&self.command, board, *generations, *threads);
        let command =
            files.fold(command, |command, (name, _)| command.replace(&format!("{{{name}}}"), name));
        let command = format!("GOL_THREADS={threads} OMP_NUM_THREADS={threads} {command}");
        let Some((name, format)) = &self.input else { return source.feed(&command) };
        let count = if *format == Format::Course {
            format!(" --life-cycles {generations}")
        } else {
            String::new()
        };
        let convert = format!(
            "gol-bench run -g 0 --rule {} --edges {} --print none -o {name}{count}",
            board.rule(),
            board.edges()
        );
        format!("{} && {command}", source.feed(&convert))
    }

    /// `text` with numbers in place of their placeholders.
    fn fill_numbers(text: &str, board: &Board, generations: u64, threads: usize) -> String {
        let numbers = [threads as u64, board.width() as u64, board.height() as u64, generations];
        Self::NUMBERS
            .iter()
            .zip(numbers)
            .fold(text.to_owned(), |text, (name, number)| text.replace(name, &number.to_string()))
    }

    fn fill(&self, word: &str, job: Job<'_>, folder: &Path) -> String {
        let word = Self::fill_numbers(word, job.board, job.generations, job.threads);
        let files = self.input.iter().chain(&self.output);
        files.fold(word, |word, (name, _)| {
            word.replace(&format!("{{{name}}}"), &folder.join(name).to_string_lossy())
        })
    }
}
