//! Charts as shapes, and shapes as files. Nothing here knows what is being plotted.
//!
//! A chart draws itself on a [`Scene`], which only collects lines, areas and text. Each kind of
//! file is written from that one list, so all of them show the same picture.

pub(super) mod axis;
pub(super) mod bar_chart;
pub(super) mod font;
pub(super) mod legend;
pub(super) mod line_chart;
pub(super) mod look;
#[cfg(feature = "pdf-png")]
mod pdf;
#[cfg(feature = "pdf-png")]
mod png;
pub(super) mod reading;
pub(super) mod scene;
mod svg;
