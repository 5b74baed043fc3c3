//! Charts as shapes, and shapes as files. Nothing here knows what is being plotted.
//!
//! A chart draws itself on a [`Scene`], which only collects lines, areas and text. Each kind of
//! file is written from that one list, so all of them show the same picture. Start at `scene.rs`,
//! and then read `bar_chart.rs`.

mod axis;
mod bar_chart;
pub mod font;
mod legend;
mod line_chart;
#[cfg(feature = "pdf-png")]
mod pdf;
#[cfg(feature = "pdf-png")]
mod png;
mod reading;
mod scene;
mod style;
mod svg;

pub use self::axis::{Axis, Extent, Spacing, Tick};
pub use self::bar_chart::{Bar, BarChart, Body, Segment, Tile};
pub use self::legend::{Legend, Swatch};
pub use self::line_chart::{Curve, DataPoint, LineChart};
pub use self::reading::{Guide, Reading};
pub use self::scene::{Align, Colour, Label, Pen, Point, Rect, Scene, Shape};
pub use self::style::{Fill, Style};
