//! Grids: cells of the user's own kind, with a rule of their own.

pub(crate) mod cells;
pub(crate) mod edges;
pub(crate) mod rule;
pub(crate) mod state;
pub(crate) mod stencil;
mod table;
