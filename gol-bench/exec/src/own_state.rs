//! A state of the user's own, in place of a board: a grid, or anything at all.
//!
//! An experiment is one type whatever it times. So the state's type is erased here, and each
//! function that is given the state takes it back through [`Any`].

use std::any::{Any, TypeId, type_name};
use std::fmt;
use std::sync::Arc;

use gol_core::strategy::{BandEngine, Strategy};
use gol_core::{Control, Error, Grid, GridEngine, Outcome, Settings, Size, State};

use super::plain_reference::PlainReference;

/// The state, with what tables say of it.
pub struct OwnState {
    /// The cells that it stands for.
    pub size: Size,
    /// `None` for a state that is no grid.
    pub grid: Option<GridFacts>,
    pub(crate) type_of_value: StateType,
    pub(crate) value: Box<dyn Erased>,
}

/// What is known of a grid, whatever its cells.
#[derive(Clone)]
pub struct GridFacts {
    /// The name of its rule.
    pub rule: String,
    /// Its edges, in words.
    pub edges: String,
    /// The memory of its cells.
    pub bytes: usize,
}

#[derive(Clone, Copy, PartialEq)]
pub(crate) struct StateType {
    id: TypeId,
    pub name: &'static str,
}

impl StateType {
    pub(crate) fn of<T: 'static>() -> Self {
        Self { id: TypeId::of::<T>(), name: type_name::<T>() }
    }
}

/// The code that can advance any grid.
#[derive(Clone)]
pub(crate) enum GridRunner {
    Seq,
    Strategy(Arc<dyn Strategy>),
    Reference,
}

impl OwnState {
    /// A grid, which engines can cut into bands.
    pub fn of_grid<S: State>(grid: Grid<S>) -> Self {
        let facts = GridFacts {
            rule: grid.rule().name().into(),
            edges: grid.edges().to_string(),
            bytes: size_of_val(grid.cells()),
        };
        let type_of_value = StateType::of::<Grid<S>>();
        Self { size: grid.size(), grid: Some(facts), type_of_value, value: Box::new(grid) }
    }

    /// Any `state`, which stands for `size` cells.
    pub fn of<T: Clone + PartialEq + Send + Sync + 'static>(state: T, size: Size) -> Self {
        let type_of_value = StateType::of::<T>();
        Self { size, grid: None, type_of_value, value: Box::new(Opaque(state)) }
    }

    pub(crate) fn try_clone(&self) -> Result<Self, Error> {
        Ok(Self { value: self.value.try_copy()?, grid: self.grid.clone(), ..*self })
    }

    /// How this state differs from the `right` one, if it does, in words that "from" can follow.
    pub fn difference_from(&self, right: &Self) -> Option<String> {
        self.value.difference_from(right.value.as_ref())
    }
}

impl fmt::Debug for OwnState {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        write!(f, "{} of {}", self.type_of_value.name, self.size)
    }
}

/// What [`OwnState`] needs of a value whose type it does not know.
pub(crate) trait Erased: Any + Send + Sync {
    fn try_copy(&self) -> Result<Box<dyn Erased>, Error>;

    fn value_mut(&mut self) -> &mut dyn Any;

    fn difference_from(&self, right: &dyn Any) -> Option<String>;

    fn advance_with(
        &mut self,
        _runner: &GridRunner,
        _settings: Settings,
        _generations: u64,
        _control: &Control,
    ) -> Result<Outcome, Error> {
        Err(Error::Invalid("only a grid can be cut into bands".into()))
    }
}

const ONE_TYPE: &str = "both are copies of one state";

struct Opaque<T>(T);

impl<T: Clone + PartialEq + Send + Sync + 'static> Erased for Opaque<T> {
    fn try_copy(&self) -> Result<Box<dyn Erased>, Error> {
        Ok(Box::new(Self(self.0.clone())))
    }

    fn value_mut(&mut self) -> &mut dyn Any {
        &mut self.0
    }

    fn difference_from(&self, right: &dyn Any) -> Option<String> {
        let right: &Self = right.downcast_ref().expect(ONE_TYPE);
        (self.0 != right.0).then(|| "differs".into())
    }
}

impl<S: State> Erased for Grid<S> {
    fn try_copy(&self) -> Result<Box<dyn Erased>, Error> {
        Ok(Box::new(self.try_clone()?))
    }

    fn value_mut(&mut self) -> &mut dyn Any {
        self
    }

    fn difference_from(&self, right: &dyn Any) -> Option<String> {
        let right: &Self = right.downcast_ref().expect(ONE_TYPE);
        if self == right {
            return None;
        }
        Some(match self.first_difference(right) {
            Some((x, y)) => format!(
                "has {:?} for {:?} in row {y}, column {x}, and so differs",
                self.get(x, y),
                right.get(x, y)
            ),
            None => "differs, in its size, rule or edges,".into(),
        })
    }

    fn advance_with(
        &mut self,
        runner: &GridRunner,
        settings: Settings,
        generations: u64,
        control: &Control,
    ) -> Result<Outcome, Error> {
        let engine: Box<dyn GridEngine<S>> = match runner {
            GridRunner::Seq => Box::new(gol_seq::GameOfLife::new(settings)),
            GridRunner::Strategy(it) => Box::new(BandEngine::with_strategy(it.clone(), settings)),
            GridRunner::Reference => Box::new(PlainReference(settings)),
        };
        engine.advance_grid(self, generations, control)
    }
}
