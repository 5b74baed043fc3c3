//! Starting a thread for each worker, and joining them.
//!
//! The system may refuse a thread. Workers that were already at a barrier would then wait for
//! ever for the one that never came. So each waits behind a gate until all of them have started.
//!
//! The caller takes no share, and sleeps. The system often puts a new thread on the CPU of the one
//! that started it, where it would have to wait for a caller that went on working.

use std::sync::OnceLock;
use std::thread::{self, Builder};

use crate::{Error, catch_panic};

/// Calls `work(n, shares[n])` for every share at once, each on a thread of its own. A panic
/// is an error.
pub(super) fn one_for_each<S: Send>(
    shares: Vec<S>,
    work: impl Fn(usize, S) + Sync,
) -> Result<(), Error> {
    on_threads(|worker| Builder::new().name(format!("gol-{worker}")), shares, work)
}

/// As [`one_for_each`], with the threads that `builder` describes.
fn on_threads<S: Send>(
    builder: impl Fn(usize) -> Builder,
    shares: Vec<S>,
    work: impl Fn(usize, S) + Sync,
) -> Result<(), Error> {
    // It is set once it is known whether all of the threads could start.
    let gate: OnceLock<Result<(), Error>> = OnceLock::new();
    let run_worker = |worker: usize, share: S| {
        gate.wait().clone()?;
        catch_panic(|| {
            work(worker, share);
            Ok(())
        })
    };

    // The scope ends only when all of its threads have, so they may borrow from this function.
    thread::scope(|scope| {
        let mut threads = Vec::new();
        for (worker, share) in shares.into_iter().enumerate() {
            match builder(worker).spawn_scoped(scope, move || run_worker(worker, share)) {
                Ok(thread) => threads.push(thread),
                Err(refusal) => {
                    let error = Error::ThreadStart(refusal.to_string());
                    return gate.get_or_init(|| Err(error)).clone();
                }
            }
        }
        gate.get_or_init(|| Ok(()));

        for thread in threads {
            thread.join().expect("workers catch their panics")?;
        }
        Ok(())
    })
}

#[cfg(test)]
mod tests {
    use std::sync::atomic::{AtomicUsize, Ordering::Relaxed};

    use super::*;
    use crate::conformance::testing::unless_it_hangs;

    #[test]
    fn a_thread_that_cannot_start_releases_those_that_did_before_any_works() {
        unless_it_hangs(|_| {
            let impossible_stack = usize::MAX / 4;
            let builder = |worker| match worker {
                4 => Builder::new().stack_size(impossible_stack),
                _ => Builder::new(),
            };
            let began = AtomicUsize::new(0);
            let result = on_threads(builder, vec![(); 6], |_, ()| _ = began.fetch_add(1, Relaxed));
            assert!(matches!(result, Err(Error::ThreadStart(_))), "{result:?}");
            assert_eq!(began.into_inner(), 0);
        });
    }
}
