//! A starter: the files with which a folder of submissions is graded, built into the program.

use std::path::Path;

use gol_exec::Error;

use super::shipped::Shipped;
use crate::files::{make_folder, write_text};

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

/// A file beside the assignment file.
#[derive(Clone, Copy)]
struct Companion {
    name: &'static str,
    text: &'static str,
}

/// These build a class behind our harness.
const FOR_A_CLASS: [Companion; 3] = [
    Companion { name: "harness.cpp", text: include_str!("../../starter/harness.cpp") },
    Companion { name: "build.sh", text: include_str!("../../starter/build.sh") },
    Companion { name: "solution.h", text: include_str!("../../starter/solution.h") },
];
/// This builds a whole program.
const FOR_A_PROGRAM: [Companion; 1] =
    [Companion { name: "build.sh", text: include_str!("../../starter/build-program.sh") }];
const FOR_ALL: [Companion; 3] = [
    Companion { name: "sandbox.sh", text: SANDBOX },
    Companion { name: "setup.sh", text: include_str!("../../starter/setup.sh") },
    Companion { name: "run_autograder", text: include_str!("../../starter/run_autograder") },
];

/// An assignment file, with the scripts that go beside it.
pub struct Starter {
    /// The text of the assignment file.
    assignment: String,
    /// What builds a submission.
    builders: &'static [Companion],
}

impl Starter {
    /// The starter of our own assignment.
    pub fn ours() -> Self {
        Self { assignment: ASSIGNMENT.into(), builders: &FOR_A_CLASS }
    }

    /// The starter of a course whose programs are called as `shipped` says.
    pub fn like(shipped: &Shipped) -> Self {
        if shipped.name == OUR_PROTOCOL {
            return Self::ours();
        }
        let top = format!("{VERSION_LINE}{WRAPPER_LINES}");
        let assignment = shipped.text.replacen(VERSION_LINE, &top, 1) + PART;
        Self { assignment, builders: &FOR_A_PROGRAM }
    }

    /// Writes its files into `folder`, and gives their names.
    ///
    /// # Errors
    /// If one is there already, in which case none is written, or if they cannot be written.
    pub fn write(&self, folder: &Path) -> Result<Vec<&'static str>, Error> {
        let companions = [self.builders, &FOR_ALL].concat();
        let mut names = vec![ASSIGNMENT_NAME];
        names.extend(companions.iter().map(|companion| companion.name));
        for name in &names {
            let path = folder.join(name);
            if path.symlink_metadata().is_ok() {
                let cause = format!("{} is there already; name a new folder", path.display());
                return Err(Error::Invalid(cause));
            }
        }

        make_folder(folder)?;
        write_text(&folder.join(ASSIGNMENT_NAME), &self.assignment)?;
        for companion in companions {
            write_text(&folder.join(companion.name), companion.text)?;
        }
        Ok(names)
    }
}

#[cfg(test)]
mod tests {
    use super::*;
    use crate::assignment::{Assignment, SHIPPED};

    #[test]
    fn every_shipped_file_gains_a_sandbox_and_a_part() {
        for shipped in &SHIPPED {
            let text = Starter::like(shipped).assignment;
            let assignment = Assignment::parse(&text, Path::new("a.toml")).unwrap();
            assert!(assignment.wrapper.is_some(), "{}", shipped.name);
            assert!(!assignment.parts.is_empty(), "{}", shipped.name);
        }
    }
}
