//! The lines above a record's table: in brief, as a caption, or with all that is known.

use gol_exec::Kind;
use gol_sheet::numbers::{counted, seconds, with_interval};
use gol_sheet::{distinct, grouped, shortened};

use crate::record::stats::FEWEST_FOR_INTERVAL;
use crate::record::{Record, Row, Sweep, WorkloadFacts};

/// A brief heading has room for any soup's recipe, but not for any path.
const LONGEST_SOURCE: usize = 40;

impl WorkloadFacts {
    /// The board apart from its size: `50% soup, seed 1, torus`.
    fn in_brief(&self) -> String {
        format!("{}, {}", shortened(&self.source, LONGEST_SOURCE), self.rule_and_edges_in_brief())
    }
}

impl Record {
    /// A line for each workload, after `opening`.
    pub(super) fn workload_lines(&self, opening: &str) -> Vec<String> {
        let mut lines = Vec::new();
        for (workload, counts) in self.workloads.iter().zip(self.generations_by_workload()) {
            lines.push(format!("{opening}{}", self.describe_with(workload, &counts)));
        }
        lines
    }

    /// `workload`, whose rows ran for these `counts` of generations.
    fn describe_with(&self, workload: &WorkloadFacts, counts: &[u64]) -> String {
        let generations = match *counts {
            [count] if workload.generations_chosen => {
                counted(count, "generation") + " (chosen by a trial)"
            }
            [count] => counted(count, "generation"),
            _ => "generations chosen for each row".into(),
        };
        let growth = if self.sweep == Sweep::Weak { " for each thread (weak scaling)" } else { "" };
        let size = format!("{}x{}", workload.width, workload.height);
        let source = &workload.source;
        format!("{size}{growth}, {source}, {}, {generations}", workload.rule_and_edges())
    }

    pub(super) fn statistic(&self) -> &'static str {
        if self.rounds < FEWEST_FOR_INTERVAL { "medians" } else { "medians with 95% intervals" }
    }

    /// What all the rows have in common, and so have no column for.
    pub(super) fn workloads_in_brief(&self) -> String {
        let mut facts = Vec::new();
        let sizes = distinct(self.workloads.iter().map(|it| (it.width, it.height)));
        if let [(width, height)] = sizes[..] {
            let growth = if self.sweep == Sweep::Weak { " per thread" } else { "" };
            facts.push(format!("{width}x{height}{growth}"));
        }
        facts.push(distinct(self.workloads.iter().map(WorkloadFacts::in_brief)).join(" or "));
        if let [count] = distinct(self.rows.iter().map(|row| row.generations))[..] {
            facts.push(counted(count, "generation"));
        }
        let engines = self.rows.iter().filter(|row| row.command.is_none());
        if let [Some(kernel)] = distinct(engines.map(Row::chosen_kernel))[..] {
            facts.push(format!("{kernel} kernel"));
        }
        facts.join(", ")
    }

    /// For each workload, what tells it from the others apart from its size. Where nothing does,
    /// the names are empty.
    pub(super) fn workload_names(&self) -> Vec<String> {
        let sources = distinct(self.workloads.iter().map(|workload| &workload.source));
        let rules = distinct(self.workloads.iter().map(WorkloadFacts::rule_and_edges));
        let mut names = Vec::new();
        for workload in &self.workloads {
            let mut parts = Vec::new();
            if sources.len() > 1 {
                parts.push(workload.source.clone());
            }
            if rules.len() > 1 {
                parts.push(workload.rule_and_edges());
            }
            names.push(parts.join(", "));
        }
        names
    }

    pub fn method_in_brief(&self) -> String {
        let pinned = if self.pinned { ", pinned" } else { "" };
        let runs = counted(self.rounds as u64, "checked run");
        format!("{}{pinned}; medians of {runs}", self.machine.in_brief())
    }

    /// What a reader of a report needs to know of the table that is called `title`.
    pub(super) fn caption(&self, title: &str) -> String {
        format!("{title}: {}.", self.summary().join(". "))
    }

    /// The lines above a brief table. What Life is checked against goes without saying, but an
    /// `ok` for a variant means only as much as its reference does.
    pub(super) fn summary(&self) -> Vec<String> {
        let mut lines = vec![self.workloads_in_brief(), self.method_in_brief()];
        lines.extend(self.checks_of_a_variant());
        lines
    }

    /// What gave the right answers, if some workload is not just a board under its rule.
    pub(super) fn checks_of_a_variant(&self) -> Option<String> {
        if self.workloads.iter().all(|workload| workload.variant.is_none()) {
            return None;
        }
        Some(format!("Checked: {}", self.checks()?))
    }

    /// Everything that is needed to judge the table, or to measure it again.
    pub(super) fn heading(&self) -> Vec<String> {
        let mut lines = vec![format!("Machine:  {}", self.machine.describe()), self.build_line()];
        lines.extend(self.provenance.start_in_words().map(|start| format!("Started:  {start}")));
        lines.extend(self.workload_lines("Workload: "));
        lines.extend(distinct(self.rows.iter().filter_map(program_line)));
        lines.push(self.method_line());
        lines.extend(self.checks().map(|checks| format!("Checked:  every run; {checks}")));
        for index in distinct(self.rows.iter().filter_map(|row| row.baseline)) {
            lines.push(self.baseline_line(&self.rows[index]));
        }
        lines.extend(self.allowance_line());
        lines
    }

    fn build_line(&self) -> String {
        let build = self.machine.describe_build();
        match &self.provenance.compiler {
            Some(compiler) => format!("Build:    {build}, {compiler}"),
            None => format!("Build:    {build}"),
        }
    }

    fn method_line(&self) -> String {
        format!(
            "Method:   a warm-up, then {} in shuffled order{}; {}",
            counted(self.rounds as u64, "repeat"),
            if self.pinned { ", pinned" } else { "" },
            self.statistic()
        )
    }

    /// Which code gave the right answer for which kernels and programs.
    fn checks(&self) -> Option<String> {
        let checked = self.rows.iter().filter(|row| row.checked_against.is_some());
        let mut checks = Vec::new();
        for rows in grouped(checked, |&row| &row.checked_against) {
            let names = rows.iter().map(|row| row.chosen_kernel().unwrap_or(&row.engine));
            let against = rows[0].checked_against.as_deref()?;
            checks.push(format!("{} against {against}", distinct(names).join(", ")));
        }
        if checks.is_empty() { None } else { Some(checks.join("; ")) }
    }

    fn baseline_line(&self, row: &Row) -> String {
        let time = row.median.map_or(row.status.to_string(), seconds);
        let itself = if row.kind == Kind::Parallel { " on 1 CPU" } else { "" };
        format!("Baseline: {}{itself}, {time}", self.label(row))
    }

    fn allowance_line(&self) -> Option<String> {
        let allowance = self.allowance.as_ref()?;
        let share =
            with_interval(Some(allowance.efficiency?), allowance.efficiency_interval, 100.0);
        Some(format!(
            "Allowed:  {} independent sequential runs at once are {share} % efficient here",
            allowance.runs
        ))
    }
}

fn program_line(row: &Row) -> Option<String> {
    Some(format!("Program:  {} = {}", row.engine, row.command.as_ref()?))
}
