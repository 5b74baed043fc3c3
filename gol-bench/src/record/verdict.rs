//! Requirements such as "75% on 4 cores", and whether the intervals settle them.

use std::fmt;
use std::str::FromStr;

use gol_core::Settings;
use serde::{Deserialize, Serialize};

use super::stats::FEWEST_FOR_INTERVAL;
use super::{Record, Row};
use crate::Error;
use crate::engines::Kind;

/// The least efficiency at a number of threads. Parse it from `75%@4` or `0.75@4`.
#[derive(Clone, Copy, Debug, PartialEq, Serialize, Deserialize)]
pub struct Requirement {
    pub(crate) efficiency: f64,
    pub(crate) threads: usize,
}

impl Requirement {
    /// What the assignment asks.
    pub(crate) const ASSIGNMENT: Self = Self { efficiency: 0.75, threads: 4 };
}

/// A share written `0.5` or `50%`.
pub(crate) fn parse_share(text: &str) -> Result<f64, Error> {
    let (number, whole) =
        text.trim().strip_suffix('%').map_or((text, 1.0), |percent| (percent, 100.0));
    let share = number.trim().parse::<f64>().ok().map(|number| number / whole);
    share.filter(|share| (0.0..=1.0).contains(share)).ok_or_else(|| {
        Error::Invalid(format!("{text:?} is not a share: write it like 0.5 or 50%, from 0 to 100%"))
    })
}

impl FromStr for Requirement {
    type Err = Error;

    fn from_str(text: &str) -> Result<Self, Error> {
        let parsed = text.split_once('@').and_then(|(share, threads)| {
            let threads = threads
                .trim()
                .parse()
                .ok()
                .filter(|threads| (1..=Settings::MAX_THREADS).contains(threads))?;
            Some(Self { efficiency: parse_share(share).ok()?, threads })
        });
        parsed.ok_or_else(|| Error::Invalid(format!("{text:?} is not a requirement: write an efficiency up to 100% and threads, like 75%@4")))
    }
}

impl fmt::Display for Requirement {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        write!(f, "{}%@{}", (self.efficiency * 1e4).round() / 100.0, self.threads)
    }
}

/// Whether a requirement was met. A later grade is a worse one.
#[derive(Clone, Copy, Debug, PartialEq, Eq, PartialOrd, Ord, Serialize, Deserialize)]
#[serde(rename_all = "UPPERCASE")]
pub enum Grade {
    /// The whole interval meets it.
    Pass,
    /// The measurement cannot tell.
    Inconclusive,
    /// The whole interval misses it, or the answer was wrong.
    Fail,
}

impl fmt::Display for Grade {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        f.pad(&format!("{self:?}").to_uppercase())
    }
}

/// One contender's grade, and why.
#[derive(Clone, Debug, PartialEq, Serialize, Deserialize)]
#[non_exhaustive]
pub struct Verdict {
    /// The engine's name.
    pub engine: String,
    /// The name with its kernel, and whatever else tells it from the others.
    pub contender: String,
    /// The grade.
    #[serde(rename = "verdict")]
    pub grade: Grade,
    /// The reason, in words.
    pub reason: String,
}

pub(super) fn all(record: &Record) -> Vec<Verdict> {
    let Some(requirement) = record.requirement else { return Vec::new() };
    let mut verdicts = Vec::new();
    for (index, row) in record.rows.iter().enumerate().filter(|(_, row)| row.kind == Kind::Parallel)
    {
        if !record.rows[..index].iter().any(|earlier| earlier.series() == row.series()) {
            let series: Vec<&Row> =
                record.rows.iter().filter(|other| other.series() == row.series()).collect();
            let (grade, reason) = judge(record, requirement, &series);
            verdicts.push(Verdict {
                engine: row.engine.clone(),
                contender: record.label(row),
                grade,
                reason,
            });
        }
    }
    verdicts
}

fn judge(
    record: &Record,
    Requirement { efficiency: needed, threads }: Requirement,
    series: &[&Row],
) -> (Grade, String) {
    let (cpus, cores) = (record.machine.usable_cpus, record.machine.physical_cores);
    let unsettled = |reason: String| (Grade::Inconclusive, reason);
    if let Some(row) = series.iter().find(|row| row.status.is_failure()) {
        return (Grade::Fail, format!("{} at {} thread(s)", row.status, row.threads));
    } else if cpus < threads {
        return unsettled(format!(
            "{threads} threads need {threads} CPUs, and only {cpus} are usable here"
        ));
    }
    let Some(row) = series.iter().find(|row| row.threads == threads) else {
        return unsettled(format!(
            "it did not run on {threads} threads; the board may have too few rows"
        ));
    };
    let Some((efficiency, [low, high])) = row.efficiency.zip(row.efficiency_interval) else {
        return unsettled(match row.baseline {
            None => "it has no baseline; add --baseline NAME, or {threads} to its command".into(),
            Some(_) if row.efficiency.is_none() => "it or its baseline has no time".into(),
            Some(_) => format!(
                "an interval needs {FEWEST_FOR_INTERVAL} rounds, and there were {}",
                record.rounds
            ),
        });
    };
    let found =
        format!("{:.1}% efficient [{:.1}, {:.1}]", 100.0 * efficiency, 100.0 * low, 100.0 * high);
    if low >= needed {
        (Grade::Pass, found)
    } else if high >= needed {
        unsettled(format!(
            "{found}; the interval holds the requirement, so try more --rounds on a quiet machine"
        ))
    } else if cores < threads {
        unsettled(format!("{found}, but {threads} threads had to share {cores} physical core(s)"))
    } else {
        (Grade::Fail, found)
    }
}
