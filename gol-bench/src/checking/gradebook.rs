//! A row for each student.

use crate::measuring::record::Sweep;
use crate::text::{Column, Table, seconds, with_interval};
use crate::{Format, Grade, Record, Requirement, Row};

/// How one student's two programs did.
pub(crate) struct Mark {
    pub name: String,
    /// Whether both programs have been checked.
    pub checked: bool,
    /// Why a right submission could not be timed.
    pub obstacle: Option<String>,
    /// The first failure, in either program.
    pub failure: Option<String>,
    /// The timing, if it got that far. Its first row is the sequential program.
    pub record: Option<Record>,
}

impl Mark {
    pub(crate) fn grade(&self) -> Option<Grade> {
        let timed = self.record.as_ref().and_then(|record| record.verdicts.first());
        if self.failure.is_some() { Some(Grade::Fail) } else { timed.map(|verdict| verdict.grade) }
    }

    fn reason(&self) -> String {
        match (&self.failure, self.record.as_ref().and_then(|record| record.verdicts.first())) {
            (Some(_), _) => "not correct".into(),
            (None, Some(verdict)) => verdict.reason.clone(),
            (None, None) if !self.checked => "not checked".into(),
            (None, None) => self.obstacle.clone().unwrap_or("not timed".into()),
        }
    }

    fn correct(&self) -> &'static str {
        match (&self.failure, self.checked) {
            (Some(_), _) => "no",
            (None, true) => "yes",
            (None, false) => "",
        }
    }

    fn sequential(&self) -> Option<&Row> {
        self.record.as_ref().filter(|_| self.failure.is_none())?.rows.first()
    }

    fn parallel(&self) -> Option<&Row> {
        let record = self.record.as_ref().filter(|_| self.failure.is_none())?;
        record.rows[1..]
            .iter()
            .find(|row| record.requirement.is_some_and(|required| required.threads == row.threads))
    }
}

pub(crate) fn gradebook(marks: &[Mark], requirement: Requirement, format: Format) -> Table {
    let for_programs = matches!(format, Format::Csv | Format::Json);
    let efficiency = |mark: &Mark| {
        mark.parallel().map_or((None, None), |row| (row.efficiency, row.efficiency_interval))
    };
    let mut columns = vec![
        Column::text("name", |mark: &Mark| mark.name.clone()),
        Column::text("correct", |mark: &Mark| mark.correct().into()),
        Column::text("size", |mark: &Mark| {
            mark.parallel().map(|row| format!("{}x{}", row.width, row.height)).unwrap_or_default()
        }),
        Column::exact("generations", |mark: &Mark| Some(mark.parallel()?.generations)),
        Column::exact("cpus", |mark: &Mark| Some(mark.parallel()?.threads)),
    ];
    for (title, row) in [
        ("sequential", Mark::sequential as fn(&Mark) -> Option<&Row>),
        ("parallel", Mark::parallel),
    ] {
        columns.push(if for_programs {
            Column::exact(&format!("{title}_seconds"), move |mark: &Mark| row(mark)?.median)
        } else {
            Column::numbers(title, move |mark: &Mark| {
                row(mark).and_then(|row| row.median).map(seconds).unwrap_or_default()
            })
        });
    }
    if for_programs {
        columns.extend(Column::with_ends("efficiency", efficiency));
    } else {
        columns.push(Column::numbers("efficiency, %", |mark: &Mark| {
            with_interval(efficiency(mark).0, efficiency(mark).1, 100.0)
        }));
    }
    let busy =
        |mark: &Mark| mark.parallel()?.cpu_over_wall.map(|busy| (100.0 * busy).round() / 100.0);
    columns.push(Column::exact(if for_programs { "cpu_over_wall" } else { "CPU/wall" }, busy));
    columns.push(Column::text("timing", |mark: &Mark| {
        mark.parallel().map(|row| row.timing.key()).unwrap_or_default()
    }));
    columns.push(Column::text("verdict", |mark: &Mark| {
        mark.grade().map(|grade| grade.to_string()).unwrap_or_default()
    }));

    let records = || marks.iter().filter_map(|mark| Some((&mark.name, mark.record.as_ref()?)));
    let mut heading =
        vec![format!("Required: {requirement}, against each student's own sequential program")];
    heading.extend(
        records().next().map(|(_, record)| format!("Machine:  {}", record.machine.describe())),
    );
    let mut notes = Vec::new();
    if for_programs {
        columns.push(Column::text("reason", |mark: &Mark| mark.reason()));
        columns.push(Column::text("first_failure", |mark: &Mark| {
            mark.failure.clone().unwrap_or_default()
        }));
    } else {
        let explained = marks.iter().filter(|mark| mark.grade() != Some(Grade::Pass));
        notes.extend(explained.map(|mark| {
            format!("{}: {}", mark.name, mark.failure.clone().unwrap_or_else(|| mark.reason()))
        }));
    }
    notes.extend(records().flat_map(|(name, record)| {
        record.warnings.iter().map(move |warning| format!("Warning: {name}: {warning}"))
    }));
    Table::new(marks, columns).with_heading(heading).with_notes(notes)
}

impl Mark {
    /// All the timed programs in one record, for a plot of their rates.
    pub(crate) fn together(marks: &[Self]) -> Record {
        let mut all = marks.iter().find_map(|mark| mark.record.clone()).unwrap_or_default();
        let rows = |mark: &Self| {
            let rows = mark.record.iter().flat_map(|record| &record.rows);
            rows.map(|row| Row { engine: format!("{}: {}", mark.name, row.engine), ..row.clone() })
                .collect::<Vec<_>>()
        };
        all.requirement = None;
        (all.sweep, all.rows) = (Sweep::Compare, marks.iter().flat_map(rows).collect());
        all
    }
}
