//! A table as Markdown, with the lines around it as lists.

use super::aligned::padded;
use super::column::Content;
use super::ruler::terminal_width;
use super::table::{FilledColumn, legends, paragraphs};
use super::{Table, printable};

pub(super) fn render(table: &Table) -> String {
    let legends = legends(&table.columns);
    paragraphs(vec![
        list(table.heading.iter().collect()),
        grid(table),
        list(legends.iter().chain(table.closing_lines()).collect()),
    ])
}

fn list(lines: Vec<&String>) -> Vec<String> {
    lines.into_iter().map(|line| format!("- {}", markdown_text(line))).collect()
}

/// `text` on one line, in which Markdown finds nothing to act on.
pub fn markdown_text(text: &str) -> String {
    escape_start(&escape(printable(text).trim_start()))
}

/// The lines of `text` as a block of code, which nothing in them can close.
pub fn markdown_code(text: &str) -> String {
    let longest_run = text.split(|letter| letter != '`').map(str::len).max().unwrap_or(0);
    let fence = "`".repeat(longest_run.max(2) + 1);
    let lines: Vec<String> = text.lines().map(printable).collect();
    format!("{fence}text\n{}\n{fence}", lines.join("\n"))
}

fn grid(table: &Table) -> Vec<String> {
    if table.columns.is_empty() {
        return Vec::new();
    }
    let mut lines = vec![String::from("|"); 2 + table.row_count()];
    for column in &table.columns {
        for (line, cell) in lines.iter_mut().zip(column_lines(column)) {
            *line += &format!(" {cell} |");
        }
    }
    lines
}

/// The title, the rule under it and the cells, all of one width.
fn column_lines(column: &FilledColumn) -> Vec<String> {
    /// Some readers of Markdown want three characters in a rule.
    const NARROWEST: usize = 3;
    let mut texts = vec![escape(&column.title)];
    for cell in &column.cells {
        texts.push(match column.content {
            Content::Text => escape_start(&escape(cell)),
            Content::Numbers => escape(cell),
        });
    }
    let width = texts.iter().map(|text| terminal_width(text)).fold(NARROWEST, usize::max);
    let rule = match column.content {
        Content::Text => "-".repeat(width),
        Content::Numbers => "-".repeat(width - 1) + ":",
    };
    texts.insert(1, rule);
    texts.iter().map(|text| padded(text, text, width, column.content)).collect()
}

/// `text`, with a backslash before whatever Markdown would act on anywhere in a line.
fn escape(text: &str) -> String {
    let mut safe = String::new();
    for (at, letter) in text.char_indices() {
        // Brackets alone are harmless, and every interval has them.
        let makes_link = letter == ']' && text[at + 1..].starts_with(['(', '[', ':']);
        if makes_link || "\\`*_<>|&~$#!".contains(letter) {
            safe.push('\\');
        }
        safe.push(letter);
    }
    safe
}

/// `text`, with a backslash in a start that would make a list, a rule or a tick box of it.
fn escape_start(text: &str) -> String {
    if text.starts_with(['-', '+', '[']) {
        return format!("\\{text}");
    }
    let rest = text.trim_start_matches(|letter: char| letter.is_ascii_digit());
    let number = &text[..text.len() - rest.len()];
    let first_word_ends = rest.split(' ').next();
    if !number.is_empty() && matches!(first_word_ends, Some("." | ")")) {
        return format!("{number}\\{rest}");
    }
    text.to_owned()
}
