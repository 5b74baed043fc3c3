//! Messages between neighbours.
//!
//! ```text
//!   ┌─▶ worker 0 ──▶ worker 1 ──▶ worker 2 ─┐      bottom rims go down the ring
//!   └───────────────────────────────────────┘
//!   ┌── worker 0 ◀── worker 1 ◀── worker 2 ◀┐      and top rims go up it
//!   └───────────────────────────────────────┘
//! ```
//!
//! A worker sends both of its rims before it receives any, and sending never blocks, so there is no
//! deadlock. No channel holds more than two rims, since a worker cannot get further ahead than
//! that.

use crossbeam::channel::{Receiver, Sender, unbounded};
use gol_core::strategy::{Part, Rim, Run, Strategy, spin_for};
use gol_core::{Error, Side};

/// A thread for each band, and a channel each way between neighbours.
#[derive(Clone, Copy, Debug, Default)]
pub struct Messages;

/// Where the ghosts for one side of one band arrive.
struct Inbox {
    sender: Sender<Rim>,
    receiver: Receiver<Rim>,
}

impl Strategy for Messages {
    /// On two cores of an AMD Zen 3, waiting for neighbours alone took 0.3 to 0.4 µs, where
    /// gol-threads took 1.2.
    fn exchange_seconds(&self) -> f64 {
        4e-7
    }

    fn run(&self, run: &Run<'_>, parts: Vec<Part<'_>>) -> Result<(), Error> {
        let inboxes: Vec<[Inbox; 2]> = parts.iter().map(|_| [Inbox::new(), Inbox::new()]).collect();
        run.on_threads(parts, |mut part| {
            // A rim that has been read carries the next one back, so its memory is used again.
            let mut rims = [Rim::default(), Rim::default()];
            for _ in run.exchanges() {
                for (side, mut rim) in Side::BOTH.into_iter().zip(rims) {
                    part.copy_rim(side, &mut rim);
                    inboxes[part.neighbour(side)][side.opposite() as usize].send(rim);
                }
                // The neighbour below sends upwards first, so that rim is the first to come.
                rims = [Side::Bottom, Side::Top].map(|side| {
                    let rim = inboxes[part.index()][side as usize].receive();
                    part.set_ghosts(side, &rim);
                    rim
                });
                part.advance();
            }
        })
    }
}

impl Inbox {
    fn new() -> Self {
        let (sender, receiver) = unbounded();
        Self { sender, receiver }
    }

    fn send(&self, rim: Rim) {
        self.sender.send(rim).expect("an inbox keeps both of its ends");
    }

    /// The rim is most likely on its way, so this sleeps only if a spin does not meet it.
    fn receive(&self) -> Rim {
        spin_for(|| self.receiver.try_recv().ok())
            .unwrap_or_else(|| self.receiver.recv().expect("an inbox keeps both of its ends"))
    }
}
