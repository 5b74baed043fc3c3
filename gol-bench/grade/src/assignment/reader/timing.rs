//! The table `[timing]`.

use std::str::FromStr;
use std::sync::Arc;

use gol_core::conformance::Case;
use gol_core::{Size, Soup};
use gol_exec::Error;
use gol_exec::outside::pattern::Pattern;
use gol_exec::outside::protocol::Clock;
use gol_measure::Requirement;
use gol_measure::parse_share;
use serde::Deserialize;
use toml::Spanned;

use crate::assignment::mistake::Mistake;
use crate::assignment::terms::TimingJob;
use crate::assignment::values::{Count, Parsed, ThreadCounts};
use crate::check::Scope;

/// The seed of a soup that names none, as on the command line.
const USUAL_SEED: u32 = 1;
/// A built-in start is made as soon as the file is read, so its size is bounded: half a gigabyte.
const MOST_BUILT_IN_CELLS: u64 = 1 << 32;

#[derive(Default, Deserialize)]
#[serde(deny_unknown_fields)]
pub(super) struct TimingTable {
    size: Option<Spanned<Parsed<Size>>>,
    generations: Option<Spanned<u64>>,
    threads: Option<Spanned<ThreadCounts>>,
    require: Option<Spanned<Parsed<Requirement>>>,
    rounds: Option<Count>,
    density: Option<Spanned<Parsed<Share>>>,
    immortal: Option<Spanned<Parsed<Share>>>,
    seed: Option<u32>,
    rng: Option<Generator>,
    clock: Option<Spanned<ClockName>>,
    pattern: Option<Parsed<Pattern>>,
}

/// From 0 to 1, and written like `0.5` or `"50%"`.
#[derive(Clone, Copy)]
struct Share(f64);

impl FromStr for Share {
    type Err = Error;

    fn from_str(text: &str) -> Result<Self, Error> {
        parse_share(text).map(Self)
    }
}

#[derive(Clone, Copy, Deserialize)]
#[serde(rename_all = "kebab-case")]
enum Generator {
    Glibc,
    GlibcParity,
}

#[derive(Clone, Copy, Deserialize, PartialEq)]
#[serde(rename_all = "kebab-case")]
enum ClockName {
    Reported,
    Wall,
}

impl TimingTable {
    /// The job, if it lies within `scope`.
    pub(super) fn read(&self, scope: &Scope) -> Result<TimingJob, Mistake> {
        let mut job = TimingJob { soup: self.soup(scope)?, ..TimingJob::default() };
        job.rounds = self.rounds.map(|Count(rounds)| rounds);
        let allows = |threads: usize| scope.nearest_threads(threads) == threads;

        if let Some(key) = &self.size {
            let Parsed(size) = *key.get_ref();
            within_scope(key, scope.admits_size(size))?;
            job.size = Some(size);
        }
        if let Some(key) = &self.generations {
            within_scope(key, *key.get_ref() >= scope.min_generations)?;
            job.generations = Some(*key.get_ref());
        }
        if let Some(key) = &self.threads {
            job.threads = key.get_ref().0.clone();
            within_scope(key, job.threads.iter().copied().all(allows))?;
        }
        if let Some(key) = &self.require {
            let Parsed(requirement) = *key.get_ref();
            within_scope(key, allows(requirement.threads))?;
            job.require = Some(requirement);
        }
        Ok(job)
    }

    pub(super) fn clock(&self) -> Result<Clock, Mistake> {
        let wall = self.clock.as_ref().filter(|key| *key.get_ref() == ClockName::Wall);
        match (wall, &self.pattern) {
            (Some(key), Some(_)) => {
                Err(Mistake::at(key, "the wall clock has no use for `pattern`"))
            }
            (Some(_), None) => Ok(Clock::Wall),
            (None, Some(Parsed(pattern))) => Ok(Clock::Printed(pattern.clone())),
            (None, None) => Ok(Clock::Usual),
        }
    }

    /// None, if no key speaks of it.
    fn soup(&self, scope: &Scope) -> Result<Option<Soup>, Mistake> {
        let seed = self.seed.unwrap_or(USUAL_SEED);
        let usual = Soup::new(USUAL_SEED.into());
        let mut soup = match self.rng {
            None => Soup::new(seed.into()),
            Some(Generator::Glibc) => Soup::glibc(seed),
            Some(Generator::GlibcParity) => Soup::glibc_parity(seed),
        };
        if let Some(key) = &self.density {
            if self.rng.is_some() {
                return Err(Mistake::at(key, "the soups of `rng` have a density of their own"));
            }
            let Parsed(Share(share)) = *key.get_ref();
            soup = soup.with_density(share).map_err(|error| Mistake::at(key, error))?;
        }
        if let Some(key) = &self.immortal {
            let Parsed(Share(share)) = *key.get_ref();
            within_scope(key, scope.immortals || share == 0.0)?;
            soup = soup.with_immortals(share).map_err(|error| Mistake::at(key, error))?;
        }
        Ok((soup != usual).then_some(soup))
    }
}

fn within_scope<T>(key: &Spanned<T>, is_within: bool) -> Result<(), Mistake> {
    if is_within { Ok(()) } else { Err(Mistake::at(key, "this lies outside what [scope] allows")) }
}

impl TimingJob {
    /// This job, as the one case of a program that makes its own start.
    pub fn built_in_start(&self, scope: &Scope) -> Result<Arc<Case>, Error> {
        let (Some(size), Some(generations)) = (self.size, self.generations) else {
            let cause = "a built-in start needs its `size` and `generations`, under [timing]";
            return Err(Error::Invalid(cause.into()));
        };
        if size.cells() > MOST_BUILT_IN_CELLS {
            return Err(Error::Invalid(format!(
                "a built-in start of {size} is too large to check"
            )));
        }
        let soup = self.soup.unwrap_or(Soup::new(USUAL_SEED.into())).with_rule(scope.rule);
        Ok(Arc::new(Case { board: scope.apply(soup.board(size)?), generations, threads: 1 }))
    }
}
