//! A run as parallel loops: one to load, one for each exchange, and one to store.
//!
//! There are no locks. An exchange reads one list of rims and writes the other, and the borrow
//! checker sees that this is safe.

use crossbeam::utils::CachePadded;
use gol_core::strategy::{Part, Rim, Run, Split, Strategy};
use gol_core::{Error, Side};
use rayon::ThreadPoolBuilder;
use rayon::prelude::*;

/// With two, a thread at half speed begins its second just before another can steal it. Each
/// further band adds ghost rows, and on equal cores gains nothing.
const BANDS_TO_STEAL_FROM: usize = 3;
/// Thinner bands lose more to their ghost rows, and to moving between caches, than stealing gains.
/// On two equal cores, bands of about this height cost 5% of the speed.
const THINNEST_STOLEN_BAND: usize = 1280;

/// A band's top and bottom rims, on a cache line of their own.
type Rims = CachePadded<[Rim; 2]>;

/// A parallel loop over the bands in each exchange.
///
/// Each call has a pool of its own, and leaves rayon's global pool alone. So its times include
/// starting threads, as those of the other engines do.
#[derive(Clone, Copy, Debug, Default)]
pub struct ParallelLoops;

impl Strategy for ParallelLoops {
    fn split(&self) -> Split {
        Split::ManyBands { each: BANDS_TO_STEAL_FROM, thinnest: THINNEST_STOLEN_BAND }
    }

    fn run(&self, run: &Run<'_>, parts: Vec<Part<'_>>) -> Result<(), Error> {
        let pool = ThreadPoolBuilder::new().num_threads(run.threads()).build();
        let pool = pool.map_err(|refusal| Error::ThreadStart(refusal.to_string()))?;
        pool.broadcast(|thread| run.set_up_worker(thread.index()));
        pool.install(|| loop_over_the_bands(run, parts));
        Ok(())
    }
}

fn loop_over_the_bands(run: &Run<'_>, mut parts: Vec<Part<'_>>) {
    let mut rims: Vec<Rims> = parts.iter().map(|_| Rims::default()).collect();
    let mut next_rims: Vec<Rims> = parts.iter().map(|_| Rims::default()).collect();
    parts.par_iter_mut().zip(&mut rims).for_each(|(part, own_rims)| copy_rims(part, own_rims));

    for _ in run.exchanges() {
        // With pieces of one band, a thread that runs out of work can steal any that is left.
        parts.par_iter_mut().zip(&mut next_rims).with_max_len(1).for_each(|(part, own_rims)| {
            for side in Side::BOTH {
                part.set_ghosts(side, &rims[part.neighbour(side)][side.opposite() as usize]);
            }
            part.advance();
            copy_rims(part, own_rims);
        });
        std::mem::swap(&mut rims, &mut next_rims);
    }

    parts.into_par_iter().for_each(drop); // A part stores itself when it is dropped.
}

fn copy_rims(part: &mut Part<'_>, rims: &mut Rims) {
    for side in Side::BOTH {
        part.copy_rim(side, &mut rims[side as usize]);
    }
}
