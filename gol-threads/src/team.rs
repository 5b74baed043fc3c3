//! What the workers do: load a band, go through the exchanges together, and store it.

use std::time::{Duration, Instant};

use gol_core::{Automaton, Band, Control, Error, Outcome, Plan, Settings, Side};

use crate::mailbox::Mailbox;
use crate::meeting::{Attendance, Meeting};
use crate::threads;

/// What all the workers share. `A` is what they advance: a board, or a grid.
struct Team<'a, A: Automaton> {
    plan: &'a Plan<'a, A>,
    settings: &'a Settings,
    control: &'a Control,
    /// One for each worker.
    mailboxes: Vec<Mailbox<A::Word>>,
    meeting: Meeting,
}

/// What one worker did.
struct Shift {
    generations: u64,
    busy: Duration,
}

/// Runs `plan` with a thread for each worker.
pub(crate) fn run<A: Automaton>(
    plan: &Plan<'_, A>,
    settings: &Settings,
    board: &mut A,
    control: &Control,
) -> Result<Outcome, Error> {
    let mailboxes = (0..plan.workers()).map(|_| Mailbox::new()).collect();
    let meeting = Meeting::new(plan.workers());
    let team = Team { plan, settings, control, mailboxes, meeting };

    let shares = plan.split(board)?;
    let shifts = threads::one_for_each(shares, |worker, rows| team.work(worker, rows))?;

    let busy: Vec<Duration> = shifts.iter().map(|shift| shift.busy).collect();
    Ok(plan.outcome(shifts[0].generations).with_times(plan.elapsed(), &busy))
}

impl<A: Automaton> Team<'_, A> {
    /// The whole life of one worker.
    fn work(&self, worker: usize, mut rows: A::Rows<'_>) -> Result<Shift, Error> {
        let start = Instant::now();
        // However this function ends, giving up the seat tells the others not to wait for us.
        let mut seat = self.meeting.take_seat();
        self.settings.set_up_worker(worker);
        let mut band = self.plan.load(worker, &rows)?;
        let mut done = 0;

        for (exchange, generations) in self.plan.exchanges().enumerate() {
            if self.control.is_stopped() {
                break;
            }
            self.post_rims(worker, exchange, band.as_ref());
            if seat.wait_for_the_others() == Attendance::SomeoneLeft {
                break;
            }
            self.collect_ghosts(worker, exchange, band.as_mut());
            band.advance(generations);

            done += generations as u64;
            if worker == 0 {
                self.control.add_progress(generations as u64);
            }
        }

        band.store(&mut rows);
        Ok(Shift { generations: done, busy: start.elapsed() - seat.time_waited() })
    }

    /// Leaves the band's top and bottom rows where its neighbours will look for them.
    fn post_rims(&self, worker: usize, exchange: usize, band: &dyn Band<A>) {
        for side in Side::BOTH {
            let mut rim = self.mailboxes[worker].slot(exchange, side);
            band.edge(side, &mut rim);
        }
    }

    /// The ghosts above a band are the bottom rows of the band above, and likewise below.
    fn collect_ghosts(&self, worker: usize, exchange: usize, band: &mut dyn Band<A>) {
        for side in Side::BOTH {
            let neighbour = self.plan.neighbour(worker, side);
            let rim = self.mailboxes[neighbour].slot(exchange, side.opposite());
            band.set_ghosts(side, &rim);
        }
    }
}
