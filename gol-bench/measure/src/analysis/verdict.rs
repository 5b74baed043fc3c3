//! The verdict on a requirement, as two bounds.
//!
//! A measured efficiency may be too high, or too low. Each way in which it may be is a *reading*:
//! the efficiency as it would be if that doubt were right.
//!
//! ```text
//!          low: the least of                  high: the greatest of
//!       the sceptical readings                the generous readings
//!   ───────────────┼───────────────────────────────────┼───────────────▶
//!   PASS, if the   │    INCONCLUSIVE, if it is here    │   FAIL, if the
//!   requirement    │                                   │   requirement
//!   is here        │                                   │   is here
//! ```
//!
//! A reading that could not be taken is 0 among the first, and has no limit among the second. So
//! it never helps a PASS, nor a FAIL.

use gol_exec::Status;
use gol_sheet::numbers::{counted, percent};

use super::advice::Advice;
use super::grade::{Grade, Verdict};
use super::row::Row;
use super::stats::{FEWEST_FOR_INTERVAL, Figure, Interval};
use super::trust;
use crate::samples::{RowSamples, Samples};
use crate::spec::{JudgedOn, Spec};

/// On cores that change speed, a start-up may be shorter than it seemed by the first of these
/// shares, or longer by the second. They differ because a run on several cores is more often slow.
const START_UP_OVERRATED: f64 = 0.1;
const START_UP_UNSEEN: f64 = 0.25;
/// The share of the CPU time that an efficiency needs which must have been seen.
const SEEN_SHARE: f64 = 0.9;

/// The verdict on the contender that has these `rows`, if there is a requirement.
pub(super) fn judge(rows: &[&Row], spec: &Spec, samples: &Samples) -> Option<Verdict> {
    let required = spec.requirement?;
    let verdict = |grade, reason, advice| {
        let (engine, contender) = (rows[0].engine.clone(), rows[0].label.clone());
        Some(Verdict { engine, contender, grade, reason, advice })
    };
    let unasked = samples.on_one_cpu(rows[0]).filter(|row| row.status == Status::Wrong);
    let unasked = unasked.map(|row| Row::of(row, spec, samples));
    let failed = rows.iter().copied().filter(|row| row.status.is_failure());
    if let Some(row) = failed.chain(&unasked).max_by_key(|row| Grade::of_a_failure(row.status)) {
        let reason = format!("{} on {}", row.status, row.threads_in_words());
        return verdict(Grade::of_a_failure(row.status), reason, None);
    }
    let case = match Case::of(rows, required.threads, spec.judged_on, samples) {
        Ok(case) => case,
        Err((lack, advice)) => return verdict(Grade::Inconclusive, lack, advice),
    };

    let found = case.in_words(spec.judged_on);
    let (low, high) = (case.low(), case.high());
    if low.efficiency >= required.efficiency && low.efficiency > 0.0 {
        return verdict(Grade::Pass, found, None);
    }
    if high.efficiency < required.efficiency {
        return verdict(Grade::Fail, found, None);
    }
    // The bound to name is the one that stands in the way of what the figure itself says.
    if case.judged.value / case.least_baseline_gain() >= required.efficiency {
        return verdict(
            Grade::Inconclusive,
            format!("{found}, but {}", low.as_bound("low")),
            low.advice,
        );
    }
    let would_pass =
        case.row.adjusted().is_some_and(|it| it.is_surely_at_least(required.efficiency));
    let advice = if would_pass && spec.judged_on == JudgedOn::Raw {
        Some(Advice::Adjust)
    } else {
        high.advice
    };
    verdict(Grade::Inconclusive, format!("{found}, but {}", high.as_bound("high")), advice)
}

/// The efficiency, if one doubt is right.
struct Reading {
    efficiency: f64,
    doubt: String,
    advice: Option<Advice>,
}

fn reading(efficiency: f64, doubt: impl Into<String>) -> Reading {
    Reading { efficiency, doubt: doubt.into(), advice: None }
}

impl Reading {
    fn advising(self, advice: Advice) -> Self {
        Self { advice: Some(advice), ..self }
    }

    fn as_bound(&self, side: &str) -> String {
        if !self.efficiency.is_normal() {
            return self.doubt.clone();
        }
        format!("it may be as {side} as {}: {}", percent(self.efficiency), self.doubt)
    }
}

/// A row that has an efficiency to judge.
struct Case<'a> {
    row: &'a Row,
    baseline: &'a RowSamples,
    samples: &'a Samples,
    /// The raw efficiency or the adjusted one.
    judged: Figure,
    interval: Interval,
}

impl<'a> Case<'a> {
    /// Fails with what is lacking, if there is no figure or its times contradict each other.
    fn of(
        rows: &[&'a Row],
        threads: usize,
        judged_on: JudgedOn,
        samples: &'a Samples,
    ) -> Result<Self, (String, Option<Advice>)> {
        let lack = |what: String| (what, None);
        let cpus = samples.machine.usable_cpus;
        if cpus < threads {
            return Err(lack(format!(
                "{threads} threads need {threads} CPUs, and only {cpus} are usable here"
            )));
        }
        let Some(&row) = rows.iter().find(|row| row.threads == threads) else {
            return Err(lack(format!(
                "it did not run on {threads} threads; the board may have too few rows"
            )));
        };
        let Some(baseline) = samples.baseline_of(row) else {
            return Err(("it has no baseline".into(), Some(Advice::NameBaseline)));
        };
        if baseline.status.is_failure() {
            return Err(lack(format!(
                "its baseline {} failed: {}",
                baseline.engine, baseline.status
            )));
        }
        if row.generations == 0 {
            return Err((
                "0 generations are no work to share".into(),
                Some(Advice::Generations(1000)),
            ));
        }
        for timed in [row, baseline].into_iter().chain(samples.on_one_cpu(row)) {
            if let Some(how) = trust::disobedience(timed, samples) {
                return Err(lack(format!(
                    "this system cannot confine a program, so it must keep to GOL_THREADS or \
                     {{threads}} by itself, and {} {how}",
                    timed.engine
                )));
            }
            if let Some(how) = trust::contradiction(timed) {
                return Err(lack(format!("its times cannot be trusted: {} {how}", timed.engine)));
            }
        }
        let judged = match (row.raw(), judged_on) {
            (None, _) => Err("it or its baseline has no time".into()),
            (Some(raw), JudgedOn::Raw) => Ok(raw),
            (Some(raw), JudgedOn::Adjusted) => {
                row.adjusted().ok_or(format!("it is {raw} efficient, but has no adjusted figure"))
            }
        };
        let judged = judged.map_err(lack)?;
        let Some(interval) = judged.interval else {
            let what = format!("an interval needs {FEWEST_FOR_INTERVAL} rounds");
            return Err((what, Some(Advice::Rounds(FEWEST_FOR_INTERVAL))));
        };
        Ok(Self { row, baseline, samples, judged, interval })
    }

    fn low(&self) -> Reading {
        let mut readings = vec![
            self.end_of_the_interval(self.interval[0]),
            match self.row.adjusted_efficiency {
                Some(adjusted) => reading(adjusted, "the machine was slower for its baseline"),
                None => reading(0.0, "the machine could not be probed"),
            },
            self.with_the_start_up(self.judged.value, START_UP_OVERRATED),
        ];
        readings.extend(self.by_its_wall_time());
        if self.row.threads > 1 {
            readings.extend([self.against_itself(), self.by_its_cpu_time()]);
        }
        readings
            .into_iter()
            .min_by(|a, b| a.efficiency.total_cmp(&b.efficiency))
            .expect("a reading")
    }

    fn high(&self) -> Reading {
        if let Some(obstacle) = trust::unfair_to(self.row, self.samples) {
            return reading(f64::INFINITY, obstacle);
        }
        let Some(Figure { value, interval: Some([_, top]) }) = self.row.slowest_core_efficiency
        else {
            return reading(f64::INFINITY, "the machine could not be probed, and may be to blame");
        };
        let mut readings = vec![
            self.end_of_the_interval(self.interval[1]),
            reading(top, "the machine's cores were slower, unequal or busy"),
        ];
        // These allow for what the probes cannot see, none of which would hide a second thread.
        if !self.ran_on_one_thread() {
            let quickest = self.row.quickest_run_efficiency.unwrap_or(0.0);
            let had = (1.0 - trust::most_lost_to_absent_cpus(self.row)).max(0.0);
            readings.extend([
                reading(quickest, "its quickest run is that efficient"),
                reading(value / had, "the machine's CPUs were slow to wake, or taken by its host"),
                self.with_the_start_up(value, -START_UP_UNSEEN),
            ]);
        }
        let greater = |a: Reading, b: Reading| if b.efficiency > a.efficiency { b } else { a };
        let greatest = readings.into_iter().reduce(greater).expect("a reading");
        Reading { efficiency: greatest.efficiency / self.least_baseline_gain(), ..greatest }
    }

    fn end_of_the_interval(&self, end: f64) -> Reading {
        let advice = Advice::more_rounds(self.samples.rounds);
        reading(end, "the noise spans the requirement").advising(advice)
    }

    fn against_itself(&self) -> Reading {
        match self.row.one_cpu_speedup {
            Some(alone) => {
                reading(self.judged.value / alone.value, "that is against itself on one CPU")
            }
            None => reading(0.0, "on one CPU it gave no time to hold that against"),
        }
    }

    /// No run is more efficient than its CPUs were busy.
    fn by_its_cpu_time(&self) -> Reading {
        if self.ran_on_one_thread() {
            return reading(0.0, "one thread is no parallel work");
        }
        let Some(busy) = trust::busy_cpus(self.row) else {
            return reading(0.0, "its CPU time could not be read");
        };
        let threads = self.row.threads as f64;
        // Judged on the adjusted figure, it need only have been as busy as the machine let it be.
        let available =
            threads * self.row.efficiency.map_or(1.0, |raw| raw / self.judged.value).min(1.0);
        let is_parallel = busy >= trust::MORE_THAN_ONE_CPU;
        let efficiency = if is_parallel { busy / (SEEN_SHARE * available) } else { 1.0 / threads };
        reading(efficiency, format!("it kept only {busy:.2} of {threads} CPUs busy"))
    }

    /// A program that reports its own time is believed only as far as its wall time bears it out.
    fn by_its_wall_time(&self) -> Option<Reading> {
        let (share, times) = trust::confirmed_share(self.row, self.samples.on_one_cpu(self.row))?;
        let gain = self.row.one_cpu_speedup.map_or(1.0, |alone| alone.value.max(1.0));
        let doubt = format!("its wall time does not confirm the gain: it reports {times}");
        Some(
            reading(share * self.judged.value / gain, doubt)
                .advising(Advice::longer_runs(self.row, 10)),
        )
    }

    /// `efficiency`, if this `error` was made in the start-up that was taken off either wall time.
    fn with_the_start_up(&self, efficiency: f64, error: f64) -> Reading {
        let weight = trust::start_up_weight(self.row).max(trust::start_up_weight(self.baseline));
        let doubt = "its start-up is too great a part of the run";
        reading(efficiency / (1.0 + error * weight).max(0.0), doubt)
            .advising(Advice::longer_runs(self.row, 10))
    }

    /// The least factor by which a slow baseline has surely raised the efficiency.
    fn least_baseline_gain(&self) -> f64 {
        let interval = self.row.gain_from_a_slow_baseline().and_then(|gain| gain.interval);
        interval.map_or(1.0, |[low, _]| low)
    }

    fn ran_on_one_thread(&self) -> bool {
        self.row.profile.is_some_and(|profile| profile.one_thread)
    }

    /// The figures that the verdict rests on.
    fn in_words(&self, judged_on: JudgedOn) -> String {
        let Self { row, judged, .. } = *self;
        let mut found = match (judged_on, row.raw(), row.adjusted()) {
            (JudgedOn::Adjusted, Some(raw), _) => {
                format!("{judged} efficient, adjusted; raw {raw}")
            }
            (JudgedOn::Raw, _, Some(adjusted)) => {
                format!("{judged} efficient; adjusted {adjusted}")
            }
            _ => format!("{judged} efficient"),
        };
        if let (Some(_), Some(own)) = (row.gain_from_a_slow_baseline(), row.self_efficiency) {
            found += &format!("; {} against itself, as its baseline is slow", percent(own));
        }
        found += &match trust::threads_that_worked(row) {
            _ if self.ran_on_one_thread() => "; 1 thread worked at a time".into(),
            Some(more) if more > row.threads => {
                format!("; {more} threads worked on its {} CPUs", row.threads)
            }
            Some(fewer) if fewer < row.threads => {
                format!("; {} did most of the work", counted(fewer as u64, "thread"))
            }
            _ => String::new(),
        };
        found
    }
}
