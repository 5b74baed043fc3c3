//! How a run is cut up: its cells into bands, and its generations into exchanges.

pub(crate) mod automaton;
mod in_turn;
pub(crate) mod layout;
mod payoff;
pub(crate) mod planning;
