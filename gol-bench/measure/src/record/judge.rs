//! The verdict on a requirement.
//!
//! A PASS needs the whole interval to meet it, by real parallel work. A FAIL needs the whole
//! interval to miss it even on the generous reading of the machine. Everything else is
//! INCONCLUSIVE.

use std::collections::HashMap;

use super::adjusted::at_its_best;
use super::doubts::{contradiction, flattery, no_real_gain, start_up_weight, unconfirmed_report};
use super::stats::{FEWEST_FOR_INTERVAL, Figure};
use super::{Grade, JudgedOn, Record, Remedy, Requirement, Row, Spelling, Verdict};

/// On cores that change speed, a start-up may be longer than it seemed by the first of these
/// shares, or shorter by the second. They differ because a full run on several cores is the more
/// often slow.
const START_UP_UNSEEN: f64 = 0.25;
const START_UP_OVERRATED: f64 = 0.1;

pub(super) fn all(record: &Record, spell: Spelling<'_>) -> Vec<Verdict> {
    let Some(requirement) = record.requirement else { return Vec::new() };
    let judge = Judge { record, requirement, spell };
    let unshown: HashMap<_, _> =
        record.one_cpu_rows.iter().map(|row| (row.series(), row)).collect();

    let mut verdicts = Vec::new();
    for series in record.parallel_series() {
        let first = series[0];
        let on_one_cpu =
            if first.threads == 1 { Some(first) } else { unshown.get(&first.series()).copied() };
        let (grade, reason) = judge.series(&series, on_one_cpu);
        let contender = record.label(first);
        verdicts.push(Verdict { engine: first.engine.clone(), contender, grade, reason });
    }
    verdicts
}

struct Judge<'a> {
    record: &'a Record,
    requirement: Requirement,
    spell: Spelling<'a>,
}

impl Judge<'_> {
    fn series(&self, series: &[&Row], on_one_cpu: Option<&Row>) -> (Grade, String) {
        if let Some(row) = series.iter().find(|row| row.status.is_failure()) {
            return (Grade::Fail, format!("{} at {} thread(s)", row.status, row.threads));
        }
        match self.evidence(series, on_one_cpu) {
            Ok((row, judged)) => self.weigh(row, judged, on_one_cpu),
            Err(lack) => (Grade::Inconclusive, lack),
        }
    }

    /// The row to judge and its efficiency, with an interval. Or else why there is none to trust.
    fn evidence<'r>(
        &self,
        series: &[&'r Row],
        on_one_cpu: Option<&Row>,
    ) -> Result<(&'r Row, Figure), String> {
        let threads = self.requirement.threads;
        let cpus = self.record.machine.usable_cpus;
        if cpus < threads {
            return Err(format!(
                "{threads} threads need {threads} CPUs, and only {cpus} are usable here"
            ));
        }
        let Some(row) = series.iter().find(|row| row.threads == threads) else {
            return Err(format!(
                "it did not run on {threads} threads; the board may have too few rows"
            ));
        };
        let Some(baseline) = self.record.baseline_of(row) else {
            let advice = (self.spell)(Remedy::NameBaseline);
            return Err(format!(
                "it has no baseline; try {advice}, or put {{threads}} in its command"
            ));
        };
        if baseline.status.is_failure() {
            return Err(format!("its baseline {} failed: {}", baseline.engine, baseline.status));
        }
        if row.generations == 0 {
            let advice = (self.spell)(Remedy::Generations(1000));
            return Err(format!("0 generations are no work to share; try {advice}"));
        }
        let Some(raw) = row.raw() else { return Err("it or its baseline has no time".into()) };
        if raw.interval.is_none() {
            let repeats = self.record.rounds;
            return Err(format!(
                "an interval needs {FEWEST_FOR_INTERVAL} repeats, and there were {repeats}"
            ));
        }
        for timed in [row, baseline].into_iter().chain(on_one_cpu) {
            if let Some(contradiction) = contradiction(timed) {
                return Err(format!(
                    "its times cannot be trusted: {} {contradiction}",
                    timed.engine
                ));
            }
        }
        match self.record.judged_on {
            JudgedOn::Raw => Ok((row, raw)),
            JudgedOn::Adjusted => match row.adjusted() {
                Some(adjusted) => Ok((row, adjusted)),
                None => Err(format!("it is {raw} efficient, but has no adjusted figure")),
            },
        }
    }

    fn weigh(&self, row: &Row, judged: Figure, on_one_cpu: Option<&Row>) -> (Grade, String) {
        let needed = self.requirement.efficiency;
        let found = self.describe(row, judged);
        let mut hindrance = None;
        if judged.is_surely_at_least(needed) {
            hindrance = self.hinders_a_pass(row, judged, on_one_cpu);
            if hindrance.is_none() {
                return (Grade::Pass, found);
            }
        }

        // With a slow baseline, it is given the least head start that the samples allow.
        let head_start =
            flattery(row).and_then(|figure| figure.interval).map_or(1.0, |[low, _]| low);
        let misses = judged.value / head_start < needed;
        let generous = self.generous(row).map(|figure| figure.times(1.0 / head_start));
        let surely_misses = misses && generous.is_some_and(|figure| figure.is_surely_below(needed));

        let excuse = self.machine_fault().or_else(|| self.unseen_fault(row, head_start));
        let why_not = match (hindrance, excuse) {
            (_, None) if surely_misses => return (Grade::Fail, found),
            (Some(hindrance), _) => hindrance,
            (None, Some(fault)) if misses => fault,
            (None, _) => self.why_unsettled(row, judged),
        };
        (Grade::Inconclusive, format!("{found}, but {why_not}"))
    }

    /// The figures that a verdict rests on.
    fn describe(&self, row: &Row, judged: Figure) -> String {
        let mut found = match (self.record.judged_on, row.raw(), row.adjusted()) {
            (JudgedOn::Adjusted, Some(raw), _) => {
                format!("{judged} efficient, adjusted; raw {raw}")
            }
            (JudgedOn::Raw, _, Some(adjusted)) => {
                format!("{judged} efficient; adjusted {adjusted}")
            }
            _ => format!("{judged} efficient"),
        };
        if let (Some(_), Some(own)) = (flattery(row), row.self_efficiency) {
            found += &format!("; {:.1}% against itself, as its baseline is slow", 100.0 * own);
        }
        found
    }

    /// Why an interval that meets the requirement is not enough, if it is not.
    fn hinders_a_pass(
        &self,
        row: &Row,
        judged: Figure,
        on_one_cpu: Option<&Row>,
    ) -> Option<String> {
        let needed = self.requirement.efficiency;
        if let Some(alone) = on_one_cpu.filter(|alone| alone.median.is_none()) {
            return Some(format!(
                "on one CPU it gave no time to hold that against: {}",
                alone.status
            ));
        }
        // Judged on the adjusted figure, it need only have been as busy as the machine let it be.
        let excused = (row.efficiency? / judged.value).min(1.0);
        if let Some(doubt) = no_real_gain(row, judged.value, needed, excused) {
            return Some(doubt);
        }
        // The first release, which had no probes, kept no start-up either.
        if self.record.probed
            && let Some(doubt) = unconfirmed_report(row, on_one_cpu, judged.value, needed)
        {
            return Some(format!("{doubt}; try {}", self.more_generations(row)));
        }
        if judged.value < needed * (1.0 + START_UP_OVERRATED * self.start_up_weight(row)) {
            return Some(self.too_much_start_up(row));
        }
        (row.adjusted_efficiency? < needed)
            .then(|| "the machine was slower for its baseline".into())
    }

    /// The efficiency on the reading of the machine that is kindest to the contender.
    fn generous(&self, row: &Row) -> Option<Figure> {
        if self.record.probed {
            return row.generous();
        }
        // A run of the first release says only what the machine allowed on the whole.
        let allowed = self.record.allowance.as_ref().and_then(|allowance| allowance.efficiency);
        Some(row.raw()?.times(1.0 / allowed.unwrap_or(1.0).min(1.0)))
    }

    /// What about the machine rules out a FAIL, whatever the figures.
    fn machine_fault(&self) -> Option<String> {
        let threads = self.requirement.threads;
        let cores = self.record.machine.physical_cores;
        if cores < threads {
            return Some(format!(
                "{threads} threads had to share {cores} physical core(s) of this machine"
            ));
        }
        // Workers in lockstep lose more to a rival than independent probes do.
        let cpu = self.record.busy_cpu(threads)?;
        Some(format!(
            "the machine is busy: other programs had {:.0}% of CPU {}",
            100.0 * cpu.busy,
            cpu.number
        ))
    }

    /// What the probes cannot see, if that may be all that `row` misses by.
    fn unseen_fault(&self, row: &Row, head_start: f64) -> Option<String> {
        let needed = self.requirement.efficiency * head_start;
        let generous = row.generous()?;
        if !generous.is_surely_below(needed) || row.profile.is_some_and(|it| it.one_thread) {
            return None;
        }
        if generous.value >= needed * (1.0 - row.most_lost_to_absent_cpus()) {
            return Some(
                "the machine's CPUs were slow to wake, or taken by its host; try a quiet one"
                    .into(),
            );
        }
        if generous.value >= needed * (1.0 - START_UP_UNSEEN * self.start_up_weight(row)) {
            return Some(self.too_much_start_up(row));
        }
        let best = at_its_best(row, self.record).filter(|&best| best >= needed)?;
        Some(format!(
            "its quickest run is {:.1}% efficient, so the machine may be to blame; try a quiet one",
            100.0 * best
        ))
    }

    /// An efficiency rests on two times, and an error in the start-up of either one spoils it.
    fn start_up_weight(&self, row: &Row) -> f64 {
        start_up_weight(row).max(self.record.baseline_of(row).map_or(0.0, start_up_weight))
    }

    fn too_much_start_up(&self, row: &Row) -> String {
        format!("its start-up is too great a part of the run; try {}", self.more_generations(row))
    }

    fn more_generations(&self, row: &Row) -> String {
        (self.spell)(Remedy::Generations(row.generations.saturating_mul(10)))
    }

    fn why_unsettled(&self, row: &Row, judged: Figure) -> String {
        let needed = self.requirement.efficiency;
        let would_pass = row.adjusted().is_some_and(|adjusted| adjusted.is_surely_at_least(needed));
        if would_pass {
            let advice = (self.spell)(Remedy::Adjust);
            format!(
                "the machine's cores were slower, unequal or busy; try a quiet one, or {advice}"
            )
        } else if judged.is_surely_below(needed) {
            match self.generous(row) {
                Some(generous) => format!(
                    "the machine may be to blame: a generous reading of it gives {generous}; \
                     try a quiet one"
                ),
                None => "the machine could not be probed, and may be to blame".into(),
            }
        } else {
            let advice = (self.spell)(Remedy::more_repeats(self.record));
            format!("the interval holds the requirement; try a quiet machine, or {advice}")
        }
    }
}
