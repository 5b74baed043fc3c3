//! Reasons to doubt a table, each with something better to try.

use std::collections::HashSet;

use gol_exec::machine::Build;

use super::doubts::{contradiction, flattery};
use super::stats::{FEWEST_FOR_INTERVAL, Figure};
use super::{Kind, Record, Remedy, Row, Spelling, Status, Timing};

/// A job shorter than this measures how fast threads start.
const TOO_SHORT_SECONDS: f64 = 0.005;
/// An interval wider than this share of its median is noise.
const NOISY_WIDTH: f64 = 0.2;
/// A machine that allows less than this is shared, or its cores are.
const CROWDED: f64 = 0.85;
/// A smaller difference between two efficiencies is not worth a word.
pub(super) const NOTICEABLE: f64 = 0.05;
/// A reported speedup above this needs more CPUs to be busy than the second.
const CLEAR_SPEEDUP: f64 = 1.3;
const ONE_CPU: f64 = 1.05;

/// Gives the record all its warnings, and each row those that bear on it.
pub(super) fn attach(record: &mut Record, spell: Spelling<'_>) {
    let general = about_the_run(record, spell);
    let own: Vec<Vec<String>> =
        record.rows.iter().map(|row| about_a_row(record, row, spell)).collect();

    let mut seen = HashSet::new();
    record.warnings = general.clone();
    record.warnings.extend(own.iter().flatten().filter(|warning| seen.insert(*warning)).cloned());
    for (row, own) in record.rows.iter_mut().zip(own) {
        row.warnings = [own, general.clone()].concat();
    }
    for row in &mut record.estimates {
        row.warnings = general.clone();
    }
}

fn about_the_run(record: &Record, spell: Spelling<'_>) -> Vec<String> {
    let rows = || record.rows.iter();
    let mut warnings = Vec::new();
    if record.interrupted {
        let finished = record.rounds;
        warnings
            .push(format!("the run was interrupted, and shows its {finished} finished repeat(s)"));
    }
    if record.machine.build == Build::Debug && rows().any(|row| row.command.is_none()) {
        warnings.push("this is a debug build, whose times mean little; use a release build".into());
    }
    warnings.extend(too_small(record, spell));
    if rows().any(|row| row.median.is_some()) {
        warnings.extend(noisy(record, spell));
        if record.rounds < FEWEST_FOR_INTERVAL {
            let advice = spell(Remedy::Repeats(FEWEST_FOR_INTERVAL));
            warnings
                .push(format!("a 95% interval needs {FEWEST_FOR_INTERVAL} repeats; try {advice}"));
        }
    }
    for row in &record.one_cpu_rows {
        let engine = &row.engine;
        warnings.extend(contradiction(row).map(|how| format!("{engine}, on one CPU, {how}")));
        if let Some(failure) = &row.failure {
            warnings.push(format!(
                "{engine} was also run on one CPU, and there: {}: {failure}",
                row.status
            ));
        }
    }
    warnings.extend(mixed_cores(record));
    if record.requirement.is_some() && record.verdicts.is_empty() {
        warnings.push(
            "the requirement has no verdict, since no parallel contender was timed; an estimate \
             never gives one"
                .into(),
        );
    }
    if record.estimates.iter().any(|row| row.efficiency.is_none()) {
        warnings.push("an estimate is refused: the machine is too noisy or busy for it".into());
    }
    if record.machine.affinity.is_none() && rows().any(|row| row.command.is_some()) {
        warnings.push(
            "only on Linux can a program be confined to some CPUs; here each could use them all"
                .into(),
        );
    }
    warnings
}

fn too_small(record: &Record, spell: Spelling<'_>) -> Option<String> {
    let is_short = |row: &&Row| {
        let baseline = record.baseline_of(row).and_then(|baseline| baseline.median);
        row.threads > 1 && baseline.is_some_and(|seconds| seconds < TOO_SHORT_SECONDS)
    };
    let row = record.rows.iter().find(is_short)?;
    let usual_side = if row.command.is_some() { 512 } else { 4096 };
    let remedy = if row.width.max(row.height) < usual_side {
        Remedy::Side(usual_side)
    } else {
        Remedy::Generations(row.generations.max(1).saturating_mul(100))
    };
    Some(format!(
        "the job is too small to split: one thread does it in under {} ms, so this mostly times \
         starting threads; try {}",
        1e3 * TOO_SHORT_SECONDS,
        spell(remedy)
    ))
}

fn noisy(record: &Record, spell: Spelling<'_>) -> Option<String> {
    if let Some(cpu) = record.busy_cpu(most_threads(record)) {
        let (share, number) = (100.0 * cpu.busy, cpu.number);
        return Some(format!(
            "the machine is busy: other programs had {share:.0}% of CPU {number}; close them"
        ));
    }
    let is_noisy = |row: &Row| {
        let time = Figure::join(row.median, row.median_interval);
        !row.oversubscribed
            && time.is_some_and(|time| time.width() > Some(NOISY_WIDTH * time.value))
    };
    let allowed = record.allowance.as_ref().and_then(|allowance| allowance.efficiency);
    if !record.rows.iter().any(is_noisy) && allowed.is_none_or(|allowed| allowed >= CROWDED) {
        return None;
    }
    let can_pin = !record.pinned
        && record.machine.affinity.is_some()
        && record.rows.iter().any(|row| can_be_pinned(row) && row.threads > 1);
    let remedy = if can_pin { Remedy::Pin } else { Remedy::more_repeats(record) };
    Some(format!("the machine is noisy or busy; close other programs, and try {}", spell(remedy)))
}

fn can_be_pinned(row: &Row) -> bool {
    row.kernel.as_deref().is_some_and(|kernel| kernel != Row::OWN_KERNEL)
}

fn mixed_cores(record: &Record) -> Option<String> {
    let used = &record.cpus[..most_threads(record).min(record.cpus.len())];
    let slow = used.iter().filter(|cpu| cpu.is_slow_kind()).count();
    let fast = used.len() - slow;
    (slow > 0 && fast > 0).then(|| {
        format!(
            "the cores are of different kinds: {fast} fast and {slow} slow were used, and equal \
             shares wait for the slow ones; quote the adjusted efficiency"
        )
    })
}

fn most_threads(record: &Record) -> usize {
    record.rows.iter().map(|row| row.threads).max().unwrap_or(1)
}

fn about_a_row(record: &Record, row: &Row, spell: Spelling<'_>) -> Vec<String> {
    let mut warnings = Vec::new();
    if row.status == Status::Unmeasurable {
        warnings.push(format!(
            "takes a time that is lost in its start-up; try {}, or have it print `seconds: X` on \
             standard error",
            spell(Remedy::Generations(row.generations.max(1).saturating_mul(100)))
        ));
    } else if row.kind == Kind::Parallel && row.baseline.is_none() && !row.status.is_failure() {
        warnings.push(format!(
            "has no baseline, and so no efficiency or verdict; try {}, \
             or put {{threads}} in its command",
            spell(Remedy::NameBaseline)
        ));
    }
    let is_twin = |other: &&Row| other.series() == row.series() && other.threads == row.threads;
    if row.kernel.as_deref() == Some(Row::OWN_KERNEL)
        && record.rows.iter().filter(is_twin).count() > 1
    {
        warnings.push(format!(
            "says that it used {} when asked for other counts too; give `Outcome::new` the threads \
             that ran",
            row.threads_in_words()
        ));
    }
    warnings.extend(contradiction(row).or_else(|| gains_on_one_cpu(row)));
    if let (Some(head_start), Some(own), Some(raw)) =
        (flattery(row), row.self_efficiency, row.efficiency)
    {
        warnings.push(format!(
            "is {:.1} times as fast as its baseline even on one CPU, which flatters it: on {} it \
             is {:.0}% efficient against the baseline, but {:.0}% against itself",
            head_start.value,
            row.threads_in_words(),
            100.0 * raw,
            100.0 * own
        ));
    }
    if let Some(profile) = row.profile
        && profile.threads_working > row.threads
    {
        warnings.push(format!(
            "starts {} threads but has {} CPU(s), so they take turns; start one for each CPU",
            profile.threads_working, row.threads
        ));
    }
    warnings.extend(lacks_calm_runs(row));
    let wants_probes = row.threads > 1 && !row.oversubscribed && row.efficiency.is_some();
    if record.probed && wants_probes && row.probes.is_empty() {
        warnings.push(
            "has no adjusted efficiency, since its baseline could not be timed on all its CPUs at \
             once; it may lack memory, use a file of a fixed name, or choose its own CPUs, as \
             mpirun does without --bind-to none"
                .into(),
        );
    }
    let label = record.label(row);
    warnings.iter().map(|warning| format!("{label} {warning}")).collect()
}

fn lacks_calm_runs(row: &Row) -> Option<String> {
    let calm = row.probes.iter().filter(|probes| probes.is_calm()).count();
    let unequal_cores_cost = row.generous_efficiency? - row.adjusted_efficiency?;
    (calm < FEWEST_FOR_INTERVAL && unequal_cores_cost > NOTICEABLE).then(|| {
        format!(
            "had equal and steady cores in only {calm} of {} runs on {}, so even its adjusted \
             efficiency includes waiting for a slow core",
            row.probes.len(),
            row.threads_in_words()
        )
    })
}

fn gains_on_one_cpu(row: &Row) -> Option<String> {
    let busy = row.busy_cpus.or(row.cpu_over_wall)?;
    let claims_a_gain =
        row.timing == Timing::Reported && row.threads > 1 && row.speedup? > CLEAR_SPEEDUP;
    (claims_a_gain && busy < ONE_CPU)
        .then(|| "reports a speedup, but kept only one CPU busy; check what it reports".into())
}
