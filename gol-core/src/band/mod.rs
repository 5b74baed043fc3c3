//! Bands: the unit of work that kernels and engines agree on.

pub(crate) mod grid_band;
pub(crate) mod interface;
pub(crate) mod padded;
