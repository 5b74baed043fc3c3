//! The rounds of one rank: swap edges with its two neighbours, then advance.

use std::time::{Duration, Instant};

use gol_core::{Band, Control, Outcome, Plan, Settings, Side, catch_panic};
use mpi::point_to_point::send_receive_into_with_tags;
use mpi::traits::Communicator;

use crate::{Error, Slab, World};

/// The MPI engine. It has one worker a rank, and ignores the number of threads in its settings.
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
    pub fn advance(
        &self,
        slab: &mut Slab<'_>,
        generations: u64,
        control: &Control,
    ) -> Result<Outcome, Error> {
        let (start, world, kernel) = (Instant::now(), slab.world, self.settings.kernel());
        if world.any(world.text_from(0, kernel.name()) != kernel.name()) {
            return Err(Error(
                "the ranks chose different kernels; name one that every machine has".into(),
            ));
        } else if world.any(slab.board.row(0).immortal.is_some()) {
            world.agree(slab.board.allow_immortals())?;
        }
        let plan = world.agree(Plan::spanning(
            &slab.board,
            slab.size.height(),
            world.size(),
            generations,
            &self.settings,
        ))?;

        // Asking whether anyone wants to stop involves every rank, so it is done a few times a second.
        let generation_seconds = (slab.size.cells() / plan.workers() as u64) as f64 / kernel.rate();
        let round_seconds = generation_seconds * plan.rounds().next().unwrap_or(1) as f64;
        let rounds_between_polls = ((0.05 / round_seconds) as usize).clamp(1, 1000);

        let mut rows = world.agree(plan.lend(&mut slab.board))?;
        let load = || catch_panic(|| plan.load(world.rank(), &rows));
        let mut band = world.agree((world.rank() < plan.workers()).then(load).transpose())?;
        let (mut buffers, mut done, mut waited) = (Default::default(), 0, Duration::ZERO);

        for (round, generations) in plan.rounds().enumerate() {
            if round % rounds_between_polls == 0 && world.any(control.is_stopped()) {
                break;
            }
            if let Some(band) = &mut band {
                waited += exchange(world, &plan, &mut **band, &mut buffers);
                band.advance(generations);
            }
            done += generations as u64;
            control.add_progress(generations as u64);
        }
        band.into_iter().for_each(|mut band| band.store(&mut rows));

        let busy = start.elapsed() - waited;
        world.any(false); // The run is over when the slowest rank is done.
        Ok(plan.outcome(done).with_times(start.elapsed(), &[busy]))
    }
}

/// Passes edges up the ring of ranks, and then down. Each pass sends and receives in one call, which
/// cannot deadlock, however large the message. Gives the time spent in those calls.
fn exchange(
    world: &World,
    plan: &Plan<'_>,
    band: &mut dyn Band,
    [edge, ghosts]: &mut [Vec<u64>; 2],
) -> Duration {
    let neighbour = |side| world.ranks.process_at_rank(plan.neighbour(world.rank(), side) as i32);
    let mut waited = Duration::ZERO;
    for side in Side::BOTH {
        band.edge(side, edge);
        ghosts.resize(edge.len(), 0);
        let (start, tag) = (Instant::now(), side as i32);
        send_receive_into_with_tags(
            &edge[..],
            &neighbour(side),
            tag,
            &mut ghosts[..],
            &neighbour(side.opposite()),
            tag,
        );
        waited += start.elapsed();
        band.set_ghosts(side.opposite(), ghosts);
    }
    waited
}
