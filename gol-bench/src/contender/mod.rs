//! Contenders: the engines and outside programs that are timed and checked, and how to run one
//! once.

pub(crate) mod engines;
mod functions;
mod in_process;
pub(crate) mod input;
pub(crate) mod job;
pub(crate) mod outside;
pub(crate) mod own_state;
pub(crate) mod plain_reference;
pub(crate) mod runner;
