//! Requirements such as "75% on 4 cores".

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
    /// As a share: 1.0 is ideal.
    pub efficiency: f64,
    /// The threads, each with a CPU of its own.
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
