//! One band or block, on its way through a run.

use super::any_band::{AnyBand, Call};
use super::mailbox::Slot;
use super::{Rim, Run};
use crate::{Error, Flank, Side};

/// One band or block of a run. A [`Strategy`](super::Strategy) may move it to any thread.
///
/// It loads its cells when it is first used, and stores them when it is dropped. None of its calls
/// can fail or panic: if the kernel does, the run ends early and gives that error.
///
/// Rims can travel in two ways. [`post_rims`](Self::post_rims) and
/// [`collect_ghosts`](Self::collect_ghosts) use shared mailboxes. With
/// [`copy_rim`](Self::copy_rim) and [`set_ghosts`](Self::set_ghosts), you carry them.
pub struct Part<'a> {
    run: &'a Run<'a>,
    index: usize,
    band: Box<dyn AnyBand + 'a>,
    /// The exchange that it is in, which is the number that it has done.
    exchange: u64,
    /// For rims on their way to or from a mailbox.
    spare: Rim,
}

impl<'a> Part<'a> {
    pub(super) fn new(run: &'a Run<'a>, index: usize, band: Box<dyn AnyBand + 'a>) -> Self {
        Self { run, index, band, exchange: 0, spare: Rim::default() }
    }

    /// Its number: from 0, in reading order.
    pub fn index(&self) -> usize {
        self.index
    }

    /// The number of the part that touches `side` of this one, on a torus.
    pub fn neighbour(&self, side: Side) -> usize {
        self.run.neighbour(self.index, side)
    }

    /// Leaves its top and bottom rims in its mailbox, for this exchange.
    pub fn post_rims(&mut self) {
        let mailbox = &self.run.row_mailboxes[self.index];
        for side in Side::BOTH {
            self.post(mailbox.slot(self.exchange, side as usize), |rim| Call::Edge(side, rim));
        }
    }

    /// Takes its ghost rows from its neighbours' mailboxes. Both must have posted for this
    /// exchange.
    pub fn collect_ghosts(&mut self) {
        for side in Side::BOTH {
            let mailbox = &self.run.row_mailboxes[self.neighbour(side)];
            let slot = mailbox.slot(self.exchange, side.opposite() as usize);
            self.collect(slot, |rim| Call::SetGhosts(side, rim));
        }
    }

    /// Fills `rim` with its outermost rows on `side`.
    pub fn copy_rim(&mut self, side: Side, rim: &mut Rim) {
        self.call(Call::Edge(side, rim));
    }

    /// Takes in the facing `rim` of the neighbour on `side`: above it, that one's bottom rows.
    pub fn set_ghosts(&mut self, side: Side, rim: &Rim) {
        self.call(Call::SetGhosts(side, rim));
    }

    /// Advances through the generations of this exchange, and so ends it.
    pub fn advance(&mut self) {
        if !self.run.has_exchange(self.exchange) {
            return self.fail("advanced past the last exchange");
        }
        let generations = self.run.layout.generations_of(self.exchange);
        self.call(Call::Advance(generations));
        self.exchange += 1;
        if self.index == 0 {
            self.run.control.add_progress(generations as u64);
        }
    }

    /// The number of the [block](super::Split::Blocks) that touches `flank` of this one, on a
    /// torus. A part that has whole rows is beside itself.
    pub fn beside(&self, flank: Flank) -> usize {
        self.run.layout.beside(self.index, flank)
    }

    /// As [`Self::post_rims`], for a block's left and right columns.
    ///
    /// Columns go first. The rims of rows that are posted after [`Self::collect_columns`] then hold
    /// the ends of those columns, and so bring each block its corners.
    pub fn post_columns(&mut self) {
        let Some(mailbox) = self.run.column_mailboxes.get(self.index) else { return };
        for flank in Flank::BOTH {
            let slot = mailbox.slot(self.exchange, flank as usize);
            self.post(slot, |rim| Call::ColumnEdge(flank, rim));
        }
    }

    /// As [`Self::collect_ghosts`], from the blocks [beside](Self::beside) it.
    pub fn collect_columns(&mut self) {
        if self.run.column_mailboxes.is_empty() {
            return;
        }
        for flank in Flank::BOTH {
            let mailbox = &self.run.column_mailboxes[self.beside(flank)];
            let slot = mailbox.slot(self.exchange, flank.opposite() as usize);
            self.collect(slot, |rim| Call::SetGhostColumns(flank, rim));
        }
    }

    fn post(&mut self, slot: &Slot, fill: impl FnOnce(&mut Rim) -> Call<'_>) {
        let mut rim = std::mem::take(&mut self.spare);
        self.call(fill(&mut rim));
        slot.post(&mut rim);
        self.spare = rim;
    }

    fn collect(&mut self, slot: &Slot, take_in: impl FnOnce(&Rim) -> Call<'_>) {
        let mut spare = std::mem::take(&mut self.spare);
        slot.read(&mut spare, |rim| self.call(take_in(rim)));
        self.spare = spare;
    }

    fn call(&mut self, call: Call<'_>) {
        // Reading the clock takes longer than copying a small rim does, so that goes untimed.
        let is_long = matches!(call, Call::Advance(_) | Call::Store) || !self.band.is_loaded();
        let work = || self.run.unless_failed(|| self.band.call(call));
        if is_long { self.run.busy.time(self.index, work) } else { work() }
    }

    /// Fails the run for what the strategy did to this part.
    fn fail(&self, deed: &str) {
        let Self { index, exchange, .. } = self;
        let cause = format!("the strategy's part {index} was {deed}, having done {exchange}");
        self.run.unless_failed(|| Err(Error::Invalid(cause)));
    }
}

impl Drop for Part<'_> {
    fn drop(&mut self) {
        if self.run.has_exchange(self.exchange) {
            return self.fail("dropped before the last exchange");
        }
        self.call(Call::Store);
    }
}
