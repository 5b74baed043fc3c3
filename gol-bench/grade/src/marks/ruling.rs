//! From what was seen and what the teacher decided, to points.
//!
//! Points are held for review unless there is evidence for earning or for losing them:
//!
//! | They are | If |
//! |---|---|
//! | Earned | The program passed every test of a group, or its timing is a PASS |
//! | Lost | It gave answers, and failed a group more than once, in the same way or as a race; or its timing is a FAIL; or it is not wholly right, and so is not timed; or nothing was handed in that could be it |
//! | Either | The teacher says so |

use std::fmt;

use gol_exec::Status;
use gol_measure::Grade;

use super::decisions::{Decisions, Loss};
use super::scorecard::{
    Efficiency, GroupCard, GroupVerdict, PartCard, PartOutcome, Scorecard, TimingState,
};
use crate::assignment::Points;

/// Points that have been earned, and those that still may be.
#[derive(Clone, Copy, Debug, Default, PartialEq)]
pub(crate) struct Score {
    pub earned: f64,
    pub undecided: f64,
    pub most: f64,
}

/// The points for one thing.
#[derive(Clone, Default)]
pub(crate) struct Ruling {
    pub score: Score,
    /// What a person must look into. Without that, the score is final.
    pub review: Option<String>,
    /// Whether it is known to fall short. The score cannot show that where it is out of 0.
    pub falls_short: bool,
    pub is_the_teachers: bool,
}

/// The points of one part.
pub(crate) struct PartMarks<'a> {
    pub card: &'a PartCard,
    pub answers: Ruling,
    pub efficiency: Option<Ruling>,
    pub comment: Option<&'a str>,
}

/// The points of one submission.
pub(crate) struct Marks<'a> {
    pub name: &'a str,
    pub parts: Vec<PartMarks<'a>>,
    /// The teacher's whole score, in place of the sum of the parts.
    pub decided: Option<f64>,
    pub comment: Option<&'a str>,
}

impl<'a> Marks<'a> {
    pub(crate) fn of(card: &'a Scorecard, decisions: &'a Decisions) -> Self {
        let whole = decisions.on(&card.name, None);
        Self {
            name: &card.name,
            parts: card
                .parts
                .iter()
                .map(|part| PartMarks::of(&card.name, part, decisions))
                .collect(),
            decided: whole.and_then(|it| it.points).map(|Points(points)| points),
            comment: whole.and_then(|it| it.comment.as_deref()),
        }
    }

    pub(crate) fn score(&self) -> Score {
        let sum = self.parts.iter().map(PartMarks::score).fold(Score::default(), Score::plus);
        self.decided.map_or(sum, |points| Ruling::earning(points, sum.most).score)
    }

    /// What a person must look into before the score is final.
    pub(crate) fn reviews(&self) -> Vec<String> {
        let open = self.parts.iter().filter(|_| self.decided.is_none());
        open.filter_map(|part| Some(format!("{}: {}", part.card.name, part.review()?))).collect()
    }
}

impl<'a> PartMarks<'a> {
    fn of(student: &str, card: &'a PartCard, decisions: &'a Decisions) -> Self {
        let decision = decisions.on(student, Some(&card.name));
        // What the graded file loses, the file that was meant might have earned.
        let is_in_doubt = !card.passed_over.is_empty() && !decisions.accepts(Loss::ChosenFile);
        let settled = |points: Option<Points>, ruling: Ruling| match points {
            Some(Points(points)) => {
                Ruling { is_the_teachers: true, ..Ruling::earning(points, ruling.score.most) }
            }
            None if is_in_doubt && decision.is_none_or(|it| it.points.is_none()) => {
                ruling.holding_what_is_lost(card)
            }
            None => ruling,
        };

        let answers = settled(decision.and_then(|it| it.points), rule_on_answers(card, decisions));
        let efficiency = card.efficiency.as_ref().map(|efficiency| {
            let ruling = rule_on_efficiency(card, efficiency, &answers);
            settled(decision.and_then(|it| it.efficiency_points), ruling)
        });
        Self { card, answers, efficiency, comment: decision.and_then(|it| it.comment.as_deref()) }
    }

    pub(crate) fn score(&self) -> Score {
        self.efficiency.iter().fold(self.answers.score, |sum, ruling| sum.plus(ruling.score))
    }

    pub(crate) fn review(&self) -> Option<&str> {
        [&self.answers]
            .into_iter()
            .chain(&self.efficiency)
            .find_map(|ruling| ruling.review.as_deref())
    }

    /// Whether it has a program that passed every check, or that the teacher gave all their points.
    pub(crate) fn is_right(&self) -> bool {
        let has_a_program = matches!(self.card.outcome, PartOutcome::Checked { .. });
        has_a_program && self.answers.review.is_none() && !self.answers.falls_short
    }
}

fn rule_on_answers(card: &PartCard, decisions: &Decisions) -> Ruling {
    let unless_accepted = |loss: Loss, why: String| {
        if decisions.accepts(loss) {
            Ruling::lost(card.points)
        } else {
            Ruling::held(card.points, why)
        }
    };
    let groups = match &card.outcome {
        PartOutcome::Missing { unused, .. } if unused.is_empty() => {
            return Ruling::lost(card.points);
        }
        PartOutcome::Missing { why, unused } => {
            let why = format!("{why}, but there is also {}", unused.join(" and "));
            return unless_accepted(Loss::NoFile, why);
        }
        PartOutcome::Unbuilt { why, .. } => return unless_accepted(Loss::Unbuilt, why.clone()),
        PartOutcome::Undecided { why, .. } => return Ruling::held(card.points, why.clone()),
        PartOutcome::Checked { groups, .. } => groups,
    };

    let gave_an_answer = |group: &GroupCard| {
        matches!(
            group.result,
            GroupVerdict::Passed | GroupVerdict::Failed { status: Status::Wrong, .. }
        )
    };
    if let Some(failure) = first_failure(groups).filter(|_| !groups.iter().any(gave_an_answer)) {
        return unless_accepted(
            Loss::NoAnswer,
            format!("it never gave an answer that could be read: {failure}"),
        );
    }

    let (mut passed, mut open, mut review) = (0.0, 0.0, None);
    for GroupCard { name, result } in groups {
        let why = match result {
            GroupVerdict::Passed => {
                passed += 1.0;
                continue;
            }
            GroupVerdict::Failed { varies: true, .. } if !decisions.accepts(Loss::Varying) => {
                format!(
                    "it fails {name} in another way each time, so one race may be the whole cause"
                )
            }
            GroupVerdict::Failed { .. } => continue,
            GroupVerdict::Untried if decisions.accepts(Loss::Untried) => continue,
            GroupVerdict::Untried => "hangs, or a fault in every run, cut the checks short".into(),
            GroupVerdict::Unconfirmed { summary } => format!("it failed only once: {summary}"),
        };
        open += 1.0;
        review.get_or_insert(why);
    }
    let share = |count: f64| in_hundredths(card.points * count / groups.len() as f64);
    let undecided = in_hundredths(share(passed + open) - share(passed));
    let score = Score { earned: share(passed), undecided, most: card.points };
    Ruling {
        score,
        review,
        falls_short: first_failure(groups).is_some() || passed + open < groups.len() as f64,
        is_the_teachers: false,
    }
}

/// Only a part that is wholly right can earn these points.
fn rule_on_efficiency(card: &PartCard, efficiency: &Efficiency, answers: &Ruling) -> Ruling {
    let most = efficiency.points;
    if answers.falls_short {
        return Ruling::lost(most);
    }
    let why = match &efficiency.state {
        TimingState::Waiting if card.outcome.why().is_some() => {
            "there is no program to time".into()
        }
        TimingState::Waiting => "not timed yet".into(),
        TimingState::Hindered { why } => format!("not timed: {why}"),
        TimingState::Unconfirmed { summary } => format!("it failed only once: {summary}"),
        TimingState::Timed { record, .. } => match record.verdicts().first() {
            Some(verdict) if verdict.grade == Grade::Pass => return Ruling::earning(most, most),
            Some(verdict) if verdict.grade == Grade::Fail => return Ruling::lost(most),
            Some(verdict) => verdict.reason.clone(),
            None => "its timing has no verdict".into(),
        },
    };
    Ruling::held(most, why)
}

/// What went wrong in the first group that failed.
pub(super) fn first_failure(groups: &[GroupCard]) -> Option<&String> {
    groups.iter().find_map(|group| match &group.result {
        GroupVerdict::Failed { summary, .. } => Some(summary),
        _ => None,
    })
}

impl Ruling {
    fn earning(earned: f64, most: f64) -> Self {
        let score = Score { earned, undecided: 0.0, most };
        Self { score, falls_short: earned < most, ..Self::default() }
    }

    fn lost(most: f64) -> Self {
        Self { falls_short: true, ..Self::earning(0.0, most) }
    }

    fn held(most: f64, why: String) -> Self {
        let score = Score { earned: 0.0, undecided: most, most };
        Self { score, review: Some(why), ..Self::default() }
    }

    fn holding_what_is_lost(mut self, card: &PartCard) -> Self {
        if self.falls_short {
            self.falls_short = false;
            self.score.undecided = in_hundredths(self.score.most - self.score.earned);
            let file = card.file.as_deref().unwrap_or_default();
            self.review = Some(format!(
                "{file} lost points, but {} may be meant",
                card.passed_over.join(" or ")
            ));
        }
        self
    }
}

impl Score {
    /// Whether any points are lost for good.
    pub(crate) fn has_lost(self) -> bool {
        in_hundredths(self.earned + self.undecided) < in_hundredths(self.most)
    }

    fn plus(self, other: Self) -> Self {
        Self {
            earned: in_hundredths(self.earned + other.earned),
            undecided: in_hundredths(self.undecided + other.undecided),
            most: in_hundredths(self.most + other.most),
        }
    }
}

impl fmt::Display for Score {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        write!(f, "{} of {}", self.earned, self.most)?;
        if self.undecided > 0.0 {
            write!(f, ", with {} undecided", self.undecided)?;
        }
        Ok(())
    }
}

pub(super) fn in_hundredths(points: f64) -> f64 {
    (100.0 * points).round() / 100.0
}
