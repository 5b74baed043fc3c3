//! A starter: the files with which a folder of submissions is graded, built into the program.

use std::io::Write;
use std::path::Path;

use gol_exec::Error;
use gol_io::WholeFile;

use super::shipped::Shipped;

/// The name of the assignment file, and its text for our own assignment.
pub const ASSIGNMENT_NAME: &str = "assignment.toml";
pub const ASSIGNMENT: &str = include_str!("../../starter/assignment.toml");

/// The shipped file that has the protocol of our own assignment.
const OUR_PROTOCOL: &str = "course-board";
/// What a shipped file lacks for grading: these lines after its version, and a part at its end.
const VERSION_LINE: &str = "version = 1\n";
const WRAPPER_LINES: &str = "
# Every build and every program runs inside this. Without it there is no sandbox.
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
const FOR_A_CLASS: [Companion; 2] = [
    Companion { name: "harness.cpp", text: include_str!("../../starter/harness.cpp") },
    Companion { name: "build.sh", text: include_str!("../../starter/build.sh") },
];
/// This builds a whole program.
const FOR_A_PROGRAM: [Companion; 1] =
    [Companion { name: "build.sh", text: include_str!("../../starter/build-program.sh") }];
const FOR_ALL: [Companion; 3] = [
    Companion { name: "sandbox.sh", text: include_str!("../../starter/sandbox.sh") },
    Companion { name: "setup.sh", text: include_str!("../../starter/setup.sh") },
    Companion { name: "run_autograder", text: include_str!("../../starter/run_autograder") },
];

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

        if let Err(error) = std::fs::create_dir_all(folder) {
            return Err(Error::Invalid(format!("{} cannot be written: {error}", folder.display())));
        }
        write_text(&folder.join(ASSIGNMENT_NAME), &self.assignment)?;
        for companion in companions {
            write_text(&folder.join(companion.name), companion.text)?;
        }
        Ok(names)
    }

    /// Rewrites its assignment file in `folder`, with the wrapper as a comment.
    pub fn turn_off_sandbox(&self, folder: &Path) -> Result<(), Error> {
        let text = self.assignment.replace("\nwrapper =", "\n# wrapper =");
        write_text(&folder.join(ASSIGNMENT_NAME), &text)
    }
}

/// Writes a file, and marks it as a program if it is a script.
fn write_text(path: &Path, text: &str) -> Result<(), Error> {
    WholeFile::write_with(path, |file| Ok(file.write_all(text.as_bytes())?))?;
    #[cfg(unix)]
    if text.starts_with("#!") {
        std::fs::set_permissions(path, std::os::unix::fs::PermissionsExt::from_mode(0o755))?;
    }
    Ok(())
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
