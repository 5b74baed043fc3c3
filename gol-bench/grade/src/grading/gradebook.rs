//! A class's marks: as a table, as a file and as a plot.

use std::io::Write;
use std::path::Path;

use gol_exec::Error;
use gol_io::WholeFile;
use gol_measure::{Grade, Record, Requirement, Row, TableOptions, legends};
use gol_sheet::numbers::Interval;
use gol_sheet::{Column, Format, Priority, Remark, Table, seconds, with_interval};

use super::mark::Mark;

/// A mark for each student, in the order of the class list.
pub struct Gradebook {
    pub(super) requirement: Requirement,
    pub(super) marks: Vec<Mark>,
}

impl Gradebook {
    /// Each student's grade. That of one who has none yet is inconclusive.
    pub fn grades(&self) -> impl Iterator<Item = Grade> {
        self.marks.iter().map(|mark| mark.grade().unwrap_or(Grade::Inconclusive))
    }

    /// A table with a row for each student. Its layout and columns are fixed.
    pub fn render(&self, options: &TableOptions) -> String {
        let sheet = options.sheet;
        if sheet.format.is_for_programs() {
            let table = Table::new(&self.marks, columns_for_programs());
            return table.with_heading(self.heading()).with_notes(self.warnings()).render(sheet);
        }

        let mut table = self.table_for_people(options);
        // The tally comes last, and so under the losses if they are shown.
        let mut text = String::new();
        if options.has_losses {
            text = table.render(sheet) + "\n";
            table = self.everyone().losses_table();
        }
        let table = table.with_notes(self.warnings()).with_notes(self.explanations());
        text + &table.with_finding(vec![self.tally()]).render(sheet)
    }

    fn table_for_people(&self, options: &TableOptions) -> Table {
        let mut columns = columns_for_people();
        if options.is_verbose {
            columns.extend(further_columns());
            columns = columns.into_iter().map(|it| it.with_priority(Priority::Whole)).collect();
        }
        let mut summary = vec![self.requirement_line()];
        summary.extend(self.first_record().map(Record::method_in_brief));
        let table = Table::new(&self.marks, columns)
            .without_blank_columns()
            .with_caption("grades", summary.join(". ") + ".");
        if options.is_verbose {
            table.with_heading(self.heading())
        } else {
            table.with_summary(summary)
        }
    }

    /// How many passed, and how many did not.
    fn tally(&self) -> Remark {
        let count = |wanted: Grade| self.grades().filter(|grade| *grade == wanted).count();
        Remark::plain(format!(
            "Of {} in the class: {} passed, {} failed, {} undecided.",
            self.marks.len(),
            count(Grade::Pass),
            count(Grade::Fail),
            count(Grade::Inconclusive)
        ))
    }

    /// Replaces the file at `path` whole: with CSV if its name ends in `.csv`, and else with JSON.
    pub(super) fn save(&self, path: &Path) -> Result<(), Error> {
        let is_csv = path.extension().is_some_and(|extension| extension == "csv");
        let format = if is_csv { Format::Csv } else { Format::Json };
        let text = self.render(&TableOptions::new(format));
        WholeFile::write_with(path, |file| Ok(file.write_all(text.as_bytes())?))?;
        Ok(())
    }

    /// All the timed programs in one record, to be plotted or explained side by side.
    pub fn everyone(&self) -> Record {
        Record::side_by_side(self.marks.iter().filter_map(|it| Some((&*it.name, it.record()?))))
    }

    /// All the records are of one machine and one workload, so any can speak for them.
    fn first_record(&self) -> Option<&Record> {
        self.marks.iter().find_map(Mark::record)
    }

    fn requirement_line(&self) -> String {
        format!("Required: {}, against each student's own sequential program", self.requirement)
    }

    fn heading(&self) -> Vec<String> {
        let mut lines = vec![self.requirement_line()];
        if let Some(record) = self.first_record() {
            lines.push(format!("Machine:  {}", record.samples().machine.describe()));
        }
        lines
    }

    /// A line for each student who did not pass, since a reason is too long for a column.
    fn explanations(&self) -> Vec<String> {
        let mut lines = Vec::new();
        for mark in &self.marks {
            if let Some(failure) = mark.failure() {
                lines.push(format!("{}: {failure}", mark.name));
            } else if mark.grade() != Some(Grade::Pass) {
                lines.push(format!("{}: {}", mark.name, mark.reason()));
                lines.extend(mark.advice().map(|advice| format!("{}: {advice}", mark.name)));
            }
        }
        lines
    }

    fn warnings(&self) -> Vec<String> {
        let mut lines = Vec::new();
        for mark in &self.marks {
            let Some(record) = mark.record() else { continue };
            for warning in record.warnings() {
                lines.push(format!("Warning: {}: {warning}", mark.name));
            }
        }
        lines
    }
}

/// Scripts rely on these titles and their order, so a new one goes at the end.
pub(super) fn columns_for_programs() -> Vec<Column<'static, Mark>> {
    let mut columns = vec![
        Column::text("name", |mark: &Mark| mark.name.clone()),
        Column::text("correct", correct),
        Column::text("size", size),
        Column::exact("generations", |mark: &Mark| Some(mark.parallel()?.generations)),
        Column::exact("cpus", |mark: &Mark| Some(mark.parallel()?.threads)),
        Column::exact("sequential_seconds", |mark: &Mark| mark.sequential()?.median),
        Column::exact("parallel_seconds", |mark: &Mark| mark.parallel()?.median),
    ];
    columns.extend(Column::with_ends("efficiency", |mark| {
        (efficiency(mark), efficiency_interval(mark))
    }));
    columns.extend([
        Column::exact("cpu_over_wall", cpu_over_wall),
        Column::text("timing", timing),
        Column::text("verdict", verdict),
        Column::text("reason", Mark::reason),
        Column::text("first_failure", |mark: &Mark| mark.failure().unwrap_or_default().into()),
    ]);
    columns.extend(Column::with_ends("adjusted_efficiency", adjusted));
    columns.extend([
        Column::exact("self_efficiency", |mark: &Mark| mark.parallel()?.self_efficiency),
        Column::text("cause", cause),
        Column::text("advice", |mark: &Mark| mark.advice().unwrap_or_default().into()),
        Column::text("warnings", |mark: &Mark| {
            mark.record()
                .map(|record| {
                    record
                        .warnings()
                        .iter()
                        .map(ToString::to_string)
                        .collect::<Vec<_>>()
                        .join(" | ")
                })
                .unwrap_or_default()
        }),
    ]);
    columns
}

fn columns_for_people() -> Vec<Column<'static, Mark>> {
    let mut columns = vec![
        Column::text("name", |mark: &Mark| mark.name.clone()),
        Column::text("correct", correct),
    ];
    columns.extend(efficiency_columns());
    columns.push(Column::text("verdict", verdict).with_tone(|mark| mark.grade().map(Grade::tone)));
    columns
}

pub(super) fn efficiency_columns() -> Vec<Column<'static, Mark>> {
    let raw = |mark: &Mark| with_interval(efficiency(mark), efficiency_interval(mark), 100.0);
    let adjusted = |mark: &Mark| {
        let (figure, interval) = adjusted(mark);
        with_interval(figure, interval, 100.0)
    };
    vec![
        Column::numbers("efficiency, %", raw).with_legend(legends::EFFICIENCY),
        Column::numbers("adjusted, %", adjusted).with_legend(legends::ADJUSTED),
        Column::text("lost most to", cause).with_priority(Priority::Low),
    ]
}

/// What a verbose gradebook adds. Each student's times are for their own count of generations.
pub(super) fn further_columns() -> Vec<Column<'static, Mark>> {
    vec![
        Column::numbers("size", size),
        Column::exact("generations", |mark: &Mark| Some(mark.parallel()?.generations)),
        Column::exact("CPUs", |mark: &Mark| Some(mark.parallel()?.threads)),
        Column::numbers("sequential", |mark: &Mark| median_time(mark.sequential())),
        Column::numbers("parallel", |mark: &Mark| median_time(mark.parallel())),
        Column::exact("CPU/wall", cpu_over_wall).with_legend(legends::CPU_OVER_WALL),
        Column::text("timing", timing),
    ]
}

fn correct(mark: &Mark) -> String {
    match mark.is_correct() {
        Some(true) => "yes".into(),
        Some(false) => "no".into(),
        None => String::new(),
    }
}

fn size(mark: &Mark) -> String {
    mark.parallel().map(|row| format!("{}x{}", row.width, row.height)).unwrap_or_default()
}

fn median_time(row: Option<&Row>) -> String {
    row.and_then(|row| row.median).map(seconds).unwrap_or_default()
}

fn efficiency(mark: &Mark) -> Option<f64> {
    mark.parallel()?.efficiency
}

fn efficiency_interval(mark: &Mark) -> Option<Interval> {
    mark.parallel()?.efficiency_interval
}

fn adjusted(mark: &Mark) -> (Option<f64>, Option<Interval>) {
    gol_measure::Figure::split(mark.parallel().and_then(Row::adjusted))
}

fn cause(mark: &Mark) -> String {
    mark.parallel().and_then(|row| row.cause).map(|cause| cause.to_string()).unwrap_or_default()
}

/// The CPUs that the parallel program kept busy, to two decimals.
fn cpu_over_wall(mark: &Mark) -> Option<f64> {
    let busy = mark.parallel()?.cpu_over_wall?;
    Some((100.0 * busy).round() / 100.0)
}

fn timing(mark: &Mark) -> String {
    mark.parallel().map(|row| row.timing.key()).unwrap_or_default()
}

fn verdict(mark: &Mark) -> String {
    mark.grade().map(|grade| grade.to_string()).unwrap_or_default()
}
