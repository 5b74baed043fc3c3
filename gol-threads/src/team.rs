//! The workers: how they start, what they do each round, and how they all leave together.
//!
//! A barrier waits for every worker, so one that leaves early or never starts would hang the rest.
//! Three rules prevent that:
//!
//! - Workers wait behind a gate until all of them have started.
//! - A worker catches its own panic, and still goes to the barrier.
//! - To end the run, a worker publishes the *round* to leave at, before that round's barrier. A
//!   plain flag would not do: a slow worker could see the next round's flag and leave one too soon.

use std::sync::OnceLock;
use std::sync::atomic::{AtomicU64, Ordering::Relaxed};
use std::thread::{self, Builder};
use std::time::{Duration, Instant};

use crossbeam::utils::CachePadded;
use gol_core::{Band, Board, Control, Error, Outcome, Plan, Rows, Settings, Side, catch_panic};

use crate::barrier::RoundBarrier;
use crate::mailbox::Mailbox;

struct Team<'a> {
    plan: &'a Plan<'a>,
    settings: &'a Settings,
    control: &'a Control,
    mailboxes: Vec<Mailbox>,
    barrier: RoundBarrier,
    /// Everyone leaves after this round's barrier. The barrier orders the accesses to it.
    last_round: CachePadded<AtomicU64>,
}

/// What one worker did.
struct Shift {
    generations: u64,
    busy: Duration,
}

/// Runs `plan` with a thread from `builder` for each worker but the first, which is the caller.
pub(crate) fn run(
    plan: &Plan<'_>,
    settings: &Settings,
    board: &mut Board,
    control: &Control,
    builder: impl Fn(usize) -> Builder,
) -> Result<Outcome, Error> {
    let start = Instant::now();
    let team = &Team {
        plan,
        settings,
        control,
        mailboxes: (0..plan.workers()).map(|_| Mailbox::default()).collect(),
        barrier: RoundBarrier::new(plan.workers()),
        last_round: AtomicU64::new(u64::MAX).into(),
    };
    let mut shares = plan.split(board)?;
    let first = shares.remove(0);
    let gate = &OnceLock::<Result<(), Error>>::new();

    let shifts: Vec<Shift> = thread::scope(|scope| {
        let mut threads = Vec::new();
        let started = (1..).zip(shares).try_for_each(|(worker, rows)| {
            let work = move || gate.wait().clone().and_then(|()| team.work(worker, rows));
            threads.push(builder(worker).spawn_scoped(scope, work)?);
            Ok(())
        });
        let refused = |error: std::io::Error| Error::ThreadStart(error.to_string());
        gate.get_or_init(|| started.map_err(refused)).clone()?;

        let own = team.work(0, first);
        let others = threads.into_iter().map(|thread| thread.join().expect("workers catch panics"));
        std::iter::once(own).chain(others).collect::<Result<_, Error>>()
    })?;

    let busy: Vec<Duration> = shifts.iter().map(|shift| shift.busy).collect();
    Ok(plan.outcome(shifts[0].generations).with_times(start.elapsed(), &busy))
}

impl Team<'_> {
    fn work(&self, worker: usize, mut rows: Rows<'_>) -> Result<Shift, Error> {
        let start = Instant::now();
        let (mut done, mut waited) = (0, Duration::ZERO);
        let mut band = catch_panic(|| {
            self.settings.set_up_worker(worker);
            let band = self.plan.load(worker, &rows)?;
            self.post(worker, 0, &*band);
            Ok(band)
        });

        for (round, generations) in (0..).zip(self.plan.rounds()) {
            if band.is_err() || (worker == 0 && self.control.is_stopped()) {
                self.last_round.fetch_min(round, Relaxed);
            }
            waited += self.barrier.wait();
            if self.last_round.load(Relaxed) <= round {
                break;
            }

            band = catch_panic(|| {
                let mut band = band?;
                self.collect(worker, round, &mut *band);
                band.advance(generations);
                self.post(worker, round + 1, &*band);
                Ok(band)
            });
            done += generations as u64;
            if worker == 0 {
                self.control.add_progress(generations as u64);
            }
        }

        catch_panic(|| band.map(|mut band| band.store(&mut rows)))?;
        Ok(Shift { generations: done, busy: start.elapsed() - waited })
    }

    fn post(&self, worker: usize, round: u64, band: &dyn Band) {
        for side in Side::BOTH {
            band.edge(side, &mut self.mailboxes[worker].slot(round, side));
        }
    }

    fn collect(&self, worker: usize, round: u64, band: &mut dyn Band) {
        for side in Side::BOTH {
            let mailbox = &self.mailboxes[self.plan.neighbour(worker, side)];
            band.set_ghosts(side, &mailbox.slot(round, side.opposite()));
        }
    }
}

#[cfg(test)]
mod tests {
    use gol_core::{Size, Soup};

    use super::*;

    #[test]
    fn a_thread_that_cannot_start_releases_those_that_did() {
        let before = Soup::new(1).board(Size::new(40, 40).unwrap()).unwrap();
        let (mut board, settings) = (before.clone(), Settings::new().with_threads(6));
        let plan = Plan::new(&board, u64::MAX, &settings).unwrap();
        let result = run(&plan, &settings, &mut board, &Control::new(), |worker| {
            Builder::new().stack_size(if worker == 4 { usize::MAX / 4 } else { 1 << 20 })
        });
        assert!(matches!(result, Err(Error::ThreadStart(_))), "{result:?}");
        assert_eq!(board, before);
    }
}
