//! The terminal viewer of gol-bench: it plays a board, or a program's answers beside the right ones.
//!
//! Start at `viewer.rs`, which has the state and says what each key does to it. A player thread
//! runs the engine and the program, so the keys answer at once however slow those are.
//!
//! ```text
//! keys --> Viewer --- Request -----> Player --> engine, program
//!            |    <-- Generation ---
//!            v
//!          screen
//! ```

mod camera;
mod comparison;
mod event_loop;
mod glyph;
mod history;
mod options;
mod playback;
mod player;
mod region;
mod saving;
mod screen;
mod scroll;
mod status;
#[cfg(test)]
mod tests;
mod viewer;

pub use event_loop::view;
pub use options::{Subject, ViewOptions};
pub use viewer::ViewEnd;
