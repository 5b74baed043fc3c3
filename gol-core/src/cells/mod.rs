//! The board and its cells, its rule and size, and soups to start from.

pub(crate) mod board;
pub(crate) mod cell;
pub(crate) mod digest;
mod glibc;
mod many_states;
pub(crate) mod packing;
pub(crate) mod rows;
pub(crate) mod rule;
pub(crate) mod size;
pub(crate) mod soup;
mod states;
pub(crate) mod text;
