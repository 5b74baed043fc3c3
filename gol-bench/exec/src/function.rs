//! A function of a state whose type has been erased.

use std::any::Any;
use std::sync::Arc;

use gol_core::{Board, Control, Engine, Error, Outcome, Settings};

use super::own_state::StateType;

/// Something that advances one type of state.
#[derive(Clone)]
pub(super) struct Function {
    pub takes: StateType,
    /// Whether it is handed the settings, and so might follow a plan.
    pub has_settings: bool,
    pub call: Arc<ErasedCall>,
}

type ErasedCall =
    dyn Fn(&mut dyn Any, u64, Settings, &Control) -> Result<Outcome, Error> + Send + Sync;

impl Function {
    pub(super) fn new<T: 'static>(
        call: impl Fn(&mut T, u64, Settings, &Control) -> Result<Outcome, Error> + Send + Sync + 'static,
    ) -> Self {
        let call: Arc<ErasedCall> = Arc::new(move |state, generations, settings, control| {
            let state = state.downcast_mut().expect("an experiment checks the types first");
            call(state, generations, settings, control)
        });
        Self { takes: StateType::of::<T>(), has_settings: false, call }
    }
}

/// A function of a board, as an engine.
pub(super) struct FunctionEngine {
    pub function: Function,
    pub settings: Settings,
}

impl Engine for FunctionEngine {
    fn advance(
        &self,
        board: &mut Board,
        generations: u64,
        control: &Control,
    ) -> Result<Outcome, Error> {
        (self.function.call)(board, generations, self.settings.clone(), control)
    }
}
