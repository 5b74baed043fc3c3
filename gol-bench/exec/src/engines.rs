//! Engines by name. A new engine of ours is a crate, and a line in [`NamedEngine::builtins`].

use std::str::FromStr;
use std::sync::Arc;

use gol_core::{Control, Engine, Outcome, Settings};

use super::functions::{Function, FunctionEngine};
use super::input::Input;
use super::own_state::{GridRunner, OwnState};
use super::plain_reference::PlainReference;
use crate::{Error, Kind};

/// An engine's name, and how to build it for any settings.
///
/// An [`Experiment`](crate::Experiment) builds it anew for each kernel, depth and thread count.
/// Ours are parsed from their names: `seq`, `threads`, `rayon` and `sparse`. A plain function can
/// be one too: see [`Self::parallel_fn`].
///
/// ```
/// # use gol_measure as gol_bench;
/// use gol_bench::NamedEngine;
///
/// let ours: NamedEngine = "rayon".parse()?;
/// let yours = NamedEngine::parallel("textbook", |settings| {
///     gol_threads::GameOfLife::new(settings.with_depth(1))
/// });
/// # Ok::<(), gol_exec::Error>(())
/// ```
#[derive(Clone)]
pub struct NamedEngine {
    pub name: String,
    pub kind: Kind,
    pub(super) maker: Maker,
}

#[derive(Clone)]
pub(super) enum Maker {
    /// An engine of ours, and what runs it on grids if anything does.
    Ours(Arc<Build>, Option<GridRunner>),
    /// A user's engine for boards.
    Engine(Arc<Build>),
    Function(Function),
}

type Build = dyn Fn(Settings) -> Box<dyn Engine> + Send + Sync;

fn boxing<E: Engine + 'static>(make: impl Fn(Settings) -> E + Send + Sync + 'static) -> Arc<Build> {
    Arc::new(move |settings| Box::new(make(settings)))
}

impl NamedEngine {
    /// An engine that uses the threads in its settings. It gets a row for each thread count.
    pub fn parallel<E: Engine + 'static>(
        name: &str,
        make: impl Fn(Settings) -> E + Send + Sync + 'static,
    ) -> Self {
        Self { name: name.into(), kind: Kind::Parallel, maker: Maker::Engine(boxing(make)) }
    }

    /// An engine that runs on one thread.
    pub fn sequential<E: Engine + 'static>(
        name: &str,
        make: impl Fn(Settings) -> E + Send + Sync + 'static,
    ) -> Self {
        Self { kind: Kind::Sequential, ..Self::parallel(name, make) }
    }

    /// Our engines. The first is the baseline of every speedup.
    pub fn builtins() -> Vec<Self> {
        let seq = boxing(gol_seq::GameOfLife::new);
        let threads = boxing(gol_threads::GameOfLife::new);
        let rayon = boxing(gol_rayon::GameOfLife::new);
        let sparse = boxing(gol_sparse::GameOfLife::new);
        vec![
            Self::ours("seq", Kind::Sequential, seq, Some(GridRunner::Seq)),
            Self::ours("threads", Kind::Parallel, threads, Some(GridRunner::Threads)),
            Self::ours("rayon", Kind::Parallel, rayon, Some(GridRunner::Rayon)),
            Self::ours("sparse", Kind::Skipping, sparse, None),
        ]
    }

    fn ours(name: &str, kind: Kind, build: Arc<Build>, on_grids: Option<GridRunner>) -> Self {
        Self { name: name.into(), kind, maker: Maker::Ours(build, on_grids) }
    }

    pub fn plain_reference() -> Self {
        let build = boxing(|_| PlainReference);
        Self::ours("reference", Kind::Sequential, build, Some(GridRunner::Reference))
    }

    pub fn baseline() -> Self {
        Self::builtins().swap_remove(0)
    }

    /// Those of ours that compute every cell.
    pub fn dense() -> impl Iterator<Item = Self> {
        Self::builtins().into_iter().filter(|engine| engine.kind != Kind::Skipping)
    }

    pub fn build(&self, settings: Settings) -> Box<dyn Engine> {
        match &self.maker {
            Maker::Ours(build, _) | Maker::Engine(build) => build(settings),
            Maker::Function(function) => {
                Box::new(FunctionEngine { function: function.clone(), settings })
            }
        }
    }

    /// Advances a state that it [accepts](Self::check_accepts).
    pub(super) fn advance_own(
        &self,
        state: &mut OwnState,
        generations: u64,
        settings: Settings,
        control: &Control,
    ) -> Result<Outcome, gol_core::Error> {
        match &self.maker {
            Maker::Function(function) => {
                function.call(state.value_mut(), generations, settings, control)
            }
            Maker::Ours(_, Some(runner)) => {
                state.advance_with(*runner, settings, generations, control)
            }
            Maker::Ours(_, None) | Maker::Engine(_) => unreachable!("it accepts only boards"),
        }
    }

    /// Checks that `input` is of a type that this can advance.
    pub fn check_accepts(&self, input: &Input) -> Result<(), Error> {
        let is_grid = input.is_grid();
        let given = input.state_type().name;
        let cause = match &self.maker {
            Maker::Function(function) if function.takes == input.state_type() => return Ok(()),
            Maker::Function(function) => format!(
                "takes the type `{}`, but the workload has the type `{given}`; make them the same",
                function.takes.name
            ),
            _ if input.as_board().is_some() => return Ok(()),
            Maker::Ours(_, Some(_)) if is_grid => return Ok(()),
            Maker::Ours(_, None) if is_grid => "advances only boards, and no grids".into(),
            Maker::Engine(_) if is_grid => {
                "advances only boards; for a grid, use `NamedEngine::parallel_on_grids`".into()
            }
            Maker::Ours(..) | Maker::Engine(_) => format!(
                "needs a `Workload::board` or a `Workload::grid`; a `Workload::state` is only for \
                 functions, so add one of `{given}` with `NamedEngine::parallel_fn`"
            ),
        };
        Err(Error::Invalid(format!("the engine {:?} {cause}", self.name)))
    }

    pub fn steals_work(&self) -> bool {
        matches!(self.maker, Maker::Ours(_, Some(GridRunner::Rayon)))
    }

    pub fn is_ours(&self) -> bool {
        matches!(self.maker, Maker::Ours(..))
    }

    /// Whether it is handed settings, with their kernel. A plain function gets only the threads.
    pub fn has_settings(&self) -> bool {
        match &self.maker {
            Maker::Ours(..) | Maker::Engine(_) => true,
            Maker::Function(function) => function.has_settings,
        }
    }
}

impl FromStr for NamedEngine {
    type Err = Error;

    fn from_str(name: &str) -> Result<Self, Error> {
        let builtins = Self::builtins();
        if let Some(engine) = builtins.iter().find(|engine| engine.name == name) {
            return Ok(engine.clone());
        }
        let names: Vec<&str> = builtins.iter().map(|engine| engine.name.as_str()).collect();
        let choices = names.join(", ");
        Err(Error::Invalid(format!("there is no engine {name:?}; choose from {choices}")))
    }
}
