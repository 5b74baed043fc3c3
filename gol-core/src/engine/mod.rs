//! What every engine is given, and what it gives back.

pub(crate) mod block_shape;
pub(crate) mod control;
pub(crate) mod grid_interface;
pub(crate) mod interface;
mod observing;
pub(crate) mod outcome;
pub(crate) mod settings;
pub(crate) mod tally;
