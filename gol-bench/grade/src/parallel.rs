//! Sharing independent tasks among threads.

use gol_exec::Error;
use rayon::ThreadPoolBuilder;
use rayon::prelude::*;

/// Applies `work` to each item, up to `workers` at a time. The results are in the items' order.
pub(crate) fn map_in_parallel<T: Sync, R: Send>(
    items: &[T],
    workers: usize,
    work: impl Fn(&T) -> R + Sync,
) -> Result<Vec<R>, Error> {
    let pool = ThreadPoolBuilder::new().num_threads(workers.min(items.len()).max(1)).build();
    let pool = pool.map_err(|error| gol_core::Error::ThreadStart(error.to_string()))?;
    Ok(pool.install(|| items.par_iter().with_max_len(1).map(&work).collect()))
}
