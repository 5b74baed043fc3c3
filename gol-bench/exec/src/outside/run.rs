//! One run of a program, and who is to blame if it goes wrong.

use std::fs;
use std::fs::File;
use std::path::{MAIN_SEPARATOR, Path, PathBuf};
use std::process::{Command, Stdio};

use gol_io::WriteOptions;

use super::answer::Outputs;
use super::placeholders::{FOLDER, SCRATCH, Values};
use super::process::{Confinement, Ended, Fate, with_survivors};
use super::protocol::WILDCARD;
use super::scratch::{Scratch, unwritable};
use super::{answer, hints, launch, said, sanitizer};
use crate::job::{Answer, Attempt, Fault, Finished, Job, Sample, Watching};
use crate::{Error, Program, Status};

/// The variables in which a program finds its number of threads.
pub const THREAD_VARIABLES: [&str; 2] = ["GOL_THREADS", "OMP_NUM_THREADS"];
/// The variable in which a sandbox finds the CPUs that it is to show.
const CPUS_VARIABLE: &str = "GOL_CPUS";

/// Output is endless once it passes this, and so much more for each cell.
const OUTPUT_BYTES: u64 = 64 << 20;
const OUTPUT_BYTES_PER_CELL: u64 = 32;
/// A program that writes no more than this beside its answer is not what filled the disk.
const MODEST_OUTPUT_BYTES: u64 = 1 << 20;

const SURVIVOR_NOTE: &str = "it left a process running that could not be ended";

impl Program {
    /// Runs it once, with its files in a folder of their own.
    pub fn run(&self, job: Job<'_>, watching: Watching) -> Result<Attempt, Error> {
        let run = ProgramRun::new(self, job)?;
        run.unless_out_of_room(run.attempt(watching)?)
    }

    /// The answer of a reference program, whose failure leaves nothing to check against.
    pub fn trusted_answer(&self, job: Job<'_>) -> Result<Answer, Error> {
        match self.run(job, Watching::Off)? {
            Ok(run) => Ok(run.answer),
            Err(fault) => Err(fault.in_reference(Self::AS_REFERENCE, job.board.size())),
        }
    }
}

/// One run of a program.
struct ProgramRun<'a> {
    program: &'a Program,
    job: Job<'a>,
    scratch: Scratch,
    values: Values,
}

impl<'a> ProgramRun<'a> {
    fn new(program: &'a Program, job: Job<'a>) -> Result<Self, Error> {
        let scratch = Scratch::with_depth(program.protocol.depth())?;
        let mut values = Values::of_numbers(job.threads, job.board.size(), job.generations);
        match &program.home {
            Some(home) => {
                // Short names suit programs that copy them into small buffers, or add to them.
                program.protocol.name_files(&mut values, Path::new(""));
                values.set(FOLDER, home.folder.display());
                values.set(SCRATCH, scratch.work().display());
            }
            None => program.protocol.name_files(&mut values, &scratch.work()),
        }
        Ok(Self { program, job, scratch, values })
    }

    /// Runs the program, and reads its answer.
    fn attempt(&self, watching: Watching) -> Result<Attempt, Error> {
        self.make_folders()?;
        let mut command = self.command();
        command.stdin(self.write_input()?);
        command.stdout(self.scratch.create(&self.scratch.stdout())?);
        command.stderr(self.scratch.create(&self.scratch.stderr())?);

        let updates = self.job.board.size().cells().saturating_mul(self.job.generations);
        let confinement = Confinement {
            scratch: &self.scratch,
            timeout: self.program.timeout.for_updates(updates),
            memory_bytes: self.program.memory_bytes,
            outputs: self.outputs(),
            output_bytes: self.with_room_for_the_board(OUTPUT_BYTES),
            cpus: self.job.cpus,
            control: self.job.control,
        };
        let fate = confinement.run(command, watching)?;
        if let Some(fault) = sanitizer::fault_in(&self.scratch.stderr()) {
            return Ok(Err(fault));
        }
        match fate {
            Fate::Ended(ended) if ended.status.success() => Ok(self.read_answer(ended)),
            Fate::Ended(ended) => {
                self.check_helpers()?;
                Ok(Err(with_survivors(self.bad_ending(&ended), &ended.survivors)))
            }
            Fate::NotStarted(error) => {
                self.check_helpers()?;
                Ok(Err(self.missing(&error.to_string())))
            }
            Fate::Stopped(mut fault) => {
                fault.detail = said::added_to(fault.detail, &self.scratch);
                Ok(Err(Fault { report: said::last_lines(&self.scratch), ..fault }))
            }
        }
    }

    fn with_room_for_the_board(&self, bytes: u64) -> u64 {
        bytes + OUTPUT_BYTES_PER_CELL * self.job.board.size().cells()
    }

    /// The path of the file that the protocol calls `name`.
    fn path_of(&self, name: &str) -> PathBuf {
        self.scratch.work().join(self.values.fill(name))
    }

    /// The file of the answer, if it has one and its name is known beforehand.
    fn answer_file(&self) -> Option<PathBuf> {
        let name = self.program.protocol.output.file.as_ref()?;
        (!name.contains(WILDCARD)).then(|| self.path_of(name))
    }

    fn outputs(&self) -> Vec<PathBuf> {
        let mut outputs = vec![self.scratch.stdout(), self.scratch.stderr()];
        outputs.extend(self.answer_file());
        outputs
    }

    fn make_folders(&self) -> Result<(), Error> {
        let protocol = &self.program.protocol;
        let mut folders = protocol.needed_folders(&self.values);
        folders.extend(protocol.outer_folders.iter().map(|name| self.values.fill(name)));
        for folder in folders {
            fs::create_dir_all(self.scratch.work().join(folder)).map_err(unwritable)?;
        }
        Ok(())
    }

    /// Writes the board, and gives the program's standard input.
    fn write_input(&self) -> Result<Stdio, Error> {
        let input = &self.program.protocol.input;
        let Some(choice) = input.format() else { return Ok(Stdio::null()) };
        let path = input.file().map_or(self.scratch.stdin(), |name| self.path_of(name));
        let file = self.scratch.create(&path)?;

        let mut options = WriteOptions::default();
        options.life_cycles = Some(self.job.generations);
        options.marks = choice.marks;
        match gol_io::write(&file, self.job.board, choice.format, &options) {
            Err(gol_io::Error::Io(error)) => return Err(unwritable(error)),
            other => other?,
        }
        if self.program.protocol.output.file.as_ref().is_some_and(|name| name.contains(WILDCARD)) {
            file.set_modified(answer::UNTOUCHED)?;
        }
        Ok(if input.file().is_some() { Stdio::null() } else { File::open(&path)?.into() })
    }

    /// The user's own words, ready to run.
    fn own_words(&self) -> Vec<String> {
        let mut words = Vec::new();
        for (index, word) in self.program.command.words.iter().enumerate() {
            let word = match &self.program.home {
                Some(_) if index == 0 => launch::anchor_program(word),
                Some(home) if !self.is_protocol_file(word) => home.anchor(word),
                _ => word.clone(),
            };
            words.push(self.values.fill(&word));
        }
        words
    }

    /// A stale file of that name beside the program must not take the place of this run's.
    fn is_protocol_file(&self, word: &str) -> bool {
        let protocol = &self.program.protocol;
        protocol.input.file() == Some(word) || protocol.output.file.as_deref() == Some(word)
    }

    fn command(&self) -> Command {
        let line = &self.program.command;
        let fill = |word: &String| self.values.fill(word);
        let mut words: Vec<String> = line.launcher.iter().map(fill).collect();
        words.extend(self.own_words());
        words.extend(line.arguments.iter().map(fill));

        let mut variables = Vec::new();
        for name in THREAD_VARIABLES {
            variables.push(format!("{name}={}", self.job.threads));
        }
        variables.extend(self.cpus_to_show().map(|cpus| format!("{CPUS_VARIABLE}={cpus}")));
        variables.extend(line.variables.iter().map(fill));
        match &self.program.home {
            Some(home) => {
                let mut command = home.command(&words, &variables, &self.scratch.shown());
                command.current_dir(self.scratch.work());
                command
            }
            None => launch::command(&words, &launch::Environment::Whole, &variables),
        }
    }

    /// A list of as many CPUs as the job has threads: its own, and made-up ones for any more.
    fn cpus_to_show(&self) -> Option<String> {
        let own = Some(self.job.cpus).filter(|cpus| !cpus.is_empty())?;
        let others = (0..).filter(|cpu| !own.contains(cpu));
        let mut cpus: Vec<usize> =
            own.iter().copied().chain(others).take(self.job.threads).collect();
        cpus.sort_unstable();
        Some(cpus.iter().map(usize::to_string).collect::<Vec<_>>().join(","))
    }

    fn read_answer(&self, ended: Ended) -> Attempt {
        let outputs = Outputs {
            protocol: &self.program.protocol,
            scratch: &self.scratch,
            values: &self.values,
            input: self.job.board,
            most_bytes: self.with_room_for_the_board(OUTPUT_BYTES),
            is_sandboxed: self.program.home.as_ref().is_some_and(|home| home.wrapper.is_some()),
        };
        let (answer, note) =
            outputs.answer().map_err(|fault| with_survivors(fault, &ended.survivors))?;
        Ok(Finished {
            answer,
            sample: Sample {
                wall: ended.wall,
                cpu: ended.cpu,
                reported: outputs.seconds(),
                ..Sample::default()
            },
            timeline: ended.timeline,
            resources: ended.resources,
            note: if ended.survivors.is_empty() { note } else { Some(SURVIVOR_NOTE) },
        })
    }

    /// Checks that a failure is not that of the wrapper, or of a launcher that is not there.
    fn check_helpers(&self) -> Result<(), Error> {
        if let Some(launcher) = self.program.command.launcher.first()
            && !launch::is_installed(&self.values.fill(launcher))
        {
            return Err(Error::Invalid(format!("the launcher {launcher:?} is not installed")));
        }
        match &self.program.home {
            Some(home) => home.check_wrapper(self.job.control),
            None => Ok(()),
        }
    }

    /// The fault of a run that ended with an error. Where a wrapper, a launcher or `env` came
    /// first, that may mean that the program never started.
    fn bad_ending(&self, ended: &Ended) -> Fault {
        let name = self.own_words().swap_remove(0);
        let is_path = launch::is_path(&name);
        if is_path && !Path::new(&name).exists() && !launch::is_installed(&name) {
            return self.missing("there is no such file");
        }
        // A launcher such as `python3` takes files that could not be run alone.
        let runs_alone = self.program.command.launcher.is_empty();
        if is_path && runs_alone && hints::flaw_in_file(Path::new(&name)).is_some() {
            return self.missing(&format!("it ended with {}", ended.status));
        }

        let mut fault = launch::crash(ended.status, &self.scratch);
        let is_wrapped = self.program.home.as_ref().is_some_and(|home| home.wrapper.is_some());
        if is_wrapped && ended.status.code() == Some(launch::COMMAND_NOT_FOUND) {
            return self.missing(&format!("under the wrapper, {}", fault.detail));
        }
        if let Some(hint) = hints::needs_a_shell(&self.program.command.words) {
            fault.detail += &format!("; {hint}");
        }
        fault
    }

    /// The fault of a program that could not be started, with `cause` if no better one is found.
    fn missing(&self, cause: &str) -> Fault {
        let written = &self.program.command.words[0];
        let name = self.own_words().swap_remove(0);
        let folder =
            if self.program.home.is_some() { self.values.fill(FOLDER) } else { ".".into() };

        let cause = if let Some(hint) = hints::needs_a_shell(std::slice::from_ref(written)) {
            hint
        } else if !launch::is_path(&name)
            && launch::program_at(Path::new(&folder).join(&name)).is_some()
        {
            format!("{cause}; for the one in this folder, write .{MAIN_SEPARATOR}{name}")
        } else {
            hints::flaw_in_file(Path::new(&name)).unwrap_or(cause.into())
        };
        Fault::new(Status::Missing, format!("{written:?} cannot be started: {cause}"))
    }

    /// `attempt`, unless the disk is full. Then even an answer that can be read may be cut short.
    fn unless_out_of_room(&self, attempt: Attempt) -> Result<Attempt, Error> {
        let Err(full) = self.scratch.check_room() else { return Ok(attempt) };
        let mut sizes: Vec<u64> = self.scratch.files().iter().map(|file| file.bytes).collect();
        for output in [self.scratch.stdout(), self.scratch.stderr()] {
            sizes.extend(output.metadata().map(|file| file.len()));
        }
        let bytes = sizes.into_iter().fold(0, u64::saturating_add);
        if bytes <= self.with_room_for_the_board(MODEST_OUTPUT_BYTES) {
            return Err(full);
        }
        let detail = format!("it wrote {} MiB, until the temporary folder was full", bytes >> 20);
        Ok(Err(Fault::new(Status::Endless, detail)))
    }
}
