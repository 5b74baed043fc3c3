//! A starter: the files with which a folder of submissions is graded, built into the program.

use std::path::Path;

use gol_exec::Error;
use gol_exec::files::{make_folder, write_text};

use super::shipped::Shipped;

/// The name of the assignment file.
pub const ASSIGNMENT_NAME: &str = "assignment.toml";
/// Its text for our own assignment.
pub(crate) const ASSIGNMENT: &str = include_str!("../../starter/assignment.toml");
/// The script that is also the sandbox of an assignment that names none.
pub(crate) const SANDBOX: &str = include_str!("../../starter/sandbox.sh");

/// The shipped file that has the protocol of our own assignment.
const OUR_PROTOCOL: &str = "course-board";
/// What a shipped file lacks for grading: these lines after its version, and a part at its end.
const VERSION_LINE: &str = "version = 1\n";
const WRAPPER_LINES: &str = "
# Every build and every program runs inside this.
wrapper = \"sh {assignment}/sandbox.sh {folder} {scratch}\"

";
const PART: &str = include_str!("../../starter/part.toml");

/// The names and texts of the files that build a class behind our harness.
const FOR_A_CLASS: &[(&str, &str)] = &[
    ("harness.cpp", include_str!("../../starter/harness.cpp")),
    ("build.sh", include_str!("../../starter/build.sh")),
    ("solution.h", include_str!("../../starter/solution.h")),
];
/// This builds a whole program.
const FOR_A_PROGRAM: &[(&str, &str)] =
    &[("build.sh", include_str!("../../starter/build-program.sh"))];
const FOR_ALL: &[(&str, &str)] = &[
    ("sandbox.sh", SANDBOX),
    ("setup.sh", include_str!("../../starter/setup.sh")),
    ("run_autograder", include_str!("../../starter/run_autograder")),
];

/// Writes a starter into `folder`, and gives the names of its files. It is for our own assignment,
/// or for a course whose programs are called as the file `like` says.
///
/// # Errors
/// If one is there already, in which case none is written, or if they cannot be written.
pub fn write(folder: &Path, like: Option<&Shipped>) -> Result<Vec<&'static str>, Error> {
    let (assignment, builders) = match like {
        Some(shipped) if shipped.name != OUR_PROTOCOL => (for_grading(shipped), FOR_A_PROGRAM),
        _ => (ASSIGNMENT.into(), FOR_A_CLASS),
    };
    let files = [&[(ASSIGNMENT_NAME, assignment.as_str())], builders, FOR_ALL].concat();
    for (name, _) in &files {
        let path = folder.join(name);
        if path.symlink_metadata().is_ok() {
            let cause = format!("{} is there already; name a new folder", path.display());
            return Err(Error::Invalid(cause));
        }
    }

    make_folder(folder)?;
    for (name, text) in &files {
        write_text(&folder.join(name), text)?;
    }
    Ok(files.iter().map(|&(name, _)| name).collect())
}

fn for_grading(shipped: &Shipped) -> String {
    shipped.text.replacen(VERSION_LINE, &format!("{VERSION_LINE}{WRAPPER_LINES}"), 1) + PART
}

#[cfg(test)]
mod tests {
    use super::*;
    use crate::assignment::{Assignment, SHIPPED};

    #[test]
    fn every_shipped_file_gains_a_sandbox_and_a_part() {
        for shipped in &SHIPPED {
            let text = for_grading(shipped);
            let assignment = Assignment::parse(&text, Path::new("a.toml")).unwrap();
            assert!(assignment.wrapper.is_some(), "{}", shipped.name);
            assert!(!assignment.parts.is_empty(), "{}", shipped.name);
        }
    }
}
