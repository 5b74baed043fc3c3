//! One student's results, as Gradescope reads them from an autograder.

use gol_sheet::json;
use serde::Serialize;

use super::feedback::{opening, sections};
use super::ruling::Marks;

/// Gradescope then takes nothing in an output for markup.
const PLAIN: &str = "text";

#[derive(Serialize)]
struct Results {
    score: f64,
    output: String,
    output_format: &'static str,
    test_output_format: &'static str,
    tests: Vec<Test>,
}

#[derive(Serialize)]
struct Test {
    name: String,
    score: f64,
    max_score: f64,
    output: String,
}

/// The whole of `results.json`.
pub(super) fn results(marks: &Marks<'_>) -> String {
    let mut tests = Vec::new();
    for section in sections(marks) {
        let mut name = section.title.clone();
        if section.score.undecided > 0.0 {
            name += " (held for review)";
        }
        let output = section.plain_text();
        tests.push(Test {
            name,
            score: section.score.earned,
            max_score: section.score.most,
            output,
        });
    }
    let score = marks.score();
    let mut lines = vec![format!("The score is {score}.")];
    lines.extend(opening(marks));
    json(&Results {
        score: score.earned,
        output: lines.join("\n"),
        output_format: PLAIN,
        test_output_format: PLAIN,
        tests,
    })
}
