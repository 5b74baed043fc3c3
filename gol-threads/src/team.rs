//! What the workers do: load a band, go through the rounds together, and store it.

use std::time::{Duration, Instant};

use gol_core::{Band, Board, Control, Error, Outcome, Plan, Rows, Settings, Side};

use crate::mailbox::Mailbox;
use crate::meeting::{Attendance, Meeting};
use crate::threads;

/// What all the workers share.
struct Team<'a> {
    plan: &'a Plan<'a>,
    settings: &'a Settings,
    control: &'a Control,
    /// One for each worker.
    mailboxes: Vec<Mailbox>,
    meeting: Meeting,
}

/// What one worker did.
struct Shift {
    generations: u64,
    busy: Duration,
}

/// Runs `plan` with a thread for each worker.
pub(crate) fn run(
    plan: &Plan<'_>,
    settings: &Settings,
    board: &mut Board,
    control: &Control,
) -> Result<Outcome, Error> {
    let mailboxes = (0..plan.workers()).map(|_| Mailbox::default()).collect();
    let meeting = Meeting::new(plan.workers());
    let team = Team { plan, settings, control, mailboxes, meeting };

    let shares = plan.split(board)?;
    let shifts = threads::one_for_each(shares, |worker, rows| team.work(worker, rows))?;

    let busy: Vec<Duration> = shifts.iter().map(|shift| shift.busy).collect();
    Ok(plan.outcome(shifts[0].generations).with_times(plan.elapsed(), &busy))
}

impl Team<'_> {
    /// The whole life of one worker.
    fn work(&self, worker: usize, mut rows: Rows<'_>) -> Result<Shift, Error> {
        let start = Instant::now();
        // However this function ends, giving up the seat tells the others not to wait for us.
        let mut seat = self.meeting.take_seat();
        self.settings.set_up_worker(worker);
        let mut band = self.plan.load(worker, &rows)?;
        let mut done = 0;

        for (round, generations) in self.plan.rounds().enumerate() {
            if self.control.is_stopped() {
                break;
            }
            self.post_rims(worker, round, band.as_ref());
            if seat.wait_for_the_others() == Attendance::SomeoneLeft {
                break;
            }
            self.collect_ghosts(worker, round, band.as_mut());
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
    fn post_rims(&self, worker: usize, round: usize, band: &dyn Band) {
        for side in Side::BOTH {
            let mut rim = self.mailboxes[worker].slot(round, side);
            band.edge(side, &mut rim);
        }
    }

    /// The ghosts above a band are the bottom rows of the band above, and likewise below.
    fn collect_ghosts(&self, worker: usize, round: usize, band: &mut dyn Band) {
        for side in Side::BOTH {
            let neighbour = self.plan.neighbour(worker, side);
            let rim = self.mailboxes[neighbour].slot(round, side.opposite());
            band.set_ghosts(side, &rim);
        }
    }
}
