//! What all the workers of a run share.

use std::sync::OnceLock;

use super::finish_line::FinishLine;
use super::mailbox::Mailbox;
use super::stopwatch::{Stopwatches, WORKER};
use super::threads;
use crate::plan::layout::Layout;
use crate::{Control, Error, Settings, Side, catch_panic};

/// One run, as its [`Strategy`](super::Strategy) sees it. Every thread may use it at once.
pub struct Run<'a> {
    pub(super) layout: Layout,
    settings: &'a Settings,
    pub(super) control: &'a Control,
    /// One for each part.
    pub(super) row_mailboxes: Vec<Mailbox>,
    /// One for each part, if any lie side by side.
    pub(super) column_mailboxes: Vec<Mailbox>,
    pub(super) busy: Stopwatches,
    finish_line: FinishLine,
    /// The first thing that went wrong.
    failure: OnceLock<Error>,
}

impl<'a> Run<'a> {
    pub(super) fn new(layout: Layout, settings: &'a Settings, control: &'a Control) -> Self {
        let mailboxes = |count: usize| (0..count).map(|_| Mailbox::default()).collect();
        Self {
            layout,
            settings,
            control,
            row_mailboxes: mailboxes(layout.bands),
            column_mailboxes: mailboxes(if layout.across > 1 { layout.bands } else { 0 }),
            busy: Stopwatches::new(layout.workers),
            finish_line: FinishLine::new(layout.exchanges()),
            failure: OnceLock::new(),
        }
    }

    /// The threads to use.
    pub fn threads(&self) -> usize {
        self.layout.workers
    }

    /// The number of the part that touches `side` of part number `part`, on a torus.
    pub fn neighbour(&self, part: usize, side: Side) -> usize {
        self.layout.neighbour(part, side)
    }

    /// The numbers of the exchanges, from 0. After a stop or a failure they end early, but at the
    /// same number for everyone who counts them.
    pub fn exchanges(&self) -> impl Iterator<Item = u64> {
        (0..).take_while(|&exchange| self.has_exchange(exchange))
    }

    /// Whether `exchange` is one of the [exchanges](Self::exchanges). Ask only once some part has
    /// done the one before, since a yes is final.
    #[inline]
    pub fn has_exchange(&self, exchange: u64) -> bool {
        let must_stop = || self.control.is_stopped() || self.failure.get().is_some();
        self.finish_line.comes_after(exchange, must_stop)
    }

    /// Calls `work` for each of the `shares` at once, each on a new thread, and waits for them all.
    ///
    /// # Errors
    /// [`Error::ThreadStart`] if the system refuses a thread. Then no work has begun.
    pub fn on_threads<S: Send>(
        &self,
        shares: Vec<S>,
        work: impl Fn(S) + Sync,
    ) -> Result<(), Error> {
        threads::one_for_each(shares, |worker, share| {
            self.set_up_worker(worker);
            work(share);
        })
    }

    /// Says which `worker` the calling thread is, and runs the
    /// [setup](Settings::with_worker_setup). Call it first on each thread that you start without
    /// [`Self::on_threads`].
    pub fn set_up_worker(&self, worker: usize) {
        WORKER.set(Some(worker));
        self.unless_failed(|| {
            self.settings.set_up_worker(worker);
            Ok(())
        });
    }

    /// Does `work`, whose error or panic fails the run. After a failure nothing more is done, so
    /// the workers pass quickly through the exchanges that are left.
    #[inline]
    pub(super) fn unless_failed(&self, work: impl FnOnce() -> Result<(), Error>) {
        if self.failure.get().is_none()
            && let Err(error) = catch_panic(work)
        {
            self.failure.get_or_init(|| error);
        }
    }

    /// The generations that were done, once the strategy has returned.
    pub(super) fn result(&self) -> Result<u64, Error> {
        match self.failure.get() {
            Some(error) => Err(error.clone()),
            None => Ok(self.layout.generations_after(self.finish_line.exchanges())),
        }
    }
}
