//! Requirements such as "75% on 4 cores", and verdicts on them.

use std::fmt;
use std::str::FromStr;

use gol_core::Settings;
use gol_exec::Error;
use serde::{Deserialize, Serialize};

/// The least efficiency at a number of threads. Parse it from `75%@4` or `0.75@4`.
///
/// ```
/// # use gol_measure as gol_bench;
/// use gol_bench::Requirement;
///
/// assert_eq!("0.75@4".parse::<Requirement>()?, Requirement::ASSIGNMENT);
/// # Ok::<(), gol_exec::Error>(())
/// ```
#[derive(Clone, Copy, Debug, PartialEq, Serialize, Deserialize)]
pub struct Requirement {
    pub efficiency: f64,
    pub threads: usize,
}

impl Requirement {
    /// What the assignment asks: 75% on 4 cores.
    pub const ASSIGNMENT: Self = Self { efficiency: 0.75, threads: 4 };
}

/// A share written `0.5` or `50%`.
pub fn parse_share(text: &str) -> Result<f64, Error> {
    let share = match text.trim().strip_suffix('%') {
        Some(percent) => percent.trim().parse().map(|percent: f64| percent / 100.0),
        None => text.trim().parse(),
    };
    match share {
        Ok(share) if (0.0..=1.0).contains(&share) => Ok(share),
        _ => Err(Error::Invalid(format!(
            "{text:?} is not a share: write it like 0.5 or 50%, from 0 to 100%"
        ))),
    }
}

impl FromStr for Requirement {
    type Err = Error;

    fn from_str(text: &str) -> Result<Self, Error> {
        if let Some((share, threads)) = text.split_once('@')
            && let Ok(efficiency) = parse_share(share)
            && let Ok(threads @ 1..=Settings::MAX_THREADS) = threads.trim().parse()
        {
            return Ok(Self { efficiency, threads });
        }
        Err(Error::Invalid(format!(
            "{text:?} is not a requirement: write an efficiency up to 100% and threads, like 75%@4"
        )))
    }
}

impl fmt::Display for Requirement {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        write!(f, "{}%@{}", (self.efficiency * 1e4).round() / 100.0, self.threads)
    }
}

/// The efficiency that is held to a requirement.
#[derive(Clone, Copy, Debug, Default, PartialEq, Serialize, Deserialize)]
#[serde(rename_all = "snake_case")]
pub enum JudgedOn {
    #[default]
    Raw,
    Adjusted,
}

/// Whether a requirement was met. A later grade is a worse one.
#[derive(Clone, Copy, Debug, PartialEq, Eq, PartialOrd, Ord, Serialize, Deserialize)]
#[serde(rename_all = "UPPERCASE")]
pub enum Grade {
    /// The whole interval meets it, by real parallel work.
    Pass,
    /// The measurement cannot tell.
    Inconclusive,
    /// The answer was wrong. Or else the whole interval misses it, even on a generous reading of
    /// the machine, once any head start over a slow baseline is taken off.
    Fail,
}

impl fmt::Display for Grade {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        f.pad(&format!("{self:?}").to_uppercase())
    }
}

/// One contender's grade, and why.
#[derive(Clone, Debug, PartialEq, Serialize, Deserialize)]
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
