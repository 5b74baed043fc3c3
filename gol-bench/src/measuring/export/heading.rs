//! The lines above and below a record's table: everything needed to judge it.

use crate::machine::{Build, Machine};
use crate::measuring::record::Kind;
use crate::measuring::record::stats::FEWEST_FOR_INTERVAL;
use crate::measuring::record::{Record, Row, Sweep, Timing, WorkloadFacts};
use crate::text::distinct;
use crate::text::numbers::{percent, seconds, with_interval};

impl Machine {
    pub(crate) fn describe(&self) -> String {
        let affinity = self.affinity.as_ref().map_or("unknown".into(), |cpus| {
            let range = |run: &[usize]| match run {
                [first, .., last] => format!("{first}-{last}"),
                _ => run[0].to_string(),
            };
            cpus.chunk_by(|a, b| a.checked_add(1) == Some(*b))
                .map(range)
                .collect::<Vec<_>>()
                .join(",")
        });
        format!(
            "{}, {}; {} usable CPUs, {} physical cores, SMT {}, affinity {affinity}, quota {}",
            self.processor,
            self.system,
            self.usable_cpus,
            self.physical_cores,
            if self.smt { "on" } else { "off" },
            self.quota.map_or("none".into(), |cpus| format!("{cpus} CPUs")),
        )
    }

    pub(super) fn describe_build(&self) -> String {
        format!(
            "gol-bench {}, {}",
            self.program_version,
            if self.build == Build::Debug { "debug" } else { "release" }
        )
    }
}

impl Record {
    pub(super) fn describe_workload(&self, index: usize) -> String {
        let WorkloadFacts { source, width, height, rule, edges, generations_chosen, .. } =
            &self.workloads[index];
        let counts = distinct(
            self.rows.iter().filter(|row| row.workload == index).map(|row| row.generations),
        );
        let generations = match counts[..] {
            [count] if *generations_chosen => format!("{count} generations (chosen by a trial)"),
            [count] => format!("{count} generations"),
            _ => "generations chosen for each row, so compare rates".into(),
        };
        let growth = if self.sweep == Sweep::Weak { " for each thread (weak scaling)" } else { "" };
        format!("{width}x{height}{growth}, {source}, {rule}, {edges} edges, {generations}")
            .replace("torus edges", "torus")
    }

    pub(super) fn statistic(&self) -> &'static str {
        if self.rounds < FEWEST_FOR_INTERVAL { "medians" } else { "medians with 95% intervals" }
    }

    pub(super) fn heading(&self) -> Vec<String> {
        let mut lines = vec![
            format!("Machine:  {}", self.machine.describe()),
            format!("Build:    {}", self.machine.describe_build()),
        ];
        lines.extend(
            (0..self.workloads.len())
                .map(|index| format!("Workload: {}", self.describe_workload(index))),
        );
        let commands = self.rows.iter().filter_map(|row| {
            Some(format!("Program:  {} = {}", row.engine, row.command.as_ref()?))
        });
        lines.extend(distinct(commands));

        let pinned = if self.pinned { ", pinned" } else { "" };
        lines.push(format!(
            "Method:   a warm-up, then {} repeat(s) in shuffled order{pinned}; {}",
            self.rounds,
            self.statistic()
        ));
        let checks = |against: &String| {
            let rows = self.rows.iter().filter(|row| row.checked_against.as_ref() == Some(against));
            let names = distinct(rows.map(|row| row.kernel.as_deref().unwrap_or(&row.engine)));
            format!("{} against {against}", names.join(", "))
        };
        let checks: Vec<String> = distinct(self.rows.iter().flat_map(|row| &row.checked_against))
            .into_iter()
            .map(checks)
            .collect();
        lines.extend(
            (!checks.is_empty()).then(|| format!("Checked:  every run; {}", checks.join("; "))),
        );

        for index in distinct(self.rows.iter().filter_map(|row| row.baseline)) {
            let row = &self.rows[index];
            let time = row.median.map_or(row.status.to_string(), seconds);
            let itself = if row.kind == Kind::Parallel { " on 1 CPU (itself)" } else { "" };
            lines.push(format!("Baseline: {}{itself}, {time}", self.label(row)));
        }
        if let Some(allowance) =
            self.allowance.as_ref().filter(|allowance| allowance.efficiency.is_some())
        {
            let efficiency =
                with_interval(allowance.efficiency, allowance.efficiency_interval, 100.0);
            lines.push(format!("Allowed:  {} independent sequential runs at once are {efficiency} % efficient here", allowance.runs));
        }
        lines
    }

    pub(crate) fn notes(&self) -> Vec<String> {
        let any = |test: fn(&Row) -> bool| self.rows.iter().any(test);
        let failure = |row: &Row| {
            Some(format!(
                "{} at {}: {}: {}",
                self.label(row),
                row.threads,
                row.status,
                row.failure.as_ref()?
            ))
        };
        let fit = |row: &Row| {
            let (label, fraction) = (self.label(row), row.amdahl?);
            Some(format!(
                "Amdahl fit: {label} is {} serial, so at most {:.0} times as fast",
                percent(fraction),
                1.0 / fraction.max(1e-6)
            ))
        };
        let legends = [
            (
                any(|row| row.versus_fastest.is_some()),
                "vs fastest: the rate over that of the fastest sequential row",
            ),
            (
                any(|row| row.kind == Kind::Skipping),
                "effective: the rate counts cells that were skipped, not computed",
            ),
            (
                any(|row| row.oversubscribed),
                "oversubscribed: more threads than usable CPUs; the row carries no verdict",
            ),
            (any(|row| row.timing == Timing::Reported), "reported: the program's own `seconds: X`"),
            (
                any(|row| row.timing == Timing::Wall),
                "wall - 0 gen: the wall time, less that of a run of 0 generations",
            ),
            (
                !self.estimates.is_empty(),
                "estimate: predicted from each band timed alone, plus the measured exchange, barrier and serial parts. \
                 It ignores shared caches, memory bandwidth, SMT, lower clocks and noise, and gives no verdict",
            ),
        ];
        let mut notes: Vec<String> =
            legends.into_iter().filter(|legend| legend.0).map(|legend| legend.1.into()).collect();
        notes.extend(distinct(self.rows.iter().filter_map(fit)));
        notes.extend(self.rows.iter().filter_map(failure));
        notes.extend(self.warnings.iter().map(|warning| format!("Warning: {warning}")));
        notes.extend(self.reasons.clone());
        notes.extend(self.verdict_lines());
        notes
    }

    fn verdict_lines(&self) -> impl Iterator<Item = String> {
        self.requirement.into_iter().flat_map(|requirement| {
            self.verdicts
                .iter()
                .map(move |v| format!("{requirement} {}: {}: {}", v.grade, v.contender, v.reason))
        })
    }
}
