//! The file in Gradescope's export that says who made each submission.

use std::collections::HashMap;
use std::path::Path;

use gol_exec::Error;
use gol_exec::files::{invalid, read_text};
use yaml_rust2::{Yaml, YamlLoader};

use super::roster::Roster;
use super::submission::{Author, Submission, Submitter};

pub(super) const METADATA: &str = "submission_metadata.yml";
/// It also holds the results of every attempt.
const MOST_MEBIBYTES: usize = 256;

/// The submitters of each entry in `folder`. There are none unless it is such an export.
pub(super) fn read_submitters(folder: &Path) -> Result<HashMap<String, Vec<Submitter>>, Error> {
    let path = folder.join(METADATA);
    let mut all = HashMap::new();
    if !path.is_file() {
        return Ok(all);
    }
    let documents = YamlLoader::load_from_str(&read_text(&path, MOST_MEBIBYTES)?)
        .map_err(|error| invalid(&path, error))?;
    for (name, facts) in documents.iter().filter_map(Yaml::as_hash).flatten() {
        let submitters = facts[":submitters"].as_vec().into_iter().flatten().map(|it| Submitter {
            name: as_text(&it[":name"]),
            id: as_text(&it[":sid"]),
            email: as_text(&it[":email"]),
        });
        all.insert(as_text(name), submitters.collect());
    }
    Ok(all)
}

fn as_text(value: &Yaml) -> String {
    match value {
        Yaml::String(text) => text.clone(),
        Yaml::Integer(number) => number.to_string(),
        _ => String::new(),
    }
}

/// A roster of all the submitters, if there are any, since a submission's own name is a number.
pub(super) fn roster_of(submissions: &[Submission]) -> Option<Roster> {
    let mut students = Vec::new();
    for Submission { author, .. } in submissions {
        let Author::Gradescope { submission, submitters } = author else { continue };
        for Submitter { name, id, email } in submitters {
            students.push([name, id, email, submission].map(String::clone).into());
        }
    }
    let titles = ["Student name", "SID", "Email", "Submission ID"].map(String::from).into();
    (!students.is_empty()).then_some(Roster { titles, students, points_possible: None })
}
