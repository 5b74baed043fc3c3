//! The loop of one rank: exchange ghost rows with its two neighbours, then advance.
//!
//! Every rank makes the same calls on [`World`] in the same order, even a rank that has no band.

use std::time::{Duration, Instant};

use gol_core::{Band, Control, Outcome, Plan, Rows, Settings, Side, catch_panic};
use mpi::point_to_point::send_receive_into_with_tags;

use crate::{Error, Slab, World};

/// Asking whether anyone wants to stop involves every rank, so it is done only about this often.
const SECONDS_BETWEEN_POLLS: f64 = 0.05;
/// The estimated time between exchanges leaves out the messages, which matter on a small board.
const MOST_EXCHANGES_BETWEEN_POLLS: usize = 1000;

/// The MPI engine.
///
/// It has one worker a rank, and ignores the number of threads in its settings. It advances a
/// [`Slab`] and not a board, because no rank need hold the whole of one.
///
/// ```
/// use gol_core::{Control, Settings, Size, Soup};
/// use gol_mpi::{GameOfLife, Slab, World};
///
/// let world = World::join()?;
/// let mut slab = Slab::soup(&world, &Soup::new(1), Size::new(64, 64)?)?;
/// let engine = GameOfLife::new(Settings::new().with_depth(4));
/// let outcome = engine.advance(&mut slab, 100, &Control::new())?;
/// assert_eq!(outcome.generations, 100);
/// # Ok::<(), Box<dyn std::error::Error>>(())
/// ```
#[derive(Clone, Debug, Default)]
pub struct GameOfLife {
    settings: Settings,
}

impl GameOfLife {
    /// An engine with these settings, which must be the same on every rank.
    pub fn new(settings: Settings) -> Self {
        Self { settings }
    }

    /// Advances this rank's rows. A stop request on any rank ends the run at one generation on all.
    /// A kernel that panics aborts the job. The outcome's times are this rank's alone.
    ///
    /// # Errors
    /// If the ranks chose different kernels, if the depth is 0, or if a rank cannot load its band.
    pub fn advance(
        &self,
        slab: &mut Slab<'_>,
        generations: u64,
        control: &Control,
    ) -> Result<Outcome, Error> {
        let start = Instant::now();
        let world = slab.world;
        self.agree_on_layout(slab)?;
        let height = slab.size.height();
        let plan = Plan::spanning(&slab.board, height, world.size(), generations, &self.settings);
        let plan = world.agree(plan)?;
        let exchanges_between_polls = self.exchanges_between_polls(&plan, slab);
        let mut rows = world.agree(plan.lend(&mut slab.board))?;
        let mut band = world.agree(load_band(&plan, world.rank(), &rows))?;

        let mut exchange = RingExchange::default();
        let mut done = 0;
        for (index, generations) in plan.exchanges().enumerate() {
            if index % exchanges_between_polls == 0 && world.any(control.is_stopped()) {
                break;
            }
            if let Some(band) = &mut band {
                exchange.refresh_ghosts(world, &plan, band.as_mut());
                band.advance(generations);
            }
            done += generations as u64;
            control.add_progress(generations as u64);
        }
        if let Some(mut band) = band {
            band.store(&mut rows);
        }

        let busy = start.elapsed() - exchange.waited;
        // The run is over when the slowest rank is done.
        world.wait_for_all();
        Ok(plan.outcome(done).with_times(start.elapsed(), &[busy]))
    }

    /// Rims travel in the kernel's layout. So the ranks must have the same kernel, and if one has a
    /// plane for immortals then all need one.
    fn agree_on_layout(&self, slab: &mut Slab<'_>) -> Result<(), Error> {
        let world = slab.world;
        let own_kernel = self.settings.kernel().name();
        let first_kernel = world.text_from(0, own_kernel);
        if world.any(own_kernel != first_kernel) {
            let message = "the ranks chose different kernels; name one that every machine has";
            return Err(Error(message.into()));
        }
        let has_immortal_plane = slab.board.row(0).immortal.is_some();
        if world.any(has_immortal_plane) {
            world.agree(slab.board.allow_immortals())?;
        }
        Ok(())
    }

    /// Estimated and not measured, because every rank must come to the same number.
    fn exchanges_between_polls(&self, plan: &Plan<'_>, slab: &Slab<'_>) -> usize {
        let cells_per_worker = slab.size.cells() / plan.workers() as u64;
        let generation_seconds = cells_per_worker as f64 / plan.kernel().rate();
        let seconds_apart = generation_seconds * plan.depth() as f64;
        let exchanges = (SECONDS_BETWEEN_POLLS / seconds_apart) as usize;
        exchanges.clamp(1, MOST_EXCHANGES_BETWEEN_POLLS)
    }
}

/// The band of `rank`. With more ranks than rows, the last ranks have none.
fn load_band(
    plan: &Plan<'_>,
    rank: usize,
    rows: &Rows<'_>,
) -> Result<Option<Box<dyn Band>>, gol_core::Error> {
    if rank >= plan.workers() {
        return Ok(None);
    }
    let band = catch_panic(|| plan.load(rank, rows))?;
    Ok(Some(band))
}

/// One rank's part in the ghost exchanges: its buffers, and the time that it has spent in MPI.
#[derive(Default)]
struct RingExchange {
    rim: Vec<u64>,
    ghosts: Vec<u64>,
    waited: Duration,
}

impl RingExchange {
    /// Moves rims up the ring of ranks, and then down. Each move sends and receives in one call,
    /// which cannot deadlock, however large the message.
    fn refresh_ghosts(&mut self, world: &World, plan: &Plan<'_>, band: &mut dyn Band) {
        for side in Side::BOTH {
            band.edge(side, &mut self.rim);
            self.ghosts.resize(self.rim.len(), 0);

            let start = Instant::now();
            let to = world.process(plan.neighbour(world.rank(), side));
            let from = world.process(plan.neighbour(world.rank(), side.opposite()));
            // With two workers, both neighbours are one rank. The tag tells its messages apart.
            let tag = side as i32;
            send_receive_into_with_tags(&self.rim[..], &to, tag, &mut self.ghosts[..], &from, tag);
            self.waited += start.elapsed();

            band.set_ghosts(side.opposite(), &self.ghosts);
        }
    }
}
