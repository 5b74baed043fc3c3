//! What was seen of one submission, part by part. It is saved, so that grading can go on from it.

use gol_exec::Status;
use gol_measure::Record;
use serde::{Deserialize, Serialize};

use crate::assignment::Part;

/// The version of a marks folder, which each of its scorecards states.
pub(super) const VERSION: u32 = 1;
/// Where the student's files lie in a build folder.
pub(crate) const SUBMISSION: &str = "submission";

/// One student's results.
#[derive(Clone, Serialize, Deserialize)]
pub(crate) struct Scorecard {
    #[serde(default)]
    pub version: u32,
    pub name: String,
    /// Stands for the student's files, and for all that decides how they are built and checked.
    pub fingerprint: String,
    /// Stands for the files alone.
    #[serde(default)]
    pub files: String,
    pub parts: Vec<PartCard>,
}

/// The results of one part.
#[derive(Clone, Serialize, Deserialize)]
pub(crate) struct PartCard {
    pub name: String,
    /// The most that right answers can earn.
    pub points: f64,
    /// The teacher's decisions that it was built under: any file, and then any flags.
    #[serde(default)]
    pub built_with: Vec<String>,
    /// The file that was graded.
    pub file: Option<String>,
    /// The other files that could have been.
    pub passed_over: Vec<String>,
    /// A failure that an earlier check of the same files saw once. No later check takes it back.
    #[serde(default)]
    pub seen_once: Option<String>,
    pub build_command: Option<String>,
    pub outcome: PartOutcome,
    /// `None` if the part has no points for that.
    pub efficiency: Option<Efficiency>,
}

/// How far a part got.
#[derive(Clone, Serialize, Deserialize)]
#[serde(rename_all = "snake_case")]
pub(crate) enum PartOutcome {
    Missing {
        why: String,
        /// Some of the files that could hold it, though they did not fit.
        #[serde(default)]
        unused: Vec<String>,
    },
    /// Something other than the student's code is in the way.
    Undecided {
        why: String,
        #[serde(default)]
        output: String,
    },
    Unbuilt {
        why: String,
        output: String,
    },
    Checked {
        groups: Vec<GroupCard>,
        notes: Vec<String>,
    },
}

/// The result of one group of checks. Each group has an equal share of the points.
#[derive(Clone, Serialize, Deserialize)]
pub(crate) struct GroupCard {
    pub name: String,
    pub result: GroupVerdict,
}

#[derive(Clone, Serialize, Deserialize)]
#[serde(rename_all = "snake_case")]
pub(crate) enum GroupVerdict {
    Passed,
    /// It was seen to fail more than once.
    Failed {
        #[serde(default)]
        status: Status,
        /// Whether it failed every time, but in different ways.
        #[serde(default)]
        varies: bool,
        summary: String,
        drawing: String,
        replay: String,
    },
    /// It was seen to fail once, and never again.
    Unconfirmed {
        summary: String,
    },
    /// The checks were given up before they got to it.
    Untried,
}

/// The points for efficiency, and how far the timing got.
#[derive(Clone, Serialize, Deserialize)]
pub(crate) struct Efficiency {
    pub points: f64,
    /// Stands for the requirement, the job and the baseline that it was timed with.
    pub fingerprint: String,
    pub state: TimingState,
}

#[derive(Clone, Serialize, Deserialize)]
#[serde(rename_all = "snake_case")]
pub(crate) enum TimingState {
    Waiting,
    /// It could not be timed, and the next run tries again.
    Hindered {
        why: String,
    },
    /// It failed in one timing, and not in the next.
    Unconfirmed {
        summary: String,
    },
    Timed {
        /// Why it was timed against itself on one CPU, if it was.
        alone_because: Option<String>,
        /// It has a file of its own, as a saved run.
        #[serde(skip)]
        record: Box<Record>,
    },
}

impl Scorecard {
    /// The card of a submission that has not been looked at.
    pub(crate) fn blank(name: &str, fingerprint: String, files: String, parts: &[Part]) -> Self {
        let parts = parts.iter().map(PartCard::blank).collect();
        Self { version: VERSION, name: name.into(), fingerprint, files, parts }
    }
}

impl PartOutcome {
    pub(crate) fn undecided(why: String) -> Self {
        Self::Undecided { why, output: String::new() }
    }

    /// Why it was not checked, if it was not.
    pub(crate) fn why(&self) -> Option<&str> {
        match self {
            Self::Missing { why, .. } | Self::Undecided { why, .. } | Self::Unbuilt { why, .. } => {
                Some(why)
            }
            Self::Checked { .. } => None,
        }
    }
}

impl PartCard {
    pub(crate) fn blank(part: &Part) -> Self {
        Self {
            name: part.name.clone(),
            points: part.points.0,
            built_with: Vec::new(),
            file: None,
            passed_over: Vec::new(),
            seen_once: None,
            build_command: None,
            outcome: PartOutcome::undecided("not graded yet".into()),
            efficiency: part.efficiency_points.map(|points| Efficiency {
                points: points.0,
                fingerprint: String::new(),
                state: TimingState::Waiting,
            }),
        }
    }

    /// Any failure of these files that was seen once, in this check or an earlier one.
    pub(crate) fn unconfirmed(&self) -> Option<String> {
        let PartOutcome::Checked { groups, .. } = &self.outcome else {
            return self.seen_once.clone();
        };
        groups.iter().find_map(|group| match &group.result {
            GroupVerdict::Unconfirmed { summary } => Some(summary.clone()),
            _ => None,
        })
    }

    pub(crate) fn record(&self) -> Option<&Record> {
        match &self.efficiency.as_ref()?.state {
            TimingState::Timed { record, .. } => Some(record),
            _ => None,
        }
    }

    pub(crate) fn set_timing(&mut self, state: TimingState) {
        if let Some(efficiency) = &mut self.efficiency {
            efficiency.state = state;
        }
    }
}
