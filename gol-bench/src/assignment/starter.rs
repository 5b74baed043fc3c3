//! A starter: the files with which our own assignment is graded, built into the program.

use std::io::Write;
use std::path::Path;

use gol_io::WholeFile;

use crate::Error;

/// The name and the text of the assignment file.
pub(crate) const ASSIGNMENT_NAME: &str = "assignment.toml";
pub(crate) const ASSIGNMENT: &str = include_str!("../../starter/assignment.toml");

/// The names and the texts of the files beside it.
const COMPANIONS: [(&str, &str); 5] = [
    ("harness.cpp", include_str!("../../starter/harness.cpp")),
    ("build.sh", include_str!("../../starter/build.sh")),
    ("sandbox.sh", include_str!("../../starter/sandbox.sh")),
    ("setup.sh", include_str!("../../starter/setup.sh")),
    ("run_autograder", include_str!("../../starter/run_autograder")),
];

/// Writes a starter into `folder`, and gives the names of its files.
///
/// # Errors
/// If one of them is there already, in which case none is written, or if they cannot be written.
pub(crate) fn write(folder: &Path) -> Result<Vec<&'static str>, Error> {
    let mut files = vec![(ASSIGNMENT_NAME, ASSIGNMENT)];
    files.extend(COMPANIONS);
    for (name, _) in &files {
        let path = folder.join(name);
        if path.symlink_metadata().is_ok() {
            let cause = format!("{} is there already; name a new folder", path.display());
            return Err(Error::Invalid(cause));
        }
    }

    if let Err(error) = std::fs::create_dir_all(folder) {
        return Err(Error::Invalid(format!("{} cannot be written: {error}", folder.display())));
    }
    for (name, text) in &files {
        let path = folder.join(name);
        write_text(&path, text)?;
        #[cfg(unix)]
        if text.starts_with("#!") {
            std::fs::set_permissions(&path, std::os::unix::fs::PermissionsExt::from_mode(0o755))?;
        }
    }
    Ok(files.into_iter().map(|(name, _)| name).collect())
}

/// Rewrites the assignment file of a new starter, with its wrapper as a comment.
pub(crate) fn turn_off_sandbox(folder: &Path) -> Result<(), Error> {
    write_text(&folder.join(ASSIGNMENT_NAME), &ASSIGNMENT.replace("\nwrapper =", "\n# wrapper ="))
}

fn write_text(path: &Path, text: &str) -> Result<(), Error> {
    Ok(WholeFile::write_with(path, |file| Ok(file.write_all(text.as_bytes())?))?)
}
