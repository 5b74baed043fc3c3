//! A record's columns for people. [`COLUMNS`] says all there is to say about each.

use gol_exec::Kind;
use gol_sheet::Priority;
use gol_sheet::numbers::{digits, percent, seconds, with_interval};

use super::survey::{Survey, TimeUnit, is_a_baseline, is_refused};
use crate::record::stats::Figure;
use crate::record::{Row, Status, Sweep, Timing};

pub const EFFICIENCY_LEGEND: &str =
    "efficiency: speedup over threads, or how much of each core was put to use";
pub const ADJUSTED_LEGEND: &str =
    "adjusted: efficiency against what the cores could do around each run";
pub const CPU_OVER_WALL_LEGEND: &str = "CPU/wall: the CPUs that the process kept busy";
pub(super) const OVERSUBSCRIBED_LEGEND: &str =
    "* oversubscribed: more threads than usable CPUs, so it carries no verdict";
pub(super) const ESTIMATE_LEGEND: &str =
    "estimate: predicted, not measured; it ignores shared caches and memory bandwidth";

const MEBIBYTE: f64 = 1024.0 * 1024.0;

/// A column's declaration.
pub(super) struct ColumnSpec {
    /// What a user asks for it by.
    pub name: &'static str,
    pub title: fn(&Survey<'_>) -> String,
    pub legends: &'static [Legend],
    pub priority: Priority,
    /// Whether it is shown without being asked for. A column with nothing in it never is.
    pub is_default: fn(&Survey<'_>) -> bool,
    pub cell: CellMaker,
}

pub(super) enum CellMaker {
    /// Words, which say what a row is.
    Words(fn(&Row, &Survey<'_>) -> String),
    /// Numbers, which say what a row is.
    Count(fn(&Row) -> String),
    /// What was measured or predicted. A refused estimate has none.
    Figure(fn(&Row, &Survey<'_>) -> Option<String>),
}

/// A line that explains a term, with the rows in which that term appears.
pub(super) struct Legend {
    pub text: &'static str,
    pub applies_to: fn(&Row) -> bool,
}

const fn legend(text: &'static str) -> Legend {
    Legend { text, applies_to: |_| true }
}

const REPORTED: Legend = Legend {
    text: "reported time: the program's own, as it printed it",
    applies_to: |row| row.timing == Timing::Reported && row.median.is_some(),
};
const WALL: Legend = Legend {
    text: "wall time: the program's whole run, less the share that is its start-up",
    applies_to: |row| {
        row.timing == Timing::Wall && row.median.is_some() && row.start_up_seconds.is_some()
    },
};
const WHOLE_WALL: Legend = Legend {
    text: "wall time: the program's whole run, with its start-up",
    applies_to: |row| {
        row.timing == Timing::Wall && row.median.is_some() && row.start_up_seconds.is_none()
    },
};
const EFFECTIVE: Legend = Legend {
    text: "effective: an engine that skips cells is credited with them, and has no efficiency",
    applies_to: |row| row.kind == Kind::Skipping && row.status == Status::Ok,
};

/// In the order in which they are shown.
pub(super) static COLUMNS: &[ColumnSpec] = &[
    ColumnSpec {
        name: "engine",
        title: |survey| if survey.any(is_engine) { "engine" } else { "program" }.into(),
        legends: &[],
        priority: Priority::Key,
        is_default: |_| true,
        cell: CellMaker::Words(|row, _| row.engine.clone()),
    },
    ColumnSpec {
        name: "kernel",
        title: |_| "kernel".into(),
        legends: &[],
        priority: Priority::Key,
        is_default: |survey| survey.kernels_differ,
        cell: CellMaker::Words(|row, survey| match row.chosen_kernel() {
            None if !survey.kernels_differ => String::new(),
            _ => kernel(row),
        }),
    },
    ColumnSpec {
        name: "workload",
        title: |_| "workload".into(),
        legends: &[],
        priority: Priority::Key,
        is_default: |survey| survey.workloads_differ(),
        cell: CellMaker::Words(|row, survey| survey.workload_names[row.workload].clone()),
    },
    ColumnSpec {
        name: "size",
        title: |_| "size".into(),
        legends: &[],
        priority: Priority::Key,
        is_default: |survey| survey.varies(|row| (row.width, row.height)),
        cell: CellMaker::Count(|row| format!("{}x{}", row.width, row.height)),
    },
    ColumnSpec {
        name: "depth",
        title: |_| "depth".into(),
        legends: &[legend("depth: the generations between exchanges of ghost rows")],
        priority: Priority::Key,
        is_default: |survey| survey.any(|row| row.depth_asked.is_some()),
        cell: CellMaker::Count(|row| row.depth.map(|it| it.to_string()).unwrap_or_default()),
    },
    ColumnSpec {
        name: "threads",
        title: |survey| if survey.any(is_engine) { "threads" } else { "CPUs" }.into(),
        legends: &[
            Legend { text: OVERSUBSCRIBED_LEGEND, applies_to: |row| row.oversubscribed },
            Legend { text: "~ estimated, as if each thread had a core", applies_to: is_estimate },
        ],
        priority: Priority::Key,
        is_default: |_| true,
        cell: CellMaker::Count(threads),
    },
    ColumnSpec {
        name: "generations",
        title: |_| "generations".into(),
        legends: &[],
        priority: Priority::Low,
        is_default: |_| false,
        cell: CellMaker::Count(|row| row.generations.to_string()),
    },
    ColumnSpec {
        name: "time",
        title: time_title,
        legends: &[REPORTED, WALL, WHOLE_WALL],
        priority: Priority::Medium,
        is_default: |survey| survey.record.workloads.len() == 1,
        cell: CellMaker::Figure(time),
    },
    ColumnSpec {
        name: "rate",
        title: |_| "G updates/s".into(),
        legends: &[legend("G updates/s: billions of cells advanced by one generation each second")],
        priority: Priority::Medium,
        is_default: |survey| survey.record.workloads.len() > 1,
        cell: CellMaker::Figure(|row, _| Some(digits(row.rate? / 1e9))),
    },
    ColumnSpec {
        name: "ratio",
        title: |survey| format!("vs {}", survey.yardstick_name()),
        legends: &[legend("vs: how many times as fast as the row with 1.00")],
        priority: Priority::Medium,
        is_default: |survey| survey.needs_ratios,
        cell: CellMaker::Figure(|row, survey| Some(scaled(survey.ratio(row)?, 1.0))),
    },
    ColumnSpec {
        name: "speedup",
        title: |_| "speedup".into(),
        legends: &[legend("speedup: how many times as fast as its baseline, the row with 1.00")],
        priority: Priority::Medium,
        is_default: shows_speedup,
        cell: CellMaker::Figure(|row, _| {
            Some(with_interval(row.speedup, row.speedup_interval, 1.0))
        }),
    },
    ColumnSpec {
        name: "efficiency",
        title: |_| "efficiency, %".into(),
        legends: &[legend(EFFICIENCY_LEGEND)],
        priority: Priority::High,
        is_default: |_| true,
        cell: CellMaker::Figure(|row, survey| efficiency(row.raw(), row, survey)),
    },
    ColumnSpec {
        name: "adjusted",
        title: |_| "adjusted, %".into(),
        legends: &[legend(ADJUSTED_LEGEND)],
        priority: Priority::High,
        is_default: |_| true,
        cell: CellMaker::Figure(|row, survey| efficiency(row.adjusted(), row, survey)),
    },
    ColumnSpec {
        name: "karp-flatt",
        title: |_| "Karp-Flatt".into(),
        legends: &[legend("Karp-Flatt: the share of the work that acts as if it were serial")],
        priority: Priority::Low,
        is_default: |_| false,
        cell: CellMaker::Figure(|row, _| row.karp_flatt.map(percent)),
    },
    ColumnSpec {
        name: "waiting",
        title: |_| "waiting".into(),
        legends: &[legend("waiting: the share of the workers' time spent waiting")],
        priority: Priority::Low,
        is_default: |_| false,
        cell: CellMaker::Figure(|row, _| row.wait_share.map(percent)),
    },
    ColumnSpec {
        name: "cause",
        title: |_| "lost most to".into(),
        legends: &[],
        priority: Priority::Low,
        is_default: |_| false,
        cell: CellMaker::Words(|row, _| row.cause.map(|it| it.to_string()).unwrap_or_default()),
    },
    ColumnSpec {
        name: "timing",
        title: |_| "timing".into(),
        legends: &[REPORTED, WALL, WHOLE_WALL],
        priority: Priority::Low,
        is_default: |survey| {
            survey.any(REPORTED.applies_to)
                && (survey.any(WALL.applies_to) || survey.any(WHOLE_WALL.applies_to))
        },
        cell: CellMaker::Words(|row, _| timing(row)),
    },
    ColumnSpec {
        name: "process",
        title: |_| "process".into(),
        legends: &[legend("process: the program's wall time, with its reading and printing")],
        priority: Priority::Low,
        is_default: |_| false,
        cell: CellMaker::Figure(|row, _| row.process_seconds.map(seconds)),
    },
    ColumnSpec {
        name: "cpu-wall",
        title: |_| "CPU/wall".into(),
        legends: &[legend(CPU_OVER_WALL_LEGEND)],
        priority: Priority::Low,
        is_default: |_| false,
        cell: CellMaker::Figure(|row, _| Some(format!("{:.2}", row.cpu_over_wall?))),
    },
    ColumnSpec {
        name: "memory",
        title: |_| "memory, MiB".into(),
        legends: &[legend("memory: the most that the program had resident")],
        priority: Priority::Low,
        is_default: |_| false,
        cell: CellMaker::Figure(|row, _| Some(digits(row.peak_memory_bytes? as f64 / MEBIBYTE))),
    },
    ColumnSpec {
        name: STATUS,
        title: |_| "status".into(),
        legends: &[EFFECTIVE, Legend { text: ESTIMATE_LEGEND, applies_to: is_estimate }],
        priority: Priority::High,
        is_default: |survey| {
            survey.any(|row| row.status != Status::Ok || row.kind == Kind::Skipping)
        },
        cell: CellMaker::Words(|row, _| status(row)),
    },
];

/// The column that no choice of others can hide, since it tells estimates and failures from times.
pub(super) const STATUS: &str = "status";

fn is_engine(row: &Row) -> bool {
    row.command.is_none()
}

pub(super) fn kernel(row: &Row) -> String {
    row.kernel.clone().unwrap_or_default()
}

fn is_estimate(row: &Row) -> bool {
    row.status == Status::Estimate
}

/// The marks are here because every part of a split table has this column.
fn threads(row: &Row) -> String {
    let mark = if is_estimate(row) {
        "~"
    } else if row.oversubscribed {
        "*"
    } else {
        ""
    };
    format!("{mark}{}", row.threads)
}

fn scaled(figure: Figure, scale: f64) -> String {
    with_interval(Some(figure.value), figure.interval, scale)
}

fn time_title(survey: &Survey<'_>) -> String {
    match survey.time_unit {
        TimeUnit::Milliseconds => "time, ms".into(),
        TimeUnit::Seconds => "time, s".into(),
        TimeUnit::MillisecondsPerGeneration => "ms/generation".into(),
    }
}

fn time(row: &Row, survey: &Survey<'_>) -> Option<String> {
    let scale = match survey.time_unit {
        TimeUnit::Milliseconds => 1e3,
        TimeUnit::Seconds => 1.0,
        TimeUnit::MillisecondsPerGeneration => 1e3 / row.generations.max(1) as f64,
    };
    Some(with_interval(row.median, row.median_interval, scale))
}

/// A comparison has one column of ratios, and no table has a column that says only 1.00.
fn shows_speedup(survey: &Survey<'_>) -> bool {
    let has_ratios = survey.needs_ratios && survey.record.sweep == Sweep::Compare;
    !has_ratios && survey.any(|row| row.speedup.is_some() && !is_a_baseline(survey.record, row))
}

/// A baseline is 100% efficient by definition, and any other sequential row has only a speedup.
fn efficiency(figure: Option<Figure>, row: &Row, survey: &Survey<'_>) -> Option<String> {
    if is_a_baseline(survey.record, row) || row.kind == Kind::Sequential {
        return None;
    }
    Some(scaled(figure?, 100.0))
}

fn timing(row: &Row) -> String {
    if is_engine(row) || row.median.is_none() { String::new() } else { row.timing.key() }
}

pub(super) fn status(row: &Row) -> String {
    match row.status {
        Status::Ok if row.kind == Kind::Skipping => "ok, effective".into(),
        Status::Estimate if is_refused(row) => "no estimate".into(),
        status => status.to_string(),
    }
}
