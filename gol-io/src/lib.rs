//! Boards in files: course boards, bare grids, pictures, coordinate lists, RLE, plaintext, Life
//! 1.05 and 1.06, macrocell, PBM, PGM, PNG and our own [`snapshot`]s. Reading tells them apart by
//! content, gzipped or not. A [`Painter`] draws grids of any other kind of cell.
//!
//! To follow the code, start at `read.rs`, and then `readers.rs`.
//!
//! ```
//! use gol_io::{Format, ReadOptions, WriteOptions};
//!
//! let rle = "x = 3, y = 3, rule = B3/S23:T4,3\nbo$2bo$3o!";
//! let glider = gol_io::read(rle.as_bytes(), &ReadOptions::default())?;
//!
//! let mut grid = Vec::new();
//! gol_io::write(&mut grid, &glider.board, Format::Grid, &WriteOptions::default())?;
//! assert_eq!(grid, b"0 0 1 0 \n0 0 0 1 \n0 1 1 1 \n");
//! # Ok::<(), gol_io::Error>(())
//! ```

mod answer;
mod bits;
mod destination;
mod digits;
mod error;
mod foreign;
mod format;
mod format_choice;
mod gzip;
mod homemade;
mod invert;
mod loaded;
mod marks;
mod netpbm;
pub mod painting;
mod pattern;
mod png;
mod read;
mod read_options;
mod readers;
pub mod snapshot;
mod suggestion;
mod text;
mod whole_file;
mod write;

pub use destination::Destination;
pub use error::Error;
pub use format::Format;
pub use format_choice::FormatChoice;
pub use loaded::Loaded;
pub use marks::Marks;
#[doc(inline)]
pub use painting::{Animation, Painter};
pub use read::{open, read, text};
pub use read_options::ReadOptions;
pub use suggestion::Suggestion;
pub use whole_file::WholeFile;
pub use write::{WriteOptions, save, save_as, write};
