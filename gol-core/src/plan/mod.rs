//! How a run is cut up: its cells into bands, and its generations into exchanges.

pub(crate) mod automaton;
pub(crate) mod bands;
mod in_turn;
mod payoff;
