//! Engines by name. A new engine of ours is a crate, and a line in [`NamedEngine::builtins`].

use std::str::FromStr;
use std::sync::{Arc, RwLock};

use gol_core::kernel::Builtin;
use gol_core::strategy::{BandEngine, Split, Strategy};
use gol_core::{Control, Engine, Kernel, Outcome, Rule, Settings};

use super::function::{Function, FunctionEngine};
use super::input::Input;
use super::own_state::{GridRunner, OwnState};
use super::plain_reference::PlainReference;
use crate::{Error, Kind};

/// The engines that a user's program has given names, beside ours.
static REGISTERED: RwLock<Vec<NamedEngine>> = RwLock::new(Vec::new());

/// An engine's name, and how to build it for any settings.
///
/// An experiment builds it anew for each kernel, depth and thread count.
/// Ours are parsed from their names, such as `seq` and `threads`. A plain function can be one
/// too: see [`Self::parallel_fn`].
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
    /// What tables and `--engine` call it.
    pub name: String,
    /// How it uses threads.
    pub kind: Kind,
    maker: Maker,
    is_ours: bool,
}

#[derive(Clone)]
pub(super) enum Maker {
    /// An engine for boards, and what runs it on grids if anything does.
    Engine(Arc<Build>, Option<GridRunner>),
    Function(Function),
}

type Build = dyn Fn(Settings) -> Box<dyn Engine> + Send + Sync;

impl Maker {
    fn of<E: Engine + 'static>(
        make: impl Fn(Settings) -> E + Send + Sync + 'static,
        on_grids: Option<GridRunner>,
    ) -> Self {
        Self::Engine(Arc::new(move |settings| Box::new(make(settings))), on_grids)
    }
}

impl NamedEngine {
    pub(super) fn new(name: &str, kind: Kind, maker: Maker) -> Self {
        Self { name: name.into(), kind, maker, is_ours: false }
    }

    /// The engine that follows `strategy`, for boards and for grids of any kind.
    pub fn strategy(name: &str, strategy: impl Strategy + 'static) -> Self {
        let strategy: Arc<dyn Strategy> = Arc::new(strategy);
        let on_grids = GridRunner::Strategy(Arc::clone(&strategy));
        let make = move |settings| BandEngine::with_strategy(Arc::clone(&strategy), settings);
        Self::new(name, Kind::Parallel, Maker::of(make, Some(on_grids)))
    }

    /// An engine that uses the threads in its settings. It gets a row for each thread count.
    pub fn parallel<E: Engine + 'static>(
        name: &str,
        make: impl Fn(Settings) -> E + Send + Sync + 'static,
    ) -> Self {
        Self::new(name, Kind::Parallel, Maker::of(make, None))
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
        let seq = Maker::of(gol_seq::GameOfLife::new, Some(GridRunner::Seq));
        let engines = [
            Self::new("seq", Kind::Sequential, seq),
            Self::strategy("threads", gol_threads::Team),
            Self::strategy("rayon", gol_rayon::ParallelLoops),
            Self::strategy("futures", gol_futures::ForkJoin),
            Self::strategy("channels", gol_channels::Messages),
            Self::strategy("tasks", gol_tasks::TaskGraph),
            Self::strategy("blocks", gol_blocks::Blocks),
            Self::new("sparse", Kind::Skipping, Maker::of(gol_sparse::GameOfLife::new, None)),
        ];
        engines.map(|engine| Self { is_ours: true, ..engine }).into()
    }

    /// Adds it to the engines that are found by name, for as long as this process lasts.
    ///
    /// # Errors
    /// If its name is taken, or could not be typed as one item of a list.
    pub fn register(self) -> Result<(), Error> {
        let name = &self.name;
        let is_plain = |letter: char| letter.is_alphanumeric() || "-_.".contains(letter);
        if !name.starts_with(char::is_alphanumeric) || !name.chars().all(is_plain) {
            let rule = "start it with a letter or a digit, and go on with those, `-`, `_` and `.`";
            return Err(Error::Invalid(format!("an engine cannot be called {name:?}; {rule}")));
        }
        if name == "mpi" || name.parse::<Self>().is_ok() {
            let cause = format!("there is already an engine {name:?}; give yours another name");
            return Err(Error::Invalid(cause));
        }
        REGISTERED.write().expect("no panic").push(self);
        Ok(())
    }

    /// All that are found by name: ours, and then those that were [registered](Self::register).
    pub fn all() -> Vec<Self> {
        [Self::builtins(), REGISTERED.read().expect("no panic").clone()].concat()
    }

    /// The slow, obvious code that the others are held to.
    pub fn plain_reference() -> Self {
        let maker = Maker::of(PlainReference, Some(GridRunner::Reference));
        Self { is_ours: true, ..Self::new("reference", Kind::Sequential, maker) }
    }

    /// gol-seq.
    pub fn baseline() -> Self {
        Self::builtins().swap_remove(0)
    }

    /// The engine, for boards.
    pub fn build(&self, settings: Settings) -> Box<dyn Engine> {
        match &self.maker {
            Maker::Engine(build, _) => build(settings),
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
                (function.call)(state.value.value_mut(), generations, settings, control)
            }
            Maker::Engine(_, Some(runner)) => {
                state.value.advance_with(runner, settings, generations, control)
            }
            Maker::Engine(_, None) => unreachable!("it accepts only boards"),
        }
    }

    /// Checks that `input` is of a type that this can advance.
    pub fn check_accepts(&self, input: &Input) -> Result<(), Error> {
        if let Some(board) = input.as_board() {
            self.check_runs(board.rule())?;
        }
        let is_grid = input.is_grid();
        let given = input.state_type().name;
        let cause = match &self.maker {
            Maker::Function(function) if function.takes == input.state_type() => return Ok(()),
            Maker::Function(function) => format!(
                "takes the type `{}`, but the workload has the type `{given}`; make them the same",
                function.takes.name
            ),
            _ if input.as_board().is_some() => return Ok(()),
            Maker::Engine(_, Some(_)) if is_grid => return Ok(()),
            Maker::Engine(..) if is_grid && self.is_ours => {
                "advances only boards, and no grids".into()
            }
            Maker::Engine(..) if is_grid => {
                "advances only boards; for a grid, use `NamedEngine::parallel_on_grids`".into()
            }
            Maker::Engine(..) => format!(
                "needs a `Workload::board` or a `Workload::grid`; a `Workload::state` is only for \
                 functions, so add one of `{given}` with `NamedEngine::parallel_fn`"
            ),
        };
        Err(Error::Invalid(format!("the engine {:?} {cause}", self.name)))
    }

    /// Refuses a `rule` that it is known not to run. A user's own engine finds out when it tries.
    pub fn check_runs(&self, rule: Rule) -> Result<(), Error> {
        rule.for_grids()?;
        if self.kind == Kind::Skipping && !rule.is_life_like() {
            let cause = format!("can run only Life-like rules, and not {rule}; choose another");
            return Err(Error::Invalid(format!("the engine {:?} {cause}", self.name)));
        }
        Ok(())
    }

    /// What it cuts a board into, if it follows a strategy.
    pub fn split(&self) -> Option<Split> {
        match &self.maker {
            Maker::Engine(_, Some(GridRunner::Strategy(strategy))) => Some(strategy.split()),
            _ => None,
        }
    }

    /// The kernel that it runs in place of `kernel`, if it cannot run that.
    pub fn substitute_for(&self, kernel: &dyn Kernel) -> Option<Builtin> {
        self.split()?.substitute_for(kernel)
    }

    /// Whether it is one of ours, which are trusted not to hang and to use their kernel.
    pub fn is_ours(&self) -> bool {
        self.is_ours
    }

    /// Whether it is handed settings, with their kernel. A plain function gets only the threads.
    pub fn has_settings(&self) -> bool {
        match &self.maker {
            Maker::Engine(..) => true,
            Maker::Function(function) => function.has_settings,
        }
    }
}

impl FromStr for NamedEngine {
    type Err = Error;

    fn from_str(name: &str) -> Result<Self, Error> {
        let all = Self::all();
        if let Some(engine) = all.iter().find(|engine| engine.name == name) {
            return Ok(engine.clone());
        }
        let names: Vec<&str> = all.iter().map(|engine| engine.name.as_str()).collect();
        let choices = names.join(", ");
        Err(Error::Invalid(format!("there is no engine {name:?}; choose from {choices}")))
    }
}

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn a_registered_engine_is_found_by_a_name_that_is_new_and_plain() {
        let register = |name| NamedEngine::strategy(name, gol_blocks::Blocks).register();
        assert!("mine".parse::<NamedEngine>().is_err());
        register("mine").unwrap();
        let mine: NamedEngine = "mine".parse().unwrap();
        assert_eq!((mine.split(), mine.is_ours()), (Some(Split::Blocks), false));

        for name in ["mine", "threads", "mpi", "", "a,b", "a/b", "a b", "-a"] {
            assert!(register(name).is_err(), "{name}");
        }
    }
}
