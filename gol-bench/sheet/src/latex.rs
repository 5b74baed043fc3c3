//! A table as a LaTeX float, which fits the text width of a plain `article` and needs no packages.
//!
//! Without packages nothing can be scaled, so the text is measured here, by upper bounds on the
//! widths of Computer Modern. Only the caption, the grid and the legends are typeset. The other
//! lines are comments, for the author to put into their own words.

use std::ops::Range;

use super::column::Content;
use super::fit::fit;
use super::ruler::Ruler;
use super::table::{FilledColumn, legends};
use super::{Table, printable};

/// In hundredths of an em. A line of `article` holds 38.9 em of `\footnotesize` at 11 pt, and more
/// at 10 and 12 pt. The gap is twice the `\tabcolsep` of [`SET_UP`].
const PAGE: Ruler = Ruler { room: 3880, gap: 100, indent: "", width_of };
const SET_UP: &str = r"\centering\footnotesize\setlength{\tabcolsep}{0.5em}";
/// TeX cannot break a path or a long name, so no word of prose is wider than this.
const WIDEST_WORD: usize = 2000;
/// A float cannot run on to another page. So many lines leave room for a caption and legends.
const LINES_IN_A_FLOAT: usize = 34;
/// The lines that a grid takes beside its rows: the titles, the rules and the space below.
const LINES_AROUND_A_GRID: usize = 2;
/// A heading that stands in for a caption is cut to about four lines.
const WIDEST_CAPTION: usize = 4 * PAGE.room;

pub(super) fn render(table: &Table) -> String {
    let fitted = fit(&table.columns, PAGE);
    let legends = legends(fitted.parts.iter().flatten());

    let mut lines: Vec<String> = table.heading.iter().map(|it| comment(it)).collect();
    let mut floats = Vec::new();
    for rows in pages(table.row_count(), fitted.parts.len()) {
        floats.push(float(table, &fitted.parts, rows, &legends));
    }
    // Only so many floats can wait for a page.
    let floats = floats.join("\n\\clearpage\n");
    if !floats.is_ascii() {
        lines.push(comment(
            "Letters that pdflatex lacks need lualatex or xelatex, and a font that has them.",
        ));
    }
    if !floats.is_empty() {
        lines.push(floats);
    }
    lines.extend(fitted.abbreviations.iter().map(|it| comment(&it.explanation())));
    lines.extend(table.closing_lines().into_iter().map(|line| comment(line)));
    lines.join("\n") + "\n"
}

fn comment(line: &str) -> String {
    format!("% {}", printable(line))
}

/// The rows of each float, for a table in so many `parts`.
fn pages(rows: usize, parts: usize) -> Vec<Range<usize>> {
    let most = (LINES_IN_A_FLOAT / parts).saturating_sub(LINES_AROUND_A_GRID).max(1);
    (0..rows).step_by(most).map(|first| first..rows.min(first + most)).collect()
}

fn float(
    table: &Table,
    parts: &[Vec<FilledColumn>],
    rows: Range<usize>,
    legends: &[String],
) -> String {
    let mut lines = vec![r"\begin{table}[htbp]".to_owned()];
    if rows.start == 0 {
        lines.extend(caption(table));
    } else {
        lines.push(r"\addtocounter{table}{-1}\caption[]{Continued.}".into());
    }
    lines.push(SET_UP.into());
    for part in parts {
        lines.push(r"\medskip".into());
        lines.extend(tabular(part, rows.clone()));
    }
    if !legends.is_empty() {
        lines.push(r"\medskip\raggedright".into());
        lines.extend(legends.iter().map(|legend| prose(legend) + r"\par"));
    }
    lines.push(r"\end{table}".into());
    lines.join("\n")
}

/// The caption and the label. A table that has none of its own is described by its heading.
fn caption(table: &Table) -> Vec<String> {
    let (label, text) = match &table.caption {
        Some(caption) => (caption.label, caption.text.clone()),
        None if table.heading.is_empty() => ("results", "Results.".into()),
        None => ("results", table.heading.join(" ")),
    };
    let text = PAGE.shorten(&text, WIDEST_CAPTION);
    vec![format!(r"\caption{{{}}}", prose(&text)), format!(r"\label{{tab:{label}}}")]
}

fn tabular(columns: &[FilledColumn], rows: Range<usize>) -> Vec<String> {
    let mut alignment = String::new();
    for column in columns {
        alignment.push(if column.content == Content::Numbers { 'r' } else { 'l' });
    }
    let mut lines = vec![
        format!(r"\begin{{tabular}}{{@{{}}{alignment}@{{}}}}"),
        r"\hline".to_owned(),
        row_of(columns.iter().map(|column| &column.title)),
        r"\hline".to_owned(),
    ];
    for row in rows {
        lines.push(row_of(columns.iter().map(|column| &column.cells[row])));
    }
    lines.extend([r"\hline", r"\end{tabular}\par"].map(str::to_owned));
    lines
}

fn row_of<'a>(cells: impl Iterator<Item = &'a String>) -> String {
    let cells: Vec<String> = cells.map(|cell| escape(cell)).collect();
    let row = cells.join(" & ");
    // Either would be read as an argument of the `\\` before it.
    let guard = if row.trim_start().starts_with(['[', '*']) { "{}" } else { "" };
    format!(r"{guard}{row} \\")
}

fn prose(text: &str) -> String {
    let text = printable(text);
    let words: Vec<String> = text.split(' ').map(|word| PAGE.shorten(word, WIDEST_WORD)).collect();
    escape(&words.join(" "))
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
            '"' => safe += r"\texttt{\char34}",
            '…' => safe += r"\dots{}",
            '-' if safe.ends_with('-') => safe += "{}-", // Two in a row would become a dash.
            _ => safe.push(letter),
        }
    }
    safe
}

/// At least the width of `text`, in hundredths of an em.
fn width_of(text: &str) -> usize {
    text.chars().map(letter_width).sum()
}

fn letter_width(letter: char) -> usize {
    match letter {
        'i' | 'l' | '[' | ']' | '\'' => 28,
        'f' | 'j' | '-' | ' ' => 34,
        // These two make the space after them a little wider.
        '.' | ',' => 30,
        'r' | 's' | 't' | '(' | ')' | ':' | ';' | '!' | 'I' => 40,
        'c' | 'e' | 'z' => 45,
        '0'..='9' | 'a' | 'g' | 'o' | '/' | '*' => 51,
        'w' => 73,
        'm' | '%' | '#' => 84,
        'a'..='z' => 56,
        'M' | 'W' => 103,
        '…' => 135,
        _ if letter.is_ascii() => 79,
        _ => 105,
    }
}
