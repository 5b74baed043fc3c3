//! A table as a fragment of LaTeX.

use super::Table;
use super::column::Content;

pub(super) fn render(table: &Table) -> String {
    table.around(&tabular(table), |line| format!("\\noindent {}\\par", escape(line)))
}

fn tabular(table: &Table) -> String {
    let mut alignment = String::new();
    for column in &table.columns {
        alignment.push(if column.content == Content::Numbers { 'r' } else { 'l' });
    }
    let mut lines = vec![
        r"\begin{center}\scriptsize\setlength{\tabcolsep}{3pt}".to_owned(),
        format!(r"\begin{{tabular}}{{{alignment}}}"),
        r"\hline".to_owned(),
        row_of(table.columns.iter().map(|column| &column.title)),
        r"\hline".to_owned(),
    ];
    for row in 0..table.row_count() {
        lines.push(row_of(table.columns.iter().map(|column| &column.cells[row])));
    }
    lines.extend([r"\hline", r"\end{tabular}", r"\end{center}"].map(str::to_owned));
    lines.join("\n")
}

/// Each cell is in braces, so that a `[` or `*` is not read as an argument of the `\\` before it.
fn row_of<'a>(cells: impl Iterator<Item = &'a String>) -> String {
    let cells: Vec<String> = cells.map(|cell| format!("{{{}}}", escape(cell))).collect();
    cells.join(" & ") + r" \\"
}

fn escape(text: &str) -> String {
    let mut safe = String::new();
    for letter in text.chars() {
        match letter {
            '#' | '$' | '%' | '&' | '_' | '{' | '}' => safe.extend(['\\', letter]),
            '\\' => safe += r"\textbackslash{}",
            '~' => safe += r"\textasciitilde{}",
            '^' => safe += r"\textasciicircum{}",
            '<' => safe += r"\textless{}",
            '>' => safe += r"\textgreater{}",
            '|' => safe += r"\textbar{}",
            '`' => safe += r"\textasciigrave{}",
            '-' => safe += "-{}", // Two in a row would become a dash.
            _ => safe.push(letter),
        }
    }
    safe
}
