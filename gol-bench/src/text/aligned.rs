//! A table as aligned text.

use comfy_table::{CellAlignment, TableStyle, presets};

use super::Table;
use super::column::Content;

pub(super) fn render(table: &Table) -> String {
    table.around(&grid(table, presets::NOTHING, str::to_owned), str::to_owned)
}

/// The columns side by side, with the borders of `style`. Every title and cell goes through `escape`.
pub(super) fn grid(table: &Table, style: TableStyle, escape: fn(&str) -> String) -> String {
    let mut grid = comfy_table::Table::new();
    grid.load_style(style);
    grid.set_header(table.columns.iter().map(|column| escape(&column.title)));
    for row in 0..table.row_count() {
        grid.add_row(table.columns.iter().map(|column| escape(&column.cells[row])));
    }
    for (shown, column) in grid.column_iter_mut().zip(&table.columns) {
        if column.content == Content::Numbers {
            shown.set_cell_alignment(CellAlignment::Right);
        }
    }
    grid.trim_fmt()
}
