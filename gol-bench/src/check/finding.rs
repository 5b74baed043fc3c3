//! What `check` found in one contender: saving it, showing it, and saying how to repeat it.

use std::path::{Path, PathBuf};

use gol_core::conformance::Case;
use gol_core::{Board, Edges, Rule};
use gol_io::WriteOptions;

use crate::export::{Column, Table, printable};
use crate::job::Fault;
use crate::outside::Program;
use crate::runner::Runner;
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

/// `word`, as a shell must be given it.
fn quote(word: &str) -> String {
    shlex::try_quote(word).map_or_else(|_| format!("{word:?}"), Into::into)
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
        let Failure { case: Case { board, generations, threads }, file, saved, .. } =
            self.failure.as_ref()?;
        let square = board.width() == board.height();
        let input = match saved.as_ref().or(file.as_ref()) {
            Some(path) if square => {
                Some((String::new(), format!(" < {}", quote(&path.to_string_lossy()))))
            }
            None if square && board.width() <= 16 => {
                let row = |row: &Vec<u8>| {
                    row.iter().map(|cell| format!("{cell} ")).collect::<String>() + "\\n"
                };
                let rows: String = board.to_rows().iter().map(row).collect();
                Some((
                    format!("printf '{}\\n{rows}{generations}\\n' | ", board.width()),
                    String::new(),
                ))
            }
            _ => None,
        };
        let flags: String = flags.iter().map(|flag| format!(" {}", quote(flag))).collect();
        Some(match (&self.runner, input) {
            (Runner::Program(program), Some((before, after)))
                if program.uses_standard_streams() =>
            {
                let command =
                    Program::fill_numbers(&program.command, board, *generations, *threads);
                format!("{before}GOL_THREADS={threads} OMP_NUM_THREADS={threads} {command}{after}")
            }
            (Runner::Program(program), _) => {
                format!(
                    "gol-bench check --exec {}{flags} --save-failures failures",
                    quote(&format!("program={}", program.command))
                )
            }
            (Runner::Engine(engine, settings), Some((before, after)))
                if (board.rule(), board.edges()) == (Rule::CONWAY, Edges::Torus) =>
            {
                format!(
                    "{before}gol-bench run -e {} -k {} -t {threads}{after}",
                    engine.name,
                    settings.kernel().name()
                )
            }
            (Runner::Engine(engine, settings), _) => {
                format!(
                    "gol-bench check -e {} -k {}{flags} --save-failures failures",
                    engine.name,
                    settings.kernel().name()
                )
            }
        })
    }

    /// Everything about a failure, for a terminal.
    pub(crate) fn details(&self, flags: &[String]) -> Option<String> {
        let failure = self.failure.as_ref()?;
        let mut lines = vec![format!("{}: {}", self.name, self.summary()?)];
        if failure.fault.status != Status::Missing {
            let input = (failure.case.board.width() <= 40)
                .then(|| format!("input\n{}", failure.case.board));
            let picture =
                failure.picture.clone().or(input.filter(|_| failure.case.board.height() <= 40));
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
        Column::text("name", findings, |finding| finding.name.clone()),
        Column::text("status", findings, |finding| {
            if brief { finding.status().to_string() } else { finding.status().key() }
        }),
        Column::exact("runs", findings, |finding| Some(finding.runs)),
    ];
    let note = |finding: &Finding| Some(format!("note: {}: {}", finding.name, finding.note?));
    if brief {
        return Table {
            columns,
            notes: findings.iter().filter_map(note).collect(),
            ..Table::default()
        };
    }
    columns.extend([
        Column::text("failure", findings, |finding| finding.summary().unwrap_or_default()),
        Column::text("repeat", findings, |finding| {
            finding.repeat_command(flags).unwrap_or_default()
        }),
        Column::text("note", findings, |finding| finding.note.unwrap_or_default().into()),
    ]);
    Table { columns, ..Table::default() }
}
