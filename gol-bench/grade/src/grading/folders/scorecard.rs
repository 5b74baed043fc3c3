//! What one submission earned, part by part. It is saved, so that grading can go on from it.

use gol_measure::{Grade, Record};
use serde::{Deserialize, Serialize};

use crate::grading::mark::{Mark, Standing};

/// One student's results.
#[derive(Clone, Serialize, Deserialize)]
pub(super) struct Scorecard {
    pub name: String,
    /// Stands for the student's files, and for all that decides how they are built and checked.
    pub fingerprint: String,
    pub parts: Vec<PartCard>,
}

/// The results of one part.
#[derive(Clone, Serialize, Deserialize)]
pub(super) struct PartCard {
    pub name: String,
    /// The most that right answers can earn.
    pub points: f64,
    /// The file that was graded.
    pub file: Option<String>,
    /// The other files that could have been.
    pub passed_over: Vec<String>,
    pub build_command: Option<String>,
    pub outcome: PartOutcome,
    /// `None` if the part has no points for that.
    pub efficiency: Option<Efficiency>,
}

/// How far a part got.
#[derive(Clone, Serialize, Deserialize)]
#[serde(rename_all = "snake_case")]
pub(super) enum PartOutcome {
    Missing {
        why: String,
    },
    /// Something other than the student's code is in the way.
    Undecided {
        why: String,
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
pub(super) struct GroupCard {
    pub name: String,
    pub result: GroupVerdict,
}

#[derive(Clone, Serialize, Deserialize)]
#[serde(rename_all = "snake_case")]
pub(super) enum GroupVerdict {
    Passed,
    Failed {
        summary: String,
        drawing: String,
        replay: String,
    },
    /// The program had already shown that it does not start, or does not end.
    Untried,
}

/// The points for efficiency, and how far the timing got.
#[derive(Clone, Serialize, Deserialize)]
pub(super) struct Efficiency {
    pub points: f64,
    /// Stands for the requirement and the job that it was timed on.
    pub fingerprint: String,
    pub state: TimingState,
}

#[derive(Clone, Serialize, Deserialize)]
#[serde(rename_all = "snake_case")]
pub(super) enum TimingState {
    Waiting,
    /// It could not be timed here.
    Hindered {
        why: String,
    },
    Timed {
        /// Why it was timed against itself on one CPU, if it was.
        alone_because: Option<String>,
        /// It has a file of its own, as a saved run.
        #[serde(skip)]
        record: Box<Record>,
    },
}

/// Points that have been earned, and those that still may be.
#[derive(Clone, Copy, Debug, Default, PartialEq)]
pub(super) struct Score {
    pub earned: f64,
    pub undecided: f64,
    pub most: f64,
}

impl Score {
    fn share_of(most: f64, share: f64) -> Self {
        Self { earned: in_hundredths(most * share), undecided: 0.0, most }
    }

    fn undecided(most: f64) -> Self {
        Self { earned: 0.0, undecided: most, most }
    }

    fn plus(self, other: Self) -> Self {
        Self {
            earned: in_hundredths(self.earned + other.earned),
            undecided: in_hundredths(self.undecided + other.undecided),
            most: in_hundredths(self.most + other.most),
        }
    }
}

impl std::fmt::Display for Score {
    fn fmt(&self, f: &mut std::fmt::Formatter<'_>) -> std::fmt::Result {
        write!(f, "{} of {}", self.earned, self.most)?;
        if self.undecided > 0.0 {
            write!(f, ", with {} undecided", self.undecided)?;
        }
        Ok(())
    }
}

fn in_hundredths(points: f64) -> f64 {
    (100.0 * points).round() / 100.0
}

impl Scorecard {
    pub(super) fn score(&self) -> Score {
        let mut score = Score::default();
        for part in &self.parts {
            score = score.plus(part.score());
        }
        score
    }

    /// What a person must look into before the score is final.
    pub(super) fn reviews(&self) -> Vec<String> {
        let mut reviews = Vec::new();
        for part in &self.parts {
            reviews.extend(part.review().map(|why| format!("{}: {why}", part.name)));
        }
        reviews
    }

    pub(super) fn grade(&self) -> Grade {
        let score = self.score();
        if in_hundredths(score.earned + score.undecided) < score.most {
            Grade::Fail
        } else if self.reviews().is_empty() {
            Grade::Pass
        } else {
            Grade::Inconclusive
        }
    }

    /// The same results as a class list's gradebook has them, with the first timing of any part.
    pub(super) fn mark(&self) -> Mark {
        let failure = self.parts.iter().find_map(PartCard::failure);
        let record = self.parts.iter().find_map(PartCard::record).cloned();
        let standing = match (failure, record) {
            (Some(failure), Some(record)) => {
                Standing::TimedAlone { failure, record: Box::new(record) }
            }
            (Some(failure), None) => Standing::Wrong { failure },
            (None, Some(record)) => Standing::after_timing(record),
            (None, None) if self.parts.iter().all(PartCard::is_right) => Standing::Right,
            (None, None) => Standing::Unchecked,
        };
        Mark { name: self.name.clone(), standing }
    }
}

impl PartCard {
    pub(super) fn score(&self) -> Score {
        self.answers_score().plus(self.efficiency_score().unwrap_or_default())
    }

    pub(super) fn answers_score(&self) -> Score {
        let share = match &self.outcome {
            PartOutcome::Undecided { .. } => return Score::undecided(self.points),
            PartOutcome::Missing { .. } | PartOutcome::Unbuilt { .. } => 0.0,
            PartOutcome::Checked { groups, .. } => {
                let passed = groups.iter().filter(|group| group.has_passed()).count();
                passed as f64 / groups.len().max(1) as f64
            }
        };
        Score::share_of(self.points, share)
    }

    /// Only a part that is wholly right can earn these points.
    pub(super) fn efficiency_score(&self) -> Option<Score> {
        let most = self.efficiency.as_ref()?.points;
        if self.review().is_some() {
            return Some(Score::undecided(most));
        }
        let has_passed = self.timing_grade() == Some(Grade::Pass);
        Some(Score::share_of(most, if has_passed { 1.0 } else { 0.0 }))
    }

    pub(super) fn is_right(&self) -> bool {
        match &self.outcome {
            PartOutcome::Checked { groups, .. } => groups.iter().all(GroupCard::has_passed),
            _ => false,
        }
    }

    pub(super) fn is_undecided(&self) -> bool {
        matches!(self.outcome, PartOutcome::Undecided { .. })
    }

    pub(super) fn record(&self) -> Option<&Record> {
        match &self.efficiency.as_ref()?.state {
            TimingState::Timed { record, .. } => Some(record),
            TimingState::Waiting | TimingState::Hindered { .. } => None,
        }
    }

    pub(super) fn set_timing(&mut self, state: TimingState, fingerprint: String) {
        if let Some(efficiency) = &mut self.efficiency {
            efficiency.state = state;
            efficiency.fingerprint = fingerprint;
        }
    }

    /// Forgets a timing that was of another job, or held to another requirement.
    pub(super) fn drop_timing_unless(&mut self, fingerprint: &str) {
        if self.efficiency.as_ref().is_some_and(|it| it.fingerprint != fingerprint) {
            self.set_timing(TimingState::Waiting, String::new());
        }
    }

    fn timing_grade(&self) -> Option<Grade> {
        Some(self.record()?.verdicts().first()?.grade)
    }

    /// Why some of its points are undecided, if they are.
    pub(super) fn review(&self) -> Option<String> {
        if let PartOutcome::Undecided { why } = &self.outcome {
            return Some(why.clone());
        }
        if !self.is_right() {
            return None;
        }
        match &self.efficiency.as_ref()?.state {
            TimingState::Waiting => Some("not timed yet".into()),
            TimingState::Hindered { why } => Some(format!("not timed: {why}")),
            TimingState::Timed { record, .. } => match record.verdicts().first() {
                Some(verdict) if verdict.grade == Grade::Inconclusive => {
                    Some(verdict.reason.clone())
                }
                Some(_) => None,
                None => Some("its timing has no verdict".into()),
            },
        }
    }

    /// The first thing that cost it points for right answers.
    pub(super) fn failure(&self) -> Option<String> {
        let why = match &self.outcome {
            PartOutcome::Missing { why } | PartOutcome::Unbuilt { why, .. } => why,
            PartOutcome::Checked { groups, .. } => groups.iter().find_map(GroupCard::summary)?,
            PartOutcome::Undecided { .. } => return None,
        };
        Some(format!("{}: {why}", self.name))
    }
}

impl GroupCard {
    fn has_passed(&self) -> bool {
        matches!(self.result, GroupVerdict::Passed)
    }

    fn summary(&self) -> Option<&String> {
        match &self.result {
            GroupVerdict::Failed { summary, .. } => Some(summary),
            GroupVerdict::Passed | GroupVerdict::Untried => None,
        }
    }
}

#[cfg(test)]
pub(super) mod tests {
    use gol_exec::machine::Machine;
    use gol_measure::{
        Kind, Probes, Profile, Requirement, RowSamples, Samples, Spec, WorkloadFacts,
    };

    use super::*;

    /// A program that takes `seconds` on four CPUs, and 8 s on one, as its baseline does.
    fn made_up(seconds: [f64; 6]) -> Record {
        let row = |engine: &str, kind, threads, seconds: [f64; 6]| RowSamples {
            engine: engine.into(),
            command: Some(engine.into()),
            kind,
            threads,
            width: 1000,
            height: 1000,
            generations: 8000,
            baseline: Some(0),
            samples: seconds.into(),
            probes: vec![Probes { before: vec![8.0; threads], after: vec![8.0; threads] }; 6],
            busy_cpus: Some(8.0 / seconds[0]),
            profile: Some(Profile { waiting: 1.0, ..Profile::default() }),
            ..RowSamples::default()
        };
        let machine = Machine {
            usable_cpus: 4,
            physical_cores: 4,
            affinity: Some(vec![0, 1, 2, 3]),
            ..Machine::default()
        };
        let samples = Samples {
            machine,
            rounds: 6,
            rows: vec![
                row("seq", Kind::Sequential, 1, [8.0; 6]),
                row("par", Kind::Parallel, 4, seconds),
            ],
            one_cpu_rows: vec![row("par", Kind::Parallel, 1, [8.0; 6])],
            ..Samples::default()
        };
        let (workloads, requirement) =
            (vec![WorkloadFacts::default()], Some(Requirement::ASSIGNMENT));
        Record::new(Spec { workloads, requirement, ..Spec::default() }, samples)
    }

    /// A parallel part of 15 and 15 points that passes `passed` of three groups. It takes
    /// `seconds` on four CPUs, against 8 s.
    pub(in super::super) fn part(passed: usize, seconds: [f64; 6]) -> PartCard {
        let mut groups = Vec::new();
        for number in 0..3 {
            let result = if number < passed { GroupVerdict::Passed } else { GroupVerdict::Untried };
            groups.push(GroupCard { name: format!("group {number}"), result });
        }
        let record = Box::new(made_up(seconds));
        let state = match passed {
            3 => TimingState::Timed { alone_because: None, record },
            _ => TimingState::Waiting,
        };
        PartCard {
            name: "parallel".into(),
            points: 15.0,
            file: Some("life.h".into()),
            passed_over: Vec::new(),
            build_command: None,
            outcome: PartOutcome::Checked { groups, notes: Vec::new() },
            efficiency: Some(Efficiency { points: 15.0, fingerprint: String::new(), state }),
        }
    }

    #[test]
    fn efficiency_is_earned_lost_or_held_for_review() {
        let score = |passed, seconds| part(passed, seconds).score().to_string();
        assert_eq!(score(3, [2.1; 6]), "30 of 30");
        assert_eq!(score(3, [6.0; 6]), "15 of 30");
        assert_eq!(score(3, [2.1, 2.2, 2.6, 2.7, 3.4, 3.5]), "15 of 30, with 15 undecided");
        assert_eq!(score(2, [2.1; 6]), "10 of 30");
    }
}
