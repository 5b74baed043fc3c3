//! A table as CSV: a header row, and then data only.

use super::Table;
use super::column::Content;

pub(super) fn render(table: &Table) -> String {
    const INFALLIBLE: &str = "rows of one length can always be written to memory";
    let mut writer = csv::Writer::from_writer(Vec::new());
    let titles = table.columns.iter().map(|column| guarded(&column.title, Content::Text));
    writer.write_record(titles).expect(INFALLIBLE);
    for row in 0..table.row_count() {
        let cells = table.columns.iter().map(|column| guarded(&column.cells[row], column.content));
        writer.write_record(cells).expect(INFALLIBLE);
    }
    String::from_utf8_lossy(&writer.into_inner().expect(INFALLIBLE)).into_owned()
}

/// An apostrophe tells a spreadsheet that what follows is text, not a formula.
fn guarded(cell: &str, content: Content) -> String {
    if content == Content::Text && cell.trim_start().starts_with(['=', '+', '-', '@']) {
        format!("'{cell}")
    } else {
        cell.to_owned()
    }
}
