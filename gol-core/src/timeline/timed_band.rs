//! A band that records its own calls.

use std::cell::RefCell;
use std::thread;

use super::recorder::Pen;
use super::{Activity, Recorder};
use crate::{Band, Banded, Error, Side};

pub(crate) struct TimedBand<A> {
    band: Box<dyn Band<A>>,
    clock: Clock,
}

struct Clock {
    recorder: Recorder,
    /// The band's place, counted from the top.
    index: usize,
    /// That of the thread which last used the band. Keeping it spares the recorder's one lock.
    pen: RefCell<Pen>,
}

impl<A: Banded> TimedBand<A> {
    /// Makes band number `index` with `load`, and records that too.
    pub(crate) fn load(
        recorder: &Recorder,
        index: usize,
        load: impl FnOnce() -> Result<Box<dyn Band<A>>, Error>,
    ) -> Result<Box<dyn Band<A>>, Error> {
        let pen = RefCell::new(recorder.pen(Some(index)));
        let clock = Clock { recorder: recorder.clone(), index, pen };
        let band = clock.time(Activity::Load, load)?;
        Ok(Box::new(Self { band, clock }))
    }
}

impl Clock {
    fn time<T>(&self, activity: Activity, work: impl FnOnce() -> T) -> T {
        let mut pen = self.pen.borrow_mut();
        if pen.thread != thread::current().id() {
            *pen = self.recorder.pen(Some(self.index));
        }
        pen.time(activity, work)
    }
}

impl<A: Banded> Band<A> for TimedBand<A> {
    fn edge(&self, side: Side, words: &mut Vec<A::Word>) {
        self.clock.time(Activity::Exchange, || self.band.edge(side, words));
    }

    fn set_ghosts(&mut self, side: Side, words: &[A::Word]) {
        self.clock.time(Activity::Exchange, || self.band.set_ghosts(side, words));
    }

    fn advance(&mut self, generations: usize) {
        self.clock.time(Activity::Compute, || self.band.advance(generations));
    }

    fn store(&mut self, rows: &mut A::Rows<'_>) {
        self.clock.time(Activity::Store, || self.band.store(rows));
    }
}
