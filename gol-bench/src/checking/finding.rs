//! What `check` found in one contender: saving it, showing it, and saying how to repeat it.

use std::path::{Path, PathBuf};

use gol_core::Board;
use gol_core::conformance::Case;
use gol_io::WriteOptions;

use crate::contender::job::Fault;
use crate::contender::outside::shell::{Source, quote};
use crate::contender::runner::Runner;
use crate::text::{Column, Table, printable};
use crate::{Error, Status};

pub(crate) struct Finding {
    pub name: String,
    pub runner: Runner,
    pub runs: usize,
    pub note: Option<&'static str>,
    pub failure: Option<Failure>,
}

pub(crate) struct Failure {
    pub case: Case,
    pub expected: Option<Board>,
    pub fault: Fault,
    /// The input, the right answer and the wrong one.
    pub picture: Option<String>,
    /// The user's own file that failed, and the file that the board was saved to.
    pub file: Option<PathBuf>,
    pub saved: Option<PathBuf>,
}

impl Finding {
    pub(crate) fn status(&self) -> Status {
        self.failure.as_ref().map_or(Status::Ok, |failure| failure.fault.status)
    }

    /// The first failure, in one line.
    pub(crate) fn summary(&self) -> Option<String> {
        let Failure { case, fault, file, .. } = self.failure.as_ref()?;
        let board = file
            .as_ref()
            .map_or(format!("a {} board", case.board.size()), |file| file.display().to_string());
        let place =
            format!(" on {board}, {} generation(s), {} thread(s)", case.generations, case.threads);
        Some(format!(
            "{}{}: {}",
            fault.status,
            if fault.status == Status::Missing { "" } else { &place },
            fault.detail
        ))
    }

    /// Saves the failing board in `folder`, with its right answer, as `--cases` takes them.
    /// `number` keeps apart names that are alike once they are made safe.
    pub(crate) fn save(&mut self, folder: &Path, number: usize) -> Result<(), Error> {
        let Some(failure) =
            self.failure.as_mut().filter(|failure| failure.fault.status != Status::Missing)
        else {
            return Ok(());
        };
        let safe: String = self
            .name
            .chars()
            .take(40)
            .map(|letter| if letter.is_alphanumeric() { letter } else { '_' })
            .collect();
        let board = &failure.case.board;
        let path = folder.join(format!(
            "{number}-{safe}.{}",
            if board.width() == board.height() { "dat" } else { "gol" }
        ));
        let mut options = WriteOptions::default();
        options.life_cycles = Some(failure.case.generations);
        gol_io::save(&path, board, &options)?;
        if let Some(expected) = &failure.expected {
            gol_io::WholeFile::write_with(&path.with_added_extension("out"), |file| {
                gol_io::write(file, expected, gol_io::Format::Grid, &options)
            })?;
        }
        failure.saved = Some(path);
        Ok(())
    }

    /// A shell command that repeats the failure. `flags` are those that shaped the hunt.
    pub(crate) fn repeat_command(&self, flags: &[String]) -> Option<String> {
        let Failure { case, file, saved, .. } = self.failure.as_ref()?;
        let board = &case.board;
        let inline = (board.width() <= 16).then_some(Source::Inline(case));
        let source = saved
            .as_deref()
            .or(file.as_deref())
            .map(Source::File)
            .or(inline)
            .filter(|_| board.width() == board.height());
        let contender = match (&self.runner, source) {
            (Runner::Program(program), Some(source)) => {
                return Some(program.shell_command(source, case));
            }
            (Runner::Program(program), None) => {
                format!("--exec {}", quote(&format!("{}={}", program.name, program.command.text)))
            }
            (Runner::Engine(engine, settings), _) => {
                format!("-e {} -k {}", engine.name, settings.kernel().name())
            }
        };
        let flags: String = flags.iter().map(|flag| format!(" {}", quote(flag))).collect();
        Some(format!("gol-bench check {contender}{flags} --save-failures failures"))
    }

    /// Everything about a failure, for a terminal.
    pub(crate) fn details(&self, flags: &[String]) -> Option<String> {
        let failure = self.failure.as_ref()?;
        let mut lines = vec![format!("{}: {}", self.name, self.summary()?)];
        if failure.fault.status != Status::Missing {
            let board = &failure.case.board;
            let spaced = || {
                board
                    .to_string()
                    .replace('0', " 0 ")
                    .replace('1', " 1 ")
                    .replace('2', " 2 ")
                    .replace(" \n", "\n")
            };
            let input =
                (board.width().max(board.height()) <= 24).then(|| format!(" input\n{}", spaced()));
            let picture = failure.picture.clone().or(input);
            lines.extend(
                picture.iter().flat_map(|picture| picture.lines()).map(|line| format!("  {line}")),
            );
            lines
                .extend(failure.saved.as_ref().map(|path| format!("  saved:  {}", path.display())));
            lines.push(format!("  repeat: {}", self.repeat_command(flags)?));
        }
        Some(lines.iter().map(|line| printable(line) + "\n").collect())
    }
}

/// A row for each finding. The terminal's table is `brief`, since the details follow it.
pub(crate) fn findings_table(findings: &[Finding], flags: &[String], brief: bool) -> Table {
    let mut columns = vec![
        Column::text("name", |finding: &Finding| finding.name.clone()),
        Column::text("status", |finding: &Finding| {
            if brief { finding.status().to_string() } else { finding.status().key() }
        }),
        Column::exact("runs", |finding: &Finding| Some(finding.runs)),
    ];
    let note = |finding: &Finding| Some(format!("note: {}: {}", finding.name, finding.note?));
    if brief {
        return Table::new(findings, columns)
            .with_notes(findings.iter().filter_map(note).collect());
    }
    columns.extend([
        Column::text("failure", |finding: &Finding| finding.summary().unwrap_or_default()),
        Column::text("repeat", |finding: &Finding| {
            finding.repeat_command(flags).unwrap_or_default()
        }),
        Column::text("note", |finding: &Finding| finding.note.unwrap_or_default().into()),
    ]);
    Table::new(findings, columns)
}
