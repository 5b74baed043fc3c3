//! Life's own cells: the board that holds them, its rule and size, and soups to start from.

pub(crate) mod board;
pub(crate) mod cell;
pub(crate) mod digest;
mod glibc;
pub(crate) mod rows;
pub(crate) mod rule;
pub(crate) mod size;
pub(crate) mod soup;
