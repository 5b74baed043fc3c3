//! The teacher's decisions: `decisions.toml` in the marks folder.

use std::collections::{HashMap, HashSet};
use std::path::Path;

use gol_exec::Error;
use gol_exec::files::read_text;
use serde::Deserialize;
use toml::Spanned;

use crate::assignment::{Assignment, Mistake, Points};
use crate::class::{Class, Matcher, Seat, Seating};

/// What a new marks folder gets. It decides nothing.
pub(super) const TEMPLATE: &str = include_str!("../../starter/decisions.toml");
const MOST_MEBIBYTES: usize = 16;
const TWICE: &str = "there is a decision on this already; join the two";

/// A way of losing points that the teacher must look at, and can accept for the whole class.
#[derive(Clone, Copy, Debug, Deserialize, PartialEq)]
#[serde(rename_all = "kebab-case")]
pub(super) enum Loss {
    Unbuilt,
    /// No file fitted, though some were left unused.
    NoFile,
    /// The program ran, and its answer was never found.
    NoAnswer,
    /// The checks were given up before some group.
    Untried,
    /// A group failed every time, but in different ways.
    Varying,
    /// Another file could have been meant.
    ChosenFile,
    NoSubmission,
}

#[derive(Default, Deserialize)]
#[serde(default, deny_unknown_fields)]
struct WholeTable {
    flags: Option<Spanned<String>>,
    accept: Vec<Loss>,
    column: Option<Spanned<String>>,
    out_of: Option<Points>,
    decision: Vec<Spanned<Decision>>,
}

/// What the teacher says of one student, or of one part of theirs.
#[derive(Deserialize)]
#[serde(deny_unknown_fields)]
pub(super) struct Decision {
    name: String,
    part: Option<String>,
    file: Option<String>,
    pub points: Option<Points>,
    pub efficiency_points: Option<Points>,
    pub comment: Option<String>,
    /// An identifier or a name from the roster.
    roster: Option<String>,
    /// Whether the submission is nobody's, and is to have no row.
    #[serde(default)]
    ignore: bool,
}

/// All that the teacher has decided. The default is nothing.
#[derive(Default)]
pub struct Decisions {
    flags: Vec<String>,
    accepted: Vec<Loss>,
    /// The place of the assignment among the roster's columns.
    pub(super) column: Option<usize>,
    pub(super) out_of: Option<f64>,
    /// By the names of the student and of any part.
    each: HashMap<(String, Option<String>), Decision>,
    pub(super) seating: Seating,
    /// The scores of students who handed in nothing, by their places in the roster.
    pub(super) of_the_absent: HashMap<usize, f64>,
}

impl Decisions {
    /// Reads the file at `path`, whose names must be those of `class` and `assignment`.
    pub(super) fn read(path: &Path, class: &Class, assignment: &Assignment) -> Result<Self, Error> {
        let text = read_text(path, MOST_MEBIBYTES)?;
        Self::parse(&text, class, assignment).map_err(|mistake| mistake.in_file(&text, path))
    }

    pub(super) fn parse(
        text: &str,
        class: &Class,
        assignment: &Assignment,
    ) -> Result<Self, Mistake> {
        let table: WholeTable = toml::from_str(text)?;
        let out_of = table.out_of.map(|Points(points)| points);
        let mut decisions = Self { accepted: table.accept, out_of, ..Self::default() };
        if let Some(key) = &table.flags {
            let flags = shlex::split(key.get_ref());
            decisions.flags =
                flags.ok_or_else(|| Mistake::at(key, "there is an unclosed quote"))?;
        }
        if let (Some(key), Some(roster)) = (&table.column, &class.roster) {
            let column = roster.titles.iter().position(|title| title == key.get_ref());
            decisions.column =
                Some(column.ok_or_else(|| Mistake::at(key, "the roster has no such column"))?);
        }

        let submitted: HashSet<&str> = class.names().collect();
        let matcher = class.roster.as_ref().map(Matcher::new);
        let student = |text: &str| matcher.as_ref()?.student(text);
        let (on_submissions, on_others): (Vec<_>, Vec<_>) =
            table.decision.into_iter().partition(|it| submitted.contains(&*it.get_ref().name));

        let mut seats = HashMap::new();
        for spanned in on_submissions {
            let decision = spanned.get_ref();
            let key = (decision.name.clone(), decision.part.clone());
            let twice = decisions.each.contains_key(&key).then(|| TWICE.into());
            if let Some(cause) = twice.or_else(|| decision.flaw(assignment)) {
                return Err(Mistake::at(&spanned, cause));
            }
            if decision.ignore {
                seats.insert(decision.name.clone(), Seat::Ignored);
            } else if let Some(text) = &decision.roster {
                let cause = "`roster` needs a whole identifier or name that one student has";
                let student = student(text).ok_or_else(|| Mistake::at(&spanned, cause))?;
                seats.insert(decision.name.clone(), Seat::Of(vec![student]));
            }
            decisions.each.insert(key, spanned.into_inner());
        }
        decisions.seating = Seating::of(class, &seats);

        let absent: HashSet<usize> = decisions.seating.absent.iter().map(|(it, _)| *it).collect();
        for spanned in on_others {
            let decision = spanned.get_ref();
            let name = &decision.name;
            let cause = match (student(name).filter(|it| absent.contains(it)), decision.points) {
                (None, _) => Some(format!(
                    "{name:?} is no submission; write the `name` of grades.csv, or for a student \
                     who handed in nothing, an identifier from the roster"
                )),
                (Some(student), Some(Points(points))) if decision.part.is_none() => {
                    let earlier = decisions.of_the_absent.insert(student, points);
                    earlier.map(|_| TWICE.into()).or_else(|| decision.flaw(assignment))
                }
                _ => Some("a student who has no submission needs `points`, and no `part`".into()),
            };
            if let Some(cause) = cause {
                return Err(Mistake::at(&spanned, cause));
            }
        }
        Ok(decisions)
    }

    /// The decision on a student's `part`, or without one on the whole submission.
    pub(super) fn on(&self, name: &str, part: Option<&str>) -> Option<&Decision> {
        self.each.get(&(name.into(), part.map(String::from)))
    }

    pub(super) fn accepts(&self, loss: Loss) -> bool {
        self.accepted.contains(&loss)
    }

    /// For every compiler of C and C++.
    pub(crate) fn flags(&self) -> &[String] {
        &self.flags
    }

    /// The file that is meant for a student's `part`.
    pub(crate) fn file(&self, name: &str, part: &str) -> Option<&str> {
        self.on(name, Some(part))?.file.as_deref()
    }

    /// All that they change in how a student's `part` is built.
    pub(crate) fn on_the_build_of(&self, name: &str, part: &str) -> Vec<String> {
        self.file(name, part).map(String::from).into_iter().chain(self.flags.clone()).collect()
    }
}

impl Decision {
    /// What makes no sense in it, if anything.
    fn flaw(&self, assignment: &Assignment) -> Option<String> {
        let most = |points: Option<Points>| points.map_or(0.0, |Points(most)| most);
        let too_many = |points: Option<Points>, most: f64| {
            points.filter(|it| it.0 > most).map(|it| format!("{} is over the most, {most}", it.0))
        };
        let Some(name) = &self.part else {
            if self.file.is_some() || self.efficiency_points.is_some() {
                return Some("`file` and `efficiency_points` need a `part`".into());
            }
            return too_many(self.points, assignment.most_points());
        };
        let Some(part) = assignment.parts.iter().find(|part| part.name == *name) else {
            return Some(format!("the assignment has no part called {name:?}"));
        };
        if self.roster.is_some() || self.ignore {
            return Some("`roster` and `ignore` are for a decision that has no `part`".into());
        }
        too_many(self.points, part.points.0)
            .or(too_many(self.efficiency_points, most(part.efficiency_points)))
    }
}
