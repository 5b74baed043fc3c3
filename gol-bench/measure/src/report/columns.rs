//! A record's columns. A new one is an entry in [`offers`], and one at the end of [`for_programs`].

use std::str::FromStr;

use gol_exec::{Error, Kind, Status};
use gol_sheet::Priority::{self, High, Key, Low, Medium};
use gol_sheet::numbers::{digits, percent, seconds};
use gol_sheet::{Column, Tone, distinct};

use super::options::{ColumnName, TableOptions};
use super::survey::{Survey, is_a_baseline, is_refused};
use crate::analysis::{Cause, Figure, Losses, Row};
use crate::record::Record;
use crate::samples::{Timing, Tuning, WIDEST_PROGRAM_PROBE};
use crate::spec::Sweep;

/// The lines that explain terms which several tables have.
pub mod legends {
    /// Of the raw efficiency.
    pub const EFFICIENCY: &str =
        "efficiency: speedup over threads, or how much of each core was put to use";
    /// Of the adjusted one.
    pub const ADJUSTED: &str =
        "adjusted: efficiency against what the cores could do around each run";
    /// Of a program's CPU time over its wall time.
    pub const CPU_OVER_WALL: &str = "CPU/wall: the CPUs that the process kept busy";
    pub(crate) const DEPTH: &str = "depth: the generations between exchanges of ghost rows";
    pub(crate) const OVERSUBSCRIBED: &str =
        "* oversubscribed: more threads than usable CPUs, so it carries no verdict";
    pub(crate) const SHARED_CORES: &str =
        "+ more threads than physical cores, so some share one (SMT)";
    pub(crate) const ESTIMATE: &str =
        "estimate: predicted, not measured; it ignores shared caches and memory bandwidth";
}

const MEBIBYTE: f64 = 1024.0 * 1024.0;
/// From this many seconds on, times are no longer given in milliseconds.
const LONG_SECONDS: f64 = 10.0;

/// A column for people: the name that they ask for it by, whether it is shown without that, and how
/// much it is needed where room is short. One with nothing in it is never shown.
struct Offer<'a>(&'static str, bool, Priority, Column<'a, Row>);

/// In the order in which they are shown.
fn offers<'a>(survey: &'a Survey<'_>) -> Vec<Offer<'a>> {
    let spec = &survey.record.spec;
    let (who, unit) = survey.words_for_contenders();
    let explained = |column, legends: &[Legend]| with_legends(column, legends, survey);
    // A baseline is 100% efficient by definition, and any other sequential row has a speedup.
    let is_a_team = |row: &Row| row.kind == Kind::Parallel && !is_a_baseline(survey.record, row);
    let has_intervals = survey.needs_intervals();
    let efficiency = move |figure: Option<Figure>, row: &Row| {
        Some(scaled(figure.filter(|_| is_a_team(row))?, 100.0, has_intervals))
    };
    // Beside those of the efficiency, the others would show the same noise again.
    let has_all_intervals = has_intervals
        && !(survey.is_brief && survey.any(|row| is_a_team(row) && row.efficiency.is_some()));
    // A comparison has one column of ratios, and no table has a column that says only 1.00.
    let has_speedups = !(survey.needs_ratios && spec.sweep == Sweep::Compare)
        && survey.any(|row| row.speedup.is_some() && !is_a_baseline(survey.record, row));
    let kernel = |row: &Row| {
        row.kernel.clone().filter(|_| survey.needs_kernels || row.chosen_kernel().is_some())
    };

    let engine = Column::text(who, |row: &Row| row.engine.clone());
    let kernel = Column::words("kernel", kernel);
    let workload =
        Column::text("workload", |row: &Row| survey.workload_names[row.workload].clone());
    let size = Column::numbers("size", |row: &Row| format!("{}x{}", row.width, row.height));
    let depth = Column::exact("depth", |row: &Row| row.depth).with_legend(legends::DEPTH);
    let [_, bands, shape] = tuning(|row: &Row| &row.tuning);
    let rate = figure("G updates/s", |row| Some(digits(row.rate? / 1e9)))
        .with_legend("G updates/s: billions of cells advanced by one generation each second");
    let ratio = figure(&format!("vs {}", survey.slowest_name()), move |row| {
        Some(scaled(survey.ratio(row)?, 1.0, has_all_intervals))
    })
    .with_legend("vs: how many times as fast as the row with 1.00");
    let speedup =
        figure("speedup", move |row| Some(scaled(row.speedup_figure()?, 1.0, has_all_intervals)))
            .with_legend("speedup: how many times as fast as its baseline, the row with 1.00");
    let raw = figure("efficiency, %", move |row| efficiency(row.raw(), row));
    let adjusted = figure("adjusted, %", move |row| efficiency(row.adjusted(), row));
    let karp_flatt = figure("Karp-Flatt", |row| row.karp_flatt.map(percent))
        .with_legend("Karp-Flatt: the share of the work that acts as if it were serial");
    let waiting = figure("waiting", |row| row.wait_share.map(percent))
        .with_legend("waiting: the share of the workers' time spent waiting");
    let timing = Column::words("timing", |row: &Row| clock(row).map(Timing::key));
    let process = figure("process", |row| row.process_seconds.map(seconds))
        .with_legend("process: the program's wall time, with its reading and printing");
    let cpu_wall = figure("CPU/wall", |row| Some(format!("{:.2}", row.cpu_over_wall?)));
    let memory =
        figure("memory, MiB", |row| Some(digits(row.peak_memory_bytes? as f64 / MEBIBYTE)))
            .with_legend("memory: the most that the program had resident");
    let status = Column::text("status", status)
        .with_tone(|row| row.status.is_failure().then_some(Tone::Bad));
    let is_all_plain = !survey.any(|row| row.status != Status::Ok || row.kind == Kind::Skipping);

    vec![
        Offer("engine", true, Key, engine),
        Offer("kernel", survey.needs_kernels, Key, kernel),
        Offer("workload", survey.workloads_differ(), Key, workload),
        Offer("size", survey.varies(|row| Some((row.width, row.height))), Key, size),
        Offer("depth", survey.any(|row| row.tuning.depth.is_some()), Key, depth),
        Offer("bands", true, Key, bands),
        Offer("shape", true, Key, shape),
        Offer("threads", true, Key, explained(Column::numbers(unit, threads), MARKS)),
        Offer(
            "generations",
            false,
            Low,
            Column::exact("generations", |row: &Row| Some(row.generations)),
        ),
        Offer(
            "time",
            spec.workloads.len() == 1,
            Medium,
            explained(time(survey, has_all_intervals), CLOCKS),
        ),
        Offer("rate", spec.workloads.len() > 1, Medium, rate),
        Offer("ratio", survey.needs_ratios, Medium, ratio),
        Offer("speedup", has_speedups, Medium, speedup),
        Offer("efficiency", true, High, raw.with_legend(legends::EFFICIENCY)),
        Offer(
            "adjusted",
            survey.needs_adjusted(),
            High,
            explained(adjusted.with_legend(legends::ADJUSTED), UNPROBED),
        ),
        Offer("karp-flatt", false, Low, karp_flatt),
        Offer("waiting", false, Low, waiting),
        Offer("cause", false, Low, Column::words("lost most to", |row: &Row| row.cause)),
        Offer(
            "timing",
            survey.varies(|row| clock(row).map(Timing::key)),
            Low,
            explained(timing, CLOCKS),
        ),
        Offer("process", false, Low, process),
        Offer("cpu-wall", false, Low, cpu_wall.with_legend(legends::CPU_OVER_WALL)),
        Offer("memory", false, Low, memory),
        Offer("status", !is_all_plain, High, explained(status, STATUSES)),
    ]
}

/// The columns that `options` ask for. No choice can hide those that tell the rows apart, or the
/// status, which tells estimates and failures from times.
pub(super) fn for_people<'a>(
    survey: &'a Survey<'_>,
    options: &TableOptions,
) -> Vec<Column<'a, Row>> {
    let asked = distinct(options.columns.iter().map(|name| name.0));
    let mut columns = Vec::new();
    for Offer(name, is_default, priority, column) in offers(survey) {
        let is_key = is_default && priority == Key;
        let place = match asked.iter().position(|&it| it == name) {
            Some(index) => 1 + index,
            None if asked.is_empty() && (is_default || options.is_verbose) => 0,
            None if is_key => 0,
            None if is_default && name == "status" => usize::MAX,
            None => continue,
        };
        let priority = match priority {
            _ if is_key => Key,
            _ if options.is_verbose => Priority::Whole,
            _ if !asked.is_empty() => High,
            usual => usual,
        };
        columns.push((place, column.with_priority(priority)));
    }
    columns.sort_by_key(|&(place, _)| place);
    columns.into_iter().map(|(_, column)| column).collect()
}

/// With every figure in full. Scripts rely on these titles and their order.
pub(super) fn for_programs(record: &Record) -> Vec<Column<'_, Row>> {
    let exact = |title, cell: fn(&Row) -> Option<f64>| Column::exact(title, cell);
    let loss = |cause: Cause| {
        let title = format!("loss_{cause}").replace('-', "_");
        Column::exact(&title, move |row: &Row| Some(row.losses?.to(cause)))
    };
    let mut columns = vec![
        Column::words("engine", |row: &Row| Some(row.engine.clone())),
        Column::words("kernel", |row: &Row| row.kernel.clone()),
        Column::exact("threads", |row: &Row| Some(row.threads)),
        Column::exact("depth", |row: &Row| row.depth),
        Column::exact("width", |row: &Row| Some(row.width)),
        Column::exact("height", |row: &Row| Some(row.height)),
        Column::exact("generations", |row: &Row| Some(row.generations)),
        Column::words("status", |row: &Row| Some(row.status.key())),
    ];
    columns.extend(Column::with_ends("median", Row::time_figure));
    columns.extend(Column::with_ends("speedup", Row::speedup_figure));
    columns.extend(Column::with_ends("efficiency", Row::raw));
    columns.extend([
        exact("rate", |row| row.rate),
        Column::words("rate_is", |row: &Row| {
            Some(if row.kind == Kind::Skipping { "effective" } else { "computed" })
        }),
        exact("versus_fastest", |row| row.versus_fastest),
        exact("karp_flatt", |row| row.karp_flatt),
        exact("amdahl", |row| row.amdahl),
        exact("wait_share", |row| row.wait_share),
        Column::words("timing", |row: &Row| Some(row.timing.key())),
        exact("process_seconds", |row| row.process_seconds),
        exact("cpu_over_wall", |row| row.cpu_over_wall),
        Column::exact("oversubscribed", |row: &Row| Some(row.oversubscribed)),
        Column::words("digest", |row: &Row| row.digest.clone()),
    ]);
    columns.extend(Column::with_ends("adjusted_efficiency", Row::adjusted));
    columns.extend([
        exact("self_efficiency", |row| row.self_efficiency),
        exact("busy_cpus", |row| row.busy_cpus),
        Column::words("cause", |row: &Row| row.cause),
    ]);
    let causes = Losses::default().by_cause().map(|(cause, _)| cause);
    let come_last = [Cause::Unexplained, Cause::SharedCores];
    columns.extend(causes.filter(|cause| !come_last.contains(cause)).map(loss));
    columns.extend([
        exact("loss_baseline", |row| Some(row.losses?.baseline)),
        Column::text("warnings", |row: &Row| warnings_on(row, record)),
        Column::exact("peak_memory_bytes", |row: &Row| row.peak_memory_bytes),
        Column::words("variant", |row: &Row| row.variant.clone()),
        Column::words("checked_against", |row: &Row| row.checked_against.clone()),
        loss(Cause::Unexplained),
        loss(Cause::SharedCores),
    ]);
    columns.extend(cut_for_programs(|row: &Row| &row.tuning));
    columns
}

/// The settings that tell the rows of one engine apart, in any table whose rows have a tuning.
pub(super) fn tuning<'a, R: 'a>(of: fn(&R) -> &Tuning) -> [Column<'a, R>; 3] {
    [
        Column::exact("depth", move |row| of(row).depth).with_legend(legends::DEPTH),
        Column::exact("bands", move |row| of(row).bands_per_thread)
            .with_legend("bands: how many there are for each thread, to be stolen"),
        Column::words("shape", move |row| of(row).block_shape.clone())
            .with_legend("shape: that of the blocks, or how many lie side by side"),
    ]
}

/// How the board was to be cut, at the end of any table for programs.
pub(super) fn cut_for_programs<'a, R: 'a>(of: fn(&R) -> &Tuning) -> [Column<'a, R>; 2] {
    [
        Column::exact("bands_per_thread", move |row| of(row).bands_per_thread),
        Column::words("block_shape", move |row| of(row).block_shape.clone()),
    ]
}

impl ColumnName {
    /// Every column, in the order of a verbose table.
    pub fn all() -> impl Iterator<Item = Self> {
        let nothing = Record::default();
        let survey = Survey::of(&nothing, &TableOptions::default());
        offers(&survey)
            .into_iter()
            .map(|Offer(name, ..)| Self(name))
            .collect::<Vec<_>>()
            .into_iter()
    }
}

impl FromStr for ColumnName {
    type Err = Error;

    fn from_str(text: &str) -> Result<Self, Error> {
        Self::all().find(|name| name.0 == text).ok_or_else(|| {
            let names: Vec<&str> = Self::all().map(Self::as_str).collect();
            Error::Invalid(format!("{text:?} is no column; choose from {}", names.join(", ")))
        })
    }
}

/// A line that explains a term, and the rows in which that term appears.
type Legend = (&'static str, fn(&Row) -> bool);

const MARKS: &[Legend] = &[
    (legends::OVERSUBSCRIBED, |row| row.oversubscribed),
    (legends::SHARED_CORES, |row| row.shares_cores),
    ("~ estimated, as if each thread had a core", |row| row.status == Status::Estimate),
];
const UNPROBED: &[Legend] =
    &[("on more than 4 CPUs, a program has that figure only for a verdict", |row| {
        row.is_program() && row.threads > WIDEST_PROGRAM_PROBE && row.probes.is_empty()
    })];
const CLOCKS: &[Legend] = &[
    ("reported time: the program's own, as it printed it", |row| {
        clock(row) == Some(Timing::Reported)
    }),
    ("wall time: the program's whole run, less the share that is its start-up", |row| {
        clock(row) == Some(Timing::Wall) && row.start_up_seconds.is_some()
    }),
    ("wall time: the program's whole run, with its start-up", |row| {
        clock(row) == Some(Timing::Wall) && row.start_up_seconds.is_none()
    }),
];
const STATUSES: &[Legend] = &[
    ("effective: an engine that skips cells is credited with them, and has no efficiency", |row| {
        row.kind == Kind::Skipping && row.status == Status::Ok
    }),
    (legends::ESTIMATE, |row| row.status == Status::Estimate),
];

fn with_legends<'a>(
    column: Column<'a, Row>,
    legends: &[Legend],
    survey: &Survey<'_>,
) -> Column<'a, Row> {
    let needed = legends.iter().filter(|(_, appears_in)| survey.any(appears_in));
    needed.fold(column, |column, (text, _)| column.with_legend(*text))
}

/// What was measured or predicted. A refused estimate has nothing.
fn figure<'a>(title: &str, cell: impl Fn(&Row) -> Option<String> + 'a) -> Column<'a, Row> {
    Column::exact(title, move |row: &Row| cell(row).filter(|_| !is_refused(row)))
}

pub(super) fn scaled(figure: Figure, scale: f64, has_interval: bool) -> String {
    figure.with_interval_if(has_interval).times(scale).in_digits()
}

/// Times of different counts of generations do not compare, so those are given for one.
fn time<'a>(survey: &Survey<'_>, has_intervals: bool) -> Column<'a, Row> {
    let in_units = |title, scale: fn(&Row) -> f64| {
        figure(title, move |row| Some(scaled(row.time_figure()?, scale(row), has_intervals)))
    };
    if survey.varies(|row| row.median.and(Some(row.generations))) {
        in_units("ms/generation", |row| 1e3 / row.generations.max(1) as f64)
    } else if survey.any(|row| row.median >= Some(LONG_SECONDS)) {
        in_units("time, s", |_| 1.0)
    } else {
        in_units("time, ms", |_| 1e3)
    }
}

/// The marks are here because every part of a split table has this column.
pub(super) fn threads(row: &Row) -> String {
    let mark = match row.status {
        Status::Estimate => "~",
        _ if row.oversubscribed => "*",
        _ if row.shares_cores => "+",
        _ => "",
    };
    format!("{mark}{}", row.threads)
}

/// What a program was timed by, if it has a time.
fn clock(row: &Row) -> Option<Timing> {
    (row.is_program() && row.median.is_some()).then_some(row.timing)
}

pub(super) fn status(row: &Row) -> String {
    match row.status {
        Status::Ok if row.kind == Kind::Skipping => "ok, effective".into(),
        Status::Estimate if is_refused(row) => "no estimate".into(),
        status => status.to_string(),
    }
}

/// Those about the run or about the contender of `row`, in one cell.
pub(super) fn warnings_on(row: &Row, record: &Record) -> String {
    let warnings = record.warnings().iter();
    let own = warnings.filter(|it| it.contenders.is_empty() || it.contenders.contains(&row.label));
    own.map(ToString::to_string).collect::<Vec<_>>().join(" | ")
}
