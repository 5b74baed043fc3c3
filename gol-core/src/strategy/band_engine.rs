//! An engine made of a strategy.

use super::{Part, Run, Strategy, any_band};
use crate::{
    Automaton, Board, Control, Engine, Error, Grid, GridEngine, Outcome, Plan, Settings, State,
    catch_panic,
};

/// The engine that follows the strategy `S`, for boards and for grids of any kind.
///
/// Without a number of threads in its settings, it uses as many as pay. A job of one thread runs on
/// the caller's, so that a parallel engine never loses to gol-seq on a small one.
#[derive(Clone, Debug, Default)]
pub struct BandEngine<S> {
    strategy: S,
    settings: Settings,
}

impl<S: Strategy + Default> BandEngine<S> {
    /// An engine with these settings. `default()` chooses them for you.
    pub fn new(settings: Settings) -> Self {
        Self::with_strategy(S::default(), settings)
    }
}

impl<S: Strategy> BandEngine<S> {
    /// As [`Self::new`], for a strategy that has fields of its own.
    pub fn with_strategy(strategy: S, settings: Settings) -> Self {
        Self { strategy, settings }
    }

    /// The assignment's entry point: rows of 0, 1 and 2 after `life_cycles` generations.
    pub fn simulate_life(
        &self,
        board: &[Vec<u8>],
        life_cycles: u64,
    ) -> Result<Vec<Vec<u8>>, Error> {
        Engine::simulate_life(self, board, life_cycles)
    }
}

impl<S: Strategy> Engine for BandEngine<S> {
    fn advance(
        &self,
        board: &mut Board,
        generations: u64,
        control: &Control,
    ) -> Result<Outcome, Error> {
        follow(&self.strategy, &self.settings, board, generations, control)
    }
}

impl<S: Strategy, C: State> GridEngine<C> for BandEngine<S> {
    fn advance_grid(
        &self,
        grid: &mut Grid<C>,
        generations: u64,
        control: &Control,
    ) -> Result<Outcome, Error> {
        follow(&self.strategy, &self.settings, grid, generations, control)
    }
}

fn follow<A: Automaton>(
    strategy: &dyn Strategy,
    settings: &Settings,
    cells: &mut A,
    generations: u64,
    control: &Control,
) -> Result<Outcome, Error> {
    let split = strategy.split();
    let settings = &match split.substitute_for(settings.kernel()) {
        Some(kernel) => settings.clone().with_kernel(kernel),
        None => settings.clone(),
    };
    let mut plan = Plan::new(cells, generations, settings)?;
    if plan.workers() == 1 {
        return plan.run_in_turn(cells, control);
    }
    let kernel = plan.kernel();
    let depth = settings.depth().unwrap_or_else(|| {
        kernel.depth_if_exchanges_cost(strategy.exchange_seconds(), cells.size(), plan.workers())
    });
    plan.layout = split.cut(plan.layout.with_depth(depth), kernel, settings);

    let run = Run::new(plan.layout, settings, control);
    let bands = any_band::bands_of(&plan, cells)?.into_iter().enumerate();
    let parts = bands.map(|(index, band)| Part::new(&run, index, band)).collect();
    catch_panic(|| strategy.run(&run, parts))?;
    Ok(plan.outcome(run.result()?).with_times(plan.elapsed(), &run.busy.times()))
}
