//! A record's columns: rounded for people, and in full for programs.

use crate::measuring::record::Kind;
use crate::measuring::record::stats::Interval;
use crate::measuring::record::{Record, Row, Status, Sweep, Timing};
use crate::text::distinct;
use crate::text::numbers::{digits, percent, seconds, with_interval};
use crate::text::{Column, Format, Table, json};

impl Record {
    /// The record as text. [`Format::Json`] holds all of it, and [`Record::open`] reads that back.
    pub fn render(&self, format: Format) -> String {
        let rows: Vec<&Row> = self.rows.iter().chain(&self.estimates).collect();
        match format {
            Format::Json => json(self),
            Format::Csv => {
                Table { columns: for_programs(&rows), ..Table::default() }.render(format)
            }
            _ => Table {
                heading: self.heading(),
                columns: self.for_people(&rows),
                notes: self.notes(),
            }
            .render(format),
        }
    }

    fn for_people(&self, rows: &[&Row]) -> Vec<Column> {
        let rows = || rows.iter().copied();
        let varies = |cell: fn(&Row) -> String| {
            let shown = distinct(rows().map(cell)).len() > 1;
            move |row: &Row| if shown { cell(row) } else { String::new() }
        };
        let blank_or =
            |figure: Option<f64>, show: fn(f64) -> String| figure.map(show).unwrap_or_default();
        let programs = rows().filter(|row| row.command.is_some()).count();
        let threads = if programs == 0 {
            "threads"
        } else if programs == rows().count() {
            "CPUs"
        } else {
            "threads/CPUs"
        };
        let (time_title, time_scale) = if rows().any(|row| row.median >= Some(10.0)) {
            ("time, s", 1.0)
        } else {
            ("time, ms", 1e3)
        };
        let scaling = self.sweep != Sweep::Compare;

        let columns = [
            Column::text("engine", rows(), |row| row.engine.clone()),
            Column::text("kernel", rows(), |row| row.kernel.clone().unwrap_or_default()),
            Column::numbers(threads, rows(), |row| row.threads.to_string()),
            Column::exact("depth", rows(), |row| row.depth),
            Column::numbers("size", rows(), varies(|row| format!("{}x{}", row.width, row.height))),
            Column::numbers("gens", rows(), varies(|row| row.generations.to_string())),
            Column::numbers(time_title, rows(), |row| {
                with_interval(row.median, row.median_interval, time_scale)
            }),
            Column::numbers("G updates/s", rows(), |row| {
                blank_or(row.rate, |rate| digits(rate / 1e9))
            }),
            Column::numbers("speedup", rows(), |row| {
                with_interval(row.speedup, row.speedup_interval, 1.0)
            }),
            Column::numbers("efficiency, %", rows(), |row| {
                with_interval(row.efficiency, row.efficiency_interval, 100.0)
            }),
            Column::numbers("vs fastest", rows(), |row| blank_or(row.versus_fastest, digits)),
            Column::numbers("Karp-Flatt", rows(), |row| blank_or(row.karp_flatt, percent)),
            Column::numbers("waiting", rows(), |row| {
                blank_or(row.wait_share.filter(|_| scaling), percent)
            }),
            Column::text("timed by", rows(), |row| timed_by(row.timing).into()),
            Column::numbers("process", rows(), |row| blank_or(row.process_seconds, seconds)),
            Column::numbers("CPU/wall", rows(), |row| {
                blank_or(row.cpu_over_wall, |ratio| format!("{ratio:.2}"))
            }),
            Column::text("status", rows(), status),
        ];
        columns.into_iter().filter(|column| !column.is_blank()).collect()
    }
}

fn timed_by(timing: Timing) -> &'static str {
    match timing {
        Timing::Engine => "",
        Timing::Reported => "reported",
        Timing::Wall => "wall - 0 gen",
    }
}

fn status(row: &Row) -> String {
    match row.status {
        Status::Ok if row.oversubscribed => "ok, oversubscribed".into(),
        Status::Ok if row.kind == Kind::Skipping => "ok, effective".into(),
        status => status.to_string(),
    }
}

impl Column {
    /// A figure in full, and the two ends of its interval, as `NAME`, `NAME_low` and `NAME_high`.
    pub(crate) fn with_ends<R: Copy>(
        title: &str,
        rows: &[R],
        figure: impl Fn(R) -> (Option<f64>, Option<Interval>),
    ) -> [Self; 3] {
        let end = |name: &str, end: usize| {
            Self::exact(&format!("{title}_{name}"), rows, |&row| Some(figure(row).1?[end]))
        };
        [Self::exact(title, rows, |&row| figure(row).0), end("low", 0), end("high", 1)]
    }
}

fn for_programs(rows: &[&Row]) -> Vec<Column> {
    let mut columns = vec![
        Column::text("engine", rows, |row| row.engine.clone()),
        Column::text("kernel", rows, |row| row.kernel.clone().unwrap_or_default()),
        Column::exact("threads", rows, |row| Some(row.threads)),
        Column::exact("depth", rows, |row| row.depth),
        Column::exact("width", rows, |row| Some(row.width)),
        Column::exact("height", rows, |row| Some(row.height)),
        Column::exact("generations", rows, |row| Some(row.generations)),
        Column::text("status", rows, |row| row.status.key()),
    ];
    columns.extend(Column::with_ends("median", rows, |row| (row.median, row.median_interval)));
    columns.extend(Column::with_ends("speedup", rows, |row| (row.speedup, row.speedup_interval)));
    columns.extend(Column::with_ends("efficiency", rows, |row| {
        (row.efficiency, row.efficiency_interval)
    }));
    columns.extend([
        Column::exact("rate", rows, |row| row.rate),
        Column::text("rate_is", rows, |row| {
            if row.kind == Kind::Skipping { "effective" } else { "computed" }.into()
        }),
        Column::exact("versus_fastest", rows, |row| row.versus_fastest),
        Column::exact("karp_flatt", rows, |row| row.karp_flatt),
        Column::exact("amdahl", rows, |row| row.amdahl),
        Column::exact("wait_share", rows, |row| row.wait_share),
        Column::text("timing", rows, |row| row.timing.key()),
        Column::exact("process_seconds", rows, |row| row.process_seconds),
        Column::exact("cpu_over_wall", rows, |row| row.cpu_over_wall),
        Column::exact("oversubscribed", rows, |row| Some(row.oversubscribed)),
        Column::text("digest", rows, |row| row.digest.clone().unwrap_or_default()),
    ]);
    columns
}
