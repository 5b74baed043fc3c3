//! Contenders that are not engines for boards: functions of a state, and engines for grids.

use gol_core::{Grid, GridEngine, Outcome, Settings, State};

use super::engines::{Maker, NamedEngine};
use super::function::Function;
use crate::Kind;

impl NamedEngine {
    /// A function that advances a state by some generations, on some threads.
    ///
    /// The state is what the `Workload` holds: a board, a grid, or any type of
    /// your own. The function needs no bands, so it may update in place, or in any order.
    ///
    /// ```
    /// # use gol_measure as gol_bench;
    /// use gol_bench::{Experiment, NamedEngine, Workload};
    ///
    /// fn age(cells: &mut Vec<u64>, generations: u64, threads: usize) {
    ///     let share = cells.len().div_ceil(threads);
    ///     std::thread::scope(|scope| {
    ///         for part in cells.chunks_mut(share) {
    ///             scope.spawn(move || part.iter_mut().for_each(|age| *age += generations));
    ///         }
    ///     });
    /// }
    ///
    /// let record = Experiment::scale(Workload::state("newborns", vec![0u64; 100], "10".parse()?))
    ///     .engine(NamedEngine::parallel_fn("age", age))
    ///     .generations(1)
    ///     .rounds(1)
    ///     .run()?;
    /// assert!(record.all_right());
    /// # Ok::<(), gol_exec::Error>(())
    /// ```
    pub fn parallel_fn<T: 'static>(
        name: &str,
        advance: impl Fn(&mut T, u64, usize) + Send + Sync + 'static,
    ) -> Self {
        let function = Function::new(move |state, generations, settings, _| {
            let threads = settings.threads().unwrap_or(1);
            advance(state, generations, threads);
            Ok(Outcome::new(generations, threads))
        });
        Self::new(name, Kind::Parallel, Maker::Function(function))
    }

    /// As [`Self::parallel_fn`], for a function that runs on one thread.
    pub fn sequential_fn<T: 'static>(
        name: &str,
        advance: impl Fn(&mut T, u64) + Send + Sync + 'static,
    ) -> Self {
        let on_one_thread = move |state: &mut T, generations, _| advance(state, generations);
        let mut engine = Self::parallel_fn(name, on_one_thread);
        engine.kind = Kind::Sequential;
        engine
    }

    /// As [`Self::parallel`], for an engine that advances a grid.
    /// Here the time of `make` counts as part of a run.
    ///
    /// ```
    /// # use gol_measure as gol_bench;
    /// use gol_bench::{Experiment, NamedEngine, Workload};
    /// use gol_core::{Grid, GridRule};
    ///
    /// let wind = GridRule::new("wind", |_, [_, _, _, west, ..]: [u8; 8]| west);
    /// let grid = Grid::random(wind, "20".parse()?, 1, &[0, 1, 2])?;
    /// let textbook = NamedEngine::parallel_on_grids::<u8, _>("textbook", |settings| {
    ///     gol_threads::GameOfLife::new(settings.with_depth(1))
    /// });
    ///
    /// let experiment = Experiment::scale(Workload::grid("a soup", grid)).engine(textbook);
    /// assert!(experiment.generations(2).rounds(1).run()?.all_right());
    /// # Ok::<(), gol_exec::Error>(())
    /// ```
    pub fn parallel_on_grids<S: State, E: GridEngine<S>>(
        name: &str,
        make: impl Fn(Settings) -> E + Send + Sync + 'static,
    ) -> Self {
        let function = Function::new(move |grid: &mut Grid<S>, generations, settings, control| {
            make(settings).advance_grid(grid, generations, control)
        });
        let maker = Maker::Function(Function { has_settings: true, ..function });
        Self::new(name, Kind::Parallel, maker)
    }
}
