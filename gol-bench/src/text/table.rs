//! A table in each text format. This is the one place that makes users' text safe for them.

use std::fmt::Write;

use comfy_table::{CellAlignment, presets};

/// How to write a table.
#[derive(Clone, Copy, Debug, Default, PartialEq, Eq)]
#[cfg_attr(feature = "cli", derive(clap::ValueEnum))]
#[non_exhaustive]
pub enum Format {
    /// Aligned text, for a terminal.
    #[default]
    Table,
    /// Markdown, with a pipe table.
    Markdown,
    /// One header row, then data only.
    Csv,
    /// A fragment of LaTeX that needs no packages.
    Latex,
    /// For programs. That of a measurement has the raw samples.
    Json,
}

/// A title, and a cell for each row.
pub(crate) struct Column {
    title: String,
    cells: Vec<String>,
    numeric: bool,
}

impl Column {
    pub(crate) fn text<R>(
        title: &str,
        rows: impl IntoIterator<Item = R>,
        cell: impl Fn(R) -> String,
    ) -> Self {
        Self {
            title: title.into(),
            cells: rows.into_iter().map(|row| printable(&cell(row))).collect(),
            numeric: false,
        }
    }

    pub(crate) fn numbers<R>(
        title: &str,
        rows: impl IntoIterator<Item = R>,
        cell: impl Fn(R) -> String,
    ) -> Self {
        Self { numeric: true, ..Self::text(title, rows, cell) }
    }

    /// Numbers in full, for programs. One that means nothing is empty.
    pub(crate) fn exact<R, N: ToString>(
        title: &str,
        rows: impl IntoIterator<Item = R>,
        cell: impl Fn(R) -> Option<N>,
    ) -> Self {
        Self::numbers(title, rows, |row| {
            cell(row).map(|number| number.to_string()).unwrap_or_default()
        })
    }

    pub(crate) fn is_blank(&self) -> bool {
        self.cells.iter().all(String::is_empty)
    }
}

#[derive(Default)]
pub(crate) struct Table {
    pub heading: Vec<String>,
    pub columns: Vec<Column>,
    pub notes: Vec<String>,
}

impl Table {
    /// JSON here is an object with a list of the rows, each keyed by the columns' titles.
    pub(crate) fn render(&self, format: Format) -> String {
        match format {
            Format::Table => {
                self.around(&self.aligned(presets::NOTHING, str::to_owned), "", str::to_owned)
            }
            Format::Markdown => {
                self.around(&self.aligned(presets::ASCII_MARKDOWN, markdown), "- ", markdown)
            }
            Format::Latex => {
                self.around(&self.tabular(), "\\noindent ", |line| latex(line) + "\\par")
            }
            Format::Csv => self.csv(),
            Format::Json => self.json(),
        }
    }

    fn around(&self, body: &str, bullet: &str, escape: impl Fn(&str) -> String) -> String {
        let block = |lines: &[String]| {
            lines.iter().map(|line| format!("{bullet}{}\n", escape(&printable(line)))).collect()
        };
        let blocks: [String; 3] = [block(&self.heading), format!("{body}\n"), block(&self.notes)];
        blocks.into_iter().filter(|block| !block.is_empty()).collect::<Vec<_>>().join("\n")
    }

    fn rows(&self) -> impl Iterator<Item = impl Iterator<Item = (&Column, &str)>> {
        let count = self.columns.first().map_or(0, |column| column.cells.len());
        (0..count)
            .map(|row| self.columns.iter().map(move |column| (column, column.cells[row].as_str())))
    }

    fn aligned(&self, style: comfy_table::TableStyle, escape: impl Fn(&str) -> String) -> String {
        let mut table = comfy_table::Table::new();
        table.load_style(style).set_header(self.columns.iter().map(|column| escape(&column.title)));
        table.add_rows(self.rows().map(|row| row.map(|(_, cell)| escape(cell))));
        for (shown, _) in
            table.column_iter_mut().zip(&self.columns).filter(|(_, column)| column.numeric)
        {
            shown.set_cell_alignment(CellAlignment::Right);
        }
        table.trim_fmt()
    }

    fn tabular(&self) -> String {
        // In braces, so that a cell's `[` or `*` is not read as an argument of the `\\` before it.
        let line = |cells: Vec<&str>| {
            cells
                .into_iter()
                .map(|cell| format!("{{{}}}", latex(cell)))
                .collect::<Vec<_>>()
                .join(" & ")
        };
        let alignment: String =
            self.columns.iter().map(|column| if column.numeric { 'r' } else { 'l' }).collect();
        let titles = line(self.columns.iter().map(|column| column.title.as_str()).collect());
        let rows: String =
            self.rows().map(|row| line(row.map(|(_, cell)| cell).collect()) + " \\\\\n").collect();
        format!(
            "\\begin{{center}}\\scriptsize\\setlength{{\\tabcolsep}}{{3pt}}\n\\begin{{tabular}}{{{alignment}}}\n\\hline\n\
             {titles} \\\\\n\\hline\n{rows}\\hline\n\\end{{tabular}}\n\\end{{center}}"
        )
    }

    fn csv(&self) -> String {
        // An apostrophe tells a spreadsheet that what follows is text, not a formula.
        let guarded = |(column, cell): (&Column, &str)| {
            let formula = !column.numeric && cell.trim_start().starts_with(['=', '+', '-', '@']);
            format!("{}{cell}", if formula { "'" } else { "" })
        };
        let mut bytes = Vec::new();
        let mut writer = csv::Writer::from_writer(&mut bytes);
        let header = writer.write_record(self.columns.iter().map(|column| &column.title));
        header
            .and_then(|()| self.rows().try_for_each(|row| writer.write_record(row.map(guarded))))
            .expect("rows of one length");
        drop(writer);
        String::from_utf8_lossy(&bytes).into_owned()
    }

    fn json(&self) -> String {
        let value = |(column, cell): (&Column, &str)| {
            let number = serde_json::from_str(cell).ok().filter(|_| column.numeric);
            (
                column.title.clone(),
                number.unwrap_or_else(|| Some(cell).filter(|cell| !cell.is_empty()).into()),
            )
        };
        let rows: Vec<serde_json::Map<_, _>> =
            self.rows().map(|row| row.map(value).collect()).collect();
        json(
            &serde_json::json!({ "version": 1, "heading": self.heading, "rows": rows, "notes": self.notes }),
        )
    }
}

pub(crate) fn json(value: &impl serde::Serialize) -> String {
    serde_json::to_string_pretty(value).expect("keys are strings") + "\n"
}

/// `text` with line ends, terminal escapes and changes of direction spelled out.
pub(crate) fn printable(text: &str) -> String {
    let mut safe = String::new();
    for letter in text.chars() {
        if letter.is_control()
            || matches!(letter, '\u{2028}'..='\u{202E}' | '\u{2066}'..='\u{2069}' | '\u{FFFE}' | '\u{FFFF}')
        {
            safe.extend(letter.escape_default());
        } else {
            safe.push(letter);
        }
    }
    safe
}

fn markdown(text: &str) -> String {
    let mut safe = String::new();
    for (at, letter) in text.char_indices() {
        let makes_link = letter == ']' && text[at + 1..].starts_with(['(', '[', ':']);
        safe.extend((makes_link || "\\`*_<>|&~$#!".contains(letter)).then_some('\\'));
        safe.push(letter);
    }
    safe
}

fn latex(text: &str) -> String {
    let mut safe = String::new();
    for letter in text.chars() {
        let _ = match letter {
            '#' | '$' | '%' | '&' | '_' | '{' | '}' => write!(safe, "\\{letter}"),
            '\\' => write!(safe, "\\textbackslash{{}}"),
            '~' => write!(safe, "\\textasciitilde{{}}"),
            '^' => write!(safe, "\\textasciicircum{{}}"),
            '<' => write!(safe, "\\textless{{}}"),
            '>' => write!(safe, "\\textgreater{{}}"),
            '|' => write!(safe, "\\textbar{{}}"),
            '-' => write!(safe, "-{{}}"),
            '`' => write!(safe, "\\textasciigrave{{}}"),
            _ => write!(safe, "{letter}"),
        };
    }
    safe
}
