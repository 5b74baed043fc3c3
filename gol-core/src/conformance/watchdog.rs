//! Naming the case in which an engine hangs.
//!
//! The engine runs on the caller's thread, since what builds it need not be `Send`. If it never
//! returns, no `Err` can be returned either, and no thread can be made to stop. All that is left is
//! to say what hung, and to end the process.

use std::io::{self, Write};
use std::process;
use std::sync::mpsc::{self, Receiver, RecvTimeoutError, Sender};
use std::thread;
use std::time::Duration;

/// No case takes a right engine a hundredth of this.
pub(super) const PATIENCE: Duration = Duration::from_secs(20);
/// Patience runs out in so many parts. A process that was suspended then loses only one of them.
const TICKS: u32 = 20;
/// That of a program that panics, and of a test that fails.
const EXIT_CODE: i32 = 101;

/// Watches until it is dropped.
pub(super) struct Watchdog {
    /// The case that has begun, or `None` when it has ended.
    news: Sender<Option<String>>,
}

impl Watchdog {
    pub(super) fn new(patience: Duration) -> Self {
        let (news, receiver) = mpsc::channel();
        // If the system refuses a thread, the check is still worth running unwatched.
        let _ = thread::Builder::new().spawn(move || keep_watch(&receiver, patience));
        Self { news }
    }

    /// Runs `work`, which is the `case` so described.
    pub(super) fn watch<T>(&self, case: String, work: impl FnOnce() -> T) -> T {
        let _ = self.news.send(Some(case));
        let result = work();
        let _ = self.news.send(None);
        result
    }
}

fn keep_watch(news: &Receiver<Option<String>>, patience: Duration) {
    let mut running = None;
    let mut ticks = 0;
    loop {
        match news.recv_timeout(patience / TICKS) {
            Ok(case) => {
                running = case;
                ticks = 0;
            }
            Err(RecvTimeoutError::Timeout) => ticks += 1,
            Err(RecvTimeoutError::Disconnected) => return,
        }
        if let Some(case) = &running
            && ticks >= TICKS
        {
            give_up(case, patience);
        }
    }
}

fn give_up(case: &str, patience: Duration) -> ! {
    // `cargo test` would hold back what `eprintln!` says, and lose it at the exit.
    let _ = writeln!(
        io::stderr(),
        "\nthe engine hangs on {case}It has not returned in {patience:?}, which is most likely a \
         deadlock. Does every worker\nreach every barrier, even one with no rows, and does the \
         barrier count the right workers?"
    );
    process::exit(EXIT_CODE)
}
