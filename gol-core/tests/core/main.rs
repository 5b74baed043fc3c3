//! The tests of gol-core that use only its public items.

mod boards;
mod by_hand;
mod grids;
mod kernels;
mod many_states;
mod plans;
mod traps;
