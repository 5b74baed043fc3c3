//! One student's row of the grades, and the columns that show its verdict and its timing.

use gol_measure::{Figure, Grade, Record, Requirement, Row, legends};
use gol_sheet::{Column, Priority, seconds};

use super::ruling::{PartMarks, Score, first_failure};
use super::scorecard::{PartOutcome, TimingState};
use crate::class::Roster;

/// One student's row.
pub(super) struct Line<'a> {
    pub name: &'a str,
    /// `None` for one who handed in nothing, until the teacher says what that earns.
    pub score: Option<Score>,
    /// What a person must look into before the score is final.
    pub reviews: Vec<String>,
    /// The student's index in the roster.
    pub in_roster: Option<usize>,
    pub parts: Vec<PartMarks<'a>>,
}

impl Line<'_> {
    pub(super) fn cell_of(&self, roster: &Roster, column: usize) -> String {
        self.in_roster.map(|student| roster.students[student][column].clone()).unwrap_or_default()
    }

    /// The file that was graded for each part.
    pub(super) fn files(&self) -> String {
        let file = |part: &PartMarks<'_>| {
            Some(format!("{}: {}", part.card.name, part.card.file.as_ref()?))
        };
        self.parts.iter().filter_map(file).collect::<Vec<_>>().join(" | ")
    }

    /// Whether all its programs are right, if that is known.
    pub(super) fn correct(&self) -> String {
        if self.parts.iter().any(|part| part.answers.falls_short)
            || self.failure_when_timed().is_some()
        {
            "no".into()
        } else if !self.parts.is_empty() && self.parts.iter().all(PartMarks::is_right) {
            "yes".into()
        } else {
            String::new()
        }
    }

    /// That of its timing. Without one, it fails or awaits review.
    pub(super) fn verdict(&self) -> Option<Grade> {
        self.verdict_and_reason().map(|(grade, _)| grade)
    }

    fn verdict_and_reason(&self) -> Option<(Grade, String)> {
        if let Some(verdict) = self.record().and_then(|record| record.verdicts().first()) {
            return Some((verdict.grade, verdict.reason.clone()));
        }
        if self.parts.iter().any(|part| part.answers.falls_short) {
            return Some((Grade::Fail, "not correct".into()));
        }
        let review = |part: &PartMarks<'_>| Some(format!("{}: {}", part.card.name, part.review()?));
        Some((Grade::Inconclusive, self.parts.iter().find_map(review)?))
    }

    /// Why it did not pass, and any warnings.
    pub(super) fn explanations(&self) -> Vec<String> {
        let mut lines = self.warnings();
        match (self.verdict_and_reason(), self.failure()) {
            (Some((Grade::Fail, _)), Some(failure)) => lines.push(failure),
            (None | Some((Grade::Pass, _)), _) => {}
            (Some((_, reason)), _) => lines.extend([reason].into_iter().chain(self.advice())),
        }
        lines
    }

    /// The first thing that went wrong with a program.
    fn failure(&self) -> Option<String> {
        let of_part = |part: &PartMarks<'_>| {
            let why = match &part.card.outcome {
                PartOutcome::Missing { why, .. } | PartOutcome::Unbuilt { why, .. } => why,
                PartOutcome::Checked { groups, .. } => first_failure(groups)?,
                PartOutcome::Undecided { .. } => return None,
            };
            Some(format!("{}: {why}", part.card.name))
        };
        self.parts.iter().find_map(of_part).or_else(|| self.failure_when_timed())
    }

    fn failure_when_timed(&self) -> Option<String> {
        failure_in(self.record()?)
    }

    /// The first timing of any part.
    pub(super) fn record(&self) -> Option<&Record> {
        self.parts.iter().find_map(|part| part.card.record())
    }

    fn warnings(&self) -> Vec<String> {
        self.record().iter().flat_map(|record| record.warnings()).map(ToString::to_string).collect()
    }

    /// What the timed program lost most to, and what to try.
    fn advice(&self) -> Option<String> {
        self.record()?.reasons().first().map(|reason| reason.text.clone())
    }

    /// The figures of the baseline, unless the program was timed against itself.
    fn sequential(&self) -> Option<&Row> {
        self.parts.iter().find_map(|part| match &part.card.efficiency.as_ref()?.state {
            TimingState::Timed { alone_because: None, record } => record.rows().first(),
            _ => None,
        })
    }

    /// The timed program's figures on the required threads.
    fn parallel(&self) -> Option<&Row> {
        let record = self.record().filter(|record| record.all_right())?;
        let required = record.spec().requirement?;
        record.rows().iter().skip(1).find(|row| row.threads == required.threads)
    }

    fn size(&self) -> String {
        self.parallel().map(|row| format!("{}x{}", row.width, row.height)).unwrap_or_default()
    }

    fn cause(&self) -> String {
        self.parallel().and_then(|row| row.cause).map(|it| it.to_string()).unwrap_or_default()
    }

    /// The CPUs that the timed program kept busy, to two decimals.
    fn cpu_over_wall(&self) -> Option<f64> {
        Some((100.0 * self.parallel()?.cpu_over_wall?).round() / 100.0)
    }

    fn timing(&self) -> String {
        self.parallel().map(|row| row.timing.key()).unwrap_or_default()
    }
}

/// How a program failed in `record`, if one did.
pub(crate) fn failure_in(record: &Record) -> Option<String> {
    record.failures().find_map(|row| {
        Some(format!("{}: {} while being timed: {}", row.engine, row.status, row.failure.as_ref()?))
    })
}

/// What the timings were held to, and where. They are all of one machine.
pub(super) fn heading(lines: &[Line<'_>], requirement: Requirement) -> Vec<String> {
    let Some(record) = lines.iter().find_map(Line::record) else { return Vec::new() };
    vec![
        format!("Required: {requirement}"),
        format!("Machine: {}", record.samples().machine.describe()),
    ]
}

pub(super) fn name<'a>() -> Column<'a, Line<'a>> {
    Column::text("name", |line: &Line<'_>| line.name.into())
}

pub(super) fn verdict<'a>() -> Column<'a, Line<'a>> {
    Column::text("verdict", |line: &Line<'_>| {
        line.verdict().map(|it| it.to_string()).unwrap_or_default()
    })
}

/// Scripts rely on these titles and their order, so a new one goes at the end.
pub(super) fn of_verdicts<'a>() -> Vec<Column<'a, Line<'a>>> {
    let mut columns = vec![
        Column::text("correct", Line::correct),
        Column::text("size", Line::size),
        Column::exact("generations", |line: &Line<'_>| Some(line.parallel()?.generations)),
        Column::exact("cpus", |line: &Line<'_>| Some(line.parallel()?.threads)),
        Column::exact("sequential_seconds", |line: &Line<'_>| line.sequential()?.median),
        Column::exact("parallel_seconds", |line: &Line<'_>| line.parallel()?.median),
    ];
    columns.extend(Column::with_ends("efficiency", |line: &Line<'_>| line.parallel()?.raw()));
    columns.extend([
        Column::exact("cpu_over_wall", Line::cpu_over_wall),
        Column::text("timing", Line::timing),
        verdict(),
        Column::text("reason", |line: &Line<'_>| {
            line.verdict_and_reason().map(|(_, reason)| reason).unwrap_or_default()
        }),
        Column::text("first_failure", |line: &Line<'_>| line.failure().unwrap_or_default()),
    ]);
    columns.extend(Column::with_ends("adjusted_efficiency", |line: &Line<'_>| {
        line.parallel()?.adjusted()
    }));
    columns.extend([
        Column::exact("self_efficiency", |line: &Line<'_>| line.parallel()?.self_efficiency),
        Column::text("cause", Line::cause),
        Column::text("advice", |line: &Line<'_>| line.advice().unwrap_or_default()),
        Column::text("warnings", |line: &Line<'_>| line.warnings().join(" | ")),
    ]);
    columns
}

/// What people are shown of a timing.
pub(super) fn of_efficiency<'a>() -> Vec<Column<'a, Line<'a>>> {
    let percent = |title, of: fn(&Row) -> Option<Figure>| {
        Column::exact(title, move |line: &Line<'_>| {
            Some(of(line.parallel()?)?.times(100.0).in_digits())
        })
    };
    vec![
        percent("efficiency, %", Row::raw).with_legend(legends::EFFICIENCY),
        percent("adjusted, %", Row::adjusted).with_legend(legends::ADJUSTED),
        Column::text("lost most to", Line::cause).with_priority(Priority::Low),
    ]
}

/// What a verbose table adds. Each student's times are for their own count of generations.
pub(super) fn of_the_job<'a>() -> Vec<Column<'a, Line<'a>>> {
    let time = |row: Option<&Row>| row.and_then(|row| row.median).map(seconds).unwrap_or_default();
    vec![
        Column::numbers("size", Line::size),
        Column::exact("generations", |line: &Line<'_>| Some(line.parallel()?.generations)),
        Column::exact("CPUs", |line: &Line<'_>| Some(line.parallel()?.threads)),
        Column::numbers("sequential time", move |line: &Line<'_>| time(line.sequential())),
        Column::numbers("parallel time", move |line: &Line<'_>| time(line.parallel())),
        Column::exact("CPU/wall", Line::cpu_over_wall).with_legend(legends::CPU_OVER_WALL),
        Column::text("timing", Line::timing),
    ]
}
