//! A record's columns: rounded for people, and in full for programs.

use crate::measuring::record::Kind;
use crate::measuring::record::{Losses, Record, Row, Status, Sweep, Timing};
use crate::text::distinct;
use crate::text::numbers::{digits, percent, seconds, with_interval};
use crate::text::{Column, Format, Table, json};

impl Record {
    /// The record as text. [`Format::Json`] holds all of it, and [`Record::open`] reads that back.
    pub fn render(&self, format: Format) -> String {
        let rows: Vec<&Row> = self.rows.iter().chain(&self.estimates).collect();
        match format {
            Format::Json => json(self),
            Format::Csv => Table::new(rows, for_programs()).render(format),
            _ => Table::new(rows.iter().copied(), self.for_people(&rows))
                .without_blank_columns()
                .with_heading(self.heading())
                .with_notes(self.notes())
                .render(format),
        }
    }

    fn for_people(&self, rows: &[&Row]) -> Vec<Column<'static, Row>> {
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

        vec![
            Column::text("engine", move |row: &Row| row.engine.clone()),
            Column::text("kernel", move |row: &Row| row.kernel.clone().unwrap_or_default()),
            Column::numbers(threads, move |row: &Row| row.threads.to_string()),
            Column::exact("depth", move |row: &Row| row.depth),
            Column::numbers("size", varies(|row| format!("{}x{}", row.width, row.height))),
            Column::numbers("gens", varies(|row| row.generations.to_string())),
            Column::numbers(time_title, move |row: &Row| {
                with_interval(row.median, row.median_interval, time_scale)
            }),
            Column::numbers("G updates/s", move |row: &Row| {
                blank_or(row.rate, |rate| digits(rate / 1e9))
            }),
            Column::numbers("speedup", move |row: &Row| {
                with_interval(row.speedup, row.speedup_interval, 1.0)
            }),
            Column::numbers("efficiency, %", move |row: &Row| {
                with_interval(row.efficiency, row.efficiency_interval, 100.0)
            }),
            Column::numbers("adjusted, %", move |row: &Row| {
                with_interval(row.adjusted_efficiency, row.adjusted_efficiency_interval, 100.0)
            }),
            Column::numbers("vs fastest", move |row: &Row| blank_or(row.versus_fastest, digits)),
            Column::numbers("Karp-Flatt", move |row: &Row| blank_or(row.karp_flatt, percent)),
            Column::numbers("waiting", move |row: &Row| {
                blank_or(row.wait_share.filter(|_| scaling), percent)
            }),
            Column::text("timed by", move |row: &Row| timed_by(row.timing).into()),
            Column::numbers("process", move |row: &Row| blank_or(row.process_seconds, seconds)),
            Column::numbers("CPU/wall", move |row: &Row| {
                blank_or(row.cpu_over_wall, |ratio| format!("{ratio:.2}"))
            }),
            Column::text("status", status),
        ]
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

fn for_programs() -> Vec<Column<'static, Row>> {
    let mut columns = vec![
        Column::text("engine", move |row: &Row| row.engine.clone()),
        Column::text("kernel", move |row: &Row| row.kernel.clone().unwrap_or_default()),
        Column::exact("threads", move |row: &Row| Some(row.threads)),
        Column::exact("depth", move |row: &Row| row.depth),
        Column::exact("width", move |row: &Row| Some(row.width)),
        Column::exact("height", move |row: &Row| Some(row.height)),
        Column::exact("generations", move |row: &Row| Some(row.generations)),
        Column::text("status", move |row: &Row| row.status.key()),
    ];
    columns.extend(Column::with_ends("median", move |row: &Row| (row.median, row.median_interval)));
    columns
        .extend(Column::with_ends("speedup", move |row: &Row| (row.speedup, row.speedup_interval)));
    columns.extend(Column::with_ends("efficiency", move |row: &Row| {
        (row.efficiency, row.efficiency_interval)
    }));
    columns.extend([
        Column::exact("rate", move |row: &Row| row.rate),
        Column::text("rate_is", move |row: &Row| {
            if row.kind == Kind::Skipping { "effective" } else { "computed" }.into()
        }),
        Column::exact("versus_fastest", move |row: &Row| row.versus_fastest),
        Column::exact("karp_flatt", move |row: &Row| row.karp_flatt),
        Column::exact("amdahl", move |row: &Row| row.amdahl),
        Column::exact("wait_share", move |row: &Row| row.wait_share),
        Column::text("timing", move |row: &Row| row.timing.key()),
        Column::exact("process_seconds", move |row: &Row| row.process_seconds),
        Column::exact("cpu_over_wall", move |row: &Row| row.cpu_over_wall),
        Column::exact("oversubscribed", move |row: &Row| Some(row.oversubscribed)),
        Column::text("digest", move |row: &Row| row.digest.clone().unwrap_or_default()),
    ]);
    columns.extend(Column::with_ends("adjusted_efficiency", |row: &Row| {
        (row.adjusted_efficiency, row.adjusted_efficiency_interval)
    }));
    columns.extend([
        Column::exact("self_efficiency", |row: &Row| row.self_efficiency),
        Column::exact("busy_cpus", |row: &Row| row.busy_cpus),
        Column::text("cause", |row: &Row| row.cause.map(|it| it.to_string()).unwrap_or_default()),
    ]);
    for (cause, _) in Losses::default().by_cause() {
        let title = format!("loss_{cause}").replace('-', "_");
        columns.push(Column::exact(&title, move |row: &Row| Some(row.losses?.to(cause))));
    }
    columns.extend([
        Column::exact("loss_baseline", |row: &Row| Some(row.losses?.baseline)),
        Column::text("warnings", |row: &Row| row.warnings.join(" | ")),
    ]);
    columns
}
