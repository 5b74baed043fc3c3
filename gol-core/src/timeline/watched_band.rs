//! A band whose every call goes through a watcher, which may record it, count or hold it up.

use std::cell::RefCell;
use std::thread;

use super::recorder::Pen;
use super::{Activity, Recorder};
use crate::{Band, Banded, Error, Flank, Side};

pub(crate) trait Watcher: Send + 'static {
    /// Runs `work`, which is one call of a band.
    fn watch<T>(&self, _: Activity, work: impl FnOnce() -> T) -> T {
        work()
    }

    /// Has `band` advance.
    fn advance<A: Banded>(&mut self, band: &mut dyn Band<A>, generations: usize) {
        self.watch(Activity::Compute, || band.advance(generations));
    }
}

/// Makes a band with `load`. The `watcher` sees that, and all of the band's calls.
pub(crate) fn watched<A: Banded>(
    watcher: impl Watcher,
    load: impl FnOnce() -> Result<Box<dyn Band<A>>, Error>,
) -> Result<Box<dyn Band<A>>, Error> {
    let band = watcher.watch(Activity::Load, load)?;
    Ok(Box::new(WatchedBand { band, watcher }))
}

struct WatchedBand<A, W> {
    band: Box<dyn Band<A>>,
    watcher: W,
}

impl<A: Banded, W: Watcher> Band<A> for WatchedBand<A, W> {
    fn edge(&self, side: Side, words: &mut Vec<A::Word>) {
        self.watcher.watch(Activity::Exchange, || self.band.edge(side, words));
    }

    fn set_ghosts(&mut self, side: Side, words: &[A::Word]) {
        self.watcher.watch(Activity::Exchange, || self.band.set_ghosts(side, words));
    }

    fn advance(&mut self, generations: usize) {
        self.watcher.advance(self.band.as_mut(), generations);
    }

    fn store(&mut self, rows: &mut A::Rows<'_>) {
        self.watcher.watch(Activity::Store, || self.band.store(rows));
    }

    fn column_edge(&self, flank: Flank, words: &mut Vec<A::Word>) -> Result<(), Error> {
        self.watcher.watch(Activity::Exchange, || self.band.column_edge(flank, words))
    }

    fn set_ghost_columns(&mut self, flank: Flank, words: &[A::Word]) {
        self.watcher.watch(Activity::Exchange, || self.band.set_ghost_columns(flank, words));
    }
}

/// Records the calls of one band, each in the lane of the thread that makes it.
pub(crate) struct Clock {
    recorder: Recorder,
    band: usize,
    /// That of the thread which last used the band. Keeping it spares the recorder's one lock.
    pen: RefCell<Pen>,
}

impl Clock {
    pub(crate) fn new(recorder: &Recorder, band: usize) -> Self {
        Self { recorder: recorder.clone(), band, pen: RefCell::new(recorder.pen(Some(band))) }
    }
}

impl Watcher for Clock {
    fn watch<T>(&self, activity: Activity, work: impl FnOnce() -> T) -> T {
        let mut pen = self.pen.borrow_mut();
        if pen.thread != thread::current().id() {
            *pen = self.recorder.pen(Some(self.band));
        }
        pen.time(activity, work)
    }
}

/// A function that is called before each call of a band.
impl<F: Fn(Activity) + Send + 'static> Watcher for F {
    fn watch<T>(&self, activity: Activity, work: impl FnOnce() -> T) -> T {
        self(activity);
        work()
    }
}
