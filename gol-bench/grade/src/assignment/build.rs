//! Running a build command, under the same wrapper and limits as the program that it makes.

use std::io::Read;
use std::path::Path;
use std::process::Stdio;

use gol_core::Control;
use gol_exec::job::{Fault, Watching};
use gol_exec::outside::command_line::take_variables;
use gol_exec::outside::launch::is_installed;
use gol_exec::outside::process::{Confinement, Fate};
use gol_exec::outside::scratch::{Scratch, open_plain};
use gol_exec::{Error, Status};

use super::Assignment;

/// A compiler's first messages are the ones that matter.
const KEPT_OUTPUT_BYTES: u64 = 64 << 10;
/// A build that prints more than this is stopped.
const MOST_OUTPUT_BYTES: u64 = 64 << 20;

/// How a build went.
pub struct Build {
    /// None, if it succeeded.
    pub fault: Option<Fault>,
    /// The start of what it printed, on both outputs.
    pub output: String,
}

impl Assignment {
    /// Runs the words of `command` in `folder`. No shell runs them.
    ///
    /// # Errors
    /// Only where the submission is not to blame: the compiler is not installed, the wrapper does
    /// not work, the disk is full, or `control` asks for a stop.
    pub fn build(
        &self,
        command: &[String],
        folder: &Path,
        control: &Control,
    ) -> Result<Build, Error> {
        let mut words = command.to_vec();
        let variables = take_variables(&mut words);
        let Some(tool) = words.first() else {
            return Err(Error::Invalid("the build command is empty".into()));
        };
        let home = self.home(folder)?;
        let scratch = Scratch::new()?;
        let log = scratch.create(&scratch.stdout())?;
        let mut command = home.command(&words, &variables, &home.folder);
        command.stdin(Stdio::null()).stdout(log.try_clone()?).stderr(log);

        let confinement = Confinement {
            scratch: &scratch,
            timeout: self.limits.build,
            memory_bytes: self.limits.memory_bytes,
            outputs: vec![scratch.stdout()],
            output_bytes: MOST_OUTPUT_BYTES,
            cpus: &[],
            control,
        };
        let fault = match confinement.run(command, Watching::Off)? {
            Fate::Ended(ended) if ended.status.success() => None,
            Fate::Ended(ended) => {
                let detail = format!("it ended with {}", ended.status);
                Some(Fault { status: Status::Crashed, detail })
            }
            Fate::NotStarted(error) => {
                let detail = format!("{tool:?} cannot be started: {error}");
                Some(Fault { status: Status::Missing, detail })
            }
            Fate::Stopped(fault) => Some(fault),
        };

        if fault.is_some() {
            scratch.check_room()?;
            home.check_wrapper(control)?;
            // A tool with a path, such as ./configure, is the submission's to bring.
            if !tool.contains('/') && !is_installed(tool) {
                return Err(Error::Invalid(format!("a build needs {tool:?}; install it")));
            }
        }
        let mut output = Vec::new();
        if let Ok(log) = open_plain(&scratch.stdout()) {
            log.take(KEPT_OUTPUT_BYTES).read_to_end(&mut output)?;
        }
        Ok(Build { fault, output: String::from_utf8_lossy(&output).into_owned() })
    }
}
