//! One student's results, as Gradescope reads them from an autograder.

use serde_json::json;

use super::feedback::{Section, opening, sections};
use super::ruling::Marks;

/// Gradescope then takes nothing in an output for markup.
const PLAIN: &str = "text";

/// The whole of `results.json`.
pub(super) fn results(marks: &Marks<'_>) -> String {
    let test = |section: &Section| {
        let held = if section.score.undecided > 0.0 { " (held for review)" } else { "" };
        json!({
            "name": format!("{}{held}", section.title),
            "score": section.score.earned,
            "max_score": section.score.most,
            "output": section.plain_text(),
        })
    };
    let mut lines = vec![format!("The score is {}.", marks.score())];
    lines.extend(opening(marks));
    gol_sheet::json(&json!({
        "score": marks.score().earned,
        "output": lines.join("\n"),
        "output_format": PLAIN,
        "test_output_format": PLAIN,
        "tests": sections(marks).iter().map(test).collect::<Vec<_>>(),
    }))
}
