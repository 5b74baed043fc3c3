//! Whether Ctrl-C has come, for the commands that measure.

pub(super) use crate::terminal::interrupted;
