//! One run of one contender: what it is given, and what it gives back.

use gol_core::timeline::Timeline;
use gol_core::{Board, Control, Digest, Size};

pub use crate::machine::resources::Resources;
use crate::{Error, Status};

/// A library may visit every CPU for a moment as it starts, to learn what each is. A program has
/// left its own CPUs if it is away for more than this share of the time that counts.
const PASSING_VISITS: f64 = 0.25;

/// What to run.
pub struct Job<'a, T = Board> {
    /// A board, or whatever takes its place.
    pub board: &'a T,
    /// How far to advance it.
    pub generations: u64,
    /// The threads to ask for.
    pub threads: usize,
    /// The CPUs to keep to. Empty for any.
    pub cpus: &'a [usize],
    /// What can stop the run.
    pub control: &'a Control,
}

impl<'a, T> Job<'a, T> {
    /// The same job on another `board`.
    pub fn on<U>(&self, board: &'a U) -> Job<'a, U> {
        let Self { generations, threads, cpus, control, .. } = *self;
        Job { board, generations, threads, cpus, control }
    }
}

// These are not derived, since that would ask for a board that can be copied too.
impl<T> Clone for Job<'_, T> {
    fn clone(&self) -> Self {
        *self
    }
}

impl<T> Copy for Job<'_, T> {}

/// What to record of a run. Watching disturbs it, so its times are then not to be kept.
#[derive(Clone, Copy, PartialEq)]
pub enum Watching {
    /// Only its [`Sample`].
    Off,
    /// Also its timeline.
    On,
    /// Also its [`Resources`].
    Resources,
}

/// What is measured of every run, of an engine and of a program alike. Times are in seconds.
#[derive(Clone, Copy, Debug, Default, PartialEq)]
pub struct Sample {
    /// The whole call or process.
    pub wall: f64,
    /// The time of all its threads on a CPU, where the system says.
    pub cpu: Option<f64>,
    /// What the host of a virtual machine took from the job's CPUs meanwhile.
    pub stolen: f64,
    /// The time that it says it took.
    pub reported: Option<f64>,
    /// The workers that it says it had.
    pub workers: Option<usize>,
    /// The generations that it says it left between exchanges of ghost rows.
    pub depth: Option<usize>,
    /// The share of their time that several workers say they waited.
    pub wait_share: Option<f64>,
}

/// A run that gave an answer, right or not.
pub struct Finished<T = Answer> {
    /// What it gave.
    pub answer: T,
    /// How long it took.
    pub sample: Sample,
    /// If it was watched, and there was anything to see.
    pub timeline: Option<Timeline>,
    /// If they were watched.
    pub resources: Resources,
    /// Something odd about the answer that is no failure.
    pub note: Option<&'static str>,
}

impl<T> Finished<T> {
    /// Whether it moved to other CPUs than those of the job.
    pub fn left_its_cpus(&self) -> bool {
        let Sample { wall, reported, .. } = self.sample;
        let away = self.resources.share_on_other_cpus * wall;
        away > PASSING_VISITS * reported.unwrap_or(wall).min(wall)
    }

    /// The same run, with its answer wrapped by `wrap`.
    pub(crate) fn wrapped<U>(self, wrap: fn(T) -> U) -> Finished<U> {
        let Self { answer, sample, timeline, resources, note } = self;
        Finished { answer: wrap(answer), sample, timeline, resources, note }
    }
}

/// What a contender makes of a board.
pub enum Answer {
    /// All its cells.
    Board(Board),
    /// Only how many of them are alive.
    Count(u64),
}

impl Answer {
    /// The digest of its cells, if it has them.
    pub fn digest(&self) -> Option<Digest> {
        match self {
            Self::Board(board) => Some(board.digest()),
            Self::Count(_) => None,
        }
    }

    /// Its live cells.
    pub fn population(&self) -> u64 {
        match self {
            Self::Board(board) => board.population(),
            Self::Count(count) => *count,
        }
    }
}

/// A run that gave no answer, by the contender's own fault.
#[derive(Clone, Debug)]
pub struct Fault {
    /// Its kind.
    pub status: Status,
    /// What happened, in words.
    pub detail: String,
    /// Lines of its own output that show more, such as a sanitizer's report. Often empty.
    pub report: String,
}

impl Fault {
    /// One that has no report.
    pub fn new(status: Status, detail: impl Into<String>) -> Self {
        Self { status, detail: detail.into(), report: String::new() }
    }

    /// Whether a sanitizer saw two threads race.
    pub fn is_data_race(&self) -> bool {
        self.report.lines().next().is_some_and(|line| line.to_lowercase().contains("data race"))
    }

    /// The same fault in `reference`, which leaves nothing to check against, and so is an error.
    pub fn in_reference(self, reference: &str, size: Size) -> Error {
        let Self { status, detail, .. } = self;
        Error::Invalid(format!("{reference} failed on a {size} board: {status}: {detail}"))
    }
}

/// The contender's result. The error around it is ours or the machine's, and ends the whole
/// command.
pub type Attempt<T = Answer> = Result<Finished<T>, Fault>;
