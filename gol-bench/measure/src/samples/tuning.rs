//! The settings that tell the rows of one engine and kernel apart.

use gol_core::Settings;
use serde::{Deserialize, Serialize};

/// What an engine was told to use. Where a field is `None`, it chose for itself.
#[derive(Clone, Debug, Default, PartialEq, Eq, Hash, Serialize, Deserialize)]
pub struct Tuning {
    /// The generations between exchanges of ghost rows.
    #[serde(rename = "depth_asked")]
    pub depth: Option<usize>,
    /// The bands for each thread, in an engine that steals work.
    pub bands_per_thread: Option<usize>,
    /// The name of the shape, in an engine that cuts blocks.
    pub block_shape: Option<String>,
}

impl Tuning {
    pub(crate) fn of(settings: &Settings) -> Self {
        Self {
            depth: settings.depth(),
            bands_per_thread: settings.bands_per_thread(),
            block_shape: settings.block_shape().map(|shape| shape.to_string()),
        }
    }

    /// What follows an engine's name: nothing, or such as `, depth 8, bands 3`.
    pub(crate) fn suffix(&self) -> String {
        let parts = [
            self.depth.map(|depth| format!(", depth {depth}")),
            self.bands_per_thread.map(|bands| format!(", bands {bands}")),
            self.block_shape.as_ref().map(|shape| format!(", shape {shape}")),
        ];
        parts.into_iter().flatten().collect()
    }
}
