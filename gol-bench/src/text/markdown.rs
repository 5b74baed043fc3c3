//! A table as Markdown.

use comfy_table::presets;

use super::{Table, aligned};

pub(super) fn render(table: &Table) -> String {
    let grid = aligned::grid(table, presets::ASCII_MARKDOWN, escape);
    table.around(&grid, |line| format!("- {}", escape(line)))
}

/// `text`, with a backslash before whatever Markdown would act on.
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
