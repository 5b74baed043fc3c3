//! Sharing a list of independent tasks among threads.

use std::sync::atomic::{AtomicBool, AtomicUsize, Ordering};
use std::thread;

use crossbeam::channel;
use gol_exec::machine::cpus;

/// Applies `work` to each item, up to `workers` at a time. The results are in the items' order.
pub(crate) fn map_in_parallel<T: Sync, R: Send>(
    items: &[T],
    workers: usize,
    work: impl Fn(&T) -> R + Sync,
) -> Vec<R> {
    let next_index = AtomicUsize::new(0);
    let (sender, receiver) = channel::unbounded();
    let work_until_none_is_left = || loop {
        let index = next_index.fetch_add(1, Ordering::Relaxed);
        let Some(item) = items.get(index) else { return };
        sender.send((index, work(item))).expect("the receiver outlives the workers");
    };

    thread::scope(|scope| {
        // This thread is the first worker.
        for _ in 1..workers.min(items.len()) {
            // A thread that cannot start only leaves more for the others.
            let _ = thread::Builder::new().spawn_scoped(scope, work_until_none_is_left);
        }
        work_until_none_is_left();
    });

    let mut results: Vec<(usize, R)> = receiver.try_iter().collect();
    results.sort_by_key(|(index, _)| *index);
    results.into_iter().map(|(_, result)| result).collect()
}

/// Does `work` while other threads compete with it for every CPU.
pub(super) fn while_cpus_are_busy<R>(work: impl FnOnce() -> R) -> R {
    /// Ends the competition when it is dropped, and so even if `work` panics.
    struct Finish<'a>(&'a AtomicBool);

    impl Drop for Finish<'_> {
        fn drop(&mut self) {
            self.0.store(true, Ordering::Relaxed);
        }
    }

    let is_over = AtomicBool::new(false);
    let compete = || {
        while !is_over.load(Ordering::Relaxed) {
            std::hint::spin_loop();
        }
    };
    thread::scope(|scope| {
        let _finish = Finish(&is_over);
        for _ in 0..cpus::usable() {
            let _ = thread::Builder::new().spawn_scoped(scope, compete);
        }
        work()
    })
}

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn results_keep_their_order_when_a_later_item_ends_first() {
        // The first item waits for the third, which the other worker takes after the second.
        let (third_has_begun, wait_for_third) = channel::bounded(1);
        let squares = map_in_parallel(&[1, 2, 3], 2, |&number| {
            match number {
                1 => wait_for_third.recv_timeout(std::time::Duration::from_secs(60)).unwrap(),
                3 => third_has_begun.send(()).unwrap(),
                _ => {}
            }
            number * number
        });
        assert_eq!(squares, [1, 4, 9]);
    }
}
