//! A table as JSON: an object with a list of the rows, each keyed by the columns' titles.

use serde_json::{Map, Value};

use super::Table;
use super::column::Content;

pub(super) fn render(table: &Table) -> String {
    let mut rows = Vec::new();
    for row in 0..table.row_count() {
        let mut object = Map::new();
        for column in &table.columns {
            object.insert(column.title.clone(), value(&column.cells[row], column.content));
        }
        rows.push(object);
    }
    json(&serde_json::json!({
        "version": 1,
        "heading": table.heading,
        "rows": rows,
        "notes": table.closing_lines(),
    }))
}

fn value(cell: &str, content: Content) -> Value {
    match content {
        _ if cell.is_empty() => Value::Null,
        Content::Numbers => serde_json::from_str(cell).unwrap_or_else(|_| cell.into()),
        Content::Text => cell.into(),
    }
}

/// Any value as indented JSON, with a final line end.
pub fn json(value: &impl serde::Serialize) -> String {
    serde_json::to_string_pretty(value).expect("keys are strings") + "\n"
}
