//! The face that every strategy shows.

use std::sync::Arc;

use super::{Part, Run, Split};
use crate::Error;
use crate::kernel::BARRIER_SECONDS;

/// Who advances which band, and who waits for whom. A [`BandEngine`](super::BandEngine) does the
/// rest, for boards and for grids.
///
/// A strategy takes every [`Part`] through each of the run's [exchanges](Run::exchanges): the part
/// gives out its rims, takes in its neighbours', and advances. It has only to see that no part
/// takes in rims before its neighbours have given them out.
///
/// It needs no code for a stop, or for a panic of the kernel or the rule. After either, the
/// exchanges just end early, and at the same one for every worker. So nobody is left waiting, even
/// at a plain barrier:
///
/// ```
/// use std::sync::Barrier;
///
/// use gol_core::strategy::{BandEngine, Part, Run, Strategy};
/// use gol_core::{Error, conformance};
///
/// #[derive(Default)]
/// struct Lockstep;
///
/// impl Strategy for Lockstep {
///     fn run(&self, run: &Run<'_>, parts: Vec<Part<'_>>) -> Result<(), Error> {
///         let barrier = Barrier::new(run.threads());
///         run.on_threads(parts, |mut part| {
///             for _ in run.exchanges() {
///                 part.post_rims();
///                 barrier.wait();
///                 part.collect_ghosts();
///                 part.advance();
///             }
///         })
///     }
/// }
///
/// conformance::check_engine(BandEngine::<Lockstep>::new)?;
/// # Ok::<(), conformance::Failure>(())
/// ```
pub trait Strategy: Send + Sync {
    /// Takes all the `parts` through all the exchanges, on [`Run::threads`] threads.
    ///
    /// That is 2 or more. A job of one thread needs no strategy, and runs on the caller's.
    ///
    /// # Errors
    /// [`Error::ThreadStart`] if the system refuses a thread.
    fn run(&self, run: &Run<'_>, parts: Vec<Part<'_>>) -> Result<(), Error>;

    /// What the parts are. By default, a band for each thread.
    fn split(&self) -> Split {
        Split::Bands
    }

    /// Roughly what a band loses by waiting in each exchange: by default, what a barrier costs.
    ///
    /// Where the user sets no depth, a bit kernel weighs this against the work of ghost rows.
    fn exchange_seconds(&self) -> f64 {
        BARRIER_SECONDS
    }
}

impl<S: Strategy + ?Sized> Strategy for Arc<S> {
    fn run(&self, run: &Run<'_>, parts: Vec<Part<'_>>) -> Result<(), Error> {
        (**self).run(run, parts)
    }

    fn split(&self) -> Split {
        (**self).split()
    }

    fn exchange_seconds(&self) -> f64 {
        (**self).exchange_seconds()
    }
}
