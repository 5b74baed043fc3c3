//! The lines above a record's table: in brief, as a caption, or with all that is known.

use gol_exec::Kind;
use gol_sheet::numbers::{counted, seconds};
use gol_sheet::{distinct, grouped, shortened};

use crate::analysis::stats::{FEWEST_FOR_INTERVAL, Figure};
use crate::record::Record;
use crate::spec::{Sweep, WorkloadFacts};

/// A brief heading has room for any soup's recipe, but not for any path.
const LONGEST_SOURCE: usize = 40;

/// The lines above a brief table. What Life is checked against goes without saying, but an `ok` for
/// a variant means only as much as its reference does.
pub(super) fn in_brief(record: &Record) -> Vec<String> {
    let mut lines = vec![workloads_in_brief(record), record.method_in_brief()];
    lines.extend(checks_of_a_variant(record));
    lines
}

/// What a reader of a report needs to know of the table that is called `title`.
pub(super) fn caption(record: &Record, title: &str) -> String {
    format!("{title}: {}.", in_brief(record).join(". "))
}

/// Everything that is needed to judge the table, or to measure it again.
pub(super) fn in_full(record: &Record) -> Vec<String> {
    let (samples, rows) = (&record.samples, record.rows());
    let compiler = samples.compiler.as_ref().map_or(String::new(), |name| format!(", {name}"));
    let mut lines = vec![
        format!("Machine:  {}", samples.machine.describe()),
        format!("Build:    {}{compiler}", samples.machine.describe_build()),
    ];
    lines.extend(start(record).map(|start| format!("Started:  {start}")));
    lines.extend(workloads(record).iter().map(|workload| format!("Workload: {workload}")));
    let programs = rows.iter().filter_map(|row| Some((&row.engine, row.command.as_ref()?)));
    lines.extend(
        distinct(programs).iter().map(|(name, command)| format!("Program:  {name} = {command}")),
    );
    lines.push(format!("Method:   a warm-up, then {}", method(record)));
    lines.extend(checks(record).map(|checks| format!("Checked:  every run; {checks}")));
    for row in distinct(rows.iter().filter_map(|row| row.baseline)).into_iter().map(|it| &rows[it])
    {
        let itself = if row.kind == Kind::Parallel { " on 1 CPU" } else { "" };
        let time = row.median.map_or(row.status.to_string(), seconds);
        lines.push(format!("Baseline: {}{itself}, {time}", row.label));
    }
    if let Some(allowed) = &record.analysis.allowance {
        let share = Figure { value: allowed.efficiency, interval: allowed.efficiency_interval };
        let runs = allowed.measured.runs;
        lines.push(format!(
            "Allowed:  {runs} independent sequential runs at once are {share} efficient here"
        ));
    }
    lines
}

impl Record {
    /// The machine and the rounds, in a line.
    pub fn method_in_brief(&self) -> String {
        let pinned = if self.spec.pinned { ", pinned" } else { "" };
        let runs = counted(self.samples.rounds as u64, "checked run");
        format!("{}{pinned}; medians of {runs}", self.samples.machine.in_brief())
    }
}

pub(super) fn method(record: &Record) -> String {
    let rounds = record.samples.rounds;
    let pinned = if record.spec.pinned { ", pinned" } else { "" };
    let intervals = if rounds < FEWEST_FOR_INTERVAL { "" } else { " with 95% intervals" };
    format!("{} in shuffled order{pinned}; medians{intervals}", counted(rounds as u64, "round"))
}

/// `2026-03-01T09:30:00Z, load 0.4`, as far as that is known.
pub(super) fn start(record: &Record) -> Option<String> {
    let load =
        record.samples.load_average.map_or(String::new(), |load| format!(", load {load:.1}"));
    Some(format!("{}{load}", record.samples.date.as_ref()?))
}

/// A line for each workload.
pub(super) fn workloads(record: &Record) -> Vec<String> {
    let growth =
        if record.spec.sweep == Sweep::Weak { " for each thread (weak scaling)" } else { "" };
    let mut lines = Vec::new();
    for rows in grouped(record.rows(), |row| row.workload) {
        let workload = &record.spec.workloads[rows[0].workload];
        let mut counts = distinct(rows.iter().map(|row| row.generations));
        counts.sort_unstable();
        let generations = match counts[..] {
            [fewest, .., most] => format!("{fewest} to {most} generations"),
            _ => counted(counts[0], "generation"),
        };
        let trial = if workload.generations_chosen { " (chosen by a trial)" } else { "" };
        let (WorkloadFacts { width, height, source, .. }, rule) =
            (workload, workload.rule_and_edges());
        lines.push(format!("{width}x{height}{growth}, {source}, {rule}, {generations}{trial}"));
    }
    lines
}

/// What all the rows have in common, and so have no column for.
pub(super) fn workloads_in_brief(record: &Record) -> String {
    let (workloads, rows) = (&record.spec.workloads, record.rows());
    let mut facts = Vec::new();
    if let [(width, height)] = distinct(workloads.iter().map(WorkloadFacts::size))[..] {
        let growth = if record.spec.sweep == Sweep::Weak { " per thread" } else { "" };
        facts.push(format!("{width}x{height}{growth}"));
    }
    let in_brief = |it: &WorkloadFacts| {
        format!("{}, {}", shortened(&it.source, LONGEST_SOURCE), it.rule_and_edges_in_brief())
    };
    facts.push(distinct(workloads.iter().map(in_brief)).join(" or "));
    if let [count] = distinct(rows.iter().map(|row| row.generations))[..] {
        facts.push(counted(count, "generation"));
    }
    let engines = rows.iter().filter(|row| !row.is_program());
    if let [Some(kernel)] = distinct(engines.map(|row| row.chosen_kernel()))[..] {
        facts.push(format!("{kernel} kernel"));
    }
    facts.join(", ")
}

/// For each workload, what tells it from the others apart from its size. Where nothing does, the
/// names are empty.
pub(super) fn workload_names(record: &Record) -> Vec<String> {
    let workloads = &record.spec.workloads;
    let mut parts: Vec<fn(&WorkloadFacts) -> String> =
        vec![|it| it.source.clone(), WorkloadFacts::rule_and_edges];
    parts.retain(|part| distinct(workloads.iter().map(part)).len() > 1);
    workloads
        .iter()
        .map(|it| parts.iter().map(|part| part(it)).collect::<Vec<_>>().join(", "))
        .collect()
}

/// What gave the right answers, if some workload is not just a board under its rule.
pub(super) fn checks_of_a_variant(record: &Record) -> Option<String> {
    let has_a_variant = record.spec.workloads.iter().any(|workload| workload.variant.is_some());
    checks(record).filter(|_| has_a_variant).map(|checks| format!("Checked: {checks}"))
}

/// Which code gave the right answer for which kernels and programs.
fn checks(record: &Record) -> Option<String> {
    let mut checks = Vec::new();
    for rows in grouped(record.rows(), |&row| &row.checked_against) {
        let names = distinct(rows.iter().map(|row| row.chosen_kernel().unwrap_or(&row.engine)));
        checks.extend(
            rows[0].checked_against.iter().map(|it| format!("{} against {it}", names.join(", "))),
        );
    }
    (!checks.is_empty()).then(|| checks.join("; "))
}
