//! What students' builds and programs run inside.

use std::path::{Path, PathBuf};

use gol_core::Control;
use gol_exec::Error;
use gol_exec::outside::command_line::split;
use gol_exec::outside::launch::{Environment, Home, Wrapper};
use gol_exec::outside::placeholders::{FOLDER, SCRATCH};

use crate::assignment::Assignment;
use crate::assignment::starter::SANDBOX;

/// The variables that students' code gets, which are those that find compilers and libraries.
const PASSED_VARIABLES: [&str; 8] =
    ["PATH", "HOME", "TMPDIR", "LANG", "LC_ALL", "CPATH", "LIBRARY_PATH", "LD_LIBRARY_PATH"];

/// Where students' code runs.
#[derive(Clone)]
pub struct Sandbox {
    wrapper: Option<Wrapper>,
    environment: Environment,
}

impl Sandbox {
    /// The wrapper of `command`, or else that of `assignment`, or else ours, which is bubblewrap.
    ///
    /// # Errors
    /// If it cannot run, or if it lets a program read a private file of the user's, or `others_work`.
    pub fn tried(
        assignment: &Assignment,
        command: Option<&str>,
        others_work: Option<&Path>,
        control: &Control,
    ) -> Result<Self, Error> {
        let of_words = |words| Wrapper { words, assignment_folder: assignment.folder.clone() };
        let ours = ["sh", "-c", SANDBOX, "sandbox", FOLDER, SCRATCH].map(String::from);
        let words = command.map(split).transpose()?.filter(|words| !words.is_empty());
        let wrapper = words.map(of_words).or(assignment.wrapper.clone());
        let wrapper = Some(wrapper.unwrap_or(of_words(ours.into())));
        let sandbox = Self { wrapper, ..Self::none(assignment) };

        let folder = tempfile::tempdir()?;
        let home = sandbox.home(folder.path().canonicalize()?);
        home.check_wrapper(control)?;
        let private = tempfile::NamedTempFile::new()?;
        for path in [private.path()].into_iter().chain(others_work) {
            if home.can_read(&path.canonicalize()?, control)? {
                let cause = format!("the wrapper is no sandbox, as it shows {}", path.display());
                return Err(Error::Invalid(cause));
            }
        }
        Ok(sandbox)
    }

    /// None at all: students' code runs with the user's rights, and only its environment is cut.
    pub fn none(assignment: &Assignment) -> Self {
        let mut names: Vec<String> = PASSED_VARIABLES.map(String::from).into();
        names.extend_from_slice(&assignment.pass_environment);
        Self { wrapper: None, environment: Environment::Only(names) }
    }

    /// The home of a program in `folder`, which is an absolute path.
    pub(super) fn home(&self, folder: PathBuf) -> Home {
        let Self { wrapper, environment } = self.clone();
        Home { shown: folder.clone(), folder, wrapper, environment }
    }
}
