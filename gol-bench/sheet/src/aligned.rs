//! A table as aligned text, within a terminal's width if it has one.

use super::column::Content;
use super::fit::{column_width, fit};
use super::ruler::{Ruler, terminal_width};
use super::table::{FilledColumn, legends, paragraphs};
use super::{Remark, Sheet, Table, printable};

pub(super) fn render(table: &Table, sheet: Sheet) -> String {
    let ruler = Ruler::terminal(sheet.width.unwrap_or(usize::MAX));
    let fitted = fit(&table.columns, ruler);

    let mut blocks = vec![prose(&table.heading, ruler)];
    for part in &fitted.parts {
        blocks.push(grid(part, ruler, sheet));
    }

    let mut legends = legends(fitted.parts.iter().flatten());
    let numbered = fitted.abbreviations.iter().filter(|it| it.is_numbered);
    legends.extend(numbered.map(|it| it.explanation()));
    blocks.push(prose(&legends, ruler));
    blocks.push(prose(&table.notes, ruler));
    blocks.push(table.finding.iter().flat_map(|it| remark_lines(it, ruler, sheet)).collect());
    paragraphs(blocks)
}

fn prose(sentences: &[String], ruler: Ruler) -> Vec<String> {
    sentences.iter().flat_map(|sentence| ruler.wrap(&printable(sentence))).collect()
}

fn remark_lines(remark: &Remark, ruler: Ruler, sheet: Sheet) -> Vec<String> {
    let mut lines = ruler.wrap(&printable(&remark.text));
    if sheet.has_colour
        && let Some((word, tone)) = &remark.marked
        && let Some(line) = lines.iter_mut().find(|line| line.contains(word))
    {
        *line = line.replacen(word, &tone.paint(word), 1);
    }
    lines
}

/// The line of titles, and a line for each row.
fn grid(columns: &[FilledColumn], ruler: Ruler, sheet: Sheet) -> Vec<String> {
    let Some(first) = columns.first() else { return Vec::new() };
    let gap = " ".repeat(ruler.gap);
    let mut lines = vec![String::new(); 1 + first.cells.len()];
    for column in columns {
        let width = column_width(column, terminal_width);
        lines[0] += &padded(&column.title, &column.title, width, column.content);
        for (row, cell) in column.cells.iter().enumerate() {
            let shown = match column.tones[row] {
                Some(tone) if sheet.has_colour && !cell.is_empty() => &tone.paint(cell),
                _ => cell,
            };
            lines[1 + row] += &padded(shown, cell, width, column.content);
        }
        for line in &mut lines {
            *line += &gap;
        }
    }
    lines.iter().map(|line| line.trim_end().to_owned()).collect()
}

/// `shown` with the spaces that bring it to `width`. It looks like `plain`, which has no escapes.
pub(super) fn padded(shown: &str, plain: &str, width: usize, content: Content) -> String {
    let spaces = " ".repeat(width.saturating_sub(terminal_width(plain)));
    match content {
        Content::Text => shown.to_owned() + &spaces,
        Content::Numbers => spaces + shown,
    }
}
